import type { Backend } from '../backend';
import { exactBfloat16 } from '../half';
import { Machine, type MachineOptions } from './machine';
import { interpret } from './session';
import { InHeap, Integers, Outside } from './values';

export interface KernelOptions extends MachineOptions {
  /** Weights and results past this many bytes wait outside the heap, so that a run has the rest of its 4 GiB. */
  residentBytes?: number;
}

export interface KernelBackend extends Backend {
  /** In bytes: what tensors take now, and what the heap has grown to. */
  memory(): { used: number; size: number };
}

/** A back end on our own kernels. */
export async function kernelBackend({
  residentBytes = 2.5 * 2 ** 30,
  ...options
}: KernelOptions): Promise<KernelBackend> {
  const machine = await Machine.start(options);
  const { heap } = machine;
  return {
    id: 'wasm',
    compile: async (model) => interpret(machine, model, residentBytes),
    hold({ shape, data }, role) {
      if (role !== 'weight' || shape.length !== 2) return InHeap.copyOf(heap, shape, data);
      const numbers = exactBfloat16(data) ?? data;
      const fits = heap.used + numbers.byteLength <= residentBytes;
      return fits ? InHeap.copyOf(heap, shape, numbers) : new Outside(shape, numbers);
    },
    integers: (values) => new Integers(values),
    read: async (held) => (held instanceof Outside ? held.numbers : (held as InHeap).numbers()).slice() as Float32Array,
    memory: () => ({ used: heap.used, size: heap.memory.buffer.byteLength }),
  };
}
