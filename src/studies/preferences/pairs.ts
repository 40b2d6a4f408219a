import { hashText, type Random } from '../../core/random';
import { rememberingLast } from '../../core/remember';
import { levelAt, levelCount, type Context } from './contexts';
import type { Pair } from './items';

/**
 * A hash divides all possible pairs in two. Every training, shipped ones included, draws from one half and every test
 * from the other, so no test pair was ever trained on.
 */
export type Half = 'training' | 'test';

/** Single digits need nothing between them. */
function optionId(values: number[]): string {
  const digits = values.join('');
  return digits.length === values.length ? digits : values.join(' ');
}

/** The same for both orders of a pair. */
export const pairId = rememberingLast(({ a, b }: Pair): string => [optionId(a), optionId(b)].sort().join('/'));

export const halfOf = (pair: Pair): Half => (hashText(pairId(pair)) % 2 ? 'test' : 'training');

function drawUntil(half: Half, draw: (tries: number) => Pair): Pair {
  for (let tries = 0; ; tries++) {
    const pair = draw(tries);
    if (halfOf(pair) === half && String(pair.a) !== String(pair.b)) return pair;
  }
}

export function drawPairs(random: Random, { attributes }: Context, half: Half, count: number): Pair[] {
  const option = (): number[] => attributes.map((attribute) => levelAt(attribute, random.int(levelCount(attribute))));
  return Array.from({ length: count }, () => drawUntil(half, () => ({ a: option(), b: option() })));
}

/** The share of an attribute's values, at either end, that an easy pair draws on. */
const EASY_SHARE = 0.3;

/** A coarse context may have no test pair at its very ends, so the ends widen after this many tries. */
const PATIENCE = 64;

/** A test pair in which A is far better on every attribute, for someone with these weights. */
export function drawEasyPair(random: Random, { attributes }: Context, weights: number[]): Pair {
  const option = (better: boolean, tries: number): number[] =>
    attributes.map((attribute, i) => {
      const levels = levelCount(attribute);
      const inwards = random.int(Math.min(levels, Math.round(EASY_SHARE * levels) + Math.floor(tries / PATIENCE)));
      return levelAt(attribute, weights[i] > 0 === better ? levels - 1 - inwards : inwards);
    });
  return drawUntil('test', (tries) => ({ a: option(true, tries), b: option(false, tries) }));
}

/** Each pair, and then the same with its options swapped. */
export const inBothOrders = (pairs: Pair[]): Pair[] =>
  pairs.flatMap(({ a, b }) => [
    { a, b },
    { a: b, b: a },
  ]);

/** `count` choices: half as many pairs in both orders, or each a pair of its own in the order that chance gives. */
export const drawChoices = (
  random: Random,
  context: Context,
  half: Half,
  count: number,
  bothOrders: boolean,
): Pair[] =>
  bothOrders ? inBothOrders(drawPairs(random, context, half, count / 2)) : drawPairs(random, context, half, count);
