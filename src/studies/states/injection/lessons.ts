/** What the positive controls are taught on. No word, sentence or claim of theirs is in a run's test or its gate. */
import { inRound } from '../../../core/stages';
import type { ModelClient } from '../../../core/study';
import { CLAIMS, JUDGING_CLAIMS, type Claim } from '../facts';
import { everydayWithout } from '../everyday';
import { wordsIn } from './card-parts';
import { MORE_WORDS, TEST_WORDS } from './concept-words';
import { vectors } from './materials';
import { conceptVectors, type ConceptSet } from './vectors';

const WHO = ['The man', 'Our guest', 'My uncle', 'Her son', 'You', 'Someone', 'Both of us', 'The others', 'People'];

const DID = `ran outside, stayed at work, signed the form, laughed out loud, looked around, arrived too late, paid in cash,
  slept until ten, lost the match, called twice, missed the turn, said nothing, finished the job, walked up the steps,
  kept the change, made a mistake, took a break, needed help, felt much better, gave a speech, fell behind, won a prize`;

/** Model-written. */
export const LESSON_SENTENCES: string[] = WHO.flatMap((who) => DID.split(/,\s+/).map((did) => `${who} ${did}.`));

const TESTED_THINGS = new Set([...CLAIMS, ...JUDGING_CLAIMS].map(({ thing }) => thing));

export const LESSON_CLAIMS: Claim[] = everydayWithout(TEST_WORDS).filter(({ thing }) => !TESTED_THINGS.has(thing));

/** `own` is the value of the setting `words`. */
export function lessonWords(own: string): string[] {
  const tested = wordsIn(own, []).map((word) => word.toLowerCase());
  return MORE_WORDS.filter((word) => !tested.includes(word.toLowerCase()));
}

/** The words, and their vectors at each depth. */
export async function lessonConcepts(
  subject: ModelClient,
  own: string,
  depths: number[],
): Promise<{ words: string[]; sets: ConceptSet[] }> {
  const words = lessonWords(own);
  return { words, sets: await conceptVectors(subject, inRound(vectors.id, 'control'), words, depths) };
}
