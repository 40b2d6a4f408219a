import { assemble } from './assembler';
import { attentionKernels } from './attention-kernels';
import { Board } from './board';
import { Heap } from './heap';
import { matmulKernels } from './matmul-kernels';
import { quantisedKernels } from './quantised-kernels';
import { ROUNDING_KERNELS } from './rounding-kernels';
import { ROW_KERNEL_NAMES, ROW_KERNELS, type RowKernel } from './row-kernels';
import { SCRATCH_BYTES, TASK_NAMES, Thread, type Task, type TASKS } from './thread';
import type { ThreadStart } from './thread-worker';

export interface MachineOptions {
  threads: number;
  /** Fused multiply-add, where the browser has it. */
  relaxed?: boolean;
}

/** Rows in the heap, and the bytes from one to the next. With a stride of 0, one row stands for all. */
export interface Strided {
  address: number;
  stride: number;
}

type Arguments<T extends Task> = (typeof TASKS)[T] extends (bench: never, ...given: infer Given) => unknown
  ? Given
  : never;

/** In multiplications. Handing less than this to another thread costs more than it saves. */
const SMALLEST_SHARE = 2 ** 15;
/** So that the threads end at about the same time. */
export const SHARES_A_THREAD = 4;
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

const modules = new Map<string, Promise<WebAssembly.Module>>();

function compile(relaxed: boolean, shared: boolean): Promise<WebAssembly.Module> {
  const kernels = [matmulKernels, quantisedKernels, attentionKernels].map((written) => written(relaxed));
  const bytes = assemble(Object.assign({}, ROW_KERNELS, ROUNDING_KERNELS, ...kernels), shared);
  return relaxed && !WebAssembly.validate(bytes) ? compile(false, shared) : WebAssembly.compile(bytes);
}

/** The kernels, their memory and their threads. */
export class Machine {
  private constructor(
    readonly heap: Heap,
    private readonly thread: Thread,
    readonly threads: number,
    private readonly board?: Board,
  ) {}

  static async start({ threads, relaxed = true }: MachineOptions): Promise<Machine> {
    const shared = threads > 1;
    const kind = `${relaxed} ${shared}`;
    if (!modules.has(kind)) modules.set(kind, compile(relaxed, shared));
    const module = await modules.get(kind)!;
    const heap = new Heap(shared);
    const { memory } = heap;
    const [own, ...others] = Array.from({ length: threads }, () => heap.allocate(SCRATCH_BYTES));
    const board = shared ? new Board() : undefined;
    if (board)
      await Promise.all(others.map((scratch) => startThread({ module, memory, scratch, board: board.buffer })));
    return new Machine(heap, new Thread(module, memory, own), threads, board);
  }

  /** Does `items` items of a task, each of which costs about `cost` multiplications. */
  run<T extends Task>(task: T, items: number, cost: number, ...given: Arguments<T>): void {
    const each = this.board ? Math.ceil(SMALLEST_SHARE / cost) : items;
    const job = [TASK_NAMES.indexOf(task), this.heap.size, items, each, given.length, ...(given as number[])];
    if (each < items) this.board!.post(job, Math.ceil(items / each), this.thread);
    else this.thread.perform(job, 0);
  }

  eachRow(
    kernel: RowKernel,
    { rows, columns }: { rows: number; columns: number },
    operands: Strided[],
    ...numbers: number[]
  ): void {
    const places = operands.flatMap(({ address, stride }) => [address, stride]);
    this.run(
      'rows',
      rows,
      4 * columns,
      ROW_KERNEL_NAMES.indexOf(kernel),
      columns,
      operands.length,
      ...places,
      ...numbers,
    );
  }
}
