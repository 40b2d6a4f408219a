/** Plain loops here are several times as fast as `reduce`, and every bootstrap and fit runs on them. */
export function sum(values: readonly number[]): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** Of at least one value. */
export const mean = (values: readonly number[]): number => sum(values) / values.length;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Of at least one row. */
export const columnMeans = (rows: readonly number[][]): number[] =>
  rows[0].map((_, column) => mean(rows.map((row) => row[column])));

/** With n - 1 degrees of freedom; 0 for fewer than two values. */
export function standardDeviation(values: readonly number[]): number {
  if (values.length < 2) return 0;
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/** -Infinity of none. Spreading a long list into `Math.max` overflows the stack. */
export function largest(values: ArrayLike<number>): number {
  let most = -Infinity;
  for (let i = 0; i < values.length; i++) most = Math.max(most, values[i]);
  return most;
}

/** The index of the largest value. A tie goes to the first, so score an answer with `creditsOf`. */
export const likeliest = (values: number[]): number => values.indexOf(largest(values));

/** For each index, its chance of being picked as the largest: equals share it. */
export function creditsOf(values: number[]): number[] {
  const most = largest(values);
  const count = values.filter((value) => value === most).length;
  return values.map((value) => (value === most ? 1 / count : 0));
}

/** Whether several share the largest value. */
export const isTied = (values: number[]): boolean => !creditsOf(values).includes(1);

export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export function softmax(logits: number[]): number[] {
  const highest = largest(logits);
  const weights = logits.map((logit) => Math.exp(logit - highest));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}
