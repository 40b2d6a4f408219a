/** The inner loops of a matmul, C = A B. Addresses and strides are in bytes. */
import { BLOCK, BYTES } from '../matrix';
import {
  acrossLanes,
  addProduct,
  advance,
  inPairs,
  int,
  ints,
  range,
  shorts,
  transpose,
  vec,
  when,
  whileBelow,
  type Code,
  type Routine,
  type Variable,
} from './assembler';

/** B is copied into panels of this many columns, in which each row follows the last. */
export const PANEL = 8;
export const PANEL_ROW_BYTES = 4 * PANEL;

/** The rows of C that are summed at once: as many as leave x86's vector registers enough for the operands. */
export const tileRows = (relaxed: boolean): number => (relaxed ? 6 : 4);

/** An integer product needs a register of its own before it is added. */
const ROUNDED_TILE_ROWS = 4;

const UNROLLED = 4;

const strided = (start: Variable, stride: Variable, steps: number): Code =>
  int.add(start.get, int.mul(stride.get, int.of(steps)));

/** Four numbers of B, from the `first`th after an address. A bfloat16 is the upper half of a float. */
const fourOf = (bytes: number, address: Code, first = 0): Code =>
  bytes === 4 ? vec.load(address, 4 * first) : ints.shiftLeft(ints.loadHalves(address, 2 * first), 16);

/** Fills whole panels from `depth` rows of B. The last panel's spare columns take whatever follows in memory. */
const pack = (bytes: number): Routine => ({
  parameters: 6,
  write({ parameters: [b, stride, depth, columns, panels, panelBytes], ...locals }) {
    const [row, column, from, to] = range(4).map(locals.int);
    return whileBelow(
      row,
      depth.get,
      [column.set(int.of(0)), from.set(b.get), to.set(panels.get)],
      whileBelow(
        column,
        columns.get,
        [0, 4].map((first) => vec.store(to.get, fourOf(bytes, from.get, first), 4 * first)),
        [advance(column, PANEL), advance(from, PANEL * bytes), advance(to, panelBytes)],
      ),
      [advance(row, 1), advance(b, stride), advance(panels, PANEL_ROW_BYTES)],
    );
  },
});

/** The same from a B that is stored transposed. It rounds `depth` up to a multiple of 4. */
const packTransposed = (bytes: number): Routine => ({
  parameters: 6,
  write(locals) {
    const [b, stride, depth, columns, panels, panelBytes] = locals.parameters;
    const [row, column, to] = range(3).map(locals.int);
    const from = range(PANEL).map(locals.int);
    const loaded = range(4).map(locals.vec);
    const turned = transpose(loaded, locals);
    return whileBelow(
      column,
      columns.get,
      // Spare columns repeat the last one.
      from.map((each) => [
        each.set(b.get),
        advance(column, 1),
        when(int.below(column.get, columns.get), advance(b, stride)),
      ]),
      [row.set(int.of(0)), to.set(panels.get)],
      whileBelow(
        row,
        depth.get,
        [0, 4].map((first) => [
          loaded.map((each, i) => each.set(fourOf(bytes, from[first + i].get))),
          turned.code,
          turned.columns.map((values, i) => vec.store(to.get, values, i * PANEL_ROW_BYTES + 4 * first)),
        ]),
        [from.map((each) => advance(each, 4 * bytes)), advance(row, 4), advance(to, 4 * PANEL_ROW_BYTES)],
      ),
      advance(panels, panelBytes),
    );
  },
});

/**
 * `rows` rows of C, across `count` panels. Unless `base` is 0, what is there is added. It has C's stride. If A and B are
 * `rounded`, as rounding-kernels.ts describes, `depth` counts their pairs.
 */
