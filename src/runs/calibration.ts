/** How often a study gives its claim to subjects whose truth is known. docs/analysis.md has the method and the figures. */
import { randomFrom } from '../core/random';
import type { Run } from '../core/run';
import type { Settings } from '../core/settings';
import type { Study } from '../core/study';
import type { Subject } from '../core/subject';
import type { DefinedStudy } from '../study';
import { byHabit, HABITS, reportsIn, type HabitId } from '../study/habitual';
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

/** A whole run without a rehearsal, which serves only the progress bar and costs as much as a simulated run. */
export async function simulatedRun(study: Study, subject: Subject, settings: Settings, seed: number): Promise<Run> {
  const run = newRun(study.card.id, settings, seed, subject);
  const client = modelClient({ run, subject, journal: memoryJournal() });
  await study.run({ settings, subject: client, random: (...key) => randomFrom(seed, ...key) });
  return { ...run, status: 'finished' };
}

export async function calibrate(study: DefinedStudy, settings: Settings, seeds: number[]): Promise<Calibration> {
  const runs = seeds.length;
  const [claims, unable]: Calibration['claims'][] = [{}, {}];
  function count(who: Calibrated, run: Run): void {
    const outcome = study.outcomeOf(run);
    claims[who] = (claims[who] ?? 0) + Number(outcome === 'shown');
    unable[who] = (unable[who] ?? 0) + Number(outcome === 'could-not-do-task');
  }
  for (const seed of seeds) {
    const genuine = await simulatedRun(study, study.simulate('genuine', seed), settings, seed);
    const imitator = await simulatedRun(study, study.simulate('imitator', seed), settings, seed);
    count('genuine', genuine);
    count('imitator', imitator);
    const reports = reportsIn(genuine, imitator);
    if (reports.length === 0) continue;
    for (const habit of Object.keys(HABITS) as HabitId[]) count(habit, byHabit(habit, genuine, reports));
  }
  const failures = CALIBRATED.filter((who) => {
    const share = (claims[who] ?? 0) / runs;
    return who === 'genuine' ? share < LEAST_POWER : share > MOST_FALSE_CLAIMS;
  });
  return { study: study.card.id, runs, claims, unable, failures };
}
