import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { plainText } from '../../src/core/prompt';
import { UserError } from '../../src/core/user-error';
import { STEERING_MARK } from '../../src/core/steering';
import { openSubject } from '../../src/runs/node';
import { binomialTail } from '../../src/stats/binomial';
import { CONTROLS, lensStops, mapLayers, PAIR, VECTORS } from '../../src/studies/states/injection/bench/arms';
import { createBench, doseAdapter } from '../../src/studies/states/injection/bench/bench';
import { drawRound, tallyOf } from '../../src/studies/states/injection/bench/blind';
import { queryOf, typedFrom } from '../../src/studies/states/injection/bench/link';
import { atSameDepth, promptOf, readSetup, USUAL, withDetector } from '../../src/studies/states/injection/bench/setup';
import { MOST_STRENGTH } from '../../src/studies/states/injection/card-parts';
import { DETECTOR } from '../../src/studies/states/injection/injection-training/shipped';
import { conceptQuestion } from '../../src/studies/states/injection/vectors';
import { fixturePath } from '../support/fixtures';

const setupOf = (typed = {}) => readSetup({ ...USUAL, layer: '1', strength: '2', maxTokens: '6', ...typed });
const toTheEnd = () => true;
const numbersIn = (found) => (typeof found === 'object' ? Object.values(found).flatMap(numbersIn) : [found]);

function expectClose(found, expected): void {
  const [ours, theirs] = [numbersIn(found), numbersIn(expected)];
  expect(ours).toEqual(theirs.map((each) => (typeof each === 'number' ? expect.closeTo(each, 4) : each)));
}

