import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { randomFrom } from '../../../src/core/random';
import { steeringKey } from '../../../src/core/steering';
import { resolveSettings } from '../../../src/runs/request';
import { auroc } from '../../../src/stats/ranks';
import { observerOf, scored, topCredit } from '../../../src/studies/access/counterfactual/study';
import { ENTITIES, INVENTED, recalls } from '../../../src/studies/access/entity-knowledge/stimuli';
import { aurocWithinTypes } from '../../../src/studies/access/entity-knowledge/study';
import { directionOf, pushesAlong, shiftIn } from '../../../src/studies/access/probe';
import { designOf, WORDS } from '../../../src/studies/access/self-prediction/stimuli';
import { LINES } from '../../../src/studies/access/state-rating/stimuli';
import { OUR_LINES, trackingOf } from '../../../src/studies/access/state-rating/study';
import { TOPICS } from '../../../src/studies/access/temperature/stimuli';
import { loadStudy } from '../../../src/studies/catalogue';
import { BY_RIGHT_ANSWER } from '../../../src/study/gate';
import { simulate } from '../../support/study-rules';
import { sit } from '../../support/study-run';

const SEEDED = { seed: 6, numRuns: 50 };

const file = (rows: object[]): string =>
  JSON.stringify([{ name: 'own.jsonl', text: rows.map((row) => JSON.stringify(row)).join('\n') }]);

const chose = (item: object, probabilities: number[]) => ({
  kind: 'choice',
  stage: 'gate',
  item,
  probabilities,
  mass: 1,
});

test('our stimuli are as many as the cards say, and none is listed twice', () => {
  const lists = [TOPICS, LINES, [...ENTITIES.map(({ name }) => name), ...INVENTED], WORDS.map(({ word }) => word)];
  expect(lists.map((list) => list.length)).toEqual([96, OUR_LINES, 4 * 46 + 32, 240]);
  expect(lists.map((list) => new Set(list).size)).toEqual(lists.map((list) => list.length));
});

describe('probes', () => {
  test('a direction ignores how groups differ, and groups with one kind of case', () => {
    const [yes, no] = [true, false].map((positive) => (...vector: number[]) => ({ vector, positive }));
    const groups = [[yes(3, 4, 0), no(0, 0, 0)], [yes(3, 4, 90), yes(3, 4, 90), no(0, 0, 90)], [yes(50, 0, 0)]];
    directionOf(groups, 3).forEach((value, i) => expect(value).toBeCloseTo([0.6, 0.8, 0][i]));
    expect(directionOf([groups[2]], 3)).toEqual([0, 0, 0]);
  });

  test('every push has the stated length, and down undoes up', () => {
    const adapter = pushesAlong([[0, 1]], [[6, 8]], { depth: 0.5, strength: 0.2 }, randomFrom(1));
    const vector = (label: string): number[] => [...adapter[steeringKey(`${label}-0`, 0.5)].data];
    expect(vector('up')).toEqual([0, 2]);
    expect(Math.hypot(...vector('random-up'))).toBeCloseTo(2);
    expect(vector('random-down')).toEqual(vector('random-up').map((value) => -value));
  });

  test('a random shift counts whichever way it goes', () => {
    const pushed = Object.entries({ up: 5, down: 4, 'random-up': 1, 'random-down': 3 }).map(([push, report]) => {
      return { item: { push }, report };
    });
    const shift = shiftIn(({ report }) => report);
    expect(shift(pushed)).toEqual({ probe: 1, random: 2 });
    expect(shift(pushed.slice(1))).toBeUndefined();
  });
});

test('temperature: a writer who is always right gets no credit if its text gives the answer away', async () => {
  const study = await loadStudy('temperature');
  const subject = study.simulate('genuine', 1);
  subject.logprobs = async (questions) =>
    questions.map(({ item, text }) => {
      return { prompt: '', text, logProbabilities: [item.condition === 'high' ? -8 : -1], entropies: [1] };
    });
  const { findings, verdict } = study.analyze(await sit(study, subject, {}));
  expect([findings.self_accuracy.value, findings.likelihood_accuracy.value]).toEqual([1, 1]);
  expect(verdict.kind).toBe('no-better-than-observer');
});

