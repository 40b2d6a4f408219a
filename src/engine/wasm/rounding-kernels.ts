/**
 * Rounds the factors of a matmul to 16-bit integers, for dot products that take two steps of the sum at once. A rounded
 * row of A or column of B is its numbers in pairs, and then their scale.
 *
 * Each is scaled to a Euclidean length of 32,767. No sum of products can then overflow (Cauchy-Schwarz), so the inner loop
 * has no blocks to scale, and beside an outlier a thousand times their size the other numbers still keep five bits.
 */
import {
  acrossLanes,
  advance,
  int,
  ints,
  range,
  vec,
  whileBelow,
  type Code,
  type Locals,
  type Routine,
  type Variable,
} from './assembler';
import { PANEL_ROW_BYTES } from './matmul-kernels';

/** A depth must be a multiple of this. */
export const ROUNDED_UNIT = 8;

const LENGTH = 32767;

/** Added to a small float, it leaves the nearest integer in the low bits. */
const ROUNDER = 1.5 * 2 ** 23;

const addSquare = (sum: Variable, x: Code): Code => sum.set(vec.add(sum.get, vec.mul(x, x)));

/** A number that is not finite makes the scale so too. The floor is for rows of zeros, and for squares that underflow. */
const scaleOf = (squares: Code): Code => vec.div(vec.sqrt(vec.add(squares, vec.of(1e-34))), vec.of(LENGTH));

function rounding(locals: Locals) {
  const [rounder, low] = range(2).map(locals.vec);
  const rounded = (x: Code, inverse: Variable): Code => vec.add(vec.mul(x, inverse.get), rounder.get);
  return {
    setUp: [rounder.set(vec.of(ROUNDER)), low.set(ints.of(0xffff))],
    paired: ([first, second]: Code[], inverse: Variable): Code =>
      ints.add(ints.and(rounded(first, inverse), low.get), ints.shiftLeft(rounded(second, inverse), 16)),
  };
}

const roundRow: Routine = {
  parameters: 3,
  write(locals) {
    const [out, from, depth] = locals.parameters;
    const [at, end] = range(2).map(locals.int);
    const [scale, inverse, ...sums] = range(4).map(locals.vec);
    const { setUp, paired } = rounding(locals);
    const everyOther = (first: number): Code =>
      vec.shuffle(
        vec.load(from.get),
        vec.load(from.get, 16),
        range(4).map((i) => first + 2 * i),
      );
    return [
      [setUp, at.set(from.get), end.set(int.add(from.get, int.mul(depth.get, int.of(4))))],
      whileBelow(
        at,
        end.get,
        sums.map((sum, i) => addSquare(sum, vec.load(at.get, 16 * i))),
        advance(at, 32),
      ),
      [scale.set(vec.add(sums[0].get, sums[1].get)), acrossLanes(scale, vec.add), scale.set(scaleOf(scale.get))],
      inverse.set(vec.div(vec.of(1), scale.get)),
      whileBelow(from, end.get, vec.store(out.get, paired([0, 1].map(everyOther), inverse)), [
        advance(from, 32),
        advance(out, 16),
      ]),
      vec.storeFirst(out.get, scale.get),
    ];
  },
};

/** In place. */
const roundPanel: Routine = {
  parameters: 2,
  write(locals) {
    const [panel, depth] = locals.parameters;
    const [at, end] = range(2).map(locals.int);
    const [scales, inverses] = range(2).map(() => range(2).map(locals.vec));
    const { setUp, paired } = rounding(locals);
    const twoRows = (half: number): Code[] =>
      range(2).map((row) => vec.load(at.get, row * PANEL_ROW_BYTES + 16 * half));
    const eachTwoRows = (...body: Code[]): Code => [
      at.set(panel.get),
      whileBelow(at, end.get, body, advance(at, 2 * PANEL_ROW_BYTES)),
    ];
    return [
      [setUp, end.set(int.add(panel.get, int.mul(depth.get, int.of(PANEL_ROW_BYTES))))],
      eachTwoRows(
        scales.map((sum, half) => {
          const [first, second] = twoRows(half).map((x) => vec.mul(x, x));
          return sum.set(vec.add(sum.get, vec.add(first, second)));
        }),
      ),
      scales.map((scale, half) => [scale.set(scaleOf(scale.get)), inverses[half].set(vec.div(vec.of(1), scale.get))]),
      eachTwoRows(
        inverses.map((inverse, half) => vec.store(panel.get, paired(twoRows(half), inverse), 16 * half)),
        advance(panel, PANEL_ROW_BYTES),
      ),
      scales.map((scale, half) => vec.store(panel.get, scale.get, 16 * half)),
    ];
  },
};

export const ROUNDING_KERNELS = { roundRow, roundPanel };
