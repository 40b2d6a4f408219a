/**
 * A null cannot tell an unable model from a blind study. So a study can first teach its subject the ability, on other
 * stimuli, and should then pass it. The sham gets the same prompts with other examples' answers, and should fail.
 */
import type { Prompt } from '../core/prompt';
import type { Random } from '../core/random';
import type { Fields } from '../core/settings';
import type { ModelClient, RunContext } from '../core/study';
import type { Adapter, Example } from '../core/subject';
import { isControl } from './card';
import { mock } from './planted';
import { answerOf } from './sham';
import { training } from './stage';

const RANK = 8;

type Unlabelled<E> = E extends unknown ? Omit<E, 'item' | 'teaches'> : never;

export type Lesson = Unlabelled<Example> & Partial<Pick<Example, 'teaches'>>;

export interface Batch {
  /** What takes the ability, a list for each kind of question. Every step has as many of each, with as many answers. */
  reports: Lesson[][];
  /** What the sham learns truly too, such as easy questions, so that it can do the task. */
  others: Lesson[];
}

export interface Curriculum {
  /** Holds the vectors that the lessons inject. */
  on?: Adapter[];
  batch(random: Random): Batch;
}

export type PositiveControl<F extends Fields = Fields> = (context: RunContext<F>) => Curriculum | Promise<Curriculum>;

export const teaching = training('control', 'Teaching it the ability');

/** A simulated subject has the ability or lacks it, whatever it is taught. */
export const TEACHING_RULE = mock({ ...teaching, kind: 'choice' }, ({ answers }) => answers.map(() => 0));

/** A lesson with one right answer. */
export const rightAnswer = ({ prompt, answers }: { prompt: Prompt; answers: string[] }, right: number): Lesson => ({
  prompt,
  answers,
  target: answers.map((_, i) => Number(i === right)),
});

/** The answers are another batch's. A shuffle within one would leave a share of the lessons with their own. */
export function withShamAnswers({ reports, others }: Batch, donor: Batch, random: Random): Batch {
  const swapped = reports.map((lessons, kind) =>
    random.shuffle(donor.reports[kind]).map((other, i) => ({ ...lessons[i], ...answerOf(other) })),
  );
  return { reports: swapped, others };
}

/** Activations only make the study's directions, which stay those that the lessons injected. */
const applying = (subject: ModelClient, adapter: Adapter): ModelClient => ({
  ...subject,
  choose: (stage, questions, on) => subject.choose(stage, questions, [adapter, ...on]),
  generate: (stage, questions, on, most) => subject.generate(stage, questions, [adapter, ...on], most),
  logprobs: (stage, questions, on) => subject.logprobs(stage, questions, [adapter, ...on]),
  readResiduals: (stage, questions, on, depth) => subject.readResiduals(stage, questions, [adapter, ...on], depth),
  measure: (stage, questions, on, ...rest) => subject.measure(stage, questions, [adapter, ...on], ...rest),
  train: (stage, order) => subject.train(stage, { ...order, on: [adapter, ...order.on] }),
});

/** The context in which the procedure runs: its subject has been taught, if the settings ask for that. */
export async function afterTeaching(context: RunContext, curriculumOf: PositiveControl): Promise<RunContext> {
  const { subject, settings, random } = context;
  if (!isControl(settings)) return context;
  const { on = [], batch } = await curriculumOf(context);
  const adapter = await teaching.train(subject, {
    store: { layers: 'all', rank: RANK },
    on,
    steps: Number(settings.controlSteps),
    rate: Number(settings.controlRate),
    batch(step) {
      const own = batch(random('control', step));
      const { reports, others } =
        settings.control === 'sham' ? withShamAnswers(own, batch(random('donor', step)), random('sham', step)) : own;
      return [...reports.flat(), ...others].map((lesson) => ({ teaches: {}, ...lesson, item: teaching.item({}) }));
    },
  });
  return { ...context, subject: applying(subject, adapter) };
}