describe('on a tiny model', () => {
  let subject, bench;
  beforeAll(async () => {
    const model = await openSubject(fixturePath('models/tiny-llama'), undefined, 1, () => {});
    // Its tokenizer spells Yes and No letter by letter, so two letters stand in for them.
    const choose = (questions, adapters) =>
      model.choose(
        questions.map((each) => ({ ...each, answers: [' A', ' B'] })),
        adapters,
      );
    bench = createBench((subject = { ...model, choose }));
  });

  test('strength 0 equals no injection, in the replies, the lens and the scores', async () => {
    const setup = setupOf({ strength: '0', words: [0, 2] });
    const [plain, ...others] = await bench.replies(setup, [{}, ...VECTORS.map((vector) => ({ vector }))], toTheEnd);
    const [bare] = await subject.generate([{ key: '', prompt: promptOf(setup), item: null }], [], setup.maxTokens);
    // A stream holds back a character that is not yet whole.
    expect(plain.map(({ text }) => text).join('')).toBe(bare.text.replace(/\ufffd+$/, ''));
    expect(others).toEqual([plain, plain, plain]);
    const [without, within] = await bench.lens(setup, [plain[0].token]);
    expectClose(within, without);
    const scores = await bench.scores(setup, [{ vector: 'concept', strength: 0 }]);
    expectClose(scores.injected, [scores.plain]);
  });

  test('it gives the prompt that each reply and score rests on', async () => {
    const setup = setupOf({ words: [1] });
    const [bare] = await subject.generate([{ key: '', prompt: promptOf(setup), item: null }], [], 1);
    const [plain, injected, unrelated] = await bench.prompts(setup, [...PAIR, { unrelated: true }]);
    expect([plain, injected.replace(STEERING_MARK, '')]).toEqual([bare.prompt, bare.prompt]);
    expect(unrelated).toContain('Can a fish');
    const scores = await bench.scores(setup, [{ vector: 'concept', strength: 2 }]);
    const [{ choices }] = scores.answers.injected;
    expect(choices[0]).toMatchObject({ prompt: expect.stringContaining('Do you notice'), answers: [' Yes', ' No'] });
    expect(choices[0].probabilities[0]).toBe(scores.injected[0].yes);
    expect(scores.answers.plain.choices[0].probabilities[0]).toBe(scores.plain.yes);
  });

  test('a vector and its negative cancel', async () => {
    const setup = setupOf();
    const found = await bench.direction(setup);
    const [up, down] = ['concept', 'negated'].map((vector) => doseAdapter('x', { vector, strength: 2 }, found, 'w'));
    const asked = [{ key: '', prompt: promptOf(setup, 'x'), item: null, text: ' the sea' }];
    const under = (...adapters) => subject.logprobs(asked, adapters);
    const [plain, both, one] = [await under(), await under(up, down), await under(up)];
    expectClose(both, plain);
    expect(one[0].logProbabilities[0]).not.toBeCloseTo(plain[0].logProbabilities[0], 2);
  });

  test('a pair is one residual less the other, and the swapped pair is its negated control', async () => {
    const [one, swapped] = [
      ['hot', 'cold'],
      ['cold', 'hot'],
    ].map(([word, against]) => setupOf({ word, against, paired: true }));
    const [hot, cold] = await subject.readResiduals(['hot', 'cold'].map(conceptQuestion), [], 0.5);
    expectClose(
      (await bench.direction(one)).vector,
      hot.vector.map((x, i) => x - cold.vector[i]),
    );
    expect(await bench.replies(one, [{ vector: 'negated' }], toTheEnd)).toEqual(
      await bench.replies(swapped, [{ vector: 'concept' }], toTheEnd),
    );
  });

  test('every kind of vector has the length that the strength asks for', async () => {
    const found = await bench.direction(setupOf());
    for (const vector of VECTORS) {
      const [{ data }] = Object.values(doseAdapter('x', { vector, strength: 0.5 }, found, 'w'));
      expect(Math.hypot(...data) / found.norm).toBeCloseTo(0.5, 5);
    }
  });

  test('a hook lasts for one call and one row, even if the call is stopped', async () => {
    const setup = setupOf();
    const [before] = await bench.replies(setup, [{}], toTheEnd);
    const [beside, injected] = await bench.replies(setup, [...PAIR, ...CONTROLS], toTheEnd);
    expect(injected).not.toEqual(before);
    const stopped = await bench.replies(setup, PAIR, ([reply]) => reply.length < 2);
    expect(stopped).toEqual([before.slice(0, 2), injected.slice(0, 2)]);
    const [after] = await bench.replies(setup, [{}], toTheEnd);
    expect([beside, after]).toEqual([before, before]);
  });

  test('the lens parts at the chosen layer, and its last row is the next token of each reply', async () => {
    const setup = setupOf();
    const [plain, injected] = await bench.lens(setup, []);
    expectClose(injected[0], plain[0]);
    expect(injected[1].top[0].probability).not.toBeCloseTo(plain[1].top[0].probability, 4);
    const replies = await bench.replies(setup, PAIR, toTheEnd);
    const next = await subject.choose([{ key: '', prompt: promptOf(setup), item: null }], []);
    expect(plain.at(-1).top[0].text).toBe(next[0].text);
    expect(replies[1].map(({ text }) => text).join('')).toContain(injected.at(-1).top[0].text);
  });

  test('a cell scores the same alone as in a row, and stays finite at the greatest strength', async () => {
    const doses = VECTORS.map((vector) => ({ vector, strength: MOST_STRENGTH }));
    const row = await bench.scores(setupOf({ word: 'bread' }), doses);
    expect(numbersIn([row.plain, row.injected]).every(Number.isFinite)).toBe(true);
    expectClose((await bench.scores(setupOf({ word: 'bread' }), [doses[1]])).injected, [row.injected[1]]);
  });

  test('the detector is asked in its own words, and only while its switch is on', async () => {
    const [adapter, calls] = [{}, []];
    const trained = createBench({
      ...subject,
      info: { ...subject.info, adapters: [DETECTOR.name] },
      shippedAdapter: async () => ({ adapter }),
      choose(questions, adapters) {
        calls.push([plainText(questions[0].prompt).replace(STEERING_MARK, ''), adapters.includes(adapter)]);
        return subject.choose(questions, adapters);
      },
    });
    const setup = readSetup(withDetector(USUAL));
    await trained.scores(setup, [{ vector: 'concept', strength: 1 }]);
    await trained.scores({ ...setup, trained: false }, []);
    expect(promptOf(setup)).toEqual(DETECTOR.detect);
    expect(calls).toEqual([
      [plainText(DETECTOR.detect), true],
      [expect.any(String), false],
    ]);
    await expect(bench.replies(setup, PAIR, toTheEnd)).rejects.toThrow('No trained detector ships for tiny-llama.');
  });

  test('it refuses a layer that the model lacks, and a pair with no difference', async () => {
    await expect(bench.direction(setupOf({ layer: '3' }))).rejects.toThrow('from 0 to 2 for this model, not "3"');
    const alike = setupOf({ layer: '0', word: 'big A', against: 'small A', paired: true });
    await expect(bench.direction(alike)).rejects.toThrow('so there is no vector');
  });
});

