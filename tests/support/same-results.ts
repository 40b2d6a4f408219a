import { expect } from 'vitest';
import { largestGap } from './reference';

/** Holds one back end's results of `runCases` to another's, up to the rounding of floats. */
export function expectSameResults(ours, theirs) {
  expect(ours.map(({ dims }) => dims)).toEqual(theirs.map(({ dims }) => dims));
  theirs.forEach(({ data }, seed) => {
    const largest = data.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
    expect(largestGap(ours[seed].data, data) / largest, `seed ${seed}`).toBeLessThan(1e-5);
  });
}
