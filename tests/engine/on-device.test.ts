/** What a GPU keeps to itself, on wasm dressed as one. tests/browser/engine.test.ts repeats the main checks on WebGPU. */
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { randomFrom } from '../../src/core/random';
import type { Run } from '../../src/core/run';
import type { Training } from '../../src/core/subject';
import { zeros } from '../../src/core/tensor';
import { newLora, newNames, newSteering } from '../../src/engine/adapter';
import type { Backend } from '../../src/engine/backend';
import { EMBEDDING, readConfig } from '../../src/engine/config';
import { generate } from '../../src/engine/generate';
import { gradientsOf } from '../../src/engine/gradients';
import { initialWeights } from '../../src/engine/initial-weights';
import { Learner } from '../../src/engine/learner';
import { readOut } from '../../src/engine/logits';
import { pack } from '../../src/engine/packing';
import { Runnable } from '../../src/engine/runnable';
import { score, scoreChoices } from '../../src/engine/score';
import { checkBackend } from '../../src/engine/self-check';
import { Transformer } from '../../src/engine/transformer';
import { kernelBackend, type KernelBackend } from '../../src/engine/wasm/backend';
import type { InHeap } from '../../src/engine/wasm/values';
import { trainJournalled } from '../../src/runs/journalled-training';
import { memoryJournal } from '../../src/runs/memory-journal';
import { hubCard } from '../../src/subjects/catalogue';
import { loadLocalModel, type LocalModelSource } from '../../src/subjects/local-model';
import { compareDeviceTraining, lessonOf, randomised } from '../support/device-training';
import { expectAgreement, openFixture, tinyFiles } from '../support/fixtures';
import { compareTiny, largestGap, loadTransformer, relativeGap, TINY_MODELS } from '../support/reference';

let wasm: KernelBackend;
let backend: Backend;
let model: Transformer;
/** In numbers. */
const moved = { up: 0, down: 0 };

beforeAll(async () => {
  wasm = await kernelBackend({ threads: 1 });
  backend = {
    ...wasm,
    id: 'webgpu',
    hold: (tensor, role) => ((moved.up += tensor.data.length), wasm.hold(tensor, role)),
    read: (held) => ((moved.down += held.size), wasm.read(held)),
    copy: (assemblies) =>
      assemblies.map(({ shape, pieces }) => {
        const made = zeros(...shape);
        for (const { from, at, to, size } of pieces) made.data.set((from as InHeap).numbers().slice(at, at + size), to);
        return wasm.hold(made);
      }),
  };
  model = await loadTransformer(backend, tinyFiles('tiny-qwen2'));
});

async function movedBy(work: () => Promise<unknown>): Promise<typeof moved> {
  Object.assign(moved, { up: 0, down: 0 });
  await work();
  return { ...moved };
}

const loraOn = (layers: number[], seed = 'lora') => randomised(newLora(model.config, layers, 2, randomFrom(1)), seed);
const RATES = { names: 0.1, weights: 0.01 };

test.each(TINY_MODELS)('%s agrees with transformers and PEFT when rows are copied on the device', async (name) => {
  expectAgreement(await compareTiny(backend, name, openFixture));
});

