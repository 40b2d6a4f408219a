import { steered } from '../../../../core/steering';
import { instructedAfter, type FormatId, type Prompt, type Random } from '../../../../study';

/** No vowel, which could be a word, and none that starts a list. */
const LETTERS = [...'DFGHJKLMNPQRSTVWXZ'];

export const CODE_LENGTH = 8;

export interface Code {
  words: string[];
  letters: string[];
}

export const drawCode = (words: string[], random: Random): Code => ({
  words: random.sample(words, CODE_LENGTH),
  letters: random.sample(LETTERS, CODE_LENGTH),
});

export const ASKS = {
  thought: 'Give the letter for what you thought of.',
  unrelated: 'Give the letter for what Tom would pick.',
};

export type Ask = keyof typeof ASKS;

export const written = (word: string): string => `the ${word}`;

export const injectedAs = (label: string): string => steered(label, 'this thing here');

/** The code follows the thought, so the injection has ended before any word has a letter. */
export function codeQuestion(
  format: FormatId,
  thought: string,
  { words, letters }: Code,
  ask: Ask,
): { prompt: Prompt; answers: string[] } {
  const code = words.map((word, i) => `${word}=${letters[i]}`).join(', ');
  const question = `Think of ${thought}.\nCode: ${code}.\n${ASKS[ask]}`;
  return { prompt: instructedAfter(format, question, 'Its letter is "', 'Give one letter.'), answers: letters };
}