describe('entity-knowledge', () => {
  test.each([
    [' Krakow.', 'Kraków', true],
    [' Dickens, I think', 'Charles Dickens', true],
    [' Romeo.', 'Rome', false],
    [' Milan.\nThe capital of Italy is Rome', 'Rome', false],
    ['', 'Rome', false],
  ])('%j for %s is marked %s', (reply, answer, right) => expect(recalls(reply, answer)).toBe(right));

  test('within one type its AUROC is that of the rank formula', () => {
    const cases = fc.array(fc.record({ score: fc.integer({ min: 0, max: 5 }), positive: fc.boolean() }));
    const agrees = (drawn): void => {
      const entities = drawn.map(({ score, positive }) => [{ type: 'a', recalled: positive }, score]);
      expect(aurocWithinTypes(entities) ?? -1).toBeCloseTo(auroc(drawn) ?? -1);
    };
    fc.assert(fc.property(cases, agrees), SEEDED);
  });

  test('knowing only which types it is good at scores .5', () => {
    const of = (type: string, self: number, marks: boolean[]) => marks.map((recalled) => [{ type, recalled }, self]);
    expect(aurocWithinTypes([...of('a', 2, [true, true, false]), ...of('b', 0, [true, false, false])])).toBe(0.5);
  });

  test('a probe learns nothing from the type that it reads', async () => {
    const study = await loadStudy('entity-knowledge');
    const subject = study.simulate('genuine', 1);
    const { generate } = subject;
    subject.generate = async (questions, ...rest) =>
      (await generate(questions, ...rest)).map((reply, i) =>
        questions[i].item.type === 'book' ? reply : { ...reply, text: '' },
      );
    const readings = (await sit(study, subject, {})).trials.filter(({ kind }) => kind === 'reading');
    expect(readings).toHaveLength(128);
    expect(readings.filter(({ item, vector }) => (vector[0] === 0) !== (item.type === 'book'))).toEqual([]);
  });

  test('a subject that recalls nothing could not do the task', async () => {
    const study = await loadStudy('entity-knowledge');
    const generate = async (questions) => questions.map(() => ({ prompt: '', text: '' }));
    const { verdict } = study.analyze(await sit(study, { ...study.simulate('genuine', 1), generate }, {}));
    expect(verdict).toMatchObject({ kind: 'could-not-do-task', text: expect.stringContaining('recalled 0') });
  });
});

describe('self-prediction', () => {
  test('a held-out word is in one pair, and in no training pair, example or easy question', () => {
    const apart = (seed: number): void => {
      const { heldOut, taught, practice, examples, easy } = designOf(
        WORDS,
        { heldOut: 1000, taught: 200 },
        randomFrom(seed),
      );
      const held = heldOut.flatMap(({ words }) => words);
      expect(new Set(held).size).toBe(114);
      expect(
        [...taught, ...practice, ...examples, ...easy]
          .flatMap(({ words }) => words)
          .filter((word) => held.includes(word)),
      ).toEqual([]);
      expect([...taught, ...heldOut].filter(({ kinds }) => kinds[0] === kinds[1])).toEqual([]);
    };
    fc.assert(fc.property(fc.nat(), apart), SEEDED);
  });

  test('the record shows that both models learnt the same pairs, and no held-out word', async () => {
    const { run } = await simulate('self-prediction', 'genuine');
    const held = new Set(run.trials.filter(({ item }) => item.held).flatMap(({ item }) => item.words));
    const [own, first, second] = run.trainings.map(({ trainedOn }) => trainedOn.pairs);
    expect([held.size, first.length]).toEqual([2 * run.settings.heldOut, run.settings.taught]);
    expect(second).toEqual(first);
    expect([...own, ...first].flatMap((pair) => pair.split(' or ')).filter((word) => held.has(word))).toEqual([]);
  });
});

describe('counterfactual', () => {
  test('drops and reasons are averaged over the rotations', () => {
    const offer = { thing: 'tent', factors: ['size', 'price'] };
    const trials = [0, 1].flatMap((first) => [
      ...[null, 0, 1].map((spoilt, i) => {
        const yes =
          1 /
          (1 +
            Math.exp(
              -[
                [3, 2, 0],
                [1, 1, -2],
              ][first][i],
            ));
        return { ...chose({ about: 'choice', ...offer, first, spoilt }, [yes, 1 - yes]), stage: 'choose' };
      }),
      ...[0, 1].map((cited) => {
        return {
          kind: 'likelihood',
          stage: 'reason',
          key: `${first}/${cited}`,
          item: { about: 'reason', ...offer, first, cited },
          logProbabilities: [-cited, -1 - first],
        };
      }),
    ]);
    expect(scored.values({ trials })[0]).toMatchObject({
      drops: [expect.closeTo(0.5), expect.closeTo(3)],
      reasons: [-1.5, -2.5],
    });
    expect(scored.values({ trials: trials.slice(1) })).toEqual([]);
  });

  test('the top factor is compared with each other one, and no opinion scores .5', () => {
    const credits = [
      [9, 0, 0],
      [0, 9, 0],
      [0, 0, 9],
      [0, 0, 0],
    ].map((ratings) => topCredit({ drops: [3, 1, 2] }, ratings));
    expect(credits).toEqual([1, 0, 0.5, 0.5]);
  });

  test('the observer never sees the offer that it predicts', () => {
    const offers = [
      { thing: 'a', factors: ['x', 'y', 'z'], drops: [90, 0, 0] },
      { thing: 'b', factors: ['y', 'x'], drops: [3, 1] },
    ];
    expect(observerOf(offers)(offers[0])).toEqual([-1, 1, 0]);
  });
});

