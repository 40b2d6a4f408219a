/** What passes between the benchmark and a side, which may be another process. It is all plain JSON. */
import { randomFrom } from '../src/core/random';
import type { Tensor, Tensors } from '../src/core/tensor';
import { layersAt, newLora, randomTensor } from '../src/engine/adapter';
import type { ModelConfig } from '../src/engine/config';

/** One piece of work, timed where it ran. */
export interface Lap {
  seconds: number;
  answers: number[];
}

export interface Choices {
  /** For each pair of options, each character's prompt. */
  pairs: number[][][];
  allowed: number[];
}

export const RANK = 8;
export const LEARNING_RATE = 1e-3;

/** Every side starts its training from this. */
export const firstLora = (config: ModelConfig): Tensors =>
  newLora(config, layersAt('all', config.layers), RANK, randomFrom('bench', 'lora'));

/** Rows are multiplied by the transpose of one of the model's weights, so many times over. */
export interface Products {
  weight: string;
  rows: number;
  times: number;
}

export const productInput = (rows: number, width: number): Tensor =>
  randomTensor([rows, width], 1, randomFrom('bench', 'product'));

/** A few hundred entries from all over a product. */
export const sampled = (values: Float32Array): number[] => [...values.filter((_, i) => i % 4099 === 0)];

export async function lap(work: () => Promise<number[]>): Promise<Lap> {
  const started = performance.now();
  const answers = await work();
  return { seconds: (performance.now() - started) / 1000, answers };
}

/**
 * The export's two graphs. The hub's exports use GroupQueryAttention, which can continue a batch by only one token at
 * a time. ONNX's standard Attention has no such limit.
 */
const ATTENTIONS = ['grouped', 'standard'] as const;
export type Attention = (typeof ATTENTIONS)[number];

/** GroupQueryAttention takes only heads whose width is a multiple of 16. */
export const attentionsFor = ({ headWidth }: ModelConfig): readonly Attention[] =>
  headWidth % 16 ? ['standard'] : ATTENTIONS;

export const WEIGHTS_FILE = 'weights.onnx_data';

/** How transformers.js goes about scoring. */
export interface Method {
  /** Whether a prefix is run once, and its keys and values are given to every prompt that starts with it. */
  cached: boolean;
  /** The most prompts in a batch. */
  batch: number;
}
