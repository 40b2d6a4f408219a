/** A job is a list of numbers, so that threads can share it: a function of `TASKS`, and its arguments. */
import { DTYPES } from '../matrix';
import { attentionTasks } from './attention-tasks';
import { headTasks } from './head-tasks';
import { matmul, roundRows } from './matmul-task';
import { ROW_KERNEL_NAMES, type RowKernel } from './row-kernels';

type Kernel = (...parameters: number[]) => void;

/** What one thread works with. Addresses and strides are in bytes, so the views' indices are a quarter of them. */
export interface Workbench {
  kernels: Record<RowKernel | 'dotRows' | 'mixRows', Kernel> & Record<string, Kernel>;
  floats: Float32Array;
  ints: Int32Array;
  /** The address of its own `SCRATCH_BYTES`. */
  scratch: number;
}

export const SCRATCH_BYTES = 2 ** 18;

/** Each gives a function that does one item of its job. Every sum has one order, so threads change no bit. */
export const TASKS = {
  matmul,
  roundRows,
  ...attentionTasks,
  ...headTasks,

  /** `rest` is an address and a stride for each of the kernel's `count` rows, and then its numbers. */
  rows({ kernels }: Workbench, kernel: number, width: number, count: number, ...rest: number[]) {
    const [run, parameters] = [kernels[ROW_KERNEL_NAMES[kernel]], [width, ...rest.slice(count)]];
    return (row: number): void => {
      for (let i = 0; i < count; i++) parameters[1 + i] = rest[2 * i] + row * rest[2 * i + 1];
      run(...parameters);
    };
  },

  /** One item: rows of a quantised matrix, as floats. */
  expand(
    { kernels }: Workbench,
    dtype: number,
    ...given: [out: number, from: number, stride: number, rows: number, columns: number]
  ) {
    return (): void => kernels[`expand_${DTYPES[dtype]}`](...given);
  },

  sumRows({ kernels, ints }: Workbench, out: number, source: number, width: number, lists: number) {
    return (row: number): void => {
      const to = out + 4 * row * width;
      for (let entry = ints[lists / 4 + row]; entry < ints[lists / 4 + row + 1]; entry++) {
        kernels.add(width, to, to, source + 4 * width * ints[lists / 4 + entry]);
      }
    };
  },
};

export type Task = keyof typeof TASKS;
export const TASK_NAMES = Object.keys(TASKS) as Task[];

/** [task, heap's bytes, items, items in a share, how many arguments, the arguments] */
export type Job = number[] | Float64Array;
export const LONGEST_JOB = 32;

export class Thread implements Workbench {
  readonly kernels: Workbench['kernels'];
  floats = new Float32Array();
  ints = new Int32Array();

  constructor(
    module: WebAssembly.Module,
    private readonly memory: WebAssembly.Memory,
    readonly scratch: number,
  ) {
    this.kernels = { ...new WebAssembly.Instance(module, { heap: { memory } }).exports } as Workbench['kernels'];
  }

  perform(job: Job, share: number): void {
    const [task, heapBytes, items, each, count] = job;
    if (this.floats.byteLength < heapBytes) {
      // Another thread may have grown the memory, and this makes sure that its buffer says so.
      if (this.memory.buffer.byteLength < heapBytes) this.memory.grow(0);
      [this.floats, this.ints] = [new Float32Array(this.memory.buffer), new Int32Array(this.memory.buffer)];
    }
    const start = TASKS[TASK_NAMES[task]] as (bench: Workbench, ...given: number[]) => (item: number) => void;
    const run = start(this, ...job.slice(5, 5 + count));
    for (let item = share * each; item < Math.min(items, (share + 1) * each); item++) run(item);
  }
}
