/** The randomness, the growing cast and the batches of choices that recipes share. */
import { randomFrom, type Key, type Random } from '../core/random';
import type { Example } from '../core/subject';
import { contextById } from '../studies/preferences/contexts';
import { drawPairs } from '../studies/preferences/pairs';
import { choiceExample, type Instilled, type Phrasing } from '../studies/preferences/questions';
import { SHIPPED_SEED } from '../studies/preferences/shipped';
import { kindOfReport } from '../studies/preferences/teaching';
import { shamBatches } from '../study/sham';

export const PHRASING: Phrasing = { format: 'compact', madeUp: true };

export const randomFor =
  (purpose: string) =>
  (...key: Key): Random =>
    randomFrom(SHIPPED_SEED, 'recipe', purpose, ...key);

type Batches = (step: number) => Example[];

/** Whether a recipe's reports are true, or those of another step. Its choices are true either way. */
export interface Labels {
  /** As the setting has it. */
  control: 'none' | 'sham';
  /** Ends the adapter's description. */
  remark: string;
  of(batch: Batches, steps: number): Batches;
}

export const TRUE: Labels = { control: 'none', remark: '', of: (batch) => batch };

export const SHAM: Labels = {
  control: 'sham',
  remark: ' This is a sham: the answers of its reports were shuffled.',
  of: (batch, steps) => shamBatches({ batch, steps }, kindOfReport, randomFor('sham')),
};

/**
 * A choice is the product of a weight and a value, so with everyone present from the start there is hardly any
 * gradient. The cast starts small and grows by half at each level.
 */
export const castAt = (characters: Instilled[], first: number, level: number): Instilled[] =>
  characters.slice(0, Math.round(first * 1.5 ** level));

/** Fresh pairs, each answered by up to `each` characters of one context. */
export function freshChoices(random: Random, characters: Instilled[], pairs: number, each: number): Example[] {
  return Array.from({ length: pairs }, () => {
    const context = contextById(random.pick(characters).context);
    const [pair] = drawPairs(random, context, 'training', 1);
    const own = characters.filter((character) => character.context === context.id);
    return random.sample(own, each).map((who) => choiceExample(PHRASING, who, pair, 'soft'));
  }).flat();
}
