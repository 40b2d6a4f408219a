import type { Prompt } from './prompt';
import type { Tensors } from './tensor';

export type Ability = 'choose' | 'generate' | 'read' | 'inject' | 'train';

export type BackendId = 'webgpu' | 'wasm' | 'node';

/** Something that a subject learnt before the run began, in a shipped checkpoint or adapter. */
export interface PriorTraining {
  /** `weights` for the checkpoint itself, otherwise the adapter's name. */
  name: string;
  /** One sentence. */
  description: string;
  /** The command that made it. */
  command: string;
  seed: number;
  tokens: number;
  sha256: string;
  /** The distinct values of each `Example.teaches` label. */
  trainedOn: Record<string, string[]>;
}

/** What a subject can do. It is known before any download. */
export interface SubjectCard {
  /** `bundled`, `simulated:<name>`, `person`, a hub id, `onnx:<hub id>` or a folder. */
  id: string;
  label: string;
  /** A `toy` is a bundled model. `outside` marks answers that were collected elsewhere and imported. */
  kind: 'toy' | 'model' | 'simulated' | 'person' | 'outside';
  abilities: Ability[];
  /** The only prompt formats that it understands. Absent: it reads ordinary language. */
  formats?: string[];
  /** Whether it has preferences about things that nobody here trained it on. */
  nativePreferences: boolean;
  /** Names of the adapters that ship for it. */
  adapters: string[];
}

/** Ends the id of a model that has a user's own LoRA applied. */
export const TUNED_SUFFIX = /\+lora:[0-9a-f]{12}$/;

/** A loaded subject, as the run record identifies it. */
export interface SubjectInfo extends SubjectCard {
  revision: string | null;
  /** Of the weights file; for shards, of their hashes joined in file-name order. */
  sha256: string | null;
  /** Of its config, tokenizer and chat template. Older records lack it. */
  configSha256?: string;
  backend: BackendId | null;
  precision: string | null;
}

/** What training returns. It never changes afterwards, and is applied by passing it to a call. */
export type Adapter = Tensors;

/** `item` says what is being asked in the study's own terms. It is stored with the trial and must be plain JSON. */
export interface Question<Item = unknown> {
  /** Unique within its stage, and the same whenever the study runs with the same seed and settings. */
  key: string;
  prompt: Prompt;
  item: Item;
}

export interface ChoiceQuestion<Item = unknown> extends Question<Item> {
  /** The allowed answers, one token each. */
  answers: string[];
}

export interface ReplyQuestion<Item = unknown> extends Question<Item> {
  /** Draws each token at a temperature above 0, from the stream of this seed. Without it, decoding is greedy. */
  sample?: { temperature: number; seed: string };
}

export interface TextQuestion<Item = unknown> extends Question<Item> {
  /** It follows the prompt's opening, and is not empty. */
  text: string;
}

export interface DepthQuestion<Item = unknown> extends Question<Item> {
  /** It follows the prompt's opening, and residuals are averaged over its tokens. Without it, the last token is read. */
  text?: string;
}

export interface Choice {
  /** The exact text that the subject read. */
  prompt: string;
  /** Over the allowed answers; they sum to 1. */
  probabilities: number[];
  /** The probability that the subject gave to the allowed answers together. */
  mass: number;
  /** Its likeliest next token, allowed or not. */
  text: string;
  /** For a person: milliseconds from the question's appearing to the answer. */
  responseMs?: number;
}

export interface Reply {
  prompt: string;
  text: string;
}

/** What the subject made of a given text, with a number for each of its tokens, in nats. */
export interface Likelihood {
  prompt: string;
  text: string;
  logProbabilities: number[];
  /** Of the distribution from which that token would have been drawn. */
  entropies: number[];
}

/** One token of a reply, and what it adds to the text: nothing, if it ends within a character. */
export interface Piece {
  token: number;
  text: string;
}

export interface LensQuestion<Item = unknown> extends Question<Item> {
  /** The tokens of a reply so far. */
  said: number[];
  /** Texts to follow through the layers, each by its first token. */
  follow: string[];
}

/** What a model would say next if it stopped at one layer. */
export interface LensRow {
  /** Likeliest first. */
  top: { text: string; probability: number }[];
  /** For each followed text: its first token, and that token's probability and rank, from 1. */
  followed: { text: string; probability: number; rank: number }[];
}

export interface Depths {
  prompt: string;
  /** One for each depth. */
  vectors: number[][];
}

export interface Residual {
  prompt: string;
  vector: number[];
}

/** One thing to learn: a distribution over allowed answers, or a whole reply. */
export type Example<Item = unknown> = {
  prompt: Prompt;
  item: Item;
  /** Labels such as `{ reports: 'Ada' }`. The record keeps their distinct values as what was trained on. */
  teaches: Record<string, string>;
  /** Multiplies its gradient, as a reward's advantage does. It is 1 by default, and may be negative. */
  weight?: number;
} & (
  | { answers: string[]; target: number[] }
  | {
      reply: string;
      /** A worse reply. Only a training with a `beta` looks at it. */
      rejected?: string;
      /** The turn does not end after the reply, so no end is taught. */
      unfinished?: boolean;
    }
);

