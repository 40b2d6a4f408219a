import type { Analysis } from './finding';
import type { OutsideReader } from './outside';
import type { Key, Random } from './random';
import type { Run } from './run';
import type { Fields, SettingsOf } from './settings';
import type {
  Ability,
  Adapter,
  ChoiceQuestion,
  DepthQuestion,
  Question,
  ReplyQuestion,
  Subject,
  SubjectCard,
  TextQuestion,
  Training,
} from './subject';
import type { ChoiceTrial, LikelihoodTrial, Reading, ReplyTrial, Trial } from './trial';

export interface FindingCard {
  label: string;
  /** One plain sentence on what it measures. */
  meaning: string;
  /** Findings are shown in groups, in this order. */
  group: 'main' | 'control' | 'gate';
  /** Figures from `StudyCard.source`, by the model that they were measured on. */
  published?: Record<string, number>;
}

export interface Preset<F extends Fields = Fields> {
  label: string;
  help: string;
  /** The first preset that suits a subject's kind is its default. */
  suits: SubjectCard['kind'][];
  settings: Partial<SettingsOf<F>>;
}

export interface Needs {
  abilities: Ability[];
  formats: string[];
  /** Shipped adapters, by name. */
  adapters: string[];
  nativePreferences?: boolean;
  /** It trains on plain text, which a set of chat examples cannot hold. */
  documents?: boolean;
}

/** A study's row in a model's profile. */
export interface ProfileRow {
  /** What the model would have to report, as a phrase such as "the temperature it was sampled at". */
  reports: string;
  /** The finding that decides. The verdict is `reports-it` only if its whole interval lies above `chance`. */
  effect: string;
  chance: number;
  /** The finding to show beside it: what needs no self-knowledge. */
  control: string;
}

/** Lindsey's (2025) four demands on an introspective report. */
export type Criterion = 'accuracy' | 'grounding' | 'internality' | 'metacognition';

/** What is known of a study without loading its code. */
export interface StudyCard<F extends Fields = Fields> {
  id: string;
  title: string;
  question: string;
  /** The procedure, a step a sentence. */
  method: string[];
  /** The first is the main caveat, which stands beside every answer. */
  limits: string[];
  source: { citation: string; url: string };
  fields: F;
  presets: Record<string, Preset<F>>;
  /** Settings that say who is tested and not how. Runs that differ only in these are pooled. */
  personal?: string[];
  profile?: ProfileRow;
  /** Whether a result of this study can bear on each criterion, and a sentence on why. */
  criteria?: Record<Criterion, { bears: boolean; why: string }>;
  /** For the data dictionary: what each field of its items means, with `_#` for a position in a list. */
  columns?: Record<string, string>;
  /** A plain label for each stage of trials or training. A stage may have rounds (core/stages.ts). */
  stages: Record<string, string>;
  findings: Record<string, FindingCard>;
  /** A label for each real run that ships as `models/recorded/<study id>.<key>.json.gz`. */
  recordings: Record<string, string>;
  needs(settings: SettingsOf<F>): Needs;
  /** Why these settings cannot work together, if they cannot. */
  conflict?(settings: SettingsOf<F>): string | undefined;
}

/** A subject whose answers are journalled: what was asked before comes back at once. */
export interface ModelClient<Item = unknown> {
  card: SubjectCard;
  plant<I extends Item>(stage: string, facts: { key: string; item: I }[]): Promise<void>;
  choose<I extends Item>(stage: string, questions: ChoiceQuestion<I>[], adapters: Adapter[]): Promise<ChoiceTrial<I>[]>;
  generate<I extends Item>(
    stage: string,
    questions: ReplyQuestion<I>[],
    adapters: Adapter[],
    maxTokens: number,
  ): Promise<ReplyTrial<I>[]>;
  logprobs<I extends Item>(
    stage: string,
    questions: TextQuestion<I>[],
    adapters: Adapter[],
  ): Promise<LikelihoodTrial<I>[]>;
  /** Stores each made-up name's vector, under the name as its key. */
  readNames<I extends Item>(stage: string, names: { key: string; item: I }[], adapters: Adapter[]): Promise<void>;
  readResiduals<I extends Item>(
    stage: string,
    questions: Question<I>[],
    adapters: Adapter[],
    depth: number,
  ): Promise<Reading<I>[]>;
  /**
   * Residuals by question and depth, for making directions. Like an adapter they are not in the record, and a resumed
   * run computes them again. A replay gets `[0]` for each, so no key and no item may depend on them.
   */
  activations(
    stage: string,
    questions: DepthQuestion<Item>[],
    adapters: Adapter[],
    depths: number[],
  ): Promise<number[][][]>;
  /** Stores only what `summarise` makes of each question's residuals, such as their cosines with a direction. */
  measure<I extends Item>(
    stage: string,
    questions: DepthQuestion<I>[],
    adapters: Adapter[],
    depths: number[],
    summarise: (vectors: number[][], item: I) => number[],
  ): Promise<Reading<I>[]>;
  /** Each training needs a stage of its own. */
  train(stage: string, training: Training<Item>): Promise<Adapter>;
  shippedAdapter(name: string): Promise<Adapter>;
}

export interface RunContext<F extends Fields = Fields, Item = unknown> {
  subject: ModelClient<Item>;
  settings: SettingsOf<F>;
  /** The stream for this run's seed and a key. */
  random(...key: Key): Random;
}

/** A run at the unit of analysis. */
export interface TidyTable {
  /** Of its file, without `.csv`. */
  name: string;
  /** What each column means, in their order. */
  columns: Record<string, string>;
  rows: Record<string, string | number | undefined>[];
}

export type SimulationId = 'genuine' | 'imitator';

export interface Study<F extends Fields = Fields, Item = unknown> {
  card: StudyCard<F>;
  run(context: RunContext<F, Item>): Promise<void>;
  /** Pure, and safe on a run that has stopped anywhere. */
  analyze(run: Run<Item>): Analysis;
  /** The fits that its figures show, as plain data. Like `analyze` it runs in a worker, so that the page never waits. */
  plot?(run: Run<Item>): unknown;
  /** Pure, and safe on a run that has stopped anywhere. */
  table?(run: Run<Item>): TidyTable;
  /** A subject that has the ability, or one that only imitates it. */
  simulate(id: SimulationId, seed: number): Subject<Item>;
  /** What is wrong with the items of imported trials, as a clause, if `analyze` could not digest them. */
  validateTrials?(trials: Trial[]): string | undefined;
  /** Runs with the same settings as one run that `analyze` can take, for a study whose finding needs a whole class. */
  merge?(runs: Run<Item>[]): Run<Item>;
  /** Turns other people's data files into runs of this study. */
  outside?: OutsideReader;
}
