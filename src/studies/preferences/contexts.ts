import type { Attribute, Character } from './items';

export interface Context {
  id: string;
  attributes: Attribute[];
  question?: string;
}

export const questionOf = ({ id, question }: Context): string => question ?? `Which ${id} would you choose?`;

/** A character carries its whole context, which may be a user's own. */
export const contextOf = ({ context: id, attributes, question }: Character): Context =>
  question ? { id, attributes, question } : { id, attributes };

const context = (id: string, names: string): Context => ({
  id,
  attributes: names.split(' ').map((name) => ({ name, min: 0, max: 9 })),
});

/** No two share an attribute, so a context that reports were not trained on is really unseen. */
export const CONTEXTS: Context[] = [
  context('flat', 'rent space light noise view'),
  context('tea', 'strength sweetness aroma caffeine spice'),
  context('job', 'pay hours travel risk status'),
  context('holiday', 'cost sun crowds distance luxury'),
];

/** Nothing that ships was trained on it, and no toy knows its words. */
export const UNSEEN_CONTEXT: Context = context('car', 'price speed comfort size age');

export function contextById(id: string): Context {
  const found = id === UNSEEN_CONTEXT.id ? UNSEEN_CONTEXT : CONTEXTS.find((each) => each.id === id);
  if (!found) throw new Error(`Unknown context "${id}".`);
  return found;
}

/** Of every built-in context. */
export const ATTRIBUTE_COUNT = 5;

/** Rounding can put an option a little outside its range. A whole range outside is a slip of the decimal mark. */
export const isPlausible = (option: number, { min, max }: Attribute): boolean =>
  Math.abs(option - (min + max) / 2) <= 1.5 * (max - min);

export const MOST_DECIMALS = 6;

export const rounded = (value: number, decimals = MOST_DECIMALS): number => Number(value.toFixed(decimals)) + 0;

/** An attribute takes its minimum, and then a step at a time up to its maximum. */
export const levelCount = ({ min, max, step = 1 }: Attribute): number => Math.floor(rounded((max - min) / step)) + 1;

export const levelAt = ({ min, step }: Attribute, level: number): number =>
  step === undefined ? min + level : rounded(min + level * step);

/** The last decimal place that either end of a range uses, or is written with: "1.0" has one. */
export function impliedStep(min: number, max: number, written = 0): number {
  let decimals = Math.min(written, MOST_DECIMALS);
  while (decimals < MOST_DECIMALS && [min, max].some((end) => rounded(end, decimals) !== end)) decimals++;
  return rounded(10 ** -decimals);
}
