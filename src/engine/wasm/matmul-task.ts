import { BLOCK, BYTES, DTYPES, QUANTISERS } from '../matrix';
import { PANEL, PANEL_ROW_BYTES } from './matmul-kernels';
import type { Workbench } from './thread';

/** A task packs a block of B this large at most, which stays in a core's own cache. */
const BLOCK_DEPTH = 768;
export const BLOCK_COLUMNS = 64;

/** In the scratch, after the packed block: a tile's last columns, and quantised rows that wait to be packed. */
const EDGE = 4 * BLOCK_DEPTH * BLOCK_COLUMNS;
const EXPANDED = EDGE + 8 * PANEL_ROW_BYTES;
const EXPANDED_ROWS = (PANEL * BLOCK_DEPTH) / BLOCK_COLUMNS;

const byRows = (name: string): string[] => [1, 2, 3, 4, 5, 6].map((rows) => `${name}_${rows}`);
const TILES = { plain: byRows('tile'), transposed: byRows('tileTransposed'), rounded: byRows('tileRounded') };

/** Up to this many rows, a matmul reads B where it lies. A rounded row of A must fit the scratch. */
const [MOST_ROWS_UNPACKED, DEEPEST_UNPACKED] = [3, 2 ** 16];

export const readsInPlace = (m: number, k: number, transposedA: number, transposedB: number): boolean =>
  m <= MOST_ROWS_UNPACKED && !!transposedB && !transposedA && k % BLOCK === 0 && k <= DEEPEST_UNPACKED;

/** The bytes of a rounded row of A, or of its start. It has a scale for each block's depth. */
export const roundedBytes = (depth: number): number => 2 * depth + 4 * Math.ceil(depth / BLOCK_DEPTH);

/** By row. */
export const roundRows =
  ({ kernels }: Workbench, out: number, a: number, aStride: number, k: number) =>
  (row: number): void => {
    const [to, from] = [out + row * roundedBytes(k), a + row * aStride];
    for (let done = 0; done < k; done += BLOCK_DEPTH) {
      kernels.roundRow(to + roundedBytes(done), from + 4 * done, Math.min(BLOCK_DEPTH, k - done));
    }
  };

/**
 * A block of C = A B + base. A is [m, k] and B [k, n], unless stored transposed. `base` is 0 for none, and has C's stride.
 * A block that is wider than `BLOCK_COLUMNS` must be as much shallower. If A is `rounded`, so is each panel of B.
 */
// prettier-ignore
export function matmul(
  { kernels, scratch }: Workbench,
  a: number, aStride: number, transposedA: number, rounded: number,
  b: number, bStride: number, transposedB: number, dtypeIndex: number,
  c: number, cStride: number, base: number,
  m: number, n: number, k: number, blockRows: number, blockColumns: number,
) {
  const dtype = DTYPES[dtypeIndex];
  const expand = dtype in QUANTISERS && kernels[`expand_${dtype}`];
  const packer = kernels[`${transposedB ? 'packTransposed' : 'pack'}_${expand ? 'f32' : dtype}`];
  const tiles = TILES[rounded ? 'rounded' : transposedA ? 'transposed' : 'plain'].map((name) => kernels[name]).filter(Boolean);
  // The bytes from one row or column, and from one step of the sum, to the next.
  const [aRow, aStep] = transposedA ? [4, aStride] : [aStride, 4];
  const [bColumn, bStep] = transposedB ? [bStride, BYTES[dtype]] : [BYTES[dtype], bStride];
  const across = Math.ceil(n / blockColumns);

  function pack(from: number, depth: number, columns: number, panelBytes: number): void {
    if (!expand) return packer(from, bStride, depth, columns, scratch, panelBytes);
    const expanded = scratch + EXPANDED;
    if (transposedB) {
      for (let column = 0; column < columns; column += PANEL) {
        const count = Math.min(PANEL, columns - column);
        expand(expanded, from + column * bStride, bStride, count, depth);
        packer(expanded, 4 * depth, depth, count, scratch + (column / PANEL) * panelBytes, panelBytes);
      }
      return;
    }
    for (let step = 0; step < depth; step += EXPANDED_ROWS) {
      const count = Math.min(EXPANDED_ROWS, depth - step);
      expand(expanded, from + step * bStride, bStride, count, columns);
      packer(expanded, 4 * columns, count, columns, scratch + step * PANEL_ROW_BYTES, panelBytes);
    }
  }

  return (block: number): void => {
    const [top, left] = [Math.floor(block / across) * blockRows, (block % across) * blockColumns];
    const [end, columns] = [Math.min(m, top + blockRows), Math.min(blockColumns, n - left)];
    const [from, to] = [b + left * bColumn, c + 4 * left];
    let plus = base && base + 4 * left;

    if (readsInPlace(m, k, transposedA, transposedB) && bStride === k * BYTES[dtype]) {
      for (let row = top; row < end; row++) {
        kernels[`dots_${dtype}`](a + row * aRow, k, from, columns, to + row * cStride, plus && plus + row * cStride, scratch);
      }
      return;
    }

    const [whole, spare] = [Math.floor(columns / PANEL), columns % PANEL];
    for (let done = 0; done < k; done += BLOCK_DEPTH, plus = to) {
      const depth = Math.min(BLOCK_DEPTH, k - done);
      const panelBytes = 4 * Math.ceil(depth / 4) * PANEL_ROW_BYTES;
      pack(from + done * bStep, depth, columns, panelBytes);
      for (let panel = 0; rounded && panel * PANEL < columns; panel++) kernels.roundPanel(scratch + panel * panelBytes, depth);
      const [start, steps] = rounded ? [a + roundedBytes(done), depth / 2] : [a + done * aStep, depth];
      for (let row = top; row < end; row += tiles.length) {
        const height = Math.min(tiles.length, end - row);
        const [tile, factors, at] = [tiles[height - 1], start + row * aRow, row * cStride];
        tile(factors, aStride, steps, scratch, panelBytes, whole, to + at, cStride, plus && plus + at);
        if (!spare) continue;
        // A tile writes whole panels, so the last columns go by way of the scratch.
        tile(factors, aStride, steps, scratch + whole * panelBytes, panelBytes, 1, scratch + EDGE, PANEL_ROW_BYTES, 0);
        for (let i = 0; i < height; i++) {
          const edge = at + i * cStride + whole * PANEL_ROW_BYTES;
          (plus ? kernels.add : kernels.copy)(spare, to + edge, scratch + EDGE + i * PANEL_ROW_BYTES, plus + edge);
        }
      }
    }
  };
}
