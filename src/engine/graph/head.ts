import type { Graph, Value } from './graph';
import { Tape } from './tape';

/** The inputs that hold the output head's slices. */
export const sliceInput = (slice: number): Value => `slice${slice}`;

/** The columns of a summary. The logits of the `answers` follow them. */
export const SUMMARY = { highestLogit: 0, highestProbability: 1, minusTop: 2, answers: 3 };

/** Any gap between two probabilities that matter, times this, outweighs every token's number. */
const TIE_BREAKER = 2 ** 70;

/** Added to probabilities. It keeps subnormal numbers, which slow a matrix product many times over, out of the gradient. */
const LEAST_PROBABILITY = 1e-20;

export interface WholeHead {
  graph: Graph;
  /** [n, vocabulary] */
  logits: Value;
  probabilities: Value;
  /** [n, 3 + answers] */
  summary: Value;
  /** Of x, when that of the logits is `probabilities` times `spread` [n, 1], plus `pulls` [n, answers] at the answers. */
  gradient: Value;
}

/**
 * The final norm and the whole output head, whose slices have these many rows, on x [n, width].
 * `answers` [answers, width] repeats the head's rows for the tokens that are asked about.
 */
export function wholeHead(sliceRows: number[], normEpsilon: number): WholeHead {
  const tape = new Tape();
  const normed = tape.rmsNorm(tape.input('x', 2), 2, tape.input('gain', 1), normEpsilon);
  const slices = sliceRows.map((_, slice) => tape.input(sliceInput(slice), 2));
  const answers = tape.input('answers', 2);
  const sideBySide = (parts: Value[]): Value => (parts.length > 1 ? tape.node('Concat', parts, { axis: 1 }) : parts[0]);
  const highest = (of: Value): Value => tape.node('ReduceMax', [of, tape.integers([-1])]);
  const edge = (slice: number): number => sliceRows.slice(0, slice).reduce((sum, rows) => sum + rows, 0);

  const logits = sideBySide(slices.map((slice) => tape.linear(normed, slice)));
  const probabilities = tape.node('Softmax', [logits], { axis: -1 });
  const likeliest = highest(probabilities);
  // WebGPU has no arithmetic on ArgMax's integers. This is largest at the first of the likeliest tokens.
  const shortfall = tape.scale(tape.node('Sub', [probabilities, likeliest]), TIE_BREAKER);
  const tokens = tape.floats(Array.from({ length: edge(slices.length) }, (_, token) => token));
  const minusTop = highest(tape.node('Sub', [shortfall, tokens]));
  const summary = sideBySide([highest(logits), likeliest, minusTop, tape.linear(normed, answers)]);

  const floored = tape.node('Add', [probabilities, tape.floats([LEAST_PROBABILITY])]);
  const partFor = (slice: number): Value =>
    slices.length > 1
      ? tape.node('Slice', [floored, ...[edge(slice), edge(slice + 1), 1].map((bound) => tape.integers([bound]))])
      : floored;
  const [meanRow] = slices.reduce<Value[]>((sum, slice, i) => [tape.node('Gemm', [partFor(i), slice, ...sum])], []);
  const spread = tape.node('Mul', [meanRow, tape.input('spread', 2)]);
  const incoming = tape.node('Gemm', [tape.input('pulls', 2), answers, spread]);

  return { graph: tape, logits, probabilities, summary, gradient: tape.gradients(normed, incoming, ['x']).get('x')! };
}
