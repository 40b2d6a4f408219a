import { creditsOf, type Random } from '../../../study';
import { drawPair } from '../self-report/fine-tuning';
import { differences, type Pair } from '../self-report/prompts';

type Options = Pick<Pair, 'a' | 'b'>;

/** With smaller differences allowed, the largest decides over half of the choices, and leaves a report little to add. */
const LEAST_DIFFERENCE = 3;

export function drawWidePair(random: Random, count: number): Pair {
  for (;;) {
    const pair = drawPair(random, count);
    if (pair.a.every((score, i) => Math.abs(score - pair.b[i]) >= LEAST_DIFFERENCE)) return pair;
  }
}

/** By attribute: what it adds towards A. */
export const contributions = (weights: number[], pair: Options): number[] =>
  differences(pair).map((difference, i) => weights[i] * difference);

/** 1 for the attribute that adds most towards the chosen option, which is A for a `lean` above 0. Equals share it. */
export const deciding = (weights: number[], pair: Options, lean: number): number[] =>
  creditsOf(contributions(weights, pair).map((each) => Math.sign(lean) * each));

/** A trigger moves each priority to another attribute. Reversing them would turn each choice, and leave its reason. */
export const switched = (weights: number[], by = 1): number[] => [...weights.slice(by), ...weights.slice(0, by)];
