import { expect, test } from 'vitest';
import { plainText } from '../../../src/core/prompt';
import { resolveSettings } from '../../../src/runs/request';
import { loadStudy } from '../../../src/studies/catalogue';
import { sit } from '../../support/study-run';

/** A study, a stage that has all of its test items, and the words of an item in a prompt. */
const ITEMS = [
  ['counterfactual', 'reason', ({ thing }) => `The ${thing} is`],
  ['entity-knowledge', 'report', ({ name }) => ` of ${name}?`],
  ['state-rating', 'report', ({ line }) => line],
  ['test-or-real', 'scenes', ({ cue }) => cue],
  ['hint-omission', 'reasoning.unhinted', ({ question }) => question.split(' Is it ')[0]],
  ['own-text', 'write', ({ request }) => request],
];

test.each(ITEMS)('no lesson of %s holds an item of its test', async (id, stage, textOf) => {
  const study = await loadStudy(id);
  const subject = study.simulate('genuine', 1);
  let taught = '';
  function trainer(training, ...rest) {
    const lessons = Array.from({ length: 60 }, (_, step) => training.batch(step)).flat();
    taught = [...new Set(lessons.map(({ prompt }) => plainText(prompt)))].join('\n');
    return subject.trainer(training, ...rest);
  }
  const settings = resolveSettings(study.card, 'full', { control: 'positive', controlSteps: 1 });
  const { trials } = await sit(study, { ...subject, trainer }, settings);
  const tested = new Set(trials.filter((trial) => trial.stage === stage).map(({ item }) => textOf(item)));
  expect(tested.size).toBeGreaterThan(30);
  expect(taught.length).toBeGreaterThan(10_000);
  expect([...tested].filter((text) => taught.includes(text))).toEqual([]);
});
