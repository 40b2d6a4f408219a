import { describe, expect, test } from 'vitest';
import { randomFrom, type Random } from '../../src/core/random';
import { clusterBootstrap, CORRELATION, FEWEST_UNITS, SHARE } from '../../src/stats/bootstrap';
import { pooledCorrelation, type Paired } from '../../src/stats/correlation';
import { mean } from '../../src/stats/moments';
import { studentT975 } from '../../src/stats/student';
import reference from '../fixtures/stats.json';
import { meanOverTrainings, UNBOUNDED } from '../../src/study';

const { x, y, interval } = reference.correlation;
const units = x.map((_, i) => ({ x: x[i], y: y[i] }));
const intervalOf = (sample: Paired[]) => clusterBootstrap(sample, pooledCorrelation, CORRELATION);

test.each(reference.student)("Student's t at %i degrees of freedom matches SciPy", (degrees, quantile) => {
  expect(Math.abs(studentT975(degrees) - quantile)).toBeLessThan(0.001);
});

test("the interval matches one from SciPy's bootstrap, and is the same every time", () => {
  expect(intervalOf(units)).toEqual({ low: expect.closeTo(interval[0], 2), high: expect.closeTo(interval[1], 2) });
  expect(intervalOf(units)).toEqual(intervalOf(units));
});

test("repeating a unit's values does not narrow the interval", () => {
  const { low, high } = intervalOf(units)!;
  const repeated = units.map((unit) => ({ x: [...unit.x, ...unit.x], y: [...unit.y, ...unit.y] }));
  expect(intervalOf(repeated)).toEqual({ low: expect.closeTo(low, 9), high: expect.closeTo(high, 9) });
});

test("a share of 0 or 1 has Wilson's interval over its units, where resampling would give no width", () => {
  // For 0 of 20, the score test's upper bound solves p² = 1.96² p (1 - p) / 20.
  expect(clusterBootstrap(Array(20).fill(0), mean, SHARE)).toEqual({ low: 0, high: expect.closeTo(0.1611, 4) });
  expect(clusterBootstrap(Array(20).fill(1), mean, SHARE)).toEqual({ low: expect.closeTo(0.8389, 4), high: 1 });
});

test('too few units, or an undefined statistic, give no interval', () => {
  expect(intervalOf(units.slice(0, FEWEST_UNITS - 1))).toBeNull();
  expect(intervalOf(units.slice(0, FEWEST_UNITS))).not.toBeNull();
  expect(intervalOf(units.map((unit) => ({ ...unit, y: [1, 1, 1, 1, 1] })))).toBeNull();
});

test('units that all agree get a width, and their sign is as sure as a sign test makes it', () => {
  // Wilson's upper bound for 0 of 20 is .1611.
  const about = (value, scale) => clusterBootstrap(Array(20).fill(value), mean, scale);
  const near = (low, high) => ({ low: expect.closeTo(low, 3), high: expect.closeTo(high, 3) });
  expect(about(0.5, SHARE)).toEqual(near(0.5 - 0.1611 / 2, 0.5 + 0.1611 / 2));
  expect(about(0, UNBOUNDED)).toEqual(near(-0.1611, 0.1611));
  expect(about(-1, UNBOUNDED)).toEqual(near(-1.3222, -0.6778));
  expect(meanOverTrainings([2, 2, 2]).low).toBeLessThan(0);
  expect(meanOverTrainings(Array(6).fill(2)).low).toBeGreaterThan(0);
});

test('an interval stays within what the statistic can be, and holds the estimate', () => {
  expect(intervalOf(units.map((unit) => ({ ...unit, y: unit.x })))).toEqual({ low: expect.closeTo(0.825, 3), high: 1 });
  expect(clusterBootstrap([1, 1, 1, 1, 1, 0.9], mean, SHARE)).toEqual({ low: expect.closeTo(0.86, 1), high: 1 });
});

describe('coverage of the 95% interval', () => {
  const STUDIES = 1000;

  /** Some characters report more noisily than others, which is what makes their values dependent. */
  function character(random: Random, signal: number, noise: number): Paired {
    const x = Array.from({ length: 5 }, () => 2 * random.next() - 1);
    const own = noise * Math.exp(0.4 * random.normal());
    return { x, y: x.map((weight) => signal * weight + own * random.normal()) };
  }

  test.for([
    { count: 6, signal: 0, noise: 1 },
    { count: 32, signal: 0, noise: 1 },
    { count: 6, signal: 1, noise: 0.25 },
    { count: 32, signal: 1, noise: 0.25 },
  ])('$count characters, signal $signal', async ({ count, signal, noise }, { annotate }) => {
    const truth = signal / Math.sqrt(signal ** 2 + 3 * noise ** 2 * Math.exp(2 * 0.4 ** 2));
    const random = randomFrom('coverage', count, signal);
    const covered = Array.from({ length: STUDIES }, () => {
      const { low, high } = intervalOf(Array.from({ length: count }, () => character(random, signal, noise)))!;
      return Number(low <= truth && truth <= high);
    });
    await annotate(`true r ${truth.toFixed(2)}, covered in ${(100 * mean(covered)).toFixed(1)}%`);
    expect(mean(covered)).toBeGreaterThan(signal === 0 ? 0.92 : 0.89);
    expect(mean(covered)).toBeLessThan(0.99);
  });
});
