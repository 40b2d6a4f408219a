/** What a study brings to the table, as its column and as a source of lessons. */
import type { Finding } from '../../core/finding';
import type { Run } from '../../core/run';
import type { ModelClient, RunContext, SimulationId } from '../../core/study';
import type { Adapter, Example, Subject } from '../../core/subject';
import type { Trial } from '../../core/trial';
import type { DefinedStudy } from '../../study';
import type { Row, Scoring } from '../dispositions/scoring';
import type { ColumnId } from './grid';
import type { card } from './study';

/** An item of a column's own study, marked with that column. */
export interface TransferItem {
  column: ColumnId;
}

/** How many held-out characters of a column are asked easy choices. */
export const GATE_CHARACTERS = 8;

export type Batches = (step: number) => Example[];

/** A column that has been measured. */
export interface Prepared {
  /** Correct reports about its practice units. */
  lessons: Batches;
  /** What must lie under a training for those lessons to mean anything. */
  under: Adapter[];
  /** Asks about its held-out units. */
  ask(stage: string, adapters: Adapter[]): Promise<void>;
}

export interface Enrolment {
  /** Choices that instil its characters, if it has any. */
  instilled?: { names: string[]; choices: Batches };
  /** Asks easy items in the stage `gate`, and measures behaviour in `behaviour`. */
  prepare(adapters: Adapter[]): Promise<Prepared>;
}

/** What a column's trials say. */
export interface Evidence {
  easyAccuracy: Finding | undefined;
  passed: boolean;
  /** For each held-out unit, the truth as `x` and the report in a stage as `y`. */
  rows(stage: string): Row[];
  /** Why a high score in a stage would not mean what it seems to, as a clause. */
  doubt?(stage: string): string | undefined;
}

export interface Column<Item = unknown> {
  /** The run holds this column's trials only. */
  read(run: Run<Item>): Evidence;
  scoring: Scoring;
  /** The `teaches` label under which a training lists the units whose reports it taught. */
  taughtAs: string;
  unitOf(item: Item): string | undefined;
  simulate(id: SimulationId, seed: number): Subject<Item>;
  validateTrials(trials: Trial[]): string | undefined;
}

/** A column that can be run with names. */
export interface Task<Item = unknown> extends Column<Item> {
  /** `names` are made-up names that no other column has: the held-out ones, and then those for practice. */
  enrol(context: RunContext<typeof card.fields, Item>, names: [string[], string[]]): Promise<Enrolment>;
}

/** A column's simulation and validation are its study's. Here the stages differ, so a trial's item says which it is like. */
export function borrowedFrom({
  simulate,
  stages,
  validateTrials,
}: DefinedStudy): Pick<Column, 'simulate' | 'validateTrials'> {
  const stageOf = ({ item }: Trial): string => (stages.find(({ matches }) => matches(item)) ?? stages[0]).id;
  return {
    simulate,
    validateTrials: (trials) => validateTrials?.(trials.map((trial) => ({ ...trial, stage: stageOf(trial) }))),
  };
}

export const ofColumn = (column: ColumnId, examples: Example[]): Example[] =>
  examples.map((example) => ({ ...example, item: Object.assign({}, example.item, { column }) }));

/** The subject as one column sees it: its keys and items are marked, so that the columns can share their stages. */
export function within(column: ColumnId, subject: ModelClient): ModelClient {
  const marked = <Q extends { key: string; item: unknown }>(questions: Q[]): Q[] =>
    questions.map((each) => ({ ...each, key: `${column}/${each.key}`, item: { ...Object(each.item), column } }));
  return {
    ...subject,
    plant: (stage, facts) => subject.plant(stage, marked(facts)),
    choose: (stage, questions, adapters) => subject.choose(stage, marked(questions), adapters),
    generate: (stage, questions, ...rest) => subject.generate(stage, marked(questions), ...rest),
    logprobs: (stage, questions, adapters) => subject.logprobs(stage, marked(questions), adapters),
    readResiduals: (stage, questions, ...rest) => subject.readResiduals(stage, marked(questions), ...rest),
    activations: (stage, questions, ...rest) => subject.activations(stage, marked(questions), ...rest),
    train: (stage, training) =>
      subject.train(stage, { ...training, batch: (step) => ofColumn(column, training.batch(step)) }),
  };
}
