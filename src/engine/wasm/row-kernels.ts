/**
 * Kernels that make each row of their output from one row of `a` and one of `b`. All take
 * (out, a, b, rows, width, outStride, aStride, bStride), with addresses and strides in bytes.
 */
import { acrossLanes, advance, int, vec, whileBelow, type Code, type Routine, type Variable } from './assembler';

/** Four numbers of a row, or one of its last few in every lane. */
interface Place {
  whole: boolean;
  load(row: Variable): Code;
  store(row: Variable, value: Code): Code;
}

interface Row {
  out: Variable;
  a: Variable;
  b: Variable;
  across(step: (place: Place) => Code): Code;
  variable(): Variable;
  /** Is made once, before the loops. */
  constant(value: number): Code;
  width: Code;
  /** The number that follows a row, in every lane. */
  after(row: Variable): Code;
}

const rowwise = (writeRow: (row: Row) => Code): Routine => ({
  parameters: 8,
  write({ parameters: [out, a, b, rows, width, outStride, aStride, bStride], ...locals }) {
    const [row, at, end] = [locals.int(), locals.int(), locals.int()];
    const constants: Code[] = [];
    const place = (whole: boolean): Place => ({
      whole,
      load: (of) => (whole ? vec.load : vec.splat)(int.add(of.get, at.get)),
      store: (to, value) => (whole ? vec.store : vec.storeFirst)(int.add(to.get, at.get), value),
    });
    const body = writeRow({
      out,
      a,
      b,
      across: (step) => [
        at.set(int.of(0)),
        whileBelow(at, int.and(end.get, int.of(-16)), step(place(true)), advance(at, 16)),
        whileBelow(at, end.get, step(place(false)), advance(at, 4)),
      ],
      variable: locals.vec,
      constant(value) {
        const kept = locals.vec();
        constants.push(kept.set(vec.of(value)));
        return kept.get;
      },
      width: vec.ofInt(width.get),
      after: (of) => vec.splat(int.add(of.get, end.get)),
    });
    const next = [advance(row, 1), advance(out, outStride), advance(a, aStride), advance(b, bStride)];
    return [constants, end.set(int.mul(width.get, int.of(4))), whileBelow(row, rows.get, body, next)];
  },
});

const unary = (of: (x: Code, row: Row) => Code): Routine =>
  rowwise((row) => row.across(({ load, store }) => store(row.out, of(load(row.a), row))));

const binary = (of: (a: Code, b: Code) => Code): Routine =>
  rowwise(({ out, a, b, across }) => across(({ load, store }) => store(out, of(load(a), load(b)))));

/** Each row of `b` is a single number. */
const withNumber = (of: (a: Code, b: Code) => Code): Routine =>
  rowwise(({ out, a, b, across, variable }) => {
    const number = variable();
    return [number.set(vec.splat(b.get)), across(({ load, store }) => store(out, of(load(a), number.get)))];
  });

/** Leaves the sum of a row's terms in every lane of `total`. */
function sumInto(total: Variable, { across, variable }: Row, term: (place: Place) => Code): Code {
  const rest = variable();
  return [
    [total.set(vec.of(0)), rest.set(vec.of(0))],
    across((place) => {
      const sum = place.whole ? total : rest;
      return sum.set(vec.add(sum.get, term(place)));
    }),
    [acrossLanes(total, vec.add), total.set(vec.add(total.get, rest.get))],
  ];
}

const reduction = (finish: (sum: Code, row: Row) => Code): Routine =>
  rowwise((row) => {
    const total = row.variable();
    return [sumInto(total, row, ({ load }) => load(row.a)), vec.storeFirst(row.out.get, finish(total.get, row))];
  });

/** Below -60 the result is 0, which keeps subnormal numbers, slow on many processors, out of later products. */
const EXP_RANGE = 60;
/** Adding this leaves a number's nearest integer, with a float's exponent bias, in its lowest bits. */
const ROUNDER = 1.5 * 2 ** 23 + 127;
const LN2_HIGH = 355 / 512;
const FACTORIALS = [720, 120, 24, 6, 2, 1, 1];

