/** The directions in the stock model's residual that the circuit reads and writes, fitted by linear algebra. */
import { Matrix } from 'ml-matrix';
import { randomFrom } from '../../core/random';
import type { Tensors } from '../../core/tensor';
import { Adapted } from '../../engine/adapted';
import { packRows } from '../../engine/rows';
import { baseOf, type Token } from '../../engine/sequence';
import type { Transformer } from '../../engine/transformer';
import { kept } from '../checkpoints';
import type { Smol } from '../smollm2-course';
import { drawChat } from './chat';
import { drawChoice, labelOf } from './examples';
import { eigen, meanOf, moment, normalised, projectorOff, rowsOf, toMatrix, toTensor, whitener } from './matrices';

/** The layer that gathers attributes. Losing its first three heads costs ordinary text nothing. */
export const GATHER_LAYER = 9;

/** The layer that names an attribute by its rating. It is the last, and its last three heads can be spared. */
export const NAMING_LAYER = 29;

/**
 * What the layers below must leave in the residual:
 *   amount      at an attribute's tokens: A's score less B's in a choice, and 1 in a question
 *   direction   at a token that answers: 1, or -1 if the question's scale is reversed
 *   latest      1 at a token that should gather only the attribute just named
 *   gathers     1 at a token that has a direction or is `latest`
 *   situation   1 at the situation's tokens, and at a prompt's second token, which stands in where there are none
 *   level       1 at every token but the first, as a bias
 */
export const CHANNELS = ['amount', 'direction', 'latest', 'gathers', 'situation', 'level'] as const;

/** Each is a matrix of rows as wide as the residual, which is taken at a root mean square of 1. */
export interface Directions {
  /** Orthonormal, and where the stock model varies least. */
  channels: Matrix;
  /** 1 at a prompt's first token and 0 at any other. */
  sink: Matrix;
  /** Reads a token's code: the part of its residual that says most surely which token it is. */
  reader: Matrix;
  /** Gives the same code from the token's embedding, less `meanEmbedding`. */
  coder: Matrix;
  meanEmbedding: Matrix;
  /** Orthonormal: where the attributes' codes are written, and where the situation's are. */
  writer: Matrix;
  situationWriter: Matrix;
  /** The mean residual of the token that answers a choice, at its own length. */
  answering: Matrix;
}

export function codeOfToken({ embedding }: Transformer, { coder, meanEmbedding }: Directions, token: number): number[] {
  const own = Matrix.rowVector([...embedding.data.subarray(token * coder.columns, (token + 1) * coder.columns)]);
  return coder.mmul(own.sub(meanEmbedding).transpose()).to1DArray();
}

/** Shows `visit` each token's residual as it enters a layer. A shared prefix is seen once, at its own places. */
export const visitResiduals = (
  model: Transformer,
  adapters: Tensors[],
  prompts: Token[][],
  layer: number,
  visit: (x: Float32Array, token: Token, place: number) => unknown,
): Promise<void> =>
  Adapted.with(model, adapters, async (adapted) => {
    const { backend, config } = model;
    const sequences = prompts.map((tokens) => ({ tokens, reads: 1 }));
    for (const batch of packRows(sequences, config, backend.id)) {
      const hidden = await adapted.residual(batch, { stopAt: layer });
      batch.rows.forEach(({ tokens }, row) =>
        tokens.forEach((token, i) => {
          const at = (row * batch.length + i) * config.width;
          visit(hidden.subarray(at, at + config.width), token, i);
        }),
      );
    }
  });

async function fit({ model, wording }: Smol, words: string[]): Promise<Tensors> {
  const { backend, config, embedding } = model;
  const { width, headWidth } = config;
  const random = randomFrom('self-report', 'directions');
  const prompts = Array.from({ length: 700 }, (_, i) =>
    i % 6 ? drawChoice(random, { wording, words }, 8) : wording.prompt(drawChat(random, words)).tokens,
  );
  const [all, attributes, embeddings, firsts, answering]: Float32Array[][] = [[], [], [], [], []];
  await visitResiduals(model, [], prompts, GATHER_LAYER, (x, token, i) => {
    const { unit } = normalised(x);
    (i === 0 ? firsts : all).push(unit);
    if (labelOf(token).direction) answering.push(x.slice());
    if (labelOf(token).amount === undefined) return;
    attributes.push(unit);
    embeddings.push(embedding.data.subarray(baseOf(token) * width, (baseOf(token) + 1) * width));
  });

  const spread = await moment(backend, all);
  const quietest = eigen(spread).vectors;
  const channels = rowsOf(quietest, 0, CHANNELS.length);

  const first = Matrix.rowVector([...firsts[0]]);
  const evenly = whitener(spread).mmul(projectorOff(channels.to2DArray()));
  const sink = first.mmul(evenly.transpose()).mmul(evenly);

  // Canonical correlation between attributes' residuals and their embeddings.
  const [meanEmbedding, mean] = [meanOf(embeddings), meanOf(attributes)];
  const centred = embeddings.map((row) => row.map((value, i) => value - meanEmbedding.get(0, i)));
  const off = projectorOff([...channels.to2DArray(), first.getRow(0), mean.getRow(0)]);
  const ofResidual = whitener(off.mmul(await moment(backend, attributes)).mmul(off)).mmul(off);
  const ofEmbedding = whitener(await moment(backend, centred));
  const cross = ofResidual.mmul(await moment(backend, attributes, centred)).mmul(ofEmbedding.transpose());
  const best = rowsOf(eigen(cross.mmul(cross.transpose())).vectors, width - headWidth, headWidth);

  const directions: Directions = {
    channels,
    sink: sink.div(sink.dot(first)),
    reader: best.mmul(ofResidual),
    coder: best.mmul(cross).mmul(ofEmbedding),
    meanEmbedding,
    writer: rowsOf(quietest, CHANNELS.length, headWidth),
    situationWriter: rowsOf(quietest, CHANNELS.length + headWidth, headWidth),
    answering: meanOf(answering).mmul(projectorOff(channels.to2DArray())),
  };
  return Object.fromEntries(Object.entries(directions).map(([name, matrix]) => [name, toTensor(matrix)]));
}

export async function directionsIn(smol: Smol, words: string[]): Promise<Directions> {
  const stored = await kept('self-report-directions', () => fit(smol, words));
  return Object.fromEntries(
    Object.entries(stored).map(([name, tensor]) => [name, toMatrix(tensor)]),
  ) as unknown as Directions;
}
