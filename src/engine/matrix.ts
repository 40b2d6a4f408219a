/**
 * Frozen weights as they are stored. A quantised row is blocks of 32 numbers, one after another:
 *   q8   a float32 scale, and 32 signed bytes                     number = scale x byte
 *   q4   a float16 scale and minimum, and eight 16-bit words      number = scale x nibble + minimum
 * Nibble j of word i is number 8j + i, so that one shift and one mask give eight neighbours.
 */
import type { Tensor } from '../core/tensor';
import { exactBfloat16, float16Bits, float16Value, fromBfloat16 } from './half';

export const DTYPES = ['f32', 'bf16', 'q8', 'q4'] as const;
export type Dtype = (typeof DTYPES)[number];

export const BLOCK = 32;

/** For each number. */
export const BYTES: Record<Dtype, number> = { f32: 4, bf16: 2, q8: 36 / BLOCK, q4: 20 / BLOCK };

/** Unless it is f32, its rows are whole blocks. */
export interface Matrix {
  dtype: Dtype;
  rows: number;
  columns: number;
  bytes: Uint8Array;
  /** Its numbers must not be rounded again. */
  exact?: boolean;
}

type ArrayOf<T> = { new (buffer: ArrayBufferLike, at: number, length: number): T; BYTES_PER_ELEMENT: number };

export const viewAs = <T>(View: ArrayOf<T>, { buffer, byteOffset, byteLength }: ArrayBufferView): T =>
  new View(buffer, byteOffset, byteLength / View.BYTES_PER_ELEMENT);

/** Adding and subtracting this rounds a double to a whole number, several times as fast as `Math.round`. */
const ROUNDER = 1.5 * 2 ** 52;

function toQ8(values: Float32Array): Uint8Array {
  const bytes = new Int8Array(values.length * BYTES.q8);
  const scales = new Float32Array(bytes.buffer);
  for (let from = 0, to = 0; from < values.length; from += BLOCK, to += 36) {
    let largest = 0;
    for (let i = 0; i < BLOCK; i++) largest = Math.max(largest, Math.abs(values[from + i]));
    scales[to / 4] = largest / 127;
    const inverse = largest && 127 / largest;
    for (let i = 0; i < BLOCK; i++) bytes[to + 4 + i] = values[from + i] * inverse + ROUNDER - ROUNDER;
  }
  return new Uint8Array(bytes.buffer);
}

/** Writes a q4 block at a 16-bit word's index. */
export function writeQ4(
  words: Uint16Array,
  at: number,
  scale: number,
  minimum: number,
  levels: ArrayLike<number>,
): void {
  words[at] = float16Bits(scale);
  words[at + 1] = float16Bits(minimum);
  for (let i = 0; i < 8; i++) {
    words[at + 2 + i] = levels[i] | (levels[8 + i] << 4) | (levels[16 + i] << 8) | (levels[24 + i] << 12);
  }
}

/** Levels are spread over a block's range. Its scale and minimum are then fitted to them by least squares. */
function toQ4(values: Float32Array): Uint8Array {
  const words = new Uint16Array((values.length * BYTES.q4) / 2);
  const levels = new Uint8Array(BLOCK);
  for (let from = 0, to = 0; from < values.length; from += BLOCK, to += 10) {
    // This runs for every number of a model, and is slower with destructuring or `Math.min`.
    let lowest = Infinity;
    let highest = -Infinity;
    for (let i = 0; i < BLOCK; i++) {
      if (values[from + i] < lowest) lowest = values[from + i];
      if (values[from + i] > highest) highest = values[from + i];
    }
    const inverse = highest > lowest ? 15 / (highest - lowest) : 0;
    let sum = 0;
    let levelSum = 0;
    let levelSquares = 0;
    let products = 0;
    for (let i = 0; i < BLOCK; i++) {
      const value = values[from + i];
      const level = (levels[i] = ((value - lowest) * inverse + 0.5) | 0);
      sum += value;
      levelSum += level;
      levelSquares += level * level;
      products += level * value;
    }
    const scale = inverse && (BLOCK * products - levelSum * sum) / (BLOCK * levelSquares - levelSum * levelSum);
    writeQ4(words, to, scale, (sum - scale * levelSum) / BLOCK, levels);
  }
  return new Uint8Array(words.buffer);
}

