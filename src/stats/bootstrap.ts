import { randomFrom } from '../core/random';
import { withBasis } from './basis';
import { standardDeviation } from './moments';
import { NORMAL_975, studentT975 } from './student';

export const RESAMPLES = 1000;

/** With fewer, resampling sees too little of the spread and intervals miss far more often than 1 time in 20. */
export const FEWEST_UNITS = 6;

/** A scale on which a statistic's error is roughly normal. `from` returns only values that the statistic can take. */
export interface Scale {
  to(value: number): number;
  from(scaled: number): number;
}

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

const NEARLY_ONE = 1 - 1e-12;

/** Fisher's z. */
export const CORRELATION: Scale = { to: (r) => Math.atanh(clamp(r, -NEARLY_ONE, NEARLY_ONE)), from: Math.tanh };

/** The arcsine of the square root, which unlike the logit is finite at 0 and 1. */
export const SHARE: Scale = {
  to: (share) => Math.asin(Math.sqrt(clamp(share, 0, 1))),
  from: (angle) => Math.sin(clamp(angle, 0, Math.PI / 2)) ** 2,
};

export const CORRELATION_DIFFERENCE: Scale = { to: (gap) => gap, from: (gap) => clamp(gap, -2, 2) };

/** The least and the most that a statistic on this scale can be. */
export const rangeOf = ({ from }: Scale): [number, number] => [from(-Infinity), from(Infinity)];

export interface Interval {
  low: number;
  high: number;
}

/** A narrower interval has no width but for rounding. */
const FLAT = 1e-9;

/**
 * The interval itself, unless it has no width because all the units agree. Wilson's interval then bounds the share of
 * units that could differ, and those might lie at either end of the range. Where that has no end, they are put twice
 * the value's size away, or 1 away from 0, so that its sign is as sure as a sign test makes it.
 */
export function withWidth(interval: Interval, value: number, units: number, range: [number, number]): Interval {
  if (interval.high - interval.low > FLAT) return interval;
  const share = NORMAL_975 ** 2 / (units + NORMAL_975 ** 2);
  const far = Math.abs(value) > FLAT ? 2 * Math.abs(value) : 1;
  const [low, high] = range.map((end) => value + share * (Number.isFinite(end) ? end - value : Math.sign(end) * far));
  return { low, high };
}

const MOST_KEPT_UNITS = 256;
const kept = new Map<number, Uint8Array>();

/** Deals the units of one resample after another. They depend on the count alone, so those of small counts are kept. */
function dealer(count: number): () => number {
  const random = randomFrom('bootstrap', count);
  if (count > MOST_KEPT_UNITS) return () => random.int(count);
  if (!kept.has(count))
    kept.set(
      count,
      new Uint8Array(RESAMPLES * count).map(() => random.int(count)),
    );
  const picks = kept.get(count)!;
  let at = 0;
  return () => picks[at++];
}

/**
 * A 95% interval from resampling whole units: the estimate, plus and minus Student's t times the bootstrap standard
 * error, on `scale`. Percentile intervals are too narrow at the sizes that a laptop can run: about 89% for a pooled
 * correlation over 32 characters, and 80% over 8.
 *
 * The same units give the same interval. Null if they are too few, or if `statistic` is undefined for them or for most
 * resamples.
 */
export function clusterBootstrap<Unit>(
  units: Unit[],
  statistic: (sample: Unit[]) => number | undefined,
  scale: Scale,
): Interval | null {
  const count = units.length;
  const estimate = count < FEWEST_UNITS ? undefined : statistic(units);
  if (estimate === undefined) return null;

  const deal = dealer(count);
  const draws: number[] = [];
  for (let i = 0; i < RESAMPLES; i++) {
    const replicate = statistic(units.map(() => units[deal()]));
    draws.push(replicate === undefined ? NaN : scale.to(replicate));
  }
  const replicates = draws.filter((draw) => !Number.isNaN(draw));
  if (replicates.length < RESAMPLES / 2) return null;

  // Resampling understates a variance by (n - 1) / n.
  const margin = studentT975(count - 1) * standardDeviation(replicates) * Math.sqrt(count / (count - 1));
  const centre = scale.to(estimate);
  const interval = {
    low: Math.min(estimate, scale.from(centre - margin)),
    high: Math.max(estimate, scale.from(centre + margin)),
  };
  return withBasis(withWidth(interval, estimate, count, rangeOf(scale)), { range: rangeOf(scale), draws });
}
