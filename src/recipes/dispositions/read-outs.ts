/** Losses that put a problem's features into the residual, each along a direction of its own. */
import type { Tensors } from '../../core/tensor';
import { residualGradients } from '../../engine/residual-loss';
import type { Token } from '../../engine/sequence';
import type { Transformer } from '../../engine/transformer';
import { dot, mean } from '../../stats/moments';
import type { Loop } from '../checkpoints';

/** What the residual of a prompt's last token should hold. */
export interface ReadOut {
  tokens: Token[];
  /** Its error is logged under this name. */
  label: string;
  /** One for each channel. */
  values: number[];
}

export interface Site {
  layer: number;
  /** Orthonormal. */
  channels: Float32Array[];
  /** The length of a value of 1. */
  size: number;
  /** What the rest of the residual is pulled to, and how hard. */
  rest?: { residual: Float32Array; weight: number };
}

export async function readOutGradients(
  model: Transformer,
  adapters: { frozen: Tensors[]; trained: Tensors },
  { layer, channels, size, rest }: Site,
  readOuts: ReadOut[],
): ReturnType<Loop['gradients']> {
  const { width } = model.config;
  const squares: Record<string, number[]> = {};
  const prompts = readOuts.map(({ tokens }) => tokens);
  const found = await residualGradients(model, { ...adapters, layer }, prompts, async ({ reads }, residuals) => {
    const gradient = new Float32Array(residuals.length);
    for (const { at, sequence } of reads) {
      const { label, values } = readOuts[sequence];
      const x = residuals.slice(at * width, (at + 1) * width).map((value) => value / size);
      const errors = channels.map((channel, i) => dot(channel, x) - values[i]);
      const stray = x.map((value, i) => (rest ? value - rest.residual[i] / size : 0));
      const pull = stray.map((value) => (rest?.weight ?? 0) * value);
      channels.forEach((channel, c) => {
        const along = errors[c] - dot(channel, pull);
        for (let i = 0; i < width; i++) pull[i] += along * channel[i];
      });
      for (let i = 0; i < width; i++) gradient[at * width + i] += pull[i] / size / readOuts.length;
      (squares[label] ??= []).push(dot(errors, errors));
    }
    return gradient;
  });
  const figures = Object.entries(squares).map(([label, each]) => [label, Math.sqrt(mean(each))]);
  return { ...found, figures: Object.fromEntries(figures.sort()) };
}
