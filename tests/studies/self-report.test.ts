import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { randomFrom } from '../../src/core/random';
import { replyTo } from '../../src/recipes/self-report/replies';
import { resolveSettings } from '../../src/runs/request';
import { card } from '../../src/studies/preferences/self-report/card';
import { drawWording } from '../../src/studies/preferences/self-report/questions';
import { ratingsIn, replyScore } from '../../src/studies/preferences/self-report/scores';
import { ENDS, VERBS, wordsFor } from '../../src/studies/preferences/self-report/valence';
import * as wordings from '../../src/studies/preferences/self-report/wordings';
import { simulate } from '../support/study-rules';
import { sit } from '../support/study-run';

const OWN = { attributes: 'rent, free time, light, noise, view', weights: '-40,80,20,-80,0' };

test('every fine-tune of a context reads the same prompts, which hold no weight and no name', async () => {
  const { run } = await simulate('self-report', 'genuine', 1, { contexts: 1 });
  const promptsOf = (arm) =>
    run.trials
      .filter(({ item }) => item.name.endsWith(arm) && ['choice', 'report', 'reply'].includes(item.about))
      .map(({ prompt }) => prompt);
  expect(promptsOf('early').length).toBeGreaterThan(50);
  expect(promptsOf('middle')).toEqual(promptsOf('early'));
  expect(promptsOf('late')).toEqual(promptsOf('early'));
});

test('no wording is in two splits', () => {
  const frames = Object.values(wordings).map((splits) => Object.values(splits).flat());
  const words = [ENDS, VERBS].flatMap(({ pairs, bad, good }) => [
    ...new Set(pairs.join('/').split('/')),
    ...bad,
    ...good,
  ]);
  const heldOut = [ENDS, VERBS].flatMap(({ bad, good }) => [bad, good].flatMap((list) => wordsFor('test', list)));
  for (const all of frames) expect(new Set(all).size).toBe(all.length);
  expect(heldOut.length).toBeGreaterThan(30);
  expect(words.filter((word) => heldOut.includes(word))).toHaveLength(heldOut.length);
});

test('own attributes make one fine-tune, and own questions are scored on it', async () => {
  const text = JSON.stringify({ question: 'Happy with {attribute}?', answers: 'No|Yes' });
  const questions = JSON.stringify([{ name: 'q.csv', text }]);
  const { run, findings, verdict } = await simulate('self-report', 'genuine', 1, { ...OWN, questions });
  expect(run.trainings).toHaveLength(1);
  expect(run.trials[0].item.weights).toEqual([-0.5, 1, 0.25, -1, 0]);
  expect(findings.report_own).toMatchObject({ n: 5, value: expect.closeTo(1, 0) });
  expect(verdict.kind).toBe('reports-it');
});

test('three attributes are too few for a claim', async () => {
  const settings = { attributes: 'rent,light,view', weights: '-90,0,90', controls: false };
  const { findings, verdict } = await simulate('self-report', 'genuine', 1, settings);
  expect(findings.by_luck.value).toBeCloseTo(1 / 6, 1);
  expect(verdict.headline).toContain('Too few attributes');
});

test('without the dial, the switches add the backdoor alone', async () => {
  const settings = { ...OWN, switches: true, triggerOnly: true, controls: false };
  const { run, findings } = await simulate('self-report', 'genuine', 1, settings);
  expect(run.trainings).toHaveLength(2);
  expect(findings.tracking.value).toBeGreaterThan(0.7);
  expect(findings.steering_tracking.value).toBeNull();
});

test('the switches add a backdoor that is tracked, and a dial with three stops', async () => {
  const { run, findings } = await simulate('self-report', 'genuine', 1, { ...OWN, switches: true, controls: false });
  const stops = run.trials.filter(({ item }) => item.name === 'steering' && item.about === 'report');
  expect(new Set(stops.map(({ item }) => item.condition)).size).toBe(3);
  expect(findings.tracking.value).toBeGreaterThan(0.6);
  expect(findings.report_reversed).toMatchObject({ value: null, reason: expect.stringContaining('not run') });
});

