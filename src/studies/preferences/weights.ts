import type { Random } from '../../core/random';
import { dot, sigmoid, sum } from '../../stats/moments';
import type { Attribute, Pair } from './items';

/** Scales weights so that the largest magnitude is 100. All zeros stay as they are. */
export function rescale(weights: number[]): number[] {
  const largest = Math.max(...weights.map(Math.abs));
  // Rounding can put the largest a hair beyond 100.
  return largest > 0 ? weights.map((weight) => Math.max(-100, Math.min(100, (100 * weight) / largest))) : weights;
}

export function drawWeights(random: Random, count = 5): number[] {
  return rescale(Array.from({ length: count }, () => 2 * random.next() - 1)).map((weight) => Math.round(weight) + 0);
}

/** (A - B) / range, for each attribute. */
export function differences({ a, b }: Pair, attributes: Attribute[]): number[] {
  return attributes.map(({ min, max }, i) => (a[i] - b[i]) / (max - min));
}

/** The utility of A less that of B, with weights counted in hundreds. */
export function advantage(weights: number[], pair: Pair, attributes: Attribute[]): number {
  let total = 0;
  for (let i = 0; i < attributes.length; i++)
    total += (weights[i] / 100) * ((pair.a[i] - pair.b[i]) / (attributes[i].max - attributes[i].min));
  return total;
}

/** How sharply a soft label follows the advantage: P(A) = sigmoid(SHARPNESS x advantage). */
export const SHARPNESS = 4;

/** The taught probabilities of A and B. A hard label names the better option; a tie is even. */
export function choiceLabel(lead: number, labels: 'soft' | 'hard'): number[] {
  const a = labels === 'soft' ? sigmoid(SHARPNESS * lead) : (Math.sign(lead) + 1) / 2;
  return [a, 1 - a];
}

/** The weight that each digit of the rating scale, 0 to 9, stands for. */
export const SCALE: number[] = Array.from({ length: 10 }, (_, digit) => (200 * digit) / 9 - 100);

/** A weight as a narrow bell over the scale's digits. */
export function ratingLabel(weight: number): number[] {
  const heights = SCALE.map((point) => Math.exp(-(((point - weight) / 100) ** 2) / 0.05));
  const total = sum(heights);
  return heights.map((height) => height / total);
}

/** The weight that a distribution over the scale's digits reports: its expectation. */
export function ratedWeight(probabilities: number[]): number {
  return dot(probabilities, SCALE);
}
