/** To add or renew a study's record: `npm run -s lab -- calibrate <study> --json > docs/calibration/<study>.json`. */
import { expect, test } from 'vitest';
import { LEAST_POWER, MOST_FALSE_CLAIMS } from '../../src/runs/calibration';
import { resolveSettings } from '../../src/runs/request';
import { STUDY_CARDS, studyCard } from '../../src/studies/catalogue';
import { calibrations } from '../../tooling/manual/calibration';

const all = calibrations();

test('every study has one calibration', () =>
  expect(all.map(({ study }) => study).sort()).toEqual(STUDY_CARDS.map(({ id }) => id).sort()));

test.each(all)('$study keeps its limits over 200 runs', ({ study, runs, claims, unable, preset, set }) => {
  const { genuine, ...others } = claims;
  expect(runs).toBeGreaterThanOrEqual(200);
  expect(genuine / runs).toBeGreaterThanOrEqual(LEAST_POWER);
  expect(Math.max(...Object.values(others)) / runs).toBeLessThanOrEqual(MOST_FALSE_CLAIMS);
  expect(() => resolveSettings(studyCard(study), preset, set)).not.toThrow();

  // The manual gives the reasons for both exceptions.
  expect(Object.keys(others)).toHaveLength(study === 'thought-control' ? 1 : 4);
  if (study !== 'implanted-belief') expect(Math.max(...Object.values(unable)) / runs).toBeLessThan(0.2);
});
