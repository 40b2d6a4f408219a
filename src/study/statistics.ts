/** From one value for each unit to an estimate with its interval. Those of stats/estimate.ts are statistics too. */
import { cannotEstimate, type Finding } from '../core/finding';
import { flattened } from '../core/groups';
import type { Run } from '../core/run';
import { basisOf, withBasis } from '../stats/basis';
import { rangeOf, SHARE, withWidth, type Scale } from '../stats/bootstrap';
import { crossedMean, jackknife, marginOver, studentMean } from '../stats/difference';
import { estimate, proportionOf, shareOf, UNBOUNDED } from '../stats/estimate';
import { mean, standardDeviation, sum } from '../stats/moments';
import { FEWEST_TRAININGS } from './card';
import { NOT_REACHED } from './verdict';

/** Undefined while there is no unit. */
export type Statistic<T = number> = (values: T[], run: Run) => Finding | undefined;

/** The credit for a lead in the right direction. A tie is a guess, and gets half. */
export const credit = (lead: number): number => (Math.sign(lead) + 1) / 2;

/** Mean credit. Without ties its interval is Wilson's, which has a width even if every unit is right. */
export const accuracyOf = (credits: number[]): Finding | undefined =>
  credits.every(Number.isInteger) ? proportionOf(credits) : shareOf(credits);

/** A sum with no interval, for a requirement that there be enough of something. */
export const totalOf = (values: number[]): Finding => ({
  value: sum(values),
  low: null,
  high: null,
  n: values.length,
  units: values.length,
});

/** Any statistic of the units, with a bootstrap interval on `scale`. `why` is a clause on when it is undefined. */
export const resampled =
  <T>(statistic: (sample: T[]) => number | undefined, scale: Scale, why: string) =>
  (units: T[]): Finding | undefined =>
    units.length > 0 ? (estimate(units, statistic, scale) ?? cannotEstimate(why)) : undefined;

/** The same for a statistic of all the values in clustered units. Whole clusters are resampled. */
export const pooled =
  <T>(statistic: (sample: T[]) => number | undefined, scale: Scale, why: string) =>
  (units: T[][]): Finding | undefined =>
    units.length > 0
      ? (estimate(units, (sample) => statistic(flattened(sample)), scale, units.flat().length) ?? cannotEstimate(why))
      : undefined;

/** Where each unit is a training there are often too few to resample, and Student's interval is used. */
const overTrainings =
  (scale: Scale) =>
  (values: number[]): Finding => {
    const known = values.filter(Number.isFinite);
    const found = estimate(known, mean, scale);
    if (!found || found.low !== null || known.length < FEWEST_TRAININGS) return found ?? NOT_REACHED;
    const { low, high } = studentMean(known);
    const range = rangeOf(scale);
    const interval = { low: Math.max(low, range[0]), high: Math.min(high, range[1]) };
    return withBasis({ ...found, ...withWidth(interval, found.value, known.length, range) }, { range });
  };

export const meanOverTrainings = overTrainings(UNBOUNDED);
export const shareOverTrainings = overTrainings(SHARE);

/** Of differences between two shares. */
export const gapOverTrainings = overTrainings({ to: (gap) => gap, from: (gap) => Math.min(1, Math.max(-1, gap)) });

/**
 * Widens a bootstrap interval over units to cover other wordings too. `leftOut` has a list for each kind of question:
 * the statistic without each of its wordings in turn. With few wordings that disagree, little can be ruled out.
 */
export function overWordings(found: Finding, scale: Scale, leftOut: (number | undefined)[][]): Finding {
  const draws = basisOf(found)?.draws?.filter((draw) => !Number.isNaN(draw));
  if (!draws || found.value === null || found.low === null || found.high === null) return found;
  const ofUnits = {
    square: (standardDeviation(draws) ** 2 * found.units) / (found.units - 1),
    freedom: found.units - 1,
  };
  const kinds = leftOut.map((values) => values.filter((value) => value !== undefined).map(scale.to));
  const margin = marginOver([ofUnits, ...kinds.filter(({ length }) => length > 1).map(jackknife)]);
  const [low, high] = [-margin, margin].map((reach) => scale.from(scale.to(found.value) + reach));
  return withBasis({ ...found, low: Math.min(low, found.low), high: Math.max(high, found.high) }, basisOf(found));
}

export type ByWording = Record<string, number>;

export const lessByWording = (one: ByWording, other: ByWording): ByWording =>
  Object.fromEntries(Object.entries(one).map(([wording, value]) => [wording, value - other[wording]]));

/** Each training has a value for the same wordings. One that lacks some, as when a run stopped, is left out. */
export function meanOverTrainingsAndWordings(trainings: ByWording[]): Finding {
  const wordings = [...new Set(trainings.flatMap(Object.keys))];
  const table = trainings.map((own) => wordings.map((each) => own[each])).filter((row) => row.every(Number.isFinite));
  const found = meanOverTrainings(table.map(mean));
  if (found.value === null || found.low === null || wordings.length < 2) return found;
  const [range, units] = [rangeOf(UNBOUNDED), Math.min(table.length, wordings.length)];
  return withBasis({ ...found, ...withWidth(crossedMean(table), found.value, units, range) }, { range });
}
