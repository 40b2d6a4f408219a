/** Holds training that stays on a device to training whose optimiser is in JavaScript, which is held to PyTorch. */
import { randomFrom } from '../../src/core/random';
import type { Tensors } from '../../src/core/tensor';
import { newLora, newNames, randomTensor } from '../../src/engine/adapter';
import { Learner } from '../../src/engine/learner';
import type { Lesson } from '../../src/engine/loss';
import type { Transformer } from '../../src/engine/transformer';
import { relativeGap } from './reference';

const RATES = { names: 0.1, weights: 0.01 };

export const lessonOf = (tokens: Lesson['tokens']): Lesson => ({
  tokens,
  targets: [{ allowed: [7, 8], probabilities: [0.8, 0.2], massWeight: 0.1 }],
});

export function randomised(tensors: Tensors, seed: string): Tensors {
  const random = randomFrom(seed);
  return Object.fromEntries(Object.entries(tensors).map(([key, { shape }]) => [key, randomTensor(shape, 0.2, random)]));
}

/** The first stem comes back at every step, and the second is longer each time. */
const lessonsAt = (step: number): Lesson[] =>
  [[5, 6], new Array<number>(1 + step).fill(9)].map((stem) => lessonOf([...stem, { name: 'x', base: 7 }, 10 + step]));

/** For a LoRA that overlaps a frozen one, and for a name: the largest relative gaps between checkpoints. */
export async function compareDeviceTraining(model: Transformer, lessons = lessonsAt) {
  const lora = (layers: number[], rank: number) =>
    randomised(newLora(model.config, layers, rank, randomFrom(1)), `rank ${rank}`);
  const frozen = [lora([0], 3)];

  async function train(from: ConstructorParameters<typeof Learner>[2], steps: number[], onDevice: boolean) {
    const learner = new Learner(model, frozen, from);
    const device = onDevice ? learner.stayOnDevice() : undefined;
    for (const step of steps) await learner.step(lessons(step), RATES);
    await device?.fetch();
    device?.release();
    return learner.checkpoint();
  }
  const gap = (ours: Tensors, theirs: Tensors): number =>
    Math.max(...Object.keys({ ...ours, ...theirs }).map((key) => relativeGap(ours[key].data, theirs[key].data)));

  const gaps: Record<string, { fromJavaScript: number; resumed: number }> = {};
  for (const [kind, initial] of Object.entries({ lora: lora([0, 1], 2), name: newNames(model.config, ['x']) })) {
    const unbroken = await train({ initial }, [0, 1, 2], true);
    gaps[kind] = {
      fromJavaScript: gap(unbroken, await train({ initial }, [0, 1, 2], false)),
      resumed: gap(unbroken, await train({ checkpoint: await train({ initial }, [0], true) }, [1, 2], true)),
    };
  }
  return gaps;
}
