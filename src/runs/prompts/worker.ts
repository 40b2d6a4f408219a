/** The entry of a worker that previews runs, with whichever tokenizer files this browser has or may fetch. */
import { expose } from 'comlink';
import { randomFrom } from '../../core/random';
import type { SubjectCard } from '../../core/subject';
import { hubIdOf } from '../../subjects/catalogue';
import { filesOf, openShippedIn } from '../../subjects/files/browser';
import { checkContent } from '../../subjects/files/content';
import { storedModel } from '../../subjects/files/model-store';
import { TEXT_FILES } from '../../subjects/files/plan';
import { DEFAULT_HUB, hubSource } from '../../subjects/files/remote';
import { blobOf } from '../../subjects/files/source';
import { baseIdOf } from '../../subjects/tuned';
import type { RunRequest } from '../browser/api';
import { cardFor } from '../browser/model-card';
import { loadStudy } from '../../studies/catalogue';
import { countTokens } from './dataset-tokens';
import { previewOf, type Preview, type TokenizerFiles } from './preview';
import { surveyPrompts } from './survey';
import { datasetsFor } from './vet';

/** By model, for as long as the worker lives. */
const fetched = new Map<string, TokenizerFiles>();

async function fromHub(id: string): Promise<TokenizerFiles> {
  const source = await hubSource(import.meta.env.VITE_HUB_URL || DEFAULT_HUB, hubIdOf(id));
  const blobs = new Map<string, Blob>();
  for (const file of TEXT_FILES) {
    if ((await source.size(file)) === undefined) continue;
    blobs.set(file, await blobOf(source.read(file)));
    await checkContent(blobs.get(file)!, source.name, file);
  }
  return { name: source.name, open: async (file) => blobs.get(file) };
}

export interface Reach {
  /** The address of the app's own `models/`. */
  modelsUrl: string;
  /** Whether the user has asked for a tokenizer that is not here to be fetched from the hub. */
  mayFetch: boolean;
}

async function tokenizerOf(card: SubjectCard, { modelsUrl, mayFetch }: Reach): Promise<TokenizerFiles | undefined> {
  const id = baseIdOf(card.id);
  if (card.kind === 'toy') return { name: card.label, open: openShippedIn(card.label, `${modelsUrl}${id}/`) };
  if (card.kind !== 'model') return undefined;
  const stored = await storedModel(id);
  if (stored) return filesOf(stored);
  if (mayFetch && !fetched.has(id)) fetched.set(id, await fromHub(id));
  return fetched.get(id);
}

async function previewRun({ study, model, settings, seed }: RunRequest, reach: Reach): Promise<Preview> {
  const card = await cardFor(model);
  const survey = await surveyPrompts(
    await loadStudy(study),
    { settings, random: (...key) => randomFrom(seed, ...key) },
    card,
  );
  return previewOf(survey, await tokenizerOf(card, reach));
}

async function previewData({ study, model, settings }: RunRequest, reach: Reach) {
  const datasets = await datasetsFor((await loadStudy(study)).card, settings);
  const files = await tokenizerOf(await cardFor(model), reach);
  return { datasets, tokens: files && (await countTokens(datasets, files)) };
}

const api = { previewRun, previewData };

export type PreviewApi = typeof api;

expose(api);
