/** What the wasm back end holds. */
import { sizeOf } from '../../core/tensor';
import type { Held } from '../backend';
import type { Heap } from './heap';

/** Floats, or the upper halves of floats whose lower halves are all zero. */
type Numbers = Float32Array | Uint16Array;

interface Allocation {
  address: number;
  users: number;
}

/** A tensor in the heap. Several shapes can share one allocation. */
export class InHeap implements Held {
  readonly size: number;
  private allocation?: Allocation;

  constructor(
    private readonly heap: Heap,
    readonly dims: readonly number[],
    readonly bytesEach = 4,
    shared?: Allocation,
  ) {
    this.size = sizeOf(dims);
    this.allocation = shared ?? { address: heap.allocate(this.size * bytesEach), users: 0 };
    this.allocation.users++;
  }

  static copyOf(heap: Heap, dims: readonly number[], numbers: Numbers): InHeap {
    const copy = new InHeap(heap, dims, numbers.BYTES_PER_ELEMENT);
    copy.numbers().set(numbers);
    return copy;
  }

  private get live(): Allocation {
    if (!this.allocation) throw new Error('A tensor was used after its release.');
    return this.allocation;
  }

  get address(): number {
    return this.live.address;
  }

  /** A view, which lasts until the heap next grows. */
  numbers(): Numbers {
    const View = this.bytesEach === 4 ? Float32Array : Uint16Array;
    return new View(this.heap.memory.buffer, this.address, this.size);
  }

  reshaped(dims: readonly number[]): InHeap {
    if (sizeOf(dims) !== this.size) throw new Error(`[${this.dims}] cannot be reshaped to [${dims}].`);
    return new InHeap(this.heap, dims, this.bytesEach, this.live);
  }

  dispose(): void {
    const { allocation } = this;
    this.allocation = undefined;
    if (allocation && --allocation.users === 0) this.heap.free(allocation.address, this.size * this.bytesEach);
  }
}

/** A tensor for which the heap has no room. It is copied in for each run. */
export class Outside implements Held {
  readonly size: number;

  constructor(
    readonly dims: readonly number[],
    readonly numbers: Numbers,
  ) {
    this.size = numbers.length;
  }

  dispose(): void {}
}

/** A shape, or indices. */
export class Integers implements Held {
  readonly dims: number[];
  readonly size: number;

  constructor(readonly values: number[]) {
    this.size = values.length;
    this.dims = [values.length];
  }

  dispose(): void {}
}