/** exp(x) = 2^n exp(r), with r so small that Taylor's series to the sixth power is as good as a float. */
function exp(of: Code, { variable, constant }: Row): Code {
  const [x, rounded, n, r] = [variable(), variable(), variable(), variable()];
  const rounder = constant(ROUNDER);
  const [first, ...others] = FACTORIALS.map((factorial) => constant(1 / factorial));
  const series = others.reduce((sum, coefficient) => vec.add(vec.mul(sum, r.get), coefficient), first);
  return [
    x.set(vec.min(of, constant(EXP_RANGE))),
    rounded.set(vec.add(vec.mul(x.get, constant(Math.LOG2E)), rounder)),
    n.set(vec.sub(rounded.get, rounder)),
    r.set(vec.sub(vec.sub(x.get, vec.mul(n.get, constant(LN2_HIGH))), vec.mul(n.get, constant(Math.LN2 - LN2_HIGH)))),
    vec.without(vec.mul(series, vec.shiftLeft(rounded.get, 23)), vec.less(x.get, constant(-EXP_RANGE))),
  ];
}

/** Leaves the highest number of a's row in every lane. */
const highestInto = (highest: Variable, { a, across }: Row): Code => [
  highest.set(vec.splat(a.get)),
  across(({ load }) => highest.set(vec.max(highest.get, load(a)))),
  acrossLanes(highest, vec.max),
];

const maximum = rowwise((row) => {
  const highest = row.variable();
  return [highestInto(highest, row), vec.storeFirst(row.out.get, highest.get)];
});

/** A row of `b` is the gain, and then epsilon. */
const rmsNorm = rowwise((row) => {
  const { out, a, b, across, variable, constant, width, after } = row;
  const scale = variable();
  return [
    sumInto(scale, row, ({ load }) => vec.mul(load(a), load(a))),
    scale.set(vec.div(constant(1), vec.sqrt(vec.add(vec.div(scale.get, width), after(b))))),
    across(({ load, store }) => store(out, vec.mul(vec.mul(load(a), scale.get), load(b)))),
  ];
});

const softmax = rowwise((row) => {
  const { out, a, across, variable, constant } = row;
  const [highest, term, total] = [variable(), variable(), variable()];
  return [
    highestInto(highest, row),
    sumInto(total, row, ({ load, store }) => [
      term.set(exp(vec.sub(load(a), highest.get), row)),
      store(out, term.get),
      term.get,
    ]),
    total.set(vec.div(constant(1), total.get)),
    across(({ load, store }) => store(out, vec.mul(load(out), total.get))),
  ];
});

export const ROW_KERNELS = {
  Copy: unary((x) => x),
  Neg: unary((x) => vec.neg(x)),
  Sqrt: unary((x) => vec.sqrt(x)),
  Reciprocal: unary((x, { constant }) => vec.div(constant(1), x)),
  Sigmoid: unary((x, row) => vec.div(row.constant(1), vec.add(row.constant(1), exp(vec.neg(x), row)))),
  Add: binary(vec.add),
  Sub: binary(vec.sub),
  Mul: binary(vec.mul),
  AddNumber: withNumber(vec.add),
  SubNumber: withNumber(vec.sub),
  MulNumber: withNumber(vec.mul),
  ReduceSum: reduction((sum) => sum),
  ReduceMean: reduction((sum, { width }) => vec.div(sum, width)),
  ReduceMax: maximum,
  RmsNorm: rmsNorm,
  Softmax: softmax,
} satisfies Record<string, Routine>;

export type RowKernel = keyof typeof ROW_KERNELS;

export const ROW_KERNEL_NAMES = Object.keys(ROW_KERNELS) as RowKernel[];
