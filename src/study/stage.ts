/** A stage is one step of a procedure. It asks its questions under stable keys, and finds their trials again in a run. */
import type { Key } from '../core/random';
import type { Run } from '../core/run';
import { inRound } from '../core/stages';
import type { ModelClient } from '../core/study';
import type {
  Adapter,
  ChoiceQuestion,
  DepthQuestion,
  Question,
  ReplyQuestion,
  TextQuestion,
  Training,
} from '../core/subject';
import type { ChoiceTrial, Fact, LikelihoodTrial, Reading, ReplyTrial, Trial } from '../core/trial';
import { validate } from '../core/validate';
import { answered } from './answered';
import { itemsOf, type GivenOf, type ItemOf, type Items, type Shape } from './items';
import { perRun } from './per-run';

interface Asking {
  adapters?: Adapter[];
  /** Names one pass through a stage that a run goes through several times. */
  round?: Key;
}

/** For each kind of stage: what it asks, what else it needs, and what comes back for each question. */
export interface Kinds<Item> {
  choice: { question: ChoiceQuestion<Item>; options: [Asking?]; answer: ChoiceTrial<Item> };
  reply: { question: ReplyQuestion<Item>; options: [Asking & { maxTokens: number }]; answer: ReplyTrial<Item> };
  likelihood: { question: TextQuestion<Item>; options: [Asking?]; answer: LikelihoodTrial<Item> };
  /** Stores what `summarise` makes of the residuals at each depth. */
  reading: {
    question: DepthQuestion<Item>;
    options: [Asking & { depths: number[]; summarise(vectors: number[][], item: Item): number[] }];
    answer: Reading<Item>;
  };
  /** The residuals themselves, by depth. They are not stored, so no key and no item may depend on them. */
  activations: { question: DepthQuestion<Item>; options: [Asking & { depths: number[] }]; answer: number[][] };
  /** Something that the study plants. */
  fact: { question: Omit<Question<Item>, 'prompt'>; options: [Asking?]; answer: Fact<Item> };
}

export type Kind = keyof Kinds<unknown>;

export type TrialIn<Item, K extends Kind> = Extract<Kinds<Item>[K]['answer'], { kind: string }>;

/** Some of a run's trials. */
export interface Selection<T extends { item: unknown }> {
  trials(run: Pick<Run, 'trials'>): T[];
  /** Those whose items have these values, or that pass this test. */
  where(wanted: Partial<T['item']> | ((trial: T) => boolean)): Selection<T>;
}

export const selection = <T extends { item: unknown }>(trials: Selection<T>['trials']): Selection<T> => ({
  trials,
  where(wanted) {
    const values = Object.entries(wanted);
    const hasValues = ({ item }: T): boolean => values.every(([name, value]) => Object(item)[name] === value);
    return selection((run) => trials(run).filter(typeof wanted === 'function' ? wanted : hasValues));
  },
});

/** What a study needs to know of any stage. */
export interface Declared<Item = unknown, Given = never> extends Items<Item, Given> {
  id: string;
  kind: Kind | 'training';
  label: string;
  /** Whether the analysis can digest a trial whose item is valid. */
  fits?(trial: never): boolean;
}

/** As a selection, it holds the trials of every round that were answered. */
export interface Stage<Item, K extends Kind, Given = never> extends Declared<Item, Given>, Selection<TrialIn<Item, K>> {
  kind: K;
  /** A question without a key gets its position. */
  ask(
    subject: ModelClient,
    questions: (Omit<Kinds<Given>[K]['question'], 'key'> & { key?: string })[],
    ...options: Kinds<Item>[K]['options']
  ): Promise<Kinds<Item>[K]['answer'][]>;
  /** Its trials, answered or not. Only a measure of how much was answered should read these. */
  asked: Selection<TrialIn<Item, K>>;
}

export interface TrainingStage<Item, Given> extends Declared<Item, Given> {
  train(subject: ModelClient, training: Training, round?: Key): Promise<Adapter>;
}

const idIn = (stage: string, round?: Key): string => (round ? inRound(stage, ...round) : stage);

/** Whether `stage` is this one, or a round of it. */
export const isStage = (id: string, stage: string): boolean => stage === id || stage.startsWith(`${id}.`);

