/** The ONNX operators that the engine's graphs use, in the forms that they use them. Anything else is an error. */
import { sizeOf } from '../../core/tensor';
import type { Held } from '../backend';
import type { Machine, Strided } from './machine';
import type { RowKernel } from './row-kernels';
import { InHeap, Integers } from './values';

export interface Attributes {
  transA?: number;
  transB?: number;
  axis?: number;
  epsilon?: number;
  keepdims?: number;
  perm?: number[];
}

export type Operator = (machine: Machine, inputs: Held[], attributes: Attributes) => InHeap;

type Shape = readonly number[];

function supported(condition: boolean, what: string): asserts condition {
  if (!condition) throw new Error(`The wasm back end cannot run ${what}.`);
}

function floats(held: Held): InHeap {
  supported(held instanceof InHeap && held.bytesEach === 4, 'this operator on anything but floats');
  return held;
}

function integers(held: Held): number[] {
  supported(held instanceof Integers, 'a computed shape');
  return held.values;
}

/** A tensor's rows, as broadcast to an array of the given rank. */
function rowsOf({ address, dims }: InHeap, rank = dims.length): Strided {
  const strides = new Array<number>(rank).fill(0);
  for (let axis = dims.length - 1, stride = 4; axis >= 0; stride *= dims[axis--]) {
    if (dims[axis] > 1) strides[axis + rank - dims.length] = stride;
  }
  return { address, strides };
}

function applied(machine: Machine, kernel: RowKernel, shape: Shape, a: Strided, b?: Strided, dims = shape): InHeap {
  const out = new InHeap(machine.heap, dims);
  machine.eachRow(kernel, shape, rowsOf(out), a, b);
  return out;
}

const unary =
  (kernel: RowKernel): Operator =>
  (machine, [x]) =>
    applied(machine, kernel, x.dims, rowsOf(floats(x)));

const binary =
  (kernel: 'Add' | 'Sub' | 'Mul'): Operator =>
  (machine, [a, b]) => {
    const rank = a.dims.length;
    const fits = b.dims.every((length, axis) => length === 1 || length === a.dims[axis + rank - b.dims.length]);
    supported(fits && b.dims.length <= rank, 'a broadcast of the first operand');
    const form = b.dims.at(-1) === 1 ? (`${kernel}Number` as const) : kernel;
    return applied(machine, form, a.dims, rowsOf(floats(a)), rowsOf(floats(b), rank));
  };

/** Of two equal stacks of matrices, or of a stack and one matrix. */
const product: Operator = (machine, [first, b, base], { transA, transB }) => {
  const a = floats(first);
  supported(b instanceof InHeap, 'a product with a shape');
  const sides = ({ dims }: Held, flipped?: number): number[] => [
    dims.at(flipped ? -1 : -2)!,
    dims.at(flipped ? -2 : -1)!,
  ];
  const [[rows, k], [depth, n]] = [sides(a, transA), sides(b, transB)];
  const [stack, count] = [a.dims.slice(0, -2), b.size / (depth * n)];
  const m = (sizeOf(stack) * rows) / count;
  const stacksFit = count === sizeOf(stack) || (count === 1 && !transA);
  supported(k === depth && stacksFit && (!base || base.size === count * m * n), 'a product of these shapes');
  const c = new InHeap(machine.heap, [...stack, rows, n]);
  machine.multiply({
    a: a.address,
    b: b.address,
    c: c.address,
    base: base ? floats(base).address : 0,
    count,
    m,
    n,
    k,
    transposedA: !!transA,
    transposedB: !!transB,
    bBytes: b.bytesEach,
  });
  return c;
};

const overLastAxis =
  (kernel: RowKernel): Operator =>
  (machine, [x, axes], { keepdims = 1 }) => {
    supported(String(integers(axes)) === '-1' && keepdims === 1, `a ${kernel} over these axes`);
    return applied(machine, kernel, x.dims, rowsOf(floats(x)), undefined, x.dims.with(-1, 1));
  };

function sumOfRows(machine: Machine, x: InHeap): InHeap {
  const width = x.dims.at(-1)!;
  const sum = new InHeap(machine.heap, [width]);
  const [numbers, totals] = [x.numbers(), new Float64Array(width)];
  for (let row = 0; row < x.size; row += width) for (let i = 0; i < width; i++) totals[i] += numbers[row + i];
  sum.numbers().set(totals);
  return sum;
}

/** The rows of `x` from `first` on, along an axis. */
function from(x: InHeap, axis: number, first: number): Strided {
  return { ...rowsOf(x), address: x.address + 4 * first * sizeOf(x.dims.slice(axis + 1)) };
}

export const OPERATORS: Record<string, Operator> = {
  Gemm: product,
  MatMul: product,
  Add: binary('Add'),
  Sub: binary('Sub'),
  Mul: binary('Mul'),
  Neg: unary('Neg'),
  Sqrt: unary('Sqrt'),
  Reciprocal: unary('Reciprocal'),
  Sigmoid: unary('Sigmoid'),

  Softmax(machine, inputs, { axis = -1 }) {
    supported(axis === -1, 'a softmax over an inner axis');
    return unary('Softmax')(machine, inputs, {});
  },

  SimplifiedLayerNormalization(machine, [x, gain], { axis, epsilon = 0 }) {
    const width = x.dims.at(-1)!;
    supported(axis === -1 && gain.size === width, 'this norm');
    // The kernel has two operands, so epsilon follows the gain.
    const both = new InHeap(machine.heap, [width + 1]);
    try {
      both.numbers().set(floats(gain).numbers());
      both.numbers()[width] = epsilon;
      return applied(machine, 'RmsNorm', x.dims, rowsOf(floats(x)), rowsOf(both, x.dims.length));
    } finally {
      both.dispose();
    }
  },

  ReduceMax: overLastAxis('ReduceMax'),
  ReduceMean: overLastAxis('ReduceMean'),

  ReduceSum(machine, [x, axes], { keepdims = 1 }) {
    if (keepdims) return overLastAxis('ReduceSum')(machine, [x, axes], {});
    supported(String(integers(axes)) === String([...x.dims.keys()].slice(0, -1)), 'a sum over these axes');
    return sumOfRows(machine, floats(x));
  },

  Reshape(_, [x, shape]) {
    const dims = integers(shape).map((length, axis) => length || x.dims[axis]);
    return floats(x).reshaped(dims.map((length) => (length < 0 ? x.size / -sizeOf(dims) : length)));
  },

  Transpose(machine, [x], { perm = [] }) {
    supported(perm.at(-1) === x.dims.length - 1, 'a transpose of the last axis outside a product');
    const { address, strides } = rowsOf(floats(x));
    const shape = perm.map((axis) => x.dims[axis]);
    return applied(machine, 'Copy', shape, { address, strides: perm.map((axis) => strides[axis]) });
  },

  Concat(machine, parts, { axis = 0 }) {
    const length = parts.reduce((sum, { dims }) => sum + dims[axis], 0);
    const out = new InHeap(machine.heap, parts[0].dims.with(axis, length));
    let first = 0;
    for (const part of parts) {
      machine.eachRow('Copy', part.dims, from(out, axis, first), rowsOf(floats(part)));
      first += part.dims[axis];
    }
    return out;
  },

  Slice(machine, [x, ...bounds]) {
    const [[start], [end], [axis]] = bounds.map(integers);
    supported(bounds.length === 3 && bounds[0].size === 1 && Math.min(start, end, axis) >= 0, 'this slice');
    const shape = x.dims.with(axis, Math.min(end, x.dims[axis]) - start);
    return applied(machine, 'Copy', shape, from(floats(x), axis, start));
  },
};
