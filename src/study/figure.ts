/** A study's figures are plain data, so that its file needs no drawing code. studies/view/default-view.ts draws them. */
import type * as Data from '../charts/rows';
import type { Finding } from '../core/finding';
import type { Run } from '../core/run';
import type { Trial } from '../core/trial';
import type { Claim, Findings } from './claim';
import type { Metric } from './metric';
import type { Scores } from './scores';
import { decimal } from './wording';

/** Picking a row shows its `trials`, or those of its `unit`. */
type Rows<Row> = (Row & { unit?: string; trials?: Trial[] })[];

/** One without rows is not shown. */
export type Figure = {
  title: string;
  /** How to read it, in a sentence or two. */
  remark: string;
  /** It is the result's first figure, and that of the claim follows. */
  leads?: boolean;
} & (
  | ({ chart: 'forest'; rows: Rows<Data.ForestRow>; axis: string } & Data.ForestOptions)
  | { chart: 'scatter'; rows: Rows<Data.ScatterRow>; titles: Data.Titles }
  | { chart: 'strips'; rows: Rows<Data.StripRow>; bands: Data.Strip[]; axis: string }
  | ({ chart: 'lines'; rows: Rows<Data.LineRow> } & Data.LineOptions)
  /** A scatter of two shares, with the line on which they are equal. */
  | { chart: 'rates'; rows: Rows<Data.ScatterRow>; titles: Data.Titles }
  | { chart: 'grid'; rows: Rows<Data.GridCell>; x: Data.GridAxis; y: Data.GridAxis }
  | ({ chart: 'confusion' } & Data.Confusion)
  /** Text as it came. The first column is the heading of each row. */
  | { chart: 'table'; rows: string[][]; columns: string[] }
);

export type Chart = Exclude<Figure, { chart: 'table' }>;

/** The rows of a forest, from findings by name. Those without a value are left out. */
export const estimates = (named: Record<string, Finding>): Data.ForestRow[] =>
  Object.entries(named).flatMap(([name, found]) => (found.value === null ? [] : [{ name, ...found }]));

/** The rows of a scatter: a point for each unit that has both scores. */
export const points = (run: Run, across: Scores, up: Scores) =>
  across
    .pairedWith(up)
    .of(run)
    .map(([unit, [x, y]]) => ({ x, y, name: unit, unit }));

/** The data of a `lines` figure, from each series' finding at each step. Those without a value are left out. */
export const bySteps = (steps: string[], series: Record<string, (Finding | undefined)[]>) => ({
  chart: 'lines' as const,
  steps,
  series: Object.keys(series),
  rows: Object.entries(series).flatMap(([name, own], series) =>
    own.flatMap((found, x): Data.LineRow[] =>
      !found || found.value === null
        ? []
        : [{ ...found, series, x, y: found.value, name: `${name}, ${steps[x]}: ${decimal(found.value)}` }],
    ),
  ),
});

export const claimFigure = (
  { effect, controls, chance, axis }: Claim,
  metrics: Record<string, Metric>,
  findings: Findings<string>,
): Figure => ({
  chart: 'forest',
  title: 'The result beside its controls',
  remark: `The first row is the result, and chance is ${decimal(chance)}. The others are controls: what it is compared with.`,
  level: chance,
  axis: axis ?? metrics[effect].card.label,
  rows: estimates(Object.fromEntries([effect, ...controls].map((id) => [metrics[id].card.label, findings[id]]))),
});
