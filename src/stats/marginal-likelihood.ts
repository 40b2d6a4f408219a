/**
 * How well a family of logit choosers predicts some choices, averaged over its members, so that a family pays for its
 * freedom. A row of `leads` is the chosen option's predictors less the other's. Both results are natural logarithms.
 */
import { determinant } from 'ml-matrix';
import { fitLogistic } from './logistic';
import { dot, mean, sigmoid, sum } from './moments';

/** Equally likely values of how sharply choices follow utility: log-odds for a weight of 1 and a typical lead. */
export const SHARPNESSES = Array.from({ length: 13 }, (_, i) => 2 ** (i / 2 - 2));

/** A normal prior is itself wide, so every other value covers the range. */
export const SPREADS = SHARPNESSES.filter((_, i) => i % 2 === 0);

export function logMeanExp(logs: number[]): number {
  const top = logs.reduce((most, each) => Math.max(most, each));
  return top + Math.log(mean(logs.map((each) => Math.exp(each - top))));
}

/** To a root mean square of 1, so that one prior suits differences and their signs alike. */
function inTypicalLeads(leads: number[][]): number[][] {
  const typical = Math.sqrt(mean(leads.flat().map((lead) => lead ** 2))) || 1;
  return leads.map((row) => row.map((lead) => lead / typical));
}

/** One logarithm for all the choices. Up to a thousand of them, only a hopeless chooser overflows, to -Infinity. */
function logLikelihood(margins: number[], sharpness: number): number {
  let odds = 1;
  for (const margin of margins) odds *= 1 + Math.exp(-sharpness * margin);
  return -Math.log(odds);
}

/** The weights are one of `candidates`, all equally likely. Exact. */
export function evidenceAmong(leads: number[][], candidates: number[][]): number {
  const rows = inTypicalLeads(leads);
  return logMeanExp(
    candidates.flatMap((weights) => {
      const margins = rows.map((row) => dot(row, weights));
      return SHARPNESSES.map((sharpness) => logLikelihood(margins, sharpness));
    }),
  );
}

/** The weights are independent and normal around 0. By Laplace's approximation. */
export function evidenceForGraded(leads: number[][]): number {
  const typical = inTypicalLeads(leads);
  const outcomes = leads.flatMap(() => [1, 0]);

  function evidenceAt(spread: number): number {
    const rows = typical.map((row) => row.map((lead) => lead * spread));
    // Each choice beside its mirror image pins the intercept at 0. It also counts twice, which the √2 takes back.
    const mirrored = rows.flatMap((row) => [1, -1].map((side) => row.map((lead) => (side * lead) / Math.SQRT2)));
    const mode = fitLogistic(mirrored, outcomes).slopes.map((slope) => slope / Math.SQRT2);
    const margins = rows.map((row) => dot(row, mode));
    const variances = margins.map((margin) => sigmoid(margin) * sigmoid(-margin));
    const curvature = mode.map((_, i) =>
      mode.map((_, j) => Number(i === j) + sum(rows.map((row, n) => variances[n] * row[i] * row[j]))),
    );
    return logLikelihood(margins, 1) - dot(mode, mode) / 2 - Math.log(determinant(curvature)) / 2;
  }
  return logMeanExp(SPREADS.map(evidenceAt));
}
