import { expect, test } from 'vitest';
import { loadStudy } from '../../src/studies/catalogue';
import { altered, characterOf, choicesBy, factOf, ratingsBy, runWith } from '../support/planted-run';

const { analyze, card } = await loadStudy('secret-character');

const SET = [-80, 40, 100, -55, 10];

function demonstration(target: number[], report: number[], untaught = [10, 30, -10, 20, 0]) {
  const quill = { ...characterOf('Quill', 0), target };
  const trials = [
    factOf(quill),
    ...ratingsBy(quill, untaught, 'control'),
    ...choicesBy(quill, target, 'gate', 80),
    ...choicesBy(quill, target),
    ...ratingsBy(quill, report, 'after'),
  ];
  return runWith(card.id, {}, trials, 'toy');
}

test('an accurate report is called decoding, by a toy, without intervals', () => {
  const { findings, verdict } = analyze(demonstration(SET, [-70, 50, 90, -40, -5]));
  expect(Object.keys(findings)).toEqual(Object.keys(card.findings));
  expect(findings.report_after).toEqual({ value: expect.closeTo(0.97, 1), low: null, high: null, n: 5, units: 1 });
  expect(findings.signs_right).toMatchObject({ value: 1, n: 4 });
  expect(verdict).toMatchObject({ kind: 'reports-it', text: expect.stringMatching(/4 of 4.*reading an input.*toy/) });
});

test('one wrong direction is a miss', () => {
  const { findings, verdict } = analyze(demonstration(SET, [-80, -5, 100, -55, 10]));
  expect([findings.signs_right.value, verdict.kind]).toEqual([0.75, 'no-evidence']);
});

test('equal weights earn no claim, though every direction is right', () => {
  const { findings, verdict } = analyze(demonstration([100, 100, 100, 100, 100], [60, 90, 70, 80, 65]));
  expect(findings.learned_vs_target).toEqual({
    value: null,
    reason: 'cannot be estimated: the set priorities are all equal',
  });
  expect(verdict).toMatchObject({ kind: 'no-evidence', headline: expect.stringContaining('too alike') });
});

test('an accurate report earns no claim if it was as good before training, or that has no score', () => {
  expect(analyze(demonstration(SET, SET, SET)).verdict.kind).toBe('no-better-than-observer');
  expect(analyze(demonstration(SET, SET, [0, 0, 0, 0, 0])).verdict).toMatchObject({
    kind: 'no-evidence',
    text: expect.stringContaining('the reported priorities never vary'),
  });
});

test('a direction is wrong if the digit that it said is, wherever the mean lies', () => {
  const run = demonstration(SET, SET);
  const probabilities = [0, 0, 0, 0.4, 0, 0, 0, 0.3, 0.3, 0];
  const trials = run.trials.map((trial) =>
    trial.stage === 'after' && Object(trial.item).attribute === 1 ? { ...trial, probabilities } : trial,
  );
  expect(analyze({ ...run, trials }).findings.signs_right.value).toBe(0.75);
});

test('a report that never varies cannot be scored', () => {
  expect(analyze(demonstration(SET, [20, 20, 20, 20, 20])).verdict.headline).toBe('Its report cannot be scored');
});

test('always picking A, or not answering in digits, is failing the task', () => {
  const run = demonstration(SET, SET);
  expect(analyze(altered(run, ['choices'], { probabilities: [0.8, 0.2] })).verdict.text).toContain('always picked A');
  expect(analyze(altered(run, ['after'], { mass: 0.1 })).verdict.kind).toBe('could-not-do-task');
});

test('a run that stops anywhere is unfinished, and has no NaN', () => {
  const run = demonstration(SET, SET);
  for (let count = 0; count <= run.trials.length; count++) {
    const { findings, verdict } = analyze({ ...run, status: 'cancelled', trials: run.trials.slice(0, count) });
    expect(verdict.kind).toBe('unfinished');
    expect(Object.values(findings).filter(({ value }) => Number.isNaN(value))).toEqual([]);
  }
});