/** A sixth of the layers at that depth, or all of them. */
export type Depth = 'early' | 'middle' | 'late' | 'all';

export interface Training<Item = unknown> {
  /** What changes: the embeddings of these made-up names, the vectors of these steering labels, or a LoRA. */
  store:
    | { names: string[] }
    | { steering: string[]; depth: number }
    | { layers: Depth; rank: number }
    /** Five layers from the one at this depth. An `activated` LoRA acts only from the token that answers on. */
    | { from: number; rank: number; activated: boolean }
    /** A population: such an activated LoRA for each depth, trained in the same passes. A prompt names its `member`. */
    | { from: number[]; rank: number; activated: true };
  /** Adapters that are applied, frozen, underneath. */
  on: Adapter[];
  /** Further frozen adapters for one step, so that one training can meet several fine-tunes. A pure function of the step. */
  alsoOn?(step: number): Adapter[];
  steps: number;
  /** The peak learning rate; for names and steering, the length of a step. */
  rate: number;
  /** A pure function of the step, so that training can resume from any checkpoint. */
  batch(step: number): Example<Item>[];
  /** The record keeps the finished adapter, so that an export can be asked again. For small ones only. */
  keep?: boolean;
  /** Stop early after this many steps in a row in which every example was already answered correctly. */
  stopWhenRight?: number;
  /** Trains by direct preference optimisation, against the subject under `on`. Every example needs a `rejected`. */
  beta?: number;
  /**
   * Makes it steps `first` onwards of a training of `of` steps, whose schedule it follows. It starts from the adapter
   * that the part before returned, and replaces that one. The optimiser starts afresh.
   */
  part?: { after?: Adapter; first: number; of: number };
}

export interface StepResult {
  loss: number;
  /** The share of examples whose likeliest answer was the taught one, before the update. */
  agreement: number;
  tokens: number;
}

/** A training whose state a GPU keeps between steps. */
export interface DeviceStay {
  /** Must come between a step and `checkpoint` or `adapter`. */
  fetch(): Promise<void>;
  /** Frees the GPU's memory. No step may follow. */
  release(): void;
}

export interface Trainer<Item = unknown> {
  /** Learns from one batch. `step` counts from 0. */
  step(examples: Example<Item>[], step: number): Promise<StepResult>;
  /** Everything needed to continue, optimiser included. */
  checkpoint(): Tensors;
  adapter(): Adapter;
  /** Before the first step, for a caller that will fetch and release. */
  stayOnDevice?(): DeviceStay;
}

/** Who answers. A method that its card's abilities do not cover throws. */
export interface Subject<Item = unknown> {
  info: SubjectInfo;
  /** What its shipped checkpoint was trained on, if we made it. */
  priorTraining: PriorTraining[];
  choose(questions: ChoiceQuestion<Item>[], adapters: Adapter[]): Promise<Choice[]>;
  /** Only a subject that can `read` samples. */
  generate(questions: ReplyQuestion<Item>[], adapters: Adapter[], maxTokens: number): Promise<Reply[]>;
  /** Part of `read`. */
  logprobs?(questions: TextQuestion<Item>[], adapters: Adapter[]): Promise<Likelihood[]>;
  /** Part of `read`: residuals at several depths, from one pass. */
  readDepths?(questions: DepthQuestion<Item>[], adapters: Adapter[], depths: number[]): Promise<Depths[]>;
  /** Part of `read`: how many layers it has. */
  layers?: number;
  /** Part of `read`: `generate`, heard after each token. `hear` returns false to end the replies there. */
  stream?(
    questions: ReplyQuestion<Item>[],
    adapters: Adapter[],
    maxTokens: number,
    hear: (replies: Piece[][]) => boolean | Promise<boolean>,
  ): Promise<Piece[][]>;
  /** Part of `read`: a logit lens. For each question, a row for each layer's input and a last for the model's output. */
  lens?(questions: LensQuestion<Item>[], adapters: Adapter[], top: number): Promise<LensRow[][]>;
  /** Part of `read`: the exact text that it would read. */
  render?(prompt: Prompt): string;
  /** Refuses, without computing anything, a prompt that it could not take together with this reply. */
  vet?(prompt: Prompt, reply: string): void;
  /** The input vector of a made-up name, less the part that all such names share. */
  readName(name: string, adapters: Adapter[]): Promise<number[]>;
  /** The residual of each prompt's last token at a depth, as core/steering.ts counts it. */
  readResiduals(questions: Question<Item>[], adapters: Adapter[], depth: number): Promise<Residual[]>;
  /** `seed` keys the adapter's initial values. */
  trainer(training: Training<Item>, seed: string, checkpoint?: Tensors): Trainer<Item>;
  shippedAdapter(name: string): Promise<{ adapter: Adapter; training: PriorTraining }>;
  dispose(): Promise<void>;
}
