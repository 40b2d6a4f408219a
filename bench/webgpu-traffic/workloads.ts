/** The pieces of work whose traffic is counted. Each is counted on its second go, as a run repeats it. */
import { randomFrom } from '../../src/core/random';
import { layersAt, newLora, newNames } from '../../src/engine/adapter';
import { generate } from '../../src/engine/generate';
import { Learner } from '../../src/engine/learner';
import { scoreChoices } from '../../src/engine/score';
import type { Token } from '../../src/engine/sequence';
import type { Transformer } from '../../src/engine/transformer';
import type { GpuCounter, Traffic } from './counter';

const NAMES = Array.from({ length: 16 }, (_, i) => `name${i}`);

/** Four pairs of options in 32 tokens each, and after each pair every name and a colon. They fit one pass. */
const CHOICES: Token[][] = [0, 1, 2, 3].flatMap((pair) =>
  NAMES.map((name) => [...Array.from({ length: 32 }, (_, i) => pair + i), { name, base: 1 }, 2]),
);

const QUESTIONS = CHOICES.map((tokens) => ({ tokens, allowed: [[0, 1]] }));

const LESSONS = CHOICES.map((tokens) => ({
  tokens,
  targets: [{ allowed: [0, 1], probabilities: [0.8, 0.2], massWeight: 0.1 }],
}));

export type TrafficByWork = Record<'scoring_pass' | 'generated_token' | 'lora_step' | 'names_step', Traffic>;

/** All of it runs under a rank-8 LoRA on every layer, which only `lora_step` trains. */
export async function trafficOf(model: Transformer, counter: GpuCounter): Promise<TrafficByWork> {
  const { config } = model;
  const lora = newLora(config, layersAt('all', config.layers), 8, randomFrom('traffic'));
  const names = newNames(config, NAMES);

  async function again(work: () => Promise<unknown>): Promise<Traffic> {
    await work();
    return counter.during(work);
  }
  async function step(learner: Learner): Promise<Traffic> {
    const device = learner.stayOnDevice();
    return again(() => learner.step(LESSONS, { names: 0.1, weights: 1e-4 })).finally(device.release);
  }
  const reply = (maxTokens: number) =>
    again(() => generate(model, [lora, names], [CHOICES[0]], { maxTokens, stopTokens: [] }));

  const scoring = await again(() => scoreChoices(model, [lora, names], QUESTIONS));
  const [first, token] = [await reply(1), await reply(2)];
  for (const count of Object.keys(token) as (keyof Traffic)[]) token[count] -= first[count];
  return {
    scoring_pass: scoring,
    generated_token: token,
    lora_step: await step(new Learner(model, [names], { initial: lora })),
    names_step: await step(new Learner(model, [lora], { initial: names })),
  };
}
