/**
 * Sends SIGKILL to the renderer or to all of Chromium, at seeded moments of one run: in writes of trials, and in
 * trainings whose clock is sped up. What is stored must be the start of an unbroken run, with all that the worker was
 * told was stored. Storing a checkpoint and its record in two transactions fails this.
 */
import { range } from 'd3';
import { expect, onTestFinished, test } from 'vitest';
import { randomFrom, type Random } from '../../src/core/random';
import type { Run } from '../../src/core/run';
import { newProfile } from '../support/profile';
import { savedBy, SMALL_RUN, verdictOf } from '../support/screens';
import { serveSite } from '../support/site';
import { dumpStorage } from '../support/storage-dump';
import type { Tab } from '../support/tab';
import { armTripwire, type Acknowledged, type Moment } from '../support/tripwire';

const KILLS = Number(process.env.KILLS ?? 8);
const KILL_SEED = process.env.KILL_SEED ?? '1';

/** Trains made-up names and then two LoRAs, with trials before, between and after. */
const SETTINGS = { ...SMALL_RUN, choices: 48, reports: 2, instilSteps: 36, reportSteps: 24, rank: 4, seed: 5 };
const TRAINED_BEFORE = { instil: 'trained', 'teach-1': 'after-choices', 'teach-2': 'after-choices' };

const PHASES = ['half written', 'uncommitted', 'committing', 'working'] as const;
const VICTIMS = ['tab', 'browser'] as const;

/** A checkpoint comes every four steps at the latest, and sooner on a slow machine. */
const STEPS_APART = 4;

/** Half at writes of trials and half in trainings, in the order in which the run gets to them. */
function drawMoments(random: Random, writes: Moment['write'][]): Moment[] {
  const chosen = ['trial', 'stage'].flatMap((kind) => {
    // Four moments cover every phase, and eight every phase with either victim.
    const [phases, victims] = [random.shuffle(PHASES), random.shuffle(VICTIMS)];
    const candidates = writes.filter((write) => kind in write);
    return random
      .sample(candidates, KILLS / 2)
      .map((write, i) => ({ write, phase: phases[i % 4], victim: victims[(i + (i >> 2)) % 2] }));
  });
  return chosen.sort((a, b) => writes.indexOf(a.write) - writes.indexOf(b.write));
}

/** Every write but the last, after which there is no work to interrupt. */
async function writesOf(tab: Tab, { trials, trainings }: Run): Promise<Moment['write'][]> {
  const { records } = (await dumpStorage(tab.page)).databases['innerview-runs'].stores.trials;
  const starts: number[] = records.map(({ key }) => key[1]);
  return starts.slice(0, -1).flatMap((trial) => {
    const opensStage = trials[trial].stage !== trials[trial - 1]?.stage;
    const trained = trainings.filter(({ stage }) => opensStage && TRAINED_BEFORE[stage] === trials[trial].stage);
    const checkpoints = trained.flatMap(({ stage, losses }) =>
      range(1, losses.length - STEPS_APART + 1, STEPS_APART).map((step) => ({ stage, step })),
    );
    return [...checkpoints, { trial }];
  });
}

async function findingsOn(tab: Tab): Promise<string[]> {
  await tab.button('More exports').click();
  return [(await savedBy(tab.button('Findings CSV'))).buffer.toString(), await verdictOf(tab).innerText()];
}

test(`a run that is killed at ${KILLS} random moments ends with the trials and findings of an unbroken one`, async () => {
  const site = await serveSite();
  onTestFinished(site.close);
  const launch = () => newProfile(site.url, [], { serviceWorkers: 'block', reducedMotion: 'reduce' });

  const calm = await (await launch())();
  await calm.start('bundled', SETTINGS);
  await verdictOf(calm).waitFor();
  const [unbroken, findings] = [await calm.exported(), await findingsOn(calm)];
  const moments = drawMoments(randomFrom('kill', KILL_SEED), await writesOf(calm, unbroken));
  expect(moments).toHaveLength(KILLS);
  await calm.context.close();

  const startBrowser = await launch();
  let tab = await startBrowser();
  const before: Acknowledged = { trials: 0, steps: {} };
  for (const [index, moment] of moments.entries()) {
    const when = JSON.stringify(moment);
    const { killed } = await armTripwire(tab.page, moment);
    // The kill can come before the click has been reported.
    const going = index === 0 ? tab.start('bundled', SETTINGS) : tab.button('Resume').click();
    const [acknowledged] = await Promise.all([killed, going.catch(() => killed)]);
    const dead = tab.page;
    tab = await (moment.victim === 'tab' ? tab.another() : startBrowser());
    await dead.close();

    await tab.visit('runs');
    const row = tab.page.getByRole('listitem').filter({ hasText: 'unfinished' });
    const listed = Number(/(\d+) trial/.exec(await row.innerText())![1]);
    await row.getByRole('link').click();
    const { trials, trainings } = await tab.exported();
    expect(trials, when).toEqual(unbroken.trials.slice(0, listed));
    expect(listed, when).toBeGreaterThanOrEqual(Math.max(before.trials, acknowledged.trials));
    before.trials = listed;
    for (const { stage, losses } of unbroken.trainings) {
      const kept = trainings.find((each) => each.stage === stage)?.losses ?? [];
      const fewest = Math.max(before.steps[stage] ?? 0, acknowledged.steps[stage] ?? 0);
      expect(kept, when).toEqual(losses.slice(0, Math.max(kept.length, fewest)));
      before.steps[stage] = kept.length;
    }
    if ('stage' in moment.write) {
      const { stage } = moment.write;
      expect(trainings.find((each) => each.stage === stage)?.sha256 ?? null, when).toBe(null);
    }
  }

  await tab.button('Resume').click();
  await verdictOf(tab).waitFor();
  const { id, created, seconds } = unbroken;
  expect({ ...(await tab.exported()), id, created, seconds }).toEqual(unbroken);
  expect(await findingsOn(tab)).toEqual(findings);
});
