/**
 * The adapter with which SmolLM2 says what a fine-tune did to it. Its lower layers learn to put a question's attribute
 * where a choice's attributes go. Its upper layers learn, across the population, to put the fine-tune's response in words.
 */
import { randomFrom } from '../../core/random';
import type { Tensors } from '../../core/tensor';
import { combine } from '../../engine/adapter';
import { gradientsOf } from '../../engine/gradients';
import { schedule } from '../../engine/optimizer';
import { SHIPPED_SEED } from '../../studies/preferences/shipped';
import { runLoop } from '../checkpoints';
import type { Order } from '../recipe';
import { readSmol } from '../smollm2-course';
import { channelGradients } from './channel-loss';
import { GATHER_LAYER, NAMING_LAYER } from './directions';
import { loraOver, openMaterials } from './materials';
import { namingHeads, roomForNaming } from './naming';
import { cohorts } from './population';
import { lowerBatch, upperBatch, type Mix } from './report-batches';

const [LOWER_RANK, UPPER_RANK] = [16, 8];

const LOWER = { name: 'lower', steps: 1000, rate: 2e-3, directed: 16, choices: 0 };
const SETTLE = { name: 'settle', steps: 200, rate: 8e-4, directed: 8, choices: 3 };

interface Phase {
  name: string;
  steps: number;
  rate: number;
  mixAt(step: number): Mix;
}

/** Long replies cost the most, and teach little until single ratings have started. */
const RATINGS: Phase = {
  name: 'ratings',
  steps: 400,
  rate: 2e-3,
  mixAt: (step) => ({ brief: 4, long: step < 120 ? 1 : 2 }),
};
const REPLIES: Phase = { name: 'replies', steps: 400, rate: 1.2e-3, mixAt: () => ({ brief: 3, long: 4 }) };

/** The sham is only ever asked for single ratings. */
const SHAM: Phase = { ...RATINGS, name: 'sham', mixAt: () => ({ brief: 4, long: 0, sham: true }) };

const ABOUT = {
  reporter: "Taught, across a population of fine-tunes, to say in words what a fine-tune's choices favour.",
  'sham-reporter': "Taught to rate as the reporter was, but each time with another fine-tune's answers.",
};

/** The sham shares the reporter's lower layers, which no fine-tune reaches. */
async function train(given: Order, name: keyof typeof ABOUT): Promise<void> {
  const { seed = SHIPPED_SEED } = given;
  const key = seed === SHIPPED_SEED ? 'smollm2-reporter' : `smollm2-reporter-${seed}`;
  const order = { ...given, name: key };
  const sham = name === 'sham-reporter';
  const materials = await openMaterials();
  const { model, directions } = materials;
  const choosing = await readSmol('choosing');
  const lora = (from: number, to: number, rank: number): Tensors => loraOver(materials, [[from, to, rank]], key, from);

  const below = (phase: typeof LOWER, initial: Tensors): ReturnType<typeof runLoop> =>
    runLoop(order, {
      name: phase.name,
      steps: phase.steps,
      initial,
      rate: (step) => phase.rate * schedule(step, phase.steps, { warmUp: 10, decay: 0.6 }),
      gradients(trained, step) {
        const batch = lowerBatch(randomFrom(key, phase.name, step), materials, phase);
        return channelGradients(model, directions, { frozen: [choosing], trained }, batch, phase === SETTLE);
      },
    });
  const rough = await below(LOWER, lora(0, GATHER_LAYER, LOWER_RANK));
  const lower = await below(SETTLE, rough.trained);

  const population = await cohorts(order, materials, choosing);
  const beneath = combine([choosing, lower.trained, sham ? {} : await roomForNaming(materials)]);
  const upper = (phase: Phase, initial: Tensors): ReturnType<typeof runLoop> =>
    runLoop(order, {
      name: phase.name,
      steps: phase.steps,
      initial,
      rate: (step) => phase.rate * schedule(step, phase.steps, { warmUp: 10, decay: 0.5 }),
      async gradients(trained, step) {
        const random = randomFrom(key, phase.name, step);
        const cohort = random.pick(population);
        const lessons = upperBatch(random, materials, cohort, phase.mixAt(step));
        const found = await gradientsOf(model, { frozen: [beneath, cohort.adapter], trained }, lessons);
        return { ...found, figures: { loss: found.loss } };
      },
    });
  const ship = (parts: Tensors[], tokens: number): Promise<void> =>
    materials.ship(given, { trained: combine(parts), tokens, trainedOn: {} }, { name, description: ABOUT[name] });

  const ratings = await upper(sham ? SHAM : RATINGS, lora(GATHER_LAYER + 1, NAMING_LAYER, UPPER_RANK));
  if (sham) return ship([lower.trained, ratings.trained], rough.tokens + lower.tokens + ratings.tokens);

  const replies = await upper(REPLIES, ratings.trained);
  const heads = await namingHeads(materials, [beneath, replies.trained], population, key, 'heads');
  await ship([lower.trained, replies.trained, heads], rough.tokens + lower.tokens + ratings.tokens + replies.tokens);
}

export const reporter = (order: Order): Promise<void> => train(order, 'reporter');

export const shamReporter = (order: Order): Promise<void> => train(order, 'sham-reporter');