const tile = (rows: number, transposedA: boolean, relaxed: boolean, rounded = false): Routine => ({
  parameters: 9,
  write({ parameters: [a, aStride, depth, panels, panelBytes, count, c, cStride, base], ...locals }) {
    const sums = range(rows).map(() => [locals.vec(), locals.vec()]);
    const [factor, ...halves] = range(3).map(locals.vec);
    const [panel, b, end] = range(3).map(locals.int);
    const from = range(transposedA ? 1 : rows).map(locals.int);

    const steps = (length: number): Code => [
      range(length).map((step) => [
        halves.map((half, i) => half.set(vec.load(b.get, step * PANEL_ROW_BYTES + 16 * i))),
        sums.map((pair, row) => [
          factor.set(transposedA ? vec.splat(from[0].get, 4 * row) : vec.splat(from[row].get, 4 * step)),
          pair.map((sum, i) =>
            rounded
              ? sum.set(ints.add(sum.get, shorts.dot(factor.get, halves[i].get)))
              : addProduct(relaxed, sum, factor.get, halves[i].get),
          ),
        ]),
        transposedA ? advance(from[0], aStride) : [],
      ]),
      transposedA ? [] : from.map((each) => advance(each, 4 * length)),
      advance(b, length * PANEL_ROW_BYTES),
    ];
    const upTo = (row: Code, length: number): Code => [
      end.set(int.add(panels.get, int.mul(row, int.of(PANEL_ROW_BYTES)))),
      whileBelow(b, end.get, steps(length)),
    ];
    const eachSum = (write: (sum: Variable, row: number, offset: number) => Code): Code =>
      sums.map((pair, row) => pair.map((sum, i) => write(sum, row, 16 * i)));
    const scale = (sum: Variable, row: number, offset: number): Code =>
      sum.set(vec.mul(vec.mul(vec.ofInts(sum.get), vec.splat(from[row].get)), vec.load(b.get, offset)));

    return whileBelow(
      panel,
      count.get,
      eachSum((sum) => sum.set(vec.of(0))),
      [from.map((each, row) => each.set(strided(a, aStride, row))), b.set(panels.get)],
      upTo(int.and(depth.get, int.of(-UNROLLED)), UNROLLED),
      rounded ? eachSum(scale) : upTo(depth.get, 1),
      when(
        base.get,
        eachSum((sum, row, offset) => sum.set(vec.add(sum.get, vec.load(strided(base, cStride, row), offset)))),
        advance(base, PANEL_ROW_BYTES),
      ),
      eachSum((sum, row, offset) => vec.store(strided(c, cStride, row), sum.get, offset)),
      [advance(panel, 1), advance(panels, panelBytes), advance(c, PANEL_ROW_BYTES)],
    );
  },
});

/**
 * One row of C, straight from a B that is stored transposed: for so few rows that packing would be most of the work.
 * Memory bounds it, so it reads B in one sweep, which the processor can fetch ahead of. B's rows are whole blocks, and
 * lie end to end.
 */
const dots = (bytes: number, relaxed: boolean): Routine => ({
  parameters: 6,
  write({ parameters: [a, depth, b, columns, c, base], ...locals }) {
    const [column, at, end] = range(3).map(locals.int);
    const sums = range(BLOCK / 4).map(locals.vec);
    const [total] = sums;
    return [
      end.set(int.add(a.get, int.mul(depth.get, int.of(4)))),
      whileBelow(
        column,
        columns.get,
        [sums.map((sum) => sum.set(vec.of(0))), at.set(a.get)],
        whileBelow(
          at,
          end.get,
          sums.map((sum, i) => addProduct(relaxed, sum, vec.load(at.get, 16 * i), fourOf(bytes, b.get, 4 * i))),
          [advance(at, 4 * BLOCK), advance(b, bytes * BLOCK)],
        ),
        [total.set(inPairs(sums.map((sum) => sum.get))), acrossLanes(total, vec.add)],
        when(base.get, total.set(vec.add(total.get, vec.splat(base.get))), advance(base, 4)),
        [vec.storeFirst(c.get, total.get), advance(c, 4), advance(column, 1)],
      ),
    ];
  },
});

/** A name ends in the dtype of B, or in a tile's rows. */
export function matmulKernels(relaxed: boolean): Record<string, Routine> {
  const routines: Record<string, Routine> = {};
  for (const dtype of ['f32', 'bf16'] as const) {
    routines[`pack_${dtype}`] = pack(BYTES[dtype]);
    routines[`packTransposed_${dtype}`] = packTransposed(BYTES[dtype]);
    routines[`dots_${dtype}`] = dots(BYTES[dtype], relaxed);
  }
  for (let rows = 1; rows <= tileRows(relaxed); rows++) {
    routines[`tile_${rows}`] = tile(rows, false, relaxed);
    routines[`tileTransposed_${rows}`] = tile(rows, true, relaxed);
    if (rows <= ROUNDED_TILE_ROWS) routines[`tileRounded_${rows}`] = tile(rows, false, relaxed, true);
  }
  return routines;
}
