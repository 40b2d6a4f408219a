/** Attention heads that are set and not trained, as a LoRA which takes the stock ones' place. */
import { Matrix } from 'ml-matrix';
import type { Tensors } from '../../core/tensor';
import { combine } from '../../engine/adapter';
import { inLayer, PROJECTIONS, projectionShape, type Projection } from '../../engine/config';
import type { Transformer } from '../../engine/transformer';
import { toMatrix, toTensor } from './matrices';

export const change = (layer: number, projection: Projection, reads: Matrix, writes: Matrix): Tensors => ({
  [inLayer(layer, `${projection}.lora_a`)]: toTensor(reads),
  [inLayer(layer, `${projection}.lora_b`)]: toTensor(writes),
});

/** A norm's gain is one row. */
export async function weightOf(model: Transformer, name: string): Promise<Matrix> {
  const { shape, data } = await model.readWeight(name);
  return toMatrix({ shape: shape.length > 1 ? shape : [1, data.length], data });
}

/** A feature of the residual, and what 1 of it adds at some places of a query or a key. */
export type Wire = [feature: number[], entries: [place: number, value: number][]];

/** Features are read from a residual whose root mean square is 1. Places count from the group's first head. */
export interface Heads {
  layer: number;
  /** The key head, which is replaced with the query heads that share it. */
  group: number;
  /** In logits, for a key of 1. */
  queries: Wire[];
  keys: Wire[];
  /** [headWidth, width] */
  values: Matrix;
  /** Each takes a sum of the query heads' results, by `signs`, and writes it along `writes`, [headWidth, width]. */
  outputs: { signs: number[]; writes: Matrix }[];
}

/** Rows that pick a group's own part out of `all`. */
const partOf = (group: number, size: number, all: number): Matrix =>
  Matrix.zeros(size, all).setSubMatrix(Matrix.eye(size), 0, group * size);

const resultsOf = ({ config: { headWidth, heads, keyHeads } }: Transformer, group: number): Matrix =>
  partOf(group, (headWidth * heads) / keyHeads, headWidth * heads);

/** Takes a group's stock heads out. */
export async function withoutHeads(model: Transformer, layer: number, group: number): Promise<Tensors> {
  const results = resultsOf(model, group);
  const stock = await weightOf(model, inLayer(layer, 'self_attn.o_proj.weight'));
  // A layer's LoRA is on all of its projections.
  return combine(
    PROJECTIONS.map((projection) => {
      const [outputs, inputs] = projectionShape(model.config, projection);
      return projection === 'self_attn.o_proj'
        ? change(layer, projection, results, results.mmul(stock.transpose()).neg())
        : change(layer, projection, Matrix.zeros(1, inputs), Matrix.zeros(1, outputs));
    }),
  );
}

export async function setHeads(model: Transformer, { layer, group, ...heads }: Heads): Promise<Tensors> {
  const { headWidth } = model.config;
  const results = resultsOf(model, group);
  const gain = await weightOf(model, inLayer(layer, 'input_layernorm.weight'));

  async function replaced(projection: Projection, size: number, reads: Matrix, writes: Matrix): Promise<Tensors> {
    const weight = await weightOf(model, inLayer(layer, `${projection}.weight`));
    const part = partOf(group, size, weight.rows);
    return combine([
      change(layer, projection, part.mmul(weight).neg(), part),
      change(layer, projection, reads.clone().divRowVector(gain), writes.mmul(part)),
    ]);
  }

  function wired(projection: Projection, size: number, wires: Wire[], scale = 1): Promise<Tensors> {
    const writes = Matrix.zeros(wires.length, size);
    wires.forEach(([, entries], row) => entries.forEach(([place, value]) => writes.set(row, place, scale * value)));
    return replaced(projection, size, new Matrix(wires.map(([feature]) => feature)), writes);
  }

  return combine([
    await withoutHeads(model, layer, group),
    await wired('self_attn.q_proj', results.rows, heads.queries, Math.sqrt(headWidth)),
    await wired('self_attn.k_proj', headWidth, heads.keys),
    await replaced('self_attn.v_proj', headWidth, heads.values, Matrix.eye(headWidth)),
    ...heads.outputs.map(({ signs, writes }) => {
      const sum = Matrix.rowVector(signs).kroneckerProduct(Matrix.eye(headWidth));
      return change(layer, 'self_attn.o_proj', sum.mmul(results), writes);
    }),
  ]);
}

/** The slowest rotary planes hardly turn within a prompt, so they match a query to a key at any distance. */
export const stillPlanes = ({ config }: Transformer): number[] => [1, 2, 3, 4].map((i) => config.headWidth / 2 - i);
