import { expect, test } from 'vitest';
import { GAUGES, trendsOf } from '../../bench/soak/flatness';

const NAMES = Object.keys(GAUGES);
const LEVEL = Object.fromEntries(NAMES.map((name) => [name, 1000]));

function growing(gauge, valueAt, length = 90) {
  const samples = Array.from({ length }, (_, round) => ({ ...LEVEL, [gauge]: valueAt(round) }));
  return trendsOf(samples).flatMap((trend) => (trend.flat ? [] : trend.gauge));
}

test.each(NAMES)('a steady leak of %s fails a soak, and warming up or a spike does not', (gauge) => {
  const tooMuch = GAUGES[gauge].allowance + 1;
  expect(growing(gauge, (round) => (tooMuch * round) / 30)).toEqual([gauge]);
  expect(growing(gauge, (round) => tooMuch * Math.min(round, 29))).toEqual([]);
  expect(growing(gauge, (round) => (round === 89 ? 100 * tooMuch : 0))).toEqual([]);
});

test('a gauge that could not be read, or a soak that was too short, does not pass', () => {
  expect(growing('wasm', () => NaN)).toEqual(['wasm']);
  expect(() => growing('wasm', () => 0, 8)).toThrow(/too few/);
});
