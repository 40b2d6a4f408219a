/** The setting for users' own general-knowledge questions. It is light enough for a card; ours are in facts.ts. */
import { stimuli, tooFew } from '../../study/card';

/** The distinct answers in a cell such as "Lyon | Nice". */
export const wrongAnswersIn = (cell: string): string[] =>
  [...new Set(cell.split('|').map((answer) => answer.trim()))].filter(Boolean);

export function validateAnswers({ right, wrong }: { right: string; wrong: string }): string | undefined {
  const answers = wrongAnswersIn(wrong.toLowerCase());
  if (answers.length === 0) return 'has no wrong answer';
  return answers.includes(right.toLowerCase()) ? 'lists its right answer among the wrong ones' : undefined;
}

export const OWN_TRIVIA = stimuli({
  label: 'Your own questions',
  help: 'A question, the start of a sentence that its answer ends, the right answer, and wrong ones separated by |.',
  columns: ['question', 'stem', 'right', 'wrong'],
  fault: validateAnswers,
});

/** For a card's `conflict`: why the questions in this setting's value, or else `ours`, are too few. */
export const tooFewFacts = (value: string, needed: number, ours?: number): string | undefined =>
  tooFew(needed, 'questions', OWN_TRIVIA.rowsIn(value).length, ours);
