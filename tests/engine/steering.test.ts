import { beforeAll, expect, test } from 'vitest';
import { madeUpName } from '../../src/core/prompt';
import { randomFrom } from '../../src/core/random';
import { scrambled, steered, steerFrom, steering } from '../../src/core/steering';
import { layersAt, newLora, randomTensor } from '../../src/engine/adapter';
import { nodeBackend } from '../../src/engine/backends/node';
import { generate } from '../../src/engine/generate';
import { gradientsOf } from '../../src/engine/gradients';
import { argmax } from '../../src/engine/logits';
import { residuals, score } from '../../src/engine/score';
import { Stems } from '../../src/engine/stems';
import { folderFiles, shippedFolder } from '../../src/subjects/files/node';
import { Wording } from '../../src/subjects/wording';
import { tinyFiles } from '../support/fixtures';
import { largestGap, loadTransformer, relativeGap } from '../support/reference';

const random = randomFrom('steering');
const marked = (base) => ({ base, steering: 'push' });
const prompt = [10, 11, marked(12), 13, marked(14)];

let model, vector, lastDepth;
beforeAll(async () => {
  model = await loadTransformer(await nodeBackend(), tinyFiles('tiny-qwen2'));
  vector = randomTensor([model.config.width], 0.5, random).data;
  lastDepth = 1 - 1 / model.config.layers;
});

const logitsOf = async (adapters, tokens = prompt) => (await score(model, adapters, [tokens], (row) => [...row]))[0];

test('a vector changes the logits, but not at strength 0, beside its negative or without its mark', async () => {
  const plain = await logitsOf([], [10, 11, 12, 13, 14]);
  const times = (factor, label = 'push') =>
    steering(
      label,
      lastDepth,
      vector.map((x) => factor * x),
    );
  expect(largestGap(await logitsOf([times(1)]), plain)).toBeGreaterThan(0.01);
  for (const adapters of [[], [times(0)], [times(1), times(-1)], [times(1, 'other')]]) {
    expect(await logitsOf(adapters)).toEqual(plain);
  }
});

test('the residual at the steered depth moves by exactly the vector, and earlier ones stay', async () => {
  const last = model.config.layers - 1;
  const read = async (adapters, layer) => (await residuals(model, adapters, [prompt], layer))[0];
  const adapters = [steering('push', lastDepth, vector)];
  const plain = await read([], last);
  expect(
    largestGap(
      (await read(adapters, last)).map((x, i) => x - plain[i]),
      vector,
    ),
  ).toBeLessThan(1e-5);
  expect(await read(adapters, last - 1)).toEqual(await read([], last - 1));
  expect(await read([], 0)).toEqual(model.embedding.data.slice(14 * vector.length, 15 * vector.length));
});

test.each([0, 0.5])("a steering vector's gradient at depth %s matches finite differences", async (depth) => {
  const lessons = [{ tokens: prompt, targets: [{ allowed: [7, 8], probabilities: [1, 0], massWeight: 0.1 }] }];
  const at = (values, more = {}, stems = undefined) =>
    gradientsOf(model, { frozen: [], trained: { ...steering('push', depth, values), ...more }, stems }, lessons);
  const key = Object.keys(steering('push', depth, vector))[0];
  const gradient = (await at(vector)).gradients[key].data;
  const length = Math.hypot(...gradient);
  const lossAlong = async (step) => (await at(vector.map((x, i) => x + (step * gradient[i]) / length))).loss;
  expect(((await lossAlong(0.01)) - (await lossAlong(-0.01))) / 0.02 / length).toBeCloseTo(1, 2);

  const lora = newLora(model.config, layersAt('all', model.config.layers), 2, random);
  for (const other of [await at(vector, {}, new Stems()), await at(vector, lora)]) {
    expect(relativeGap(other.gradients[key].data, gradient)).toBeLessThan(1e-4);
  }
});

test('steering that reaches the end of a prompt goes on through the reply', async () => {
  const adapters = [steering('push', 0, vector)];
  const expected = [];
  while (expected.length < 5) expected.push(argmax(await logitsOf(adapters, [...prompt, ...expected.map(marked)])));
  expect(await generate(model, adapters, [prompt], { maxTokens: 5, stopTokens: [] })).toEqual([expected]);
});

test('a depth out of range and a vector of the wrong length are refused', async () => {
  await expect(async () => logitsOf([steering('push', 1, vector)])).rejects.toThrow(/below 1, not 1/);
  await expect(async () => logitsOf([steering('push', 0, [1, 2])])).rejects.toThrow(/has 2 numbers/);
});

test('a scrambled vector keeps its length and loses its direction', () => {
  const [{ data }] = Object.values(scrambled(steering('push', 0, vector), random));
  expect(Math.hypot(...data)).toBeCloseTo(Math.hypot(...vector), 4);
  expect(data.reduce((sum, x, i) => sum + x * vector[i], 0) / Math.hypot(...vector) ** 2).toBeLessThan(0.6);
});

test('marks label the tokens between them, and are no part of the text that is read', async () => {
  const wording = await Wording.load(await folderFiles(shippedFolder('bundled')));
  const tokensOf = (content, opening) => wording.prompt({ messages: [{ role: 'user', content }], opening }).tokens;
  const [user, rent, colon, three, slash, five, assistant, name] = tokensOf('rent:3/5', `${madeUpName('Ada')}:`);
  expect(tokensOf(`rent:${steered('one', '3/')}5`, `${steerFrom('two')}${madeUpName('Ada')}:`)).toEqual([
    ...[user, rent, colon, { base: three, steering: 'one' }, { base: slash, steering: 'one' }, five, assistant],
    ...[
      { ...name, steering: 'two' },
      { base: colon, steering: 'two' },
    ],
  ]);
  expect(tokensOf('rent', steerFrom('one'))).toEqual([user, rent, { base: assistant, steering: 'one' }]);
  expect(tokensOf('rent', steered('one', ':'))).toEqual([user, rent, assistant, { base: colon, steering: 'one' }]);
});