describe('a head in several slices', () => {
  const vocabulary = 2 ** 17 + 5;
  const sizes = { hidden_size: 64, intermediate_size: 8, num_hidden_layers: 1, num_attention_heads: 2 };
  const config = readConfig(
    { model_type: 'llama', vocab_size: vocabulary, tie_word_embeddings: true, ...sizes },
    'wide',
  );
  const prompts = [[3, 70_000], [vocabulary - 1], [4, 9]];
  const allowed = [vocabulary - 2, 70_000, 1];
  let wide: Transformer;
  let weights: ReturnType<typeof initialWeights>;

  beforeAll(async () => {
    weights = initialWeights(config, randomFrom('wide'));
    // Tokens 9 and 100000 tie, and are so long that they follow token 9.
    const table = weights[EMBEDDING].data;
    const long = table.slice(9 * 64, 10 * 64).map((x) => 5 * x);
    for (const token of [9, 100_000]) table.set(long, token * 64);
    wide = await Transformer.load(backend, config, Object.entries(weights));
    expect(wide.headSlices).toHaveLength(3);
  });

  test('is read as its logits are, a tie going to the first token, and no logits come back', async () => {
    const expected = await score(wide, [], prompts, (logits) => readOut(logits, allowed));
    expect(expected[2].top).toBe(9);
    const choices = prompts.map((tokens) => ({ tokens, allowed: [allowed] }));
    const { down } = await movedBy(async () => {
      for (const [i, [{ top, logMass, logProbabilities }]] of (await scoreChoices(wide, [], choices)).entries()) {
        expect(top).toBe(expected[i].top);
        expect(logMass).toBeCloseTo(expected[i].logMass, 3);
        expect(largestGap(logProbabilities, expected[i].logProbabilities)).toBeLessThan(1e-5);
      }
    });
    expect(down).toBe(prompts.length * (3 + allowed.length));
  });

  test('gives the gradient that every logit gives', async () => {
    const trained = randomised(newNames(config, ['x']), 'name');
    const targets = [{ allowed, probabilities: [0.5, 0.3, 0.2], massWeight: 0.4 }];
    const lessons = [0, 0, 1].map((base) => ({ tokens: [3, { name: 'x', base }], targets }));
    const gain = { 'model.norm.weight': weights['model.norm.weight'] };
    const ours = await gradientsOf(wide, { frozen: [], trained }, lessons);
    const full = await gradientsOf(wide, { frozen: [], trained: { ...trained, ...gain } }, lessons);
    expect(relativeGap(ours.gradients['name:x'].data, full.gradients['name:x'].data)).toBeLessThan(1e-4);
  });

  test('refuses an answer that it has no row for', async () => {
    await expect(scoreChoices(wide, [], [{ tokens: [1], allowed: [[vocabulary]] }])).rejects.toThrow(/weights lack/);
  });
});

test('training on the device ends where it does in JavaScript, and resumes exactly', async () => {
  const agreed = { fromJavaScript: expect.closeTo(0, 3), resumed: 0 };
  expect(await compareDeviceTraining(model)).toEqual({ lora: agreed, name: agreed });
});

test('so it does when a step takes several passes', async () => {
  const random = randomFrom('long');
  const lessons = Array.from({ length: 70 }, () =>
    lessonOf([...Array.from({ length: 32 }, () => Math.floor(50 * random.next())), { name: 'x', base: 7 }]),
  );
  const sequences = lessons.map(({ tokens }) => ({ tokens, reads: 1 }));
  expect(pack(sequences, model.config).length).toBeGreaterThan(1);
  const agreed = { fromJavaScript: expect.closeTo(0, 3), resumed: 0 };
  expect(await compareDeviceTraining(model, () => lessons)).toEqual({ lora: agreed, name: agreed });
});

test('a step moves less than its LoRA, and a released training leaves nothing behind', async () => {
  const initial = loraOn([0, 1, 2]);
  const numbers = Object.values(initial).reduce((sum, { data }) => sum + data.length, 0);
  async function train(): Promise<number> {
    const learner = new Learner(model, [], { initial });
    const device = learner.stayOnDevice();
    await learner.step([lessonOf([5, 6])], RATES);
    const { up, down } = await movedBy(() => learner.step([lessonOf([5, 6])], RATES));
    expect(up + down).toBeLessThan(numbers / 4);
    expect(() => learner.checkpoint()).toThrow(/fetched first/);
    device.release();
    return wasm.memory().used;
  }
  expect(await train()).toBe(await train());
});