export const QUANTISERS = { q8: toQ8, q4: toQ4 };

/** Whether a back end may round its products to 16 bits, which is small beside what quantising has lost. */
export const mayRound = ({ dtype, exact }: Pick<Matrix, 'dtype' | 'exact'>): boolean => dtype in QUANTISERS && !exact;

/** Raise it when their output changes, so that no matrix that was stored earlier is taken. */
export const QUANTISERS_VERSION = 1;

const EXPANDERS: Record<Dtype, (bytes: Uint8Array) => Float32Array> = {
  f32: (bytes) => viewAs(Float32Array, bytes),
  bf16: (bytes) => fromBfloat16(viewAs(Uint16Array, bytes)),
  q8(bytes) {
    const [levels, scales] = [viewAs(Int8Array, bytes), viewAs(Float32Array, bytes)];
    const values = new Float32Array(bytes.length / BYTES.q8);
    for (let to = 0, from = 0; to < values.length; to += BLOCK, from += 36) {
      for (let i = 0; i < BLOCK; i++) values[to + i] = scales[from / 4] * levels[from + 4 + i];
    }
    return values;
  },
  q4(bytes) {
    const words = viewAs(Uint16Array, bytes);
    const values = new Float32Array(bytes.length / BYTES.q4);
    for (let to = 0, from = 0; to < values.length; to += BLOCK, from += 10) {
      const [scale, minimum] = [float16Value(words[from]), float16Value(words[from + 1])];
      for (let i = 0; i < BLOCK; i++) {
        values[to + i] = scale * ((words[from + 2 + (i & 7)] >> (4 * (i >> 3))) & 15) + minimum;
      }
    }
    return values;
  },
};

/** It shares the tensor's numbers. */
export const asMatrix = ({ shape: [rows, columns], data }: Tensor): Matrix => ({
  dtype: 'f32',
  rows,
  columns,
  bytes: viewAs(Uint8Array, data),
});

/** The same numbers, in two bytes each if that loses nothing. */
export function compact(tensor: Tensor): Matrix {
  const halves = tensor.shape[1] % BLOCK === 0 && exactBfloat16(tensor.data);
  return { ...asMatrix(tensor), ...(halves && { dtype: 'bf16', bytes: viewAs(Uint8Array, halves) }) };
}

/** It shares the matrix's bytes. */
export function sliceRows({ dtype, rows, columns, bytes, exact }: Matrix, first: number, count: number): Matrix {
  const [end, stride] = [Math.min(rows, first + count), columns * BYTES[dtype]];
  return { dtype, rows: end - first, columns, bytes: bytes.subarray(first * stride, end * stride), exact };
}

/** An f32 matrix shares its numbers with the result. */
export const expand = ({ dtype, bytes }: Matrix): Float32Array => EXPANDERS[dtype](bytes);

/** One below another. If their dtypes differ, the result is q8 where all may be rounded, and otherwise f32. */
export function stack(parts: Matrix[]): Matrix {
  if (parts.length === 1) return parts[0];
  const mixed = parts.every(mayRound) ? 'q8' : 'f32';
  const dtype = parts.every((part) => part.dtype === parts[0].dtype) ? parts[0].dtype : mixed;
  const [rows, { columns }] = [parts.reduce((sum, part) => sum + part.rows, 0), parts[0]];
  const bytes = new Uint8Array(rows * columns * BYTES[dtype]);
  let at = 0;
  for (const part of parts) {
    const own = part.dtype === dtype ? part.bytes : dtype === 'q8' ? toQ8(expand(part)) : expand(part);
    bytes.set(viewAs(Uint8Array, own), at);
    at += own.byteLength;
  }
  return { dtype, rows, columns, bytes, exact: parts.some(({ exact }) => exact) };
}
