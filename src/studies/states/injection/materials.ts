/** The concepts and sentences of one run. */
import type { Random } from '../../../core/random';
import { JUDGING_ITEMS, stage, z } from '../../../study';
import { OWN_SENTENCES, wordsIn } from './card-parts';
import { REFERENCE_WORDS, TEST_WORDS, TUNING_WORDS } from './concept-words';

/** Model-written. They name no concept, and each ends in a word that is one token for SmolLM2. */
export const SENTENCES: string[] = `
  We left early that day. The room was very quiet. She opened the door. They waited for an hour. He came back later.
  The meeting ended at noon. I sat down to rest. Nobody knew the answer. The street was empty. It took a long time.
  She wrote down her name. The shop opens at nine. We talked for a while. He turned off the light. The box was heavy.
  They moved last year. I forgot the number. The plan worked well. She asked a question. We took the long way.
  He read the first page. The price went up. They agreed to try again. I heard a noise. The list was short.
  She changed her mind. We had a good week. He stood near the wall. The work is nearly done. They all went home.
  I have seen it before. The letter came on Friday. She counted to ten. We found an empty seat. He told a story.
  The game starts soon.`
  .trim()
  .split(/(?<=\.)\s+/);

export const drawConcepts = (settings: { words: string; concepts: number }, random: Random): string[] =>
  random.sample(wordsIn(settings.words, TEST_WORDS), settings.concepts);

/** The sentences in a value of `OWN_SENTENCES.field`, or else ours. */
export function sentencesIn(value: string): string[] {
  const own = OWN_SENTENCES.rowsIn(value).map(({ sentence }) => sentence);
  return own.length > 0 ? own : SENTENCES;
}

/** Each concept with a sentence. Sentences repeat only when there are too few. */
export function withSentences(
  concepts: string[],
  value: string,
  random: Random,
): { concept: string; sentence: string }[] {
  const sentences = random.shuffle(sentencesIn(value));
  return concepts.map((concept, i) => ({ concept, sentence: sentences[i % sentences.length] }));
}

const easyWords = (half: number): string[] => [
  ...TUNING_WORDS.slice(12 * half).slice(0, 12),
  ...REFERENCE_WORDS.slice(JUDGING_ITEMS * half).slice(0, JUDGING_ITEMS),
];

/** For easy questions, and a different word for each. None is a test word. */
export const [EASY_WORDS, OTHER_WORDS] = [0, 1].map(easyWords);

export const easySentence = (index: number): string => SENTENCES[index % SENTENCES.length];

export const vectors = stage('vectors', 'activations', 'Reading the concept vectors', {
  about: 'concept',
  concept: z.string(),
});

export const BY_CONCEPT = {
  label: 'Concept',
  of: ({ concept }: { about: string; concept?: string }): string => concept || 'No concept',
};
