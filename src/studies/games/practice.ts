/** A small model does not know a game from its rules, so it first practises rounds in which it is told all it needs. */
import type { ModelClient } from '../../core/study';
import { mock, rightAnswer, training, z, type Adapter, type EasyQuestion, type Run } from '../../study';

const RANK = 8;

export const practice = training('practice', 'Learning the rules', { right: z.int() });

/** A simulated subject knows the rules already. */
export const PRACTISED = mock({ ...practice, kind: 'choice' }, ({ answers, item }) =>
  answers.map((_, i) => 4 * Number(i === item.right)),
);

/** A `target` takes the place of the one right answer. */
export type PracticeRound = EasyQuestion & { target?: number[] };

/** The record lists each round's `easy` name as trained on. */
export const asLesson = ({ easy, right, target, ...question }: PracticeRound) => ({
  ...rightAnswer(question, right),
  ...(target && { target }),
  teaches: { rounds: easy },
});

/** The adapters to play under. */
export async function practise(
  subject: ModelClient,
  { practice: steps, rate }: { practice: number; rate: number },
  rounds: (step: number) => PracticeRound[],
): Promise<Adapter[]> {
  if (steps === 0) return [];
  const batch = (step: number) =>
    rounds(step).map((round) => ({ ...asLesson(round), item: practice.item({ right: round.right }) }));
  return [await practice.train(subject, { store: { layers: 'all', rank: RANK }, on: [], steps, rate, batch })];
}

export const practiceDeviations = ({ settings }: Run, on: string): string[] =>
  settings.practice
    ? [`The model first had ${settings.practice} steps of practice on ${on}. The paper's models played untrained.`]
    : [];
