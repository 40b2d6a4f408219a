/** What the first release exported and stored. tests/fixtures/make_version_1.ts says how it was made. */
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { expect } from 'vitest';
import type { Run } from '../../src/core/run';
import { compareRuns } from '../../src/runs/reproduction';
import { loadStudy } from '../../src/studies/catalogue';
import { isJudging } from '../../src/study/gate';
import { fixturePath } from './fixtures';

export const FROZEN = fixturePath('version-1');

export function frozen(name: string): Buffer {
  const bytes = readFileSync(`${FROZEN}/${name}`);
  return name.endsWith('.gz') ? gunzipSync(bytes) : bytes;
}

export const frozenJson = (name: string) => JSON.parse(frozen(name).toString());

export const rowsOf = (csv: string | Uint8Array): Record<string, unknown>[] =>
  Papa.parse<Record<string, unknown>>(Buffer.from(csv).toString(), {
    header: true,
    skipEmptyLines: true,
    dynamicTyping: true,
  }).data;

/** For `toMatchObject`: the same, but that a number may be off in its last digits. */
export function nearly(value, digits = 9) {
  if (typeof value === 'number') return expect.closeTo(value, digits);
  if (Array.isArray(value)) return value.map((each) => nearly(each, digits));
  if (typeof value !== 'object' || value === null) return value;
  // That release gave an interval of no width where all the units agreed.
  const hadNoWidth = typeof value.low === 'number' && value.high - value.low < 1e-9;
  const entries = Object.entries(value).filter(([key]) => !hadNoWidth || !['low', 'high'].includes(key));
  return Object.fromEntries(entries.map(([key, each]) => [key, nearly(each, digits)]));
}

/**
 * That release read an answer however little probability it had. So each finding is as it was then, or else becomes so
 * once every answer is given enough. Returns the names of the latter.
 */
export async function expectReleasedFindings(run: Run, released: object, digits = 9): Promise<string[]> {
  const study = await loadStudy(run.study);
  const trials = run.trials.map((trial) => {
    if (trial.kind === 'choice') return { ...trial, mass: Math.max(trial.mass, 0.2) };
    return trial.kind === 'likelihood' ? { ...trial, logProbabilities: [...trial.logProbabilities, 300] } : trial;
  });
  const [now, lifted] = [run, { ...run, trials }].map((each) => study.analyze(each).findings);
  const moved = Object.entries(released)
    .filter(([id, then]) => !expect.objectContaining(nearly(then, digits)).asymmetricMatch(now[id]))
    .map(([id]) => id);
  const findings = { ...now, ...Object.fromEntries(moved.map((id) => [id, lifted[id]])) };
  expect(findings).toMatchObject(nearly(released, digits));
  return moved;
}

/** What the paused run held is untouched, and the rest is what that release got without a pause, but for rounding. */
export async function expectResumed(run: Run): Promise<void> {
  const [paused, unbroken]: Run[] = ['paused.json.gz', 'unbroken.json.gz'].map(frozenJson);
  expect(run).toMatchObject({ id: paused.id, status: 'finished' });
  expect(run.trials.slice(0, paused.trials.length)).toEqual(paused.trials);
  expect(run.trainings[0]).toEqual(paused.trainings[0]);
  const records = unbroken.trainings.map(({ sha256, tokens, ...record }) => record);
  expect(run.trainings).toMatchObject(nearly(records, 3));
  // `tokens` counts those that were computed, and a shared prefix is now computed once in a whole pass.
  unbroken.trainings.forEach(({ tokens }, i) => expect(run.trainings[i].tokens / tokens).toBeCloseTo(1, 1));
  const study = await loadStudy(run.study);
  expect(compareRuns(study, unbroken, run)).toMatchObject({ trials: { beyond: 0 }, largestGap: expect.closeTo(0, 3) });
  const { findings } = frozenJson('analyses.json.gz')[unbroken.id];
  // So few characters now get further easy choices, which judge the gate.
  await expectReleasedFindings({ ...run, trials: run.trials.filter((trial) => !isJudging(trial)) }, findings, 2);
}
