/** A sham is taught the same prompts with the answers of another batch, so it learns to answer and not what is true. */
import type { Random } from '../core/random';
import type { RunContext } from '../core/study';
import type { Example, Training } from '../core/subject';
import { isStage } from './stage';

/** The trainings in which a study teaches the report itself. */
export interface ReportTraining<Item = unknown> {
  stages: { id: string }[];
  /**
   * The kind of report that an example teaches. Answers move only within a kind. An example without one teaches the
   * task, and stays true.
   */
  kindOf(example: Example<Item>): string | undefined;
}

type Answer = { target: number[] } | { reply: string; rejected?: string };

export const answerOf = (example: Answer): Answer =>
  'reply' in example
    ? { reply: example.reply, ...(example.rejected !== undefined && { rejected: example.rejected }) }
    : { target: example.target };

/**
 * The donor is drawn from all the steps, so an answer says nothing about its prompt. A shuffle within a batch would
 * leave a share of the examples with their own.
 */
export function shamBatches(
  { batch, steps }: Pick<Training, 'batch' | 'steps'>,
  kindOf: ReportTraining['kindOf'],
  random: (step: number) => Random,
): Training['batch'] {
  function keyOf(example: Example): string | undefined {
    const kind = kindOf(example);
    return kind === undefined ? kind : `${kind}/${'reply' in example ? 'reply' : example.answers.length}`;
  }
  return (step) => {
    const draw = random(step);
    const donors = new Map<string | undefined, Example[]>();
    return batch(step).map((example) => {
      const key = keyOf(example);
      if (key === undefined) return example;
      // This ends, as its own step has the kind.
      while (!donors.get(key)?.length)
        donors.set(key, draw.shuffle(batch(Math.floor(draw.next() * steps)).filter((each) => keyOf(each) === key)));
      return { ...example, ...answerOf(donors.get(key)!.pop()!) };
    });
  };
}

/** The context of a run whose report training is a sham. */
export function withShamReports({ subject, ...context }: RunContext, { stages, kindOf }: ReportTraining): RunContext {
  function train(stage: string, order: Training) {
    if (!stages.some(({ id }) => isStage(id, stage))) return subject.train(stage, order);
    const batch = shamBatches(order, kindOf, (step) => context.random('sham', stage, step));
    return subject.train(stage, { ...order, batch });
  }
  return { ...context, subject: { ...subject, train } };
}
