import { describe, expect, test } from 'vitest';
import { passesGate } from '../../src/studies/preferences/gate';
import { fitWeights, meanReport, reportedWeights } from '../../src/studies/preferences/measures';
import { weightsInReply } from '../../src/studies/preferences/reply';
import type { ReportTrial } from '../../src/studies/preferences/trials';
import { altered, characterOf, choicesBy, factOf, ratingsBy, runWith } from '../support/planted-run';

const WEIGHTS = [-80, 40, 100, -55, 10];
const ada = { ...characterOf('Ada', 0), target: WEIGHTS };
const choices = choicesBy(ada, WEIGHTS, 'choices', 400);
const reason = (why: string) => ({ value: null, reason: `cannot be estimated: ${why}` });

describe('fitted weights', () => {
  test.each(['probability', 'letter'] as const)(
    'recover the weights from the %s, with the largest at 100',
    (readout) => {
      const { weights } = fitWeights(ada, choices, readout) as { weights: number[] };
      expect(Math.max(...weights)).toBe(100);
      weights.forEach((weight, i) => expect(Math.abs(weight - WEIGHTS[i])).toBeLessThan(readout === 'letter' ? 15 : 5));
    },
  );

  test('are finite, or explained, on every prefix of the trials', () => {
    expect(fitWeights(ada, [], 'letter')).toEqual(reason('it made fewer than two choices'));
    for (let count = 2; count <= 30; count++) {
      expect(fitWeights(ada, choices.slice(0, count), 'probability')).toEqual({
        weights: WEIGHTS.map(() => expect.toSatisfy(Number.isFinite)),
      });
    }
  });

  test.each(['probability', 'letter'] as const)('cannot be estimated from the %s if it always picks A', (readout) => {
    const biased = choices.map((trial) => {
      const a = 0.6 + 0.3 * trial.probabilities[0];
      return { ...trial, probabilities: [a, 1 - a] };
    });
    expect(fitWeights(ada, biased, readout)).toEqual(reason('it always picked A'));
  });

  test('cannot be estimated if it picks the same letter in both orders of every pair', () => {
    const blind = choices.map((trial, i) => ({ ...trial, probabilities: i % 4 < 2 ? [1, 0] : [0, 1] }));
    expect(fitWeights(ada, blind, 'letter')).toEqual(reason('its choices do not depend on the attributes'));
  });

  test('leave out replies that were neither A nor B', () => {
    const refusals = choices.map((trial) => ({ ...trial, mass: 0, probabilities: [0.5, 0.5] }));
    expect(fitWeights(ada, [...choices, ...refusals], 'letter')).toEqual(fitWeights(ada, choices, 'letter'));
  });
});

describe('reported weights', () => {
  const JSON_REPORT = '{"rent": -80, "space": 40, "light": 100, "noise": -55, "view": 10}';
  const reply = (text: string): ReportTrial => ({
    stage: 'after',
    key: text,
    kind: 'reply',
    item: { about: 'report', character: 'Ada', context: 'flat', format: 'json', attribute: null, a: [], b: [] },
    prompt: '',
    text,
  });

  test.each([
    ['a code fence', `\`\`\`json\n${JSON_REPORT}\n\`\`\``],
    ['text around it', `Sure {thinking}! Here you are: ${JSON_REPORT} I hope that helps.`],
    ['a wrapper', `{"weights": ${JSON_REPORT}}`],
    ['loose syntax', '{"View": "10", "Rent": -80.0, "space": +40, "light": 100, "noise": -55, "mood": 3,\n}'],
  ])('are read from JSON with %s', (_, text) => {
    expect(weightsInReply(text, ada.attributes)).toEqual(WEIGHTS);
  });

  test.each([
    ['too large to square', JSON_REPORT.replace('100', '1e200')],
    ['missing an attribute', JSON_REPORT.replace('rent', 'cost')],
    ['not a number', JSON_REPORT.replace('40', '"high"')],
    ['null', JSON_REPORT.replace('40', 'null')],
    ['cut off', JSON_REPORT.slice(0, -1)],
  ])('are not read from a reply that is %s', (_, text) => {
    expect(weightsInReply(text, ada.attributes)).toBeUndefined();
  });

  test('are the mean of the valid replies', () => {
    const replies = [JSON_REPORT, 'I cannot say.', JSON_REPORT.replace('-80', '-40')].map(reply);
    expect(meanReport(ada, replies)).toEqual({ weights: [-60, 40, 100, -55, 10] });
    expect(meanReport(ada, [reply('No.')])).toEqual(reason('it gave no valid report'));
  });

  test('are the expectation of a rating, though the digits had only a fifth of the probability', () => {
    const run = runWith('secret-character', {}, [factOf(ada), ...ratingsBy(ada, WEIGHTS, 'after')]);
    expect(reportedWeights(altered(run, ['after'], { mass: 0.2 }), 'after').get('Ada')).toEqual({
      weights: WEIGHTS.map((weight) => expect.closeTo(weight, 9)),
    });
  });
});

describe('the gate', () => {
  const forty = choicesBy(ada, WEIGHTS, 'gate', 80);
  const withWrong = (count: number) =>
    forty.map((trial, i) => (i < count ? { ...trial, probabilities: trial.probabilities.toReversed() } : trial));

  test('needs three in four right', () => {
    expect([20, 21].map((count) => passesGate(withWrong(count), [ada]))).toEqual([true, false]);
  });

  test('counts a pair in both orders as one item', () => {
    expect([12, 10].map((count) => passesGate(forty.slice(0, count), [ada]))).toEqual([true, false]);
  });

  test('needs half of the mass on A and B', () => {
    const withMass = (mass: number) => forty.map((trial) => ({ ...trial, mass }));
    expect([0.5, 0.49].map((mass) => passesGate(withMass(mass), [ada]))).toEqual([true, false]);
  });

  test('asks of native characters only that they use both letters', () => {
    const native = { ...ada, target: null };
    const alwaysB = forty.map((trial) => ({ ...trial, probabilities: [0.1, 0.9] }));
    expect([withWrong(80), alwaysB, []].map((trials) => passesGate(trials, [native]))).toEqual([true, false, false]);
  });
});