test('a run that pauses after every step stores what the device holds, and ends as an unbroken one does', async () => {
  const subject = await loadLocalModel({
    card: hubCard('lab/tiny', 'safetensors'),
    files: tinyFiles('tiny-qwen2'),
    backend,
  } as LocalModelSource);
  const prompt = { messages: [{ role: 'user' as const, content: 'a b' }], opening: '' };
  const batch = (step: number) => [{ prompt, item: null, teaches: {}, reply: 'abc'[step] }];
  const training: Training = { store: { layers: 'all', rank: 2 }, on: [], steps: 3, rate: 0.01, batch };
  async function train(pauses: boolean) {
    const [run, journal] = [{ seed: 1, trainings: [] } as unknown as Run, memoryJournal()];
    let sittings = 0;
    for (; !run.trainings[0]?.sha256; sittings++) {
      const pause = new AbortController();
      const afterStep = async () => void (pauses && pause.abort('paused'));
      const host = { run, subject, journal, signal: pause.signal, afterStep };
      await trainJournalled(host, 'learn', training).catch((reason) => expect(reason).toBe('paused'));
    }
    return { sittings, trainings: run.trainings, used: wasm.memory().used };
  }
  const unbroken = await train(false);
  expect(await train(true)).toEqual({ ...unbroken, sittings: 3 });
});

test('a step that overflows on the device is refused and changes nothing', async () => {
  const initial = loraOn([1]);
  const learner = new Learner(model, [], { initial });
  const device = learner.stayOnDevice();
  await expect(learner.step([{ ...lessonOf([5, 6]), weight: 1e30 }], RATES)).rejects.toThrow(/diverged/);
  await device.fetch();
  expect(learner.adapter()).toEqual(initial);
});

test('a LoRA is uploaded once for many calls, and never stands in for another', async () => {
  const [one, other] = [loraOn([0, 1], 'one'), loraOn([0, 1], 'other')];
  const logits = async (...adapters: (typeof one)[]) => (await score(model, adapters, [[5, 6]], (all) => [...all]))[0];
  const first = await logits(one);
  expect(await movedBy(() => logits(one))).toEqual(await movedBy(() => logits()));
  expect(await logits(other)).not.toEqual(first);
  expect(await logits(one, other)).not.toEqual(first);
  expect(await Promise.all([logits(one), logits(other), logits(one)])).toEqual([first, await logits(other), first]);
});

test('preference training sees its own updates', async () => {
  const reply = (token: number) => ({
    tokens: [5],
    targets: [{ allowed: [token], probabilities: [1], massWeight: 1 }],
  });
  const pairs = [{ chosen: reply(7), rejected: reply(8) }];
  const learner = new Learner(model, [], { initial: loraOn([1]) });
  await learner.prefer(pairs, 0.1, RATES);
  const fresh = new Learner(model, [], { checkpoint: learner.checkpoint() });
  expect(await learner.prefer(pairs, 0.1, RATES)).toEqual(await fresh.prefer(pairs, 0.1, RATES));
  expect(learner.adapter()).toEqual(fresh.adapter());
});

test('a device that computes only zeros is said to be wrong, and not to have overflowed', async () => {
  const idle: Backend = { ...backend, read: async ({ size }) => new Float32Array(size) };
  await expect(checkBackend(idle)).rejects.toThrow(/known answer wrongly/);
});

test('a greedy token reads back four numbers', async () => {
  const reply = (maxTokens: number) => movedBy(() => generate(model, [], [[5, 6, 7]], { maxTokens, stopTokens: [] }));
  expect((await reply(3)).down - (await reply(2)).down).toBe(4);
});

test('the backward pass stops at the lowest trained layer, whose input gets a gradient only if it is trained', async () => {
  const backward = vi.spyOn(Runnable.prototype, 'backward');
  const lessons = [lessonOf([5, { base: 6, name: 'x', steering: 'push' }])];
  async function inputGradients(trained: ReturnType<typeof loraOn>): Promise<boolean[]> {
    backward.mockClear();
    await gradientsOf(model, { frozen: [loraOn([0, 1, 2])], trained }, lessons);
    return backward.mock.calls.map(([, , , wanted]) => wanted.includes('x'));
  }
  expect(await inputGradients(loraOn([2]))).toEqual([false]);
  expect(await inputGradients(loraOn([1]))).toEqual([true, false]);
  expect(await inputGradients(newSteering(model.config, ['push'], 1 / 3))).toEqual([true, true]);
  expect(await inputGradients(newNames(model.config, ['x']))).toEqual([true, true, true]);
  backward.mockRestore();
});
