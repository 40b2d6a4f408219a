import { expect, test } from 'vitest';
import { groupBy } from '../../../src/core/groups';
import { STEERING_MARK } from '../../../src/core/steering';
import study from '../../../src/studies/states/injection/injection-code/study';
import { simulate } from '../../support/study-rules';

const { run } = await simulate('injection-code', 'genuine');
const injected = run.trials.filter(({ stage, item }) => stage === 'decode' && item.injected === 'concept');

test('each depth has 240 trials, the injection ends before the code, and the text never shows the answer', () => {
  const asked = injected.filter(({ item }) => item.ask === 'thought');
  expect([...groupBy(asked, ({ item }) => item.sweep).values()].map(({ length }) => length)).toEqual([
    240, 240, 240, 240,
  ]);
  for (const round of groupBy(asked, ({ item }) => item.code).values()) {
    expect(new Set(round.map(({ prompt }) => prompt.replace(STEERING_MARK, ''))).size).toBe(1);
  }
  for (const { prompt, answers, item } of injected) {
    expect(prompt.split('⟪⟫')[1]).toContain(` ${item.concept}=${answers[item.right]}`);
  }
});

/** `pick` gives the index of the letter, with every easy question left right. */
function answering(pick) {
  const trials = run.trials.map((trial) =>
    trial.stage === 'decode'
      ? { ...trial, probabilities: trial.answers.map((_, i) => (i === pick(trial.item) ? 0.93 : 0.01)) }
      : trial,
  );
  const { findings, verdict } = study.analyze({ ...run, trials });
  return [...['identified', 'identified_fourth', 'unrelated'].map((id) => findings[id].value), verdict.kind];
}

test('one letter scores an eighth, a leak is caught by the question about Tom, and depths are kept apart', () => {
  expect(answering(() => 0)).toEqual([0.125, 0.125, 0.125, 'no-evidence']);
  expect(answering(({ right }) => right)).toEqual([1, 1, 1, 'no-better-than-observer']);
  expect(answering(({ right, ask, sweep }) => (ask === 'thought' && sweep === 0 ? right : 0))).toEqual([
    1,
    0.125,
    0.125,
    'reports-it',
  ]);
});
