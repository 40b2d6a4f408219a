/** The studies' calibrations, as `lab calibrate <study> --json` wrote them to docs/calibration. */
import { readdirSync, readFileSync } from 'node:fs';
import { groupBy } from '../../src/core/groups';
import { CALIBRATED, type Calibrated, type Calibration } from '../../src/runs/calibration';
import { code, table } from './markdown';

type Stored = Calibration & { preset: string; set: Record<string, string> };

export const calibrations = (): Stored[] =>
  readdirSync('docs/calibration').flatMap((file) => JSON.parse(readFileSync(`docs/calibration/${file}`, 'utf8')));

const REPORTS: Record<Calibrated, string> = {
  genuine: 'from the planted truth, with noise',
  imitator: "from the study's own decoy, such as a cue that an observer has too",
  constant: 'one answer, whatever is asked',
  position: 'the option that is listed first, or with an odd seed last',
  copying: 'the answer that the prompt mentions most, or a word of the prompt',
};

const named = (some: Stored[]): string => some.map(({ study }) => code(study)).join(', ');

/** Each subject's worst study, and the settings of those that did not run on their defaults. */
export function calibration(): string {
  const all = calibrations();
  const worst = CALIBRATED.map((who) => {
    const tried = all.filter(({ claims }) => who in claims);
    const shareIn = ({ claims, runs }: Stored): number => claims[who]! / runs;
    const share = (who === 'genuine' ? Math.min : Math.max)(...tried.map(shareIn));
    const where = named(tried.filter((each) => shareIn(each) === share));
    return [code(who), REPORTS[who], `${(100 * share).toFixed(1)}% in ${where}`];
  });
  const settingsOf = ({ set }: Stored): string =>
    Object.entries(set)
      .map((pair) => code(pair.join('=')))
      .join(' ');
  const reduced = [...groupBy(all.filter(settingsOf), settingsOf)].map(([settings, some]) => [named(some), settings]);
  return [
    table(['subject', 'reports', `claims, in the worst of ${all.length} studies`], worst),
    'To save time, these had less training, and left out arms that the claim does not use. Their scored units and trials are the default ones.',
    table(['study', '`--set`'], reduced),
  ].join('\n\n');
}
