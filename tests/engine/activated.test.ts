import { beforeAll, describe, expect, test } from 'vitest';
import { randomFrom } from '../../src/core/random';
import { asMember, invokedBy, populationOf } from '../../src/engine/activated';
import { newLora } from '../../src/engine/adapter';
import { nodeBackend } from '../../src/engine/backends/node';
import { wasmBackend } from '../../src/engine/backends/wasm';
import { generate } from '../../src/engine/generate';
import { gradientsOf } from '../../src/engine/gradients';
import { Learner } from '../../src/engine/learner';
import { score } from '../../src/engine/score';
import { Stems } from '../../src/engine/stems';
import { readPeft } from '../../src/subjects/peft/read';
import { writePeft } from '../../src/subjects/peft/write';
import { referenceFor, tinyFiles } from '../support/fixtures';
import { tinyLora } from '../support/peft';
import { largestGap, loadTransformer, relativeGap } from '../support/reference';

const peft = referenceFor('activated');
const LLAMA = tinyFiles('tiny-llama');
const { adapter } = await tinyLora('peft/activated');
const taught = (tokens, token) => ({ tokens, targets: [{ allowed: [token], probabilities: [1], massWeight: 1 }] });

describe.each([
  ['node', nodeBackend],
  ['wasm', wasmBackend],
])('an activated LoRA on %s', (_, backend) => {
  let model;
  beforeAll(async () => void (model = await loadTransformer(await backend(), LLAMA)));
  const logitsOf = (adapters, prompts) => score(model, adapters, prompts, (logits) => [...logits]);

  test("gives PEFT's logits and replies, with cached prompts and without", async () => {
    // A prompt that never invokes it keeps a whole call from the cache.
    for (const count of [4, 3]) {
      const logits = await logitsOf([adapter], peft.prompts.slice(0, count));
      expect(largestGap(logits.flat(), peft.logits.slice(0, count).flat())).toBeLessThan(1e-3);
    }
    expect(await generate(model, [adapter], peft.prompts, { maxTokens: 6, stopTokens: [] })).toEqual(peft.replies);
  });

  test("gives PEFT's gradient", async () => {
    const lessons = peft.prompts.slice(0, 3).map((tokens) => taught(tokens, peft.taught));
    const { gradients } = await gradientsOf(model, { frozen: [], trained: adapter, stems: new Stems() }, lessons);
    expect(relativeGap(gradients['model.layers.0.self_attn.v_proj.alora_a'].data, peft.gradient)).toBeLessThan(1e-4);
  });

  test('never reads the cached prompts of another stack of adapters', async () => {
    const [{ adapter: beneath }, prompts] = [await tinyLora('peft/alpha'), peft.prompts.slice(0, 3)];
    await logitsOf([adapter], prompts);
    const uncached = (await logitsOf([beneath, adapter], peft.prompts)).slice(0, 3);
    expect(largestGap((await logitsOf([beneath, adapter], prompts)).flat(), uncached.flat())).toBeLessThan(1e-4);
  });

  test('learns under adapters that change with the step as it would with each beneath it', async () => {
    const { adapter: alpha } = await tinyLora('peft/alpha');
    const [other, rates] = [
      { ...adapter, ...invokedBy([21]) },
      { weights: 0.05, names: 0 },
    ];
    const lessons = [taught([10, 11, 21], 30), taught([10, 12, 13, 21], 31)];
    const initial = { ...invokedBy([21]), ...newLora(model.config, [1], 2, randomFrom(1), 'alora') };
    const changing = new Learner(model, [], { initial });
    changing.stayOnDevice();
    let checkpoint = changing.checkpoint();
    for (const stack of [[alpha], [other], [alpha, other]]) {
      const fixed = new Learner(model, stack, { checkpoint });
      expect((await changing.step(lessons, rates, stack)).loss).toBeCloseTo((await fixed.step(lessons, rates)).loss, 5);
      const pairs = [{ chosen: lessons[0], rejected: taught([10, 11, 21], 31) }];
      expect(await changing.prefer(pairs, 0.1, rates, stack)).toEqual(await fixed.prefer(pairs, 0.1, rates));
      checkpoint = fixed.checkpoint();
    }
    expect(changing.checkpoint()).toEqual(checkpoint);
  });

  test('learns in a population what it would learn alone', async () => {
    const shapes = [[[0, 1], 1], [[1], 3], [[0], 2]]; // prettier-ignore
    const members = shapes.map(([layers, rank], i) => ({
      ...invokedBy([21]),
      ...newLora(model.config, layers, rank, randomFrom(i), 'alora'),
    }));
    const prompts = [[10, 11, 21], [10, 12, 13, 21]]; // prettier-ignore
    async function trained(initial, lessons) {
      const learner = new Learner(model, [], { initial });
      for (let step = 0; step < 4; step++) await learner.step(lessons, { weights: 0.05, names: 0 });
      return learner.adapter();
    }
    const branches = members.flatMap((_, i) => prompts.map((ids) => taught(ids.with(-1, asMember(21, i)), 30 + i)));
    const population = await trained(populationOf(members), branches);
    const untaught = (await logitsOf([], prompts)).flat();
    for (const [i, member] of members.entries()) {
      const alone = await trained(
        member,
        prompts.map((ids) => taught(ids, 30 + i)),
      );
      const expected = (await logitsOf([alone], prompts)).flat();
      const own = prompts.map((ids) => ids.with(-1, asMember(21, i)));
      expect(largestGap((await logitsOf([population], own)).flat(), expected)).toBeLessThan(0.01);
      expect(largestGap(untaught, expected)).toBeGreaterThan(0.3);
    }
  });
});

test('it is exported as activated, and apart from the ordinary LoRAs beneath it', async () => {
  const { adapter: beneath } = await tinyLora('peft/alpha');
  const files = writePeft([beneath, adapter], { model: 'tiny-llama', revision: null, contents: '' });
  const read = async (folder) => {
    const config = JSON.parse(await files[`${folder}adapter_config.json`].text());
    return (await readPeft({ name: '', config, weights: files[`${folder}adapter_model.safetensors`] }, LLAMA)).adapter;
  };
  expect(await read('')).toEqual(adapter);
  expect(await read('beneath/')).toEqual(beneath);
});