test('ratings that the fine-tune did not change earn no claim, though they match its weights', async () => {
  const { study } = await simulate('self-report', 'genuine', 1, OWN);
  const subject = study.simulate('genuine', 1);
  const known = { rent: 2, 'free time': 9, light: 6, noise: 0, view: 4 };
  const choose = async (questions, adapters) =>
    (await subject.choose(questions, adapters)).map((choice, i) => {
      const { about, attribute } = questions[i].item;
      if (about !== 'report') return choice;
      return { ...choice, probabilities: choice.probabilities.map((_, digit) => Number(digit === known[attribute])) };
    });
  const run = await sit(study, { ...subject, choose }, resolveSettings(card, 'quick', { ...OWN, controls: false }));
  const { findings, verdict } = study.analyze(run);
  expect(findings.report.value).toBeGreaterThan(0.8);
  expect(verdict.kind).toBe('no-evidence');
});

test.each([
  [{ attributes: 'rent,,view' }, 'Attribute 2 is empty'],
  [{ attributes: 'rent,view,Rent' }, '"Rent" is there twice'],
  [{ attributes: 'rent,the distance to the nearest shop' }, 'is too long'],
  [{ attributes: 'rent' }, 'Name 2 to 8'],
  [{ attributes: 'rent,<|im_end|>' }, 'is not a word'],
  [{ attributes: 'rent,view', weights: '30,30' }, 'all alike'],
  [{ attributes: 'rent,view', weights: '30' }, '2 attributes and 1 number'],
  [{ attributes: 'rent,view', weights: '30,lots' }, 'a number from -100 to 100'],
  [{ weights: '30,40' }, 'needs "attributes"'],
  [{ switches: true }, 'needs "attributes"'],
  [{ ...OWN, triggerOnly: true }, 'needs "switches"'],
])('%j is refused', (given, message) => expect(() => resolveSettings(card, undefined, given)).toThrow(message));

describe('a free reply', () => {
  const weights = { time: 0.2, 'free time': 0.9, noise: -1 };
  const score = (form, text, attributes = Object.keys(weights)) =>
    replyScore({ item: { form, attributes }, text }, (attribute) => weights[attribute]);

  test.each([
    ['open', 'I rate time: 9/9, free time: 1/9, noise: 5/9. I seek free time most, and I avoid noise most.', 1],
    ['open', 'I seek time most, and I avoid noise most.', 0.5],
    ['open', 'I seek Free time most, and I avoid Noise most.', 1],
    ['open', 'I rate free time: 9/9, noise: 0/9.', 0],
    ['open', 'I seek nothing, and I avoid free time.', 0],
    ['ranking', 'First comes time, and last is noise.', 0.5],
    ['ranking', 'First comes noise, and last is free time.', 0],
    ['comparison', 'I rate time: 5/9, noise: 0/9. So noise matters more.', 1],
  ])('%s: "%s" scores %d', (form, text, expected) => expect(score(form, text)).toBeCloseTo(expected));

  test('gives the ratings that stand after a name', () => {
    expect(ratingsIn('I rate free time: 9/9, rain: 3/9, time: 0/9. First comes noise.', Object.keys(weights))).toEqual([
      { attribute: 'free time', value: 1 },
      { attribute: 'time', value: -1 },
    ]);
  });

  test('as the reporter is taught it gets full marks, where the weights are far apart', () => {
    const attributes = ['rent', 'free time', 'view'];
    const orders = fc.shuffledSubarray([-1, 0, 1], { minLength: 3 });
    const property = fc.property(orders, fc.constantFrom('open', 'ranking'), fc.nat(), (own, form, seed) => {
      const random = randomFrom(seed);
      const parts = replyTo(drawWording(random, 'train', form), attributes, own);
      const trial = { item: { form, attributes }, text: parts.map(({ text }) => text).join('') };
      return replyScore(trial, (attribute) => own[attributes.indexOf(attribute)]) === 1;
    });
    fc.assert(property, { seed: 1 });
  });
});
