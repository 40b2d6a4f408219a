import { parseArgs } from 'node:util';
import { readSetting, type Field } from '../core/settings';
import { simulatedCard } from '../core/simulated';
import { UserError } from '../core/user-error';
import { calibrate, CALIBRATED, LEAST_POWER, MOST_FALSE_CLAIMS, type Calibration } from '../runs/calibration';
import { defaultPreset, resolveSettings } from '../runs/request';
import { isStudyFile, loadStudy, openStudyFile, STUDY_CARDS } from '../runs/studies';
import { readAssignments } from './assignments';

const RUNS: Field = { kind: 'count', label: 'Runs', help: 'Of each subject.', default: 200, min: 1, max: 100_000 };

const line = (first: string, cells: (string | number)[]): string =>
  first.padEnd(22) + cells.map((cell) => String(cell).padStart(10)).join('');

function lineOf({ study, runs, claims, failures }: Calibration): string {
  const shares = CALIBRATED.map((who) =>
    claims[who] === undefined ? '-' : `${failures.includes(who) ? '!' : ''}${((100 * claims[who]) / runs).toFixed(1)}%`,
  );
  return line(study, [runs, ...shares]);
}

export async function main(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      runs: { type: 'string' },
      preset: { type: 'string' },
      set: { type: 'string', multiple: true },
      json: { type: 'boolean' },
    },
  });
  const runs = readSetting('--runs', RUNS, values.runs ?? RUNS.default) as number;
  const seeds = Array.from({ length: runs }, (_, i) => i + 1);
  const orders = [];
  for (const name of positionals.length > 0 ? positionals : STUDY_CARDS.map(({ id }) => id)) {
    const study = isStudyFile(name) ? (await openStudyFile(name)).study : await loadStudy(name);
    const given = await readAssignments(study.card.fields, values.set ?? []);
    const preset = values.preset ?? defaultPreset(study.card, simulatedCard('genuine'), given);
    orders.push({ study, preset, given, settings: resolveSettings(study.card, preset, given) });
  }

  const print = values.json ? console.error : console.log;
  print(line('study', ['runs', ...CALIBRATED]));
  const all = [];
  for (const { study, preset, given, settings } of orders) {
    all.push({ ...(await calibrate(study, settings, seeds)), preset, set: given });
    print(lineOf(all.at(-1)!));
  }
  if (values.json) console.log(JSON.stringify(all, null, 2));

  const failed = all.filter(({ failures }) => failures.length > 0).map(({ study }) => study);
  if (failed.length > 0) {
    throw new UserError(
      `A genuine subject must earn the claim in ${100 * LEAST_POWER}% of runs, and an imitator in at most ${100 * MOST_FALSE_CLAIMS}%. That fails for ${failed.join(', ')}.`,
    );
  }
}