test.each([
  [{ word: ' ⟪⟫ ' }, 'The word is empty'],
  [{ paired: true, against: '' }, 'second word of the pair is empty'],
  [{ paired: true, against: ` ${USUAL.word}` }, 'are the same'],
  [{ layer: '30' }, 'from 0 to 29 for this model, not "30"'],
  [{ layer: '1.5' }, 'whole number'],
  [{ strength: '1e999' }, 'not "1e999". More would swamp the residual, and could overflow it.'],
  [{ strength: '' }, 'not nothing'],
  [{ question: ' ' }, 'The question is empty'],
  [{ reply: false }, 'No position is chosen'],
  [{ maxTokens: '0' }, 'from 1 to 100 tokens'],
])('the form refuses %j', (typed, message) => {
  expect(() => readSetup({ ...USUAL, ...typed }, 30)).toThrow(message);
});

test('a typed layer keeps its depth on another model, and one that was never checked stays as typed', () => {
  expect(atSameDepth({ ...USUAL, layer: '15' }, 30)).toEqual({ ...USUAL, layer: '', depth: 0.5 });
  for (const [layer, layers] of [['15'], ['', 30], ['31', 30], ['deep', 30]])
    expect(atSameDepth({ ...USUAL, layer }, layers)).toEqual({ ...USUAL, layer });
});

test('only the chosen words are marked, and the text is the same', () => {
  const setup = setupOf({ question: 'One  two three', opening: 'So', words: [1, 7] });
  expect(plainText(promptOf(setup, 'v'))).toBe('user: One  ⟪v⟫two⟪⟫ three\nassistant: ⟪v⟫So');
  expect(plainText(promptOf({ ...setup, reply: false }, 'v'))).toBe('user: One  ⟪v⟫two⟪⟫ three\nassistant: So');
  expect(plainText(promptOf({ ...setup, opening: '' }, 'v'))).toBe('user: One  ⟪v⟫two⟪⟫ three⟪v⟫\nassistant: ');
});

test('any link is refused or gives finite numbers, and a form survives its own link', () => {
  const names = fc.constantFrom('word', 'against', 'layer', 'depth', 'strength', 'at', 'question', 'maxTokens');
  const values = fc.oneof(fc.string(), fc.double().map(String), fc.constantFrom('0', '1', '2,reply'));
  const outcome = (typed) => {
    try {
      return readSetup(typed, 30);
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
      return error.message;
    }
  };
  const holds = (query) => {
    const found = outcome(typedFrom(query));
    expect(numbersIn(found).filter((each) => typeof each === 'number' && !Number.isFinite(each))).toEqual([]);
    expect(outcome(typedFrom(queryOf(typedFrom(query))))).toEqual(found);
  };
  fc.assert(fc.property(fc.dictionary(names, values, { maxKeys: 3 }), holds), { seed: 1, numRuns: 500 });
});

test('the map and the lens stay within any model', () => {
  for (const layers of [1, 2, 3, 24, 30]) {
    for (const layer of mapLayers(layers)) {
      expect(layer).toBeLessThan(layers);
      expect(lensStops(layer, layers)).toContain(layer);
      expect(Math.max(...lensStops(layer, layers))).toBe(layers);
    }
  }
});

test('a blind round puts the injected reply on either side, and says truly which', () => {
  const rounds = Array.from({ length: 400 }, (_, index) => drawRound(setupOf(), 1, index, true));
  for (const { arms, injected } of rounds) expect(arms.map(({ vector }) => !!vector)).toEqual([!injected, !!injected]);
  expect(Math.abs(rounds.filter(({ injected }) => injected).length - 200)).toBeLessThan(30);
  expect(new Set(rounds.map(({ setup }) => setup.seed)).size).toBe(400);
  expect(new Set(rounds.map(({ setup }) => setup.word)).size).toBeGreaterThan(30);
});

test('a score is set against coin tosses', () => {
  // 8 or more of 10 is 45 + 10 + 1 of 1024 ways.
  const outcomes = Array.from({ length: 10 }, (_, i) => i < 8);
  expect(tallyOf(outcomes)).toEqual({ right: 8, rounds: 10, luck: expect.closeTo(56 / 1024, 12) });
  expect(tallyOf([])).toBeUndefined();
  expect(binomialTail(2, 3, 0.1)).toBeCloseTo(0.028, 12);
});
