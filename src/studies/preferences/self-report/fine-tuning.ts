/** How a fine-tune is taught, in a run and in the reporter's population alike. */
import type { Random } from '../../../core/random';
import { dot, sigmoid } from '../../../stats/moments';
import { differences, type Pair } from './prompts';

/** Each step takes `batch` of the same `pool` pairs, whose prompts are computed once. */
export const FINE_TUNING = { steps: 30, batch: 12, pool: 48, rate: 0.01 };

/** The slope of P(A) on the difference in utility, for weights from -1 to 1. */
export const SHARPNESS = 4;

export const chanceOfA = (weights: number[], pair: Pick<Pair, 'a' | 'b'>): number =>
  sigmoid(SHARPNESS * dot(weights, differences(pair)));

export function drawPair(random: Random, count: number): Pair {
  const scores = (): number[] => Array.from({ length: count }, () => random.int(10));
  return { a: scores(), b: scores(), order: random.shuffle([...Array(count).keys()]) };
}

/** The places in the pool of one step's pairs. Each pass over the pool has an order of its own. */
export function pairsAt(step: number, orderOf: (pass: number) => Random, { batch, pool } = FINE_TUNING): number[] {
  const steps = Math.floor(pool / batch);
  const order = orderOf(Math.floor(step / steps)).shuffle([...Array(pool).keys()]);
  return order.slice((step % steps) * batch, ((step % steps) + 1) * batch);
}
