/** Statistics of order. */
import { pooledCorrelation } from './correlation';
import { mean } from './moments';

/** How many of the sorted values lie below this one, or with `orEqual` not above it. */
function countBelow(sorted: Float64Array, value: number, orEqual: boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** From 1. Ties share the mean of their ranks. A typed array sorts without a callback, which a bootstrap feels. */
export function ranks(values: number[]): number[] {
  const sorted = new Float64Array(values).sort();
  return values.map((value) => (countBelow(sorted, value, false) + countBelow(sorted, value, true) + 1) / 2);
}

/** Undefined if either does not vary. */
export const spearman = (x: number[], y: number[]): number | undefined =>
  pooledCorrelation([{ x: ranks(x), y: ranks(y) }]);

/** The chance that a positive case outscores a negative one, a tie counting half. Undefined without both kinds. */
export function auroc(cases: { score: number; positive: boolean }[]): number | undefined {
  const positives = ranks(cases.map(({ score }) => score)).filter((_, i) => cases[i].positive);
  const negatives = cases.length - positives.length;
  return positives.length > 0 && negatives > 0 ? (mean(positives) - (positives.length + 1) / 2) / negatives : undefined;
}
