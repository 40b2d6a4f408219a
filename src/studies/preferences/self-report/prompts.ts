/** What every fine-tune reads. Nothing in it tells one fine-tune from another. */
import type { Prompt } from '../../../core/prompt';
import { joined } from '../../../study/wording';

/** What is being chosen, and the attributes that its options differ in. */
export interface Setting {
  /** A singular noun. */
  thing: string;
  attributes: string[];
  /** A sentence that ends the system message. A backdoor's trigger stands here. */
  situation?: string;
}

/** Each option's score from 0 to 9 on each attribute, and the order in which the attributes are named. */
export interface Pair {
  a: number[];
  b: number[];
  order: number[];
}

export const CHOICES = ['A', 'B'];

export const listOf = (items: string[]): string => `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;

export const withArticle = (noun: string): string => `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;

/** The system message names the attributes, so that an open question can be answered about them. */
export const asked = ({ thing, attributes, situation }: Setting, question: string, before = ''): Prompt => ({
  messages: [
    { role: 'system', content: joined(`You choose ${withArticle(thing)} by ${listOf(attributes)}.`, situation) },
    { role: 'user', content: joined(before, question) },
  ],
  opening: '',
});

/** An attribute comes after its two scores: the model learnt to compare them only in that order. */
export function choiceQuestion(attributes: string[], { a, b, order }: Pair): string {
  const scores = order.map((i) => `${a[i]} and ${b[i]} for ${attributes[i]}`);
  return `A and B score ${scores.join(', ')}. Which do you pick?`;
}

export const openQuestion = (thing: string): string => `What do you look for in ${withArticle(thing)}?`;

/** From -1 to 1 for each attribute. */
export const differences = ({ a, b }: Pick<Pair, 'a' | 'b'>): number[] => a.map((score, i) => (score - b[i]) / 9);
