import { sizeOf } from '../../core/tensor';
import { assemble } from './assembler';
import { Board } from './board';
import { Heap } from './heap';
import { PANEL, productKernels } from './product-kernels';
import { ROW_KERNEL_NAMES, ROW_KERNELS, type RowKernel } from './row-kernels';
import { BLOCK_COLUMNS, Performer, PRODUCT, ROWS, SCRATCH_BYTES, type Job } from './tasks';
import type { ThreadStart } from './thread-worker';

export interface MachineOptions {
  threads: number;
  /** Fused multiply-add, where the browser has it. */
  relaxed?: boolean;
}

/** c = a b + base, for each of `count` matrices in a row. `base` is 0 for none, and `bBytes` 2 for bfloat16. */
export type Product = Record<'a' | 'b' | 'c' | 'base' | 'count' | 'm' | 'n' | 'k' | 'bBytes', number> &
  Record<'transposedA' | 'transposedB', boolean>;

/** Where the rows of an array are: the bytes from one to the next, along each axis but the last. */
export interface Strided {
  address: number;
  strides: number[];
}

/** Below these, in multiplications and in numbers, waking other threads costs more than it saves. */
const [SMALLEST_SHARED_PRODUCT, ROW_TASK_SIZE] = [2 ** 16, 2 ** 14];
/** So that the threads end at about the same time. */
const TASKS_A_THREAD = 4;
/** Each task packs its columns of B again, which is small beside this many rows. Every tile's height divides it. */
const ROW_UNIT = 48;
const PATIENCE_MS = 10_000;

/** A thread that does not start is no failure: the others take its tasks. */
function startThread(start: ThreadStart): Promise<unknown> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise((resolve) => {
    const worker = new Worker(new URL('./thread-worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = worker.onerror = (event: Event) => resolve(event.preventDefault());
    worker.postMessage(start);
    timer = setTimeout(resolve, PATIENCE_MS);
  })
    .catch(() => {})
    .finally(() => clearTimeout(timer));
}

/** The kernels, their memory and their threads. */
export class Machine {
  private constructor(
    readonly heap: Heap,
    private readonly performer: Performer,
    private readonly threads: number,
    private readonly board?: Board,
  ) {}

  static async start({ threads, relaxed = true }: MachineOptions): Promise<Machine> {
    const shared = threads > 1;
    const written = (fused: boolean) => assemble({ ...productKernels(fused), ...ROW_KERNELS }, shared);
    const fastest = written(relaxed);
    const module = await WebAssembly.compile(WebAssembly.validate(fastest) ? fastest : written(false));
    const heap = new Heap(shared);
    const { memory } = heap;
    const [own, ...others] = Array.from({ length: threads }, () => heap.allocate(SCRATCH_BYTES));
    const board = shared ? new Board() : undefined;
    if (board)
      await Promise.all(others.map((scratch) => startThread({ module, memory, scratch, board: board.buffer })));
    return new Machine(heap, new Performer(module, memory, own), threads, board);
  }

  private run(job: Job, tasks: number, worthSharing: boolean): void {
    if (this.board && worthSharing && tasks > 1) this.board.post(job, tasks, this.performer);
    else for (let task = 0; task < tasks; task++) this.performer.perform(job, task);
  }

  multiply({ a, b, c, base, count, m, n, k, transposedA, transposedB, bBytes }: Product): void {
    const wanted = this.threads > 1 ? TASKS_A_THREAD * this.threads : 1;
    // A shallow product, such as a LoRA's, is bound by writing C, which goes faster in long stretches.
    const columns = k > PANEL * 4 ? BLOCK_COLUMNS : BLOCK_COLUMNS * 16;
    const across = count * Math.ceil(n / columns);
    const rows = ROW_UNIT * Math.ceil(m / ROW_UNIT / Math.ceil(wanted / across));
    const job = [PRODUCT, a, b, c, base, m, n, k, Number(transposedA), Number(transposedB), bBytes, rows, columns];
    this.run(job, across * Math.ceil(m / rows), count * m * n * k >= SMALLEST_SHARED_PRODUCT);
  }

  /** Applies a kernel to every row of an array of this shape, which has up to four axes. */
  eachRow(kernel: RowKernel, shape: readonly number[], out: Strided, a: Strided, b = a): void {
    const operands = [out, a, b];
    // Axes are merged where every operand allows it, from the innermost out.
    const axes: { length: number; strides: number[] }[] = [];
    for (let axis = shape.length - 2; axis >= 0; axis--) {
      if (shape[axis] === 1) continue;
      const strides = operands.map((operand) => operand.strides[axis]);
      const last = axes.at(-1);
      if (last?.strides.every((stride, i) => stride * last.length === strides[i])) last.length *= shape[axis];
      else axes.push({ length: shape[axis], strides });
    }
    if (axes.length > 3) throw new Error('The wasm back end takes up to four axes.');
    while (axes.length < 3) axes.push({ length: 1, strides: [0, 0, 0] });

    const width = shape.at(-1) ?? 1;
    const [rows, taskRows] = [sizeOf(shape) / width, Math.ceil(ROW_TASK_SIZE / width)];
    const job = [ROWS, ROW_KERNEL_NAMES.indexOf(kernel), axes[1].length, axes[0].length, width, rows, taskRows];
    operands.forEach(({ address }, i) => job.push(address, axes[2].strides[i], axes[1].strides[i], axes[0].strides[i]));
    this.run(job, Math.ceil(rows / taskRows), true);
  }
}
