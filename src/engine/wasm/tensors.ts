/** What the wasm back end holds. */
import type { DeviceTensor } from '../backend';
import { BYTES, type Dtype, type Matrix } from '../matrix';
import type { Heap } from './heap';
import type { Strided } from './machine';

/** A matrix in the heap, or a part of one. */
export interface View extends Strided {
  rows: number;
  columns: number;
  dtype: Dtype;
  /** As a `Matrix` has it. */
  exact?: boolean;
}

export const columnsOf = ({ address, stride, rows, dtype }: View, first: number, columns: number): View => ({
  address: address + first * BYTES[dtype],
  stride,
  rows,
  columns,
  dtype,
});

export const rowsOf = ({ address, stride, columns, dtype }: View, first: number, rows: number): View => ({
  address: address + first * stride,
  stride,
  rows,
  columns,
  dtype,
});

/** The floats from the `at`th on, as a matrix. */
export const within = ({ address }: View, at: number, rows: number, columns: number): View => ({
  address: address + 4 * at,
  stride: 4 * columns,
  rows,
  columns,
  dtype: 'f32',
});

/** A view of rows that lie end to end. It lasts until the heap next grows. */
export const floatsOf = (heap: Heap, { address, rows, columns }: View): Float32Array =>
  new Float32Array(heap.memory.buffer, address, rows * columns);

export class HeapTensor implements DeviceTensor, View {
  readonly stride: number;
  private start?: number;

  /** It holds whatever was there before. */
  constructor(
    private readonly heap: Heap,
    readonly rows: number,
    readonly columns: number,
    readonly dtype: Dtype = 'f32',
    readonly exact?: boolean,
  ) {
    this.stride = columns * BYTES[dtype];
    this.start = heap.allocate(rows * this.stride);
  }

  static copyOf(heap: Heap, { rows, columns, dtype, bytes, exact }: Matrix): HeapTensor {
    const copy = new HeapTensor(heap, rows, columns, dtype, exact);
    new Uint8Array(heap.memory.buffer, copy.address, bytes.length).set(bytes);
    return copy;
  }

  get address(): number {
    if (this.start === undefined) throw new Error('A tensor was used after its release.');
    return this.start;
  }

  dispose(): void {
    if (this.start !== undefined) this.heap.free(this.start, this.rows * this.stride);
    this.start = undefined;
  }
}

/** A weight in JavaScript's memory. */
export type Outside = DeviceTensor & Matrix;