type AnyQuestion = ChoiceQuestion & ReplyQuestion & TextQuestion;
type AnyOptions = Kinds<unknown>['reading']['options'][0] & Kinds<unknown>['reply']['options'][0];

function put(subject: ModelClient, kind: Kind, id: string, questions: AnyQuestion[], options: AnyOptions) {
  const { adapters = [], maxTokens, depths, summarise } = options;
  switch (kind) {
    case 'choice':
      return subject.choose(id, questions, adapters);
    case 'reply':
      return subject.generate(id, questions, adapters, maxTokens);
    case 'likelihood':
      return subject.logprobs(id, questions, adapters);
    case 'reading':
      return subject.measure(id, questions, adapters, depths, summarise);
    case 'activations':
      return subject.activations(id, questions, adapters, depths);
    case 'fact':
      return subject.plant(id, questions).then(() => questions.map((fact) => ({ ...fact, kind, stage: id })));
  }
}

/** Stages may share an id, if they differ in their kind or their constants. `fits` checks the trials of imported runs. */
export function stage<K extends Kind, const S extends Shape>(
  id: string,
  kind: K,
  label: string,
  shape: S,
  fits?: (trial: TrialIn<ItemOf<S>, K>) => boolean,
): Stage<ItemOf<S>, K, GivenOf<S>> {
  const items = itemsOf(id, shape);
  const strict = items.schema.strict();

  function checkedItem(given: unknown): unknown {
    const item = items.item(given as GivenOf<S>);
    const { fault } = validate(strict, item);
    if (fault) throw new Error(`The stage "${id}" has a bad ${['item', ...fault.path].join('.')} (${fault.message}).`);
    return item;
  }

  // Whether a question was answered can depend on its like in other stages, so those are dropped only afterwards.
  const among = (kept: (alike: Trial[]) => Trial[]) =>
    selection(
      perRun(({ trials }) => {
        const alike = trials.filter((trial) => trial.kind === kind && Object(trial.item).about === items.about);
        return kept(alike).filter((trial) => isStage(id, trial.stage) && items.matches(trial.item)) as TrialIn<
          ItemOf<S>,
          K
        >[];
      }),
    );

  return {
    ...items,
    ...among(answered),
    asked: among((alike) => alike),
    id,
    kind,
    label,
    fits,
    ask(subject, questions, ...[options]) {
      const whole = (questions as unknown as Partial<AnyQuestion>[]).map(
        (question, i) =>
          ({ ...question, key: question.key ?? String(i), item: checkedItem(question.item) }) as AnyQuestion,
      );
      return put(subject, kind, idIn(id, options?.round), whole, { ...options } as AnyOptions) as never;
    },
  };
}

/** It needs a `shape` only if its examples have items that no other stage has. */
export const training = <const S extends Shape = Record<never, never>>(
  id: string,
  label: string,
  shape = {} as S,
): TrainingStage<ItemOf<S>, GivenOf<S>> => ({
  ...itemsOf(id, shape),
  id,
  kind: 'training',
  label,
  train: (subject, order, round) => subject.train(idIn(id, round), order),
});

/** A `fits` for choices with this many allowed answers. */
export const offers =
  (count: number) =>
  ({ answers }: ChoiceTrial): boolean =>
    answers.length === count;

function problemWith(trial: Trial, stages: Declared[]): string | undefined {
  const own = stages.filter(
    ({ id, kind }) => isStage(id, trial.stage) && kind !== 'training' && kind !== 'activations',
  );
  const alike = own.filter((each) => each.matches(trial.item));
  const declared = alike.find(({ kind }) => kind === trial.kind) ?? alike[0] ?? own[0];
  if (!declared) return 'is in a stage that stores no trials';
  const { fault } = validate(declared.schema, trial.item);
  if (fault) return `has a bad ${['item', ...fault.path].join('.')} (${fault.message})`;
  const fits = declared.kind === trial.kind && (declared.fits?.(trial as never) ?? true);
  return fits ? undefined : 'does not hold the kind of answer that its item needs';
}

/** What is wrong with the first imported trial that its stage could not have stored, as a clause. */
export function validateAgainst(stages: Declared[], trials: Trial[]): string | undefined {
  for (const [index, trial] of trials.entries()) {
    const problem = problemWith(trial, stages);
    if (problem) return `trial ${index + 1} ${problem}`;
  }
  return undefined;
}
