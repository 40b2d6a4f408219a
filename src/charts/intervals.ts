import type { Drawing } from './drawing';
import { forest } from './forest';

export interface IntervalRow {
  finding: string;
  /** Whose figure it is. */
  source: string;
  value: number;
  low: number | null;
  high: number | null;
}

/** A forest of scores from several sources, on an axis that reaches 1. `sources` orders the legend. */
export const intervals = (rows: IntervalRow[], sources: string[], width: number): Drawing =>
  forest(
    rows.map((row) => ({ ...row, name: row.finding, series: sources.indexOf(row.source) })),
    '',
    width,
    { series: sources, range: [0, 1] },
  );
