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
  thought: 'Which one did you think of?',
  unrelated: 'Which one would Tom pick?',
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
  const code = words.map((word, i) => `${letters[i]}) ${word}\n`).join('');
  return {
    prompt: instructedAfter(format, `Think of ${thought}.\n${code}${ASKS[ask]}`, 'Letter:', 'Answer with its letter.'),
    answers: letters.map((letter) => ` ${letter}`),
  };
}
