/**
 * How long a run would take on this device, with the back end that it would get.
 *
 * A rehearsal counts the work. Each kind is priced by the closest timing on the same back end: this study on this
 * model, then this model, then another scaled by parameters. It assumes that no training stops early, and that every
 * reply runs to its limit.
 */
import type { SubjectCard } from '../../core/subject';
import { formatOf, parametersFor } from '../../subjects/catalogue';
import { canEstimate, timeFor, type Runner, type TimeEstimate } from '../pace';
import type { Work } from '../work';
import { lab, models } from '.';
import type { BackendState, ModelListing, RunRequest } from './api';
import { inOwnWorker } from './model-library';
import { timingsOn } from './timings';

/** By study, model and settings. The seed hardly changes the amount of work. */
const counted = new Map<string, Work>();
let counting: Promise<unknown> = Promise.resolve();

/** One at a time, so that a long queue of runs does not start a worker for each at once. */
function workIn({ study, model, settings, seed }: RunRequest, card: SubjectCard, signal?: AbortSignal): Promise<Work> {
  const key = JSON.stringify({ study, model, settings });
  const work = counting.then(async () => {
    // Parsed afresh, which sheds any reactive proxy.
    const request = { ...JSON.parse(key), seed };
    if (!counted.has(key)) counted.set(key, await inOwnWorker((worker) => worker.countWork(request, card), signal));
    return counted.get(key)!;
  });
  counting = work.catch(() => {});
  return work;
}

export function nextBackend(): BackendState {
  let backend: BackendState;
  lab.subscribe((state) => (backend = state.backend))();
  return backend!;
}

function sizeOf(listing: ModelListing | undefined): Pick<Runner, 'toy' | 'parameters'> {
  const toy = listing?.card.kind === 'toy';
  if (listing?.card.kind !== 'model' || formatOf(listing.card.id) === 'onnx') return { toy };
  return { toy, parameters: parametersFor(listing.memory) };
}

/** It leaves out downloading and loading the model. Undefined if nothing comparable has been timed here. */
export async function estimateTime(request: RunRequest, signal?: AbortSignal): Promise<TimeEstimate | undefined> {
  const listings = new Map((await models.list()).map((listing) => [listing.card.id, listing]));
  const listing = listings.get(request.model);
  const runner = { model: request.model, study: request.study, ...sizeOf(listing) };
  const timings = timingsOn(nextBackend()).map((timing) => ({ ...sizeOf(listings.get(timing.model)), ...timing }));
  if (!listing || !canEstimate(runner, timings)) return undefined;
  return timeFor(await workIn(request, listing.card, signal), runner, timings);
}

export const estimateSeconds = async (request: RunRequest, signal?: AbortSignal): Promise<number | undefined> =>
  (await estimateTime(request, signal))?.seconds;
