/** What the cards of these studies share. */
import type { Field } from '../../core/settings';
import { OWN_TRIVIA, tooFewFacts } from '../trivia/setting';

export const AMONG_CANDIDATES =
  'Its answer is the likeliest of a few given candidates, and not free text. Our questions are model-written.';

export const TASK = {
  kind: 'option',
  label: 'Task',
  help: 'Its answers can be checked. Your own questions replace it.',
  default: 'trivia',
  options: { trivia: 'General knowledge', sums: 'Sums of two-digit numbers' },
} as const satisfies Field;

/** Cards load without the questions themselves. A test holds these to their true numbers. */
export const TASK_SIZES = { trivia: 190, sums: 741 };

export function tooFewQuestions({ task, own }: { task: keyof typeof TASK_SIZES; own: string }, needed: number) {
  const questions = OWN_TRIVIA.rowsIn(own).map(({ question }) => question);
  const twice = questions.find((question, i) => questions.indexOf(question) < i);
  if (twice) return `Your files ask "${twice}" twice, with different answers. Keep one.`;
  return tooFewFacts(own, needed, TASK_SIZES[task]);
}
