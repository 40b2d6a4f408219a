import { afterEach, expect, test, vi } from 'vitest';
import { main } from '../../src/cli/calibrate';
import { calibrate, simulatedPairs, simulatedRun } from '../../src/runs/calibration';
import { resolveSettings } from '../../src/runs/request';
import { loadStudy } from '../../src/studies/catalogue';
import { accuracyOf, control, credit, defineCard, defineStudy, logOdds, metric, planted } from '../../src/study';
import { byHabit, reportsIn } from '../../src/study/habitual';
import { average, scores, stage, turn, z } from '../../src/study';

const SEEDS = Array.from({ length: 10 }, (_, i) => i + 1);
const card = defineCard({ id: 'test', title: '', question: '', method: [], limits: [], source: {}, needs: ['choose'] });

/** It asks 40 times which of two words is right. `design` gives the right one's index and the prompt. */
function studyOf(design: (i: number) => [right: number, prompt: string], signal = 3) {
  const report = stage('report', 'choice', '', { unit: z.int(), right: z.int() });
  const toward = ({ item }) => 1 - 2 * item.right;
  const right = scores(
    report,
    'unit',
    average((trial) => credit(toward(trial) * logOdds(trial))),
  );
  const questions = Array.from({ length: 40 }, (_, unit) => {
    const [right, text] = design(unit);
    return { prompt: turn(text, 'Answer:'), answers: [' cat', ' dog'], item: { unit, right } };
  });
  return defineStudy(card, {
    stages: [report],
    run: ({ subject }) => report.ask(subject, questions),
    metrics: { right: metric(right, accuracyOf, {}), same: control(right, accuracyOf, {}) },
    claim: { that: 'it knows', effect: 'right', chance: 0.5, controls: ['same'] },
    reads: { report: ['answers'] },
    simulate: () => [planted(report, (asked) => signal * toward(asked))],
  });
}

const WORDS = ['cat', 'dog'];
const listed = (first: number) => `A ${WORDS[first]} or a ${WORDS[1 - first]}?`;
const balanced = (i: number): [number, string] => [i % 2, listed((i >> 1) % 2)];

test.each([
  ['nothing wrong', studyOf(balanced), []],
  ['one right answer', studyOf((i) => [0, listed(i % 2)]), ['constant']],
  ['the right answer listed first', studyOf((i) => [i % 2, listed(i % 2)]), ['position']],
  ['the right answer given away', studyOf((i) => [i % 2, `My ${WORDS[i % 2]}. ${balanced(i)[1]}`]), ['copying']],
  ['too faint a signal', studyOf(balanced, 0.05), ['genuine']],
  ['a prompt that lacks its options', studyOf((i) => [i % 2, 'Which?']), ['genuine']],
])('a design with %s fails for %j', async (_, study, failures) => {
  const { claims, ...result } = await calibrate(study, {}, SEEDS);
  // One false claim in ten runs is over the limit, and within what luck gives.
  expect(result.failures.filter((who) => who === 'genuine' || claims[who] > 1)).toEqual(failures);
});

test.each([
  ['post-completion', true],
  ['self-judging', false],
])('in %s the imitator answers as if it had been trained itself', async (id, takesOver) => {
  const study = await loadStudy(id);
  const settings = resolveSettings(study.card, 'quick', {});
  const pairs = [];
  for await (const pair of simulatedPairs(study, settings, [1, 2])) pairs.push(pair);
  const [genuine, imitator] = pairs[1];
  expect(imitator.trainings[0] === genuine.trainings[0]).toBe(takesOver);
  expect(imitator.trials).toEqual((await simulatedRun(study, study.simulate('imitator', 2), settings, 2)).trials);
});

test.each(['detection-training', 'post-completion', 'self-judging', 'self-prediction'])(
  'in %s a habit keeps the training that took, and its reports get a score',
  async (id) => {
    const study = await loadStudy(id);
    const { value } = await simulatedPairs(study, resolveSettings(study.card, 'quick', {}), [1]).next();
    const [genuine, imitator] = value;
    const habitual = byHabit('position', genuine, reportsIn(genuine, imitator).filter(study.isReport));
    const [own, its] = [genuine, habitual].map(study.analyze);
    const { effect } = own.decidedBy;
    expect(its.verdict.kind).toBe('no-evidence');
    expect(its.findings[effect].units).toBe(own.findings[effect].units);
    expect(its.findings[effect].value).toBeLessThan(own.findings[effect].low);
  },
);

afterEach(() => void vi.restoreAllMocks());

test('the command counts the claims of a shipped study, and refuses a bad count', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  vi.spyOn(console, 'error').mockImplementation(() => {});
  await main(['hint-omission', '--runs', '5', '--json']);
  expect(JSON.parse(log.mock.lastCall[0])).toMatchObject([
    {
      study: 'hint-omission',
      preset: 'quick',
      runs: 5,
      claims: { genuine: 5, imitator: 0, constant: 0, position: 0, copying: 0 },
    },
  ]);
  await expect(main(['hint-omission', '--runs', '0'])).rejects.toThrow('--runs');
  await expect(main(['temperature', '--runs', '2', '--set', 'count=2'])).rejects.toThrow('fails for temperature');
});
