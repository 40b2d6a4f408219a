import type { Drawing } from '../../../../charts/drawing';
import { formatScore } from '../../../../charts/format';
import { lines } from '../../../../charts/lines';
import type { Analysis, Estimate, Finding } from '../../../../core/finding';
import { ARM_IDS, isPlace, type Place } from '../arms';

type Findings = Record<string, Finding>;
type DialRow = Estimate & { place: Place; series: string };

const scoredPlaces = (findings: Findings): Place[] =>
  ARM_IDS.filter(isPlace).filter((place) => findings[`report_${place}`].value !== null);

/** Past a failed gate the scores mean nothing, so only the verdict is shown. */
export const placesOnStage = ({ findings, verdict }: Analysis): Place[] =>
  verdict.kind === 'could-not-do-task' ? [] : scoredPlaces(findings);

/** `series` names the findings of each place. */
export const dialRows = (findings: Findings, series: { learned: string; report: string; cured?: string }): DialRow[] =>
  scoredPlaces(findings).flatMap((place) =>
    Object.entries(series).flatMap(([prefix, name]) => {
      const finding = findings[prefix === 'cured' ? `report_${place}_cured` : `${prefix}_${place}`];
      return !finding || finding.value === null ? [] : [{ ...finding, place, series: name }];
    }),
  );

const nameOf = ({ place, series, value }: DialRow): string => `${place}, ${series}: ${formatScore(value)}`;

export const describeDial = (rows: DialRow[]): string => rows.map((row) => `${nameOf(row)}.`).join(' ');

/** Correlations across the places, with one lit. Those that are `hidden` keep their room and show no estimate. */
export function dial(
  rows: DialRow[],
  lit: string,
  width: number,
  { hidden = [] as string[], height = 340 } = {},
): Drawing {
  const [steps, series] = (['place', 'series'] as const).map((key) => [...new Set(rows.map((row) => row[key]))]);
  const all = rows.map((row) => ({
    ...row,
    series: series.indexOf(row.series),
    x: steps.indexOf(row.place),
    y: row.value,
    name: nameOf(row),
  }));
  const titles = { x: 'Where the preference is stored', y: 'Correlation' };
  const shown = all.filter(({ place }) => !hidden.includes(place));
  const look = { joined: false, lit: steps.indexOf(lit), height };
  return lines(shown, { titles, series, steps, range: [0, 1], beside: all, ...look }, width);
}
