/** How one thread does one task of a job. Each output is summed in one order, so the number of threads changes nothing. */
import { DOT_STEP, PANEL, PANEL_ROW_BYTES } from './product-kernels';
import { ROW_KERNEL_NAMES } from './row-kernels';

type Kernel = (...parameters: number[]) => void;

/** A job is a list of numbers, so that threads can share it. The first is its kind. */
export type Job = ArrayLike<number> & Iterable<number>;
export const [PRODUCT, ROWS] = [0, 1];
export const LONGEST_JOB = 19;

/** A task packs a block of B this large at most, which stays in a core's own cache. */
const BLOCK_DEPTH = 768;
export const BLOCK_COLUMNS = 48;
const PACKED_BYTES = 4 * BLOCK_DEPTH * BLOCK_COLUMNS;
export const SCRATCH_BYTES = PACKED_BYTES + 8 * PANEL_ROW_BYTES;

/** Up to this many rows, a product reads B where it lies. */
const MOST_ROWS_UNPACKED = 3;

export class Performer {
  private readonly kernels: Record<string, Kernel>;
  private readonly rowKernels: Kernel[];
  /** By whether A is transposed, and then by rows less one. */
  private readonly tiles: Kernel[][];

  /** `scratch` is the address of this thread's own `SCRATCH_BYTES`. */
  constructor(
    module: WebAssembly.Module,
    memory: WebAssembly.Memory,
    private readonly scratch: number,
  ) {
    const kernels = new WebAssembly.Instance(module, { heap: { memory } }).exports as Record<string, Kernel>;
    this.kernels = kernels;
    this.rowKernels = ROW_KERNEL_NAMES.map((name) => kernels[name]);
    this.tiles = [/^tile\d/, /^tileTransposed/].map((pattern) =>
      Object.keys(kernels)
        .filter((name) => pattern.test(name))
        .sort()
        .map((name) => kernels[name]),
    );
  }

  perform(job: Job, task: number): void {
    if (job[0] === PRODUCT) this.product(job, task);
    else this.rows(job, task);
  }

  /** A block of C = A B + base, in one of a stack of such products. A is [m, k] and B [k, n], unless stored transposed. */
  private product(job: Job, task: number): void {
    const [, as, bs, cs, bases, m, n, k, transposedA, transposedB, bBytes, taskRows, taskColumns] = job;
    const { kernels, scratch } = this;
    const [across, down] = [Math.ceil(n / taskColumns), Math.ceil(m / taskRows)];
    const matrix = Math.floor(task / (across * down));
    const [top, left] = [(Math.floor(task / across) % down) * taskRows, (task % across) * taskColumns];
    const [rows, columns] = [Math.min(taskRows, m - top), Math.min(taskColumns, n - left)];

    // The bytes from one row, or one step of the sum, to the next.
    const [aRow, aStep] = transposedA ? [4, 4 * m] : [4 * k, 4];
    const [bColumn, bStep] = transposedB ? [bBytes * k, bBytes] : [bBytes, bBytes * n];
    const cRow = 4 * n;
    const a = as + 4 * matrix * m * k + top * aRow;
    const b = bs + bBytes * matrix * k * n + left * bColumn;
    const corner = (matrix * m + top) * cRow + 4 * left;
    const c = cs + corner;
    let base = bases && bases + corner;

    if (m <= MOST_ROWS_UNPACKED && transposedB && !transposedA && k % DOT_STEP === 0) {
      const dots = bBytes === 2 ? kernels.dots2 : kernels.dots4;
      for (let row = 0; row < rows; row++) {
        dots(a + row * aRow, k, b, columns, c + row * cRow, base && base + row * cRow);
      }
      return;
    }

    const packs = transposedB ? [kernels.packTransposed2, kernels.packTransposed4] : [kernels.pack2, kernels.pack4];
    const tiles = this.tiles[transposedA];
    const aStride = transposedA ? aStep : aRow;
    const [whole, spare] = [Math.floor(columns / PANEL), columns % PANEL];
    for (let done = 0; done < k; done += BLOCK_DEPTH, base = c) {
      const depth = Math.min(BLOCK_DEPTH, k - done);
      const panelBytes = 4 * Math.ceil(depth / 4) * PANEL_ROW_BYTES;
      packs[bBytes >> 2](b + done * bStep, transposedB ? bColumn : bStep, depth, columns, scratch, panelBytes);
      for (let row = 0; row < rows; row += tiles.length) {
        const height = Math.min(tiles.length, rows - row);
        const tile = tiles[height - 1];
        const from = a + row * aRow + done * aStep;
        tile(from, aStride, depth, scratch, panelBytes, whole, c + row * cRow, cRow, base && base + row * cRow);
        if (!spare) continue;
        // A tile writes whole panels, so the last columns go by way of the scratch.
        const [edge, at] = [scratch + PACKED_BYTES, row * cRow + whole * PANEL_ROW_BYTES];
        tile(from, aStride, depth, scratch + whole * panelBytes, panelBytes, 1, edge, PANEL_ROW_BYTES, 0);
        (base ? kernels.Add : kernels.Copy)(c + at, edge, base + at, height, spare, cRow, PANEL_ROW_BYTES, cRow);
      }
    }
  }

  /** A stretch of the rows of an [outer, middle, inner, width] array. Out, a and b each have an address and three strides. */
  private rows(job: Job, task: number): void {
    const [, kernel, middle, inner, width, rows, taskRows] = job;
    const end = Math.min(rows, (task + 1) * taskRows);
    for (let row = task * taskRows; row < end;) {
      const [run, third] = [Math.floor(row / inner), row % inner];
      const [first, second] = [Math.floor(run / middle), run % middle];
      const at = (i: number): number => job[i] + first * job[i + 1] + second * job[i + 2] + third * job[i + 3];
      const count = Math.min(inner - third, end - row);
      this.rowKernels[kernel](at(7), at(11), at(15), count, width, job[10], job[14], job[18]);
      row += count;
    }
  }
}
