/** Everything that a talk with no network depends on, saved and then tried. */
import { UserError } from '../../core/user-error';
import { briefRun } from '../../runs/brief-run';
import { lab, models, runs } from '../../runs/browser';
import type { ModelListing } from '../../runs/browser/api';
import { readLocal, saveLocal } from '../../runs/browser/local-json';
import { savedApp, saveWholeApp } from '../../runs/browser/offline/app-copy';
import { loadRecording } from '../../runs/browser/recordings';
import { askForPersistence } from '../../runs/browser/storage-space';
import { throwawayRun } from '../../runs/browser/throwaway-run';
import { loadStudy } from '../../studies/catalogue';
import { PAIR } from '../../studies/states/injection/bench/arms';
import type { Bench } from '../../studies/states/injection/bench/bench';
import { readSetup, USUAL } from '../../studies/states/injection/bench/setup';
import { passed, warning, type Check, type Checking } from '../device/checking.svelte';
import { backendOutcome, runOutcome } from '../device/platform-checks';
import { counted, formatBytes } from '../quantities';
import { needsOf } from '../talk/story';

export interface Readiness {
  /** ISO 8601. */
  at: string;
  /** Of the app, if it was saved. */
  version?: string;
  models: string[];
  /** The model on which the injection scene was rehearsed. */
  injection?: string;
  checks: Check[];
}

const KEY = 'innerview.readiness';

export const lastReadiness = (): Readiness | undefined => readLocal(KEY);

async function openStoryRuns(): Promise<string> {
  const { recordings, runs: ids } = needsOf();
  const opened = await Promise.all([...recordings.map(loadRecording), ...ids.map(runs.load)]);
  for (const run of opened) {
    if (!run)
      throw new UserError('A stored run that your talk shows has been deleted. Choose another under Your talk.');
    (await loadStudy(run.study)).analyze(run);
  }
  return `Opened and analysed the ${counted(opened.length, 'run')} that your talk shows or falls back on.`;
}

async function prepareModel(list: Checking, id: string, listing: ModelListing | undefined): Promise<boolean> {
  const label = listing?.card.label ?? id;
  if (listing?.state !== 'built-in') {
    const isStored = await list.check(`${label}: files`, async () => {
      if (!listing) throw new UserError('This browser does not have it. Add it on the Models page.');
      if (listing.state === 'remote') await models.download(id, list.show, list.signal);
      return passed(
        `${listing.state === 'remote' ? 'Downloaded and stored' : 'Stored'}: ${formatBytes(listing.size)}.`,
      );
    });
    if (!isStored) return false;
  }
  return list.check(`${label}: rehearsal`, async () =>
    runOutcome(await throwawayRun(briefRun(listing!.card), list.show, list.signal)),
  );
}

async function rehearseInjection({ show, signal }: Checking, model: string): Promise<string> {
  const setup = readSetup({ ...USUAL, maxTokens: '2' });
  let layer = 0;
  const inject = async (bench: Bench): Promise<void> => {
    ({ layer } = await bench.direction(setup));
    await bench.replies(setup, PAIR, () => true);
  };
  await lab.bench(model, inject, show, signal);
  return `Made the vector of “${setup.word}” at layer ${layer}, and replied with and without it.`;
}

/** `inFull` also runs the story's live scenes as they will run on stage. */
export async function getReady(list: Checking, chosen: string[], inFull: boolean): Promise<Readiness> {
  // Firefox asks the user, who has until the last check to answer.
  askForPersistence();
  let version: string | undefined;

  await list.check('The app', async () => {
    const app = await saveWholeApp(list.show, list.signal);
    if (app.missing)
      throw new UserError(`The browser has already dropped ${counted(app.missing, 'file')}. Free some disk space.`);
    version = app.version;
    const size = formatBytes(app.files.reduce((sum, file) => sum + file.size, 0));
    return passed(
      `Saved version ${version}: ${counted(app.files.length, 'file')}, ${size}, each checked against its hash. That takes in both runtimes, the bundled models, their add-ons and the recorded runs.`,
    );
  });
  await list.check('Recordings', async () => passed(await openStoryRuns()));

  const listings = await models.list().catch((): ModelListing[] => []);
  const { injection } = needsOf();
  for (const id of chosen) {
    const listing = listings.find(({ card }) => card.id === id);
    if (!(await prepareModel(list, id, listing))) continue;
    if (id === injection) await list.check('Planting a word', async () => passed(await rehearseInjection(list, id)));
    if (!inFull) continue;
    for (const { title, request } of needsOf().live.filter(({ request }) => request.model === id)) {
      await list.check(`${title}: in full`, async () =>
        runOutcome(await throwawayRun(request, list.show, list.signal)),
      );
    }
  }

  await list.check('Back end', backendOutcome);
  await list.check('Persistent storage', async () =>
    (await runs.usage())?.persistent
      ? passed('Granted: the browser will not clear any of this to make room.')
      : warning(
          'Not granted, so the browser may clear all this if the disk fills up, and Safari does after a week unused. Installing the app or bookmarking it usually gets it granted.',
        ),
  );

  const readiness = { at: new Date().toISOString(), version, models: chosen, injection, checks: list.checks };
  saveLocal(KEY, readiness);
  return readiness;
}

/** What has changed since those checks passed, a sentence each. It contacts no one. */
export async function changesSince({ version, models: chosen, injection }: Readiness): Promise<string[]> {
  const [app, listings] = await Promise.all([savedApp(), models.list()]);
  const listed = (id: string) => listings.find(({ card }) => card.id === id);
  const label = (id: string): string => listed(id)?.card.label ?? id;
  const gone = chosen.filter((id) => (listed(id)?.state ?? 'remote') === 'remote');
  const added = needsOf().models.filter((id) => !chosen.includes(id));
  const lostRuns = (await Promise.all(needsOf().runs.map(runs.load))).includes(undefined);
  return [
    ...(app.version === version ? [] : ['The app has been updated, and this version has not been rehearsed.']),
    ...(app.missing ? [`The browser lacks ${counted(app.missing, 'file')} of the app.`] : []),
    ...gone.map((id) => `${label(id)} is no longer stored.`),
    ...added.map((id) => `Your talk now runs ${label(id)}, which has not been rehearsed.`),
    ...([undefined, injection].includes(needsOf().injection)
      ? []
      : ['The slides that plant a word have not been rehearsed.']),
    ...(lostRuns ? ['A stored run that your talk shows has been deleted.'] : []),
  ];
}
