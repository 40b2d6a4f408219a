/** Intervals over a few independent values, and for the difference of two estimates. */
import type { Interval } from './bootstrap';
import { mean, standardDeviation, sum } from './moments';
import { exactT975 } from './student';

export interface Bounded extends Interval {
  value: number;
}

/** The mean of at least two values, with Student's 95% interval. */
export function studentMean(values: number[]): Bounded {
  const value = mean(values);
  const margin = (exactT975(values.length - 1) * standardDeviation(values)) / Math.sqrt(values.length);
  return { value, low: value - margin, high: value + margin };
}

/** A squared standard error, with its degrees of freedom. */
export interface Spread {
  square: number;
  freedom: number;
}

/** Half the 95% interval when independent errors add, with Satterthwaite's degrees of freedom. */
export function marginOver(spreads: Spread[]): number {
  const total = sum(spreads.map(({ square }) => square));
  const freedom = total ** 2 / sum(spreads.map(({ square, freedom }) => square ** 2 / freedom));
  return exactT975(Math.floor(freedom + 1e-9) || 1) * Math.sqrt(total);
}

/** From at least two values of a statistic, each with one member of a sample left out. */
export const jackknife = (values: number[]): Spread => ({
  square: ((values.length - 1) * standardDeviation(values)) ** 2 / values.length,
  freedom: values.length - 1,
});

/**
 * The mean of a table whose rows and columns are both samples, with at least two of each. Their means' squared errors add.
 * That counts the cells' own noise twice, so it errs on the wide side.
 */
export function crossedMean(table: number[][]): Bounded {
  const margins = [table.map(mean), table[0].map((_, j) => mean(table.map((row) => row[j])))];
  const value = mean(margins[0]);
  const margin = marginOver(
    margins.map((means) => ({ square: standardDeviation(means) ** 2 / means.length, freedom: means.length - 1 })),
  );
  return { value, low: value - margin, high: value + margin };
}

/** With fewer values, their skewness is mostly noise. */
const FEWEST_FOR_SKEW = 12;

/**
 * The same, widened on the side of a long tail by Hall's cubic transformation of t. Scores near a ceiling, with a few
 * far below it, would otherwise be covered only about 5 times in 6.
 */
export function skewedMean(values: number[]): Bounded {
  const plain = studentMean(values);
  const [count, spread] = [values.length, standardDeviation(values)];
  const bend = mean(values.map((value) => ((value - plain.value) / spread) ** 3)) / (6 * Math.sqrt(count));
  if (count < FEWEST_FOR_SKEW || !(Math.abs(bend) > 1e-9)) return plain;
  const error = spread / Math.sqrt(count);
  const bound = (t: number): number => plain.value - (error * (Math.cbrt(1 + 6 * bend * (t - bend)) - 1)) / (2 * bend);
  const t = exactT975(count - 1);
  return { value: plain.value, low: Math.min(plain.low, bound(t)), high: Math.max(plain.high, bound(-t)) };
}

/** Pearson's r of two estimates' bootstrap draws. 0 if either never varies. */
export function drawCorrelation(first: number[], second: number[]): number {
  const both = first.flatMap((draw, i) => (Number.isFinite(draw + second[i]) ? [i] : []));
  const [x, y] = [first, second].map((draws) => both.map((i) => draws[i]));
  const [ofX, ofY, ofGap] = [x, y, x.map((draw, i) => draw - y[i])].map(standardDeviation);
  return Math.min(ofX, ofY) > 1e-12 ? (ofX ** 2 + ofY ** 2 - ofGap ** 2) / (2 * ofX * ofY) : 0;
}

/**
 * `a` less `b`, with an interval that is built from theirs and so keeps their skew: the method of variance estimates
 * recovery (MOVER). `correlation` is that of the two estimates' errors.
 */
export function difference(a: Bounded, b: Bounded, correlation = 0): Bounded {
  const reach = (one: number, two: number): number =>
    Math.sqrt(Math.max(0, one ** 2 + two ** 2 - 2 * correlation * one * two));
  const value = a.value - b.value;
  return {
    value,
    low: value - reach(a.value - a.low, b.high - b.value),
    high: value + reach(a.high - a.value, b.value - b.low),
  };
}