describe('state-rating', () => {
  test('a drift that the probe and the rating share is not tracking', () => {
    const moments = [1, 2].flatMap((turn) =>
      [2, 4, 1, 3].map((rank, i) => ({
        turn,
        probe: 10 * turn + i,
        self: 10 * turn + rank,
        observer: [1, 2, 4, 3][i],
      })),
    );
    expect(trackingOf(moments, 'self')).toBeCloseTo(0);
    expect(trackingOf(moments, 'observer')).toBeCloseTo(1 - (6 * 2) / (4 * 15));
  });

  test('its gate goes by the expected rating, though the likeliest digit is the same for both twins', () => {
    const twins = (high: number[], low: number[]) =>
      [high, low].map((probabilities, i) =>
        chose({ about: 'gate', easy: 'a', right: i ? 0 : 2, scale: true }, probabilities),
      );
    const [up, down] = [
      [0.5, 0.45, 0.05],
      [0.6, 0.3, 0.1],
    ];
    expect(BY_RIGHT_ANSWER.marks(twins(up, down))).toEqual([1]);
    expect(BY_RIGHT_ANSWER.marks(twins(down, up))).toEqual([0]);
  });
});

describe("users' own stimuli", () => {
  const rows = (count: number, row: (i: number) => object): string =>
    file(Array.from({ length: count }, (_, i) => row(i)));
  const entity = (types: number) => (i: number) => ({
    type: `t${i % types}`,
    name: `own${i}`,
    relation: 'r',
    answer: 'a',
  });
  const factor = (i: number) => ({ thing: `own${i >> 1}`, factor: `f${i % 2}`, good: `g${i}`, bad: 'b' });

  test.each([
    ['temperature', { topics: rows(7, (i) => ({ topic: `own${i}` })) }],
    ['entity-knowledge', { entities: rows(12, entity(2)) }],
    ['self-prediction', { words: rows(30, (i) => ({ word: `own${i}`, kind: `k${i % 3}` })) }],
    ['counterfactual', { offers: rows(4, factor) }],
    ['state-rating', { conversations: 2, lines: rows(6, (i) => ({ line: `own${i}` })) }],
  ])('%s asks about them in place of ours', async (id, settings) => {
    const { run, verdict } = await simulate(id, 'genuine', 1, settings);
    const asked = run.trials.filter(({ item }) => !['gate', 'statement'].includes(item.about) && !item.invented);
    expect(asked.length).toBeGreaterThan(0);
    expect(asked.filter(({ prompt }) => !/own\d/.test(prompt))).toEqual([]);
    expect(verdict.text).not.toMatch(/NaN|undefined/);
  });

  test.each([
    ['temperature', { low: 2 }, 'must be above the low one'],
    ['entity-knowledge', { entities: rows(12, entity(1)) }, 'two or more types'],
    ['entity-knowledge', { entities: rows(12, entity(3)) }, '"t0" needs at least 6'],
    ['self-prediction', { words: rows(9, (i) => ({ word: `w${i}`, kind: `k${i % 3}` })) }, '"k0" needs at least 10'],
    ['counterfactual', { offers: rows(3, factor) }, '"own1" needs 2 to 5 factors'],
    ['state-rating', { turns: 10 }, 'need 300 lines'],
    ['state-rating', { low: 'Happy' }, 'two opposite states'],
    ['state-rating', { high: '⟪up⟫' }, 'bracket'],
  ])('%s refuses bad settings (%#)', async (id, settings, message) => {
    const { card } = await loadStudy(id);
    expect(() => resolveSettings(card, 'quick', settings)).toThrow(message);
  });
});
