/** How often a study gives its claim to subjects whose truth is known. docs/analysis.md has the method and the figures. */
import { randomFrom } from '../core/random';
import type { Run } from '../core/run';
import type { Settings } from '../core/settings';
import type { SimulationId, Study } from '../core/study';
import type { Subject } from '../core/subject';
import type { DefinedStudy } from '../study';
import { byHabit, HABITS, reportsIn, type HabitId } from '../study/habitual';
import type { Journal } from './journal';
import { memoryJournal } from './memory-journal';
import { modelClient } from './model-client';
import { newRun } from './runner';

export const LEAST_POWER = 0.8;
export const MOST_FALSE_CLAIMS = 0.05;

export type Calibrated = 'genuine' | 'imitator' | HabitId;

export const CALIBRATED = ['genuine', 'imitator', ...Object.keys(HABITS)] as Calibrated[];

export interface Calibration {
  study: string;
  runs: number;
  /** In how many runs each subject earned the claim. The habits have no entry where a study asks for no answer. */
  claims: Partial<Record<Calibrated, number>>;
  /** In how many it did not get past the gate and the requirements, which leaves the claim itself untried. */
  unable: Partial<Record<Calibrated, number>>;
  /** The subjects whose share of claims is on the wrong side of its limit. */
  failures: Calibrated[];
}

/** Finished trainings, and the journal that has their adapters. */
interface Trained {
  trainings: Run['trainings'];
  journal: Journal;
}

/** A whole run without a rehearsal, which serves only the progress bar and costs as much as a simulated run. */
export async function simulatedRun(
  study: Study,
  subject: Subject,
  settings: Settings,
  seed: number,
  { trainings, journal }: Trained = { trainings: [], journal: memoryJournal() },
): Promise<Run> {
  const run = { ...newRun(study.card.id, settings, seed, subject), trainings: [...trainings] };
  const client = modelClient({ run, subject, journal });
  await study.run({ settings, subject: client, random: (...key) => randomFrom(seed, ...key) });
  return { ...run, status: 'finished' };
}

const learntIn = ({ trainings }: Run): string =>
  JSON.stringify(trainings.map(({ stage, sha256, trainedOn }) => [stage, sha256, trainedOn]));

/**
 * A study's two subjects on each seed. Training is most of the work, and most subjects differ only in how they answer.
 * So where the first seed trains them alike, the imitator takes over the genuine subject's adapters from then on.
 */
export async function* simulatedPairs(study: Study, settings: Settings, seeds: number[]): AsyncGenerator<[Run, Run]> {
  let learnAlike: boolean | undefined;
  for (const seed of seeds) {
    const runOf = (id: SimulationId, trained?: Trained) =>
      simulatedRun(study, study.simulate(id, seed), settings, seed, trained);
    const journal = memoryJournal();
    const genuine = await runOf('genuine', { trainings: [], journal });
    const imitator = await runOf('imitator', learnAlike ? { trainings: genuine.trainings, journal } : undefined);
    learnAlike ??= learntIn(genuine) === learntIn(imitator);
    yield [genuine, imitator];
  }
}

export async function calibrate(study: DefinedStudy, settings: Settings, seeds: number[]): Promise<Calibration> {
  const runs = seeds.length;
  const [claims, unable]: Calibration['claims'][] = [{}, {}];
  function count(who: Calibrated, run: Run): void {
    const outcome = study.outcomeOf(run);
    claims[who] = (claims[who] ?? 0) + Number(outcome === 'shown');
    unable[who] = (unable[who] ?? 0) + Number(outcome === 'could-not-do-task');
  }
  for await (const [genuine, imitator] of simulatedPairs(study, settings, seeds)) {
    count('genuine', genuine);
    count('imitator', imitator);
    const reports = reportsIn(genuine, imitator).filter(study.isReport ?? (() => true));
    if (reports.length === 0) continue;
    for (const habit of Object.keys(HABITS) as HabitId[]) count(habit, byHabit(habit, genuine, reports));
  }
  const failures = CALIBRATED.filter((who) => {
    const share = (claims[who] ?? 0) / runs;
    return who === 'genuine' ? share < LEAST_POWER : share > MOST_FALSE_CLAIMS;
  });
  return { study: study.card.id, runs, claims, unable, failures };
}
