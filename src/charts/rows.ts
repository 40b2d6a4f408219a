/** The data that charts take. Studies declare their figures in these types, which therefore name nothing of Plot's. */

export interface Titles {
  x: string;
  y: string;
}

export interface ForestRow {
  name: string;
  value: number;
  low: number | null;
  high: number | null;
  /** A summary of the other rows. It is drawn larger, and its interval is shaded behind them. */
  summary?: boolean;
  /** An index into the chart's series. Rows that have one share a line with the others of their name. */
  series?: number;
}

export interface ForestOptions {
  /** For the legend. The first is drawn largest, above the others. */
  series?: string[];
  /** The axis covers at least this, and zero. */
  range?: [number, number];
  /** A dashed level, such as chance. */
  level?: number;
}

export interface ScatterRow {
  x: number;
  y: number;
  group?: string;
  /** Read aloud, and shown on hover. */
  name: string;
}

export interface StripRow {
  strip: string;
  /** Within the chart's range. */
  value: number;
  /** Read aloud, and shown on hover. */
  name: string;
}

export interface Strip {
  label: string;
  series: number;
}

export interface LineRow {
  /** An index into `series`. */
  series: number;
  x: number;
  y: number;
  low?: number | null;
  high?: number | null;
  /** Read aloud, and shown on hover. */
  name: string;
}

export interface LineOptions {
  titles: Titles;
  series: string[];
  /** The y axis covers at least this. */
  range?: [number, number];
  /** A dashed level, such as chance. */
  level?: { y: number; label: string };
  /** Names for x = 0, 1 and so on, in place of numbers. */
  steps?: string[];
  /** False for points that are not joined. */
  joined?: boolean;
}

export interface GridCell {
  /** Places in the axes' ticks. */
  row: number;
  column: number;
  /** Null leaves the cell empty. */
  value: number | null;
  /** The value's interval, which is printed under it. */
  low?: number | null;
  high?: number | null;
  /** Printed in place of the value. */
  text?: string;
  /** From 0 to 1, and by default the value. Below 0 it is shaded in another colour. */
  heat?: number;
  outlined?: boolean;
  /** Read aloud, and shown on hover. A cell without one cannot be picked. */
  name: string;
}

export interface GridAxis {
  label: string;
  ticks: string[];
  /** For rows: the first is at the top, as in a table, and not at the bottom, as on an axis. */
  downward?: boolean;
}

export interface Confusion {
  titles: { rows: string; columns: string };
  rows: string[];
  columns: string[];
  /** [rows, columns] */
  counts: number[][];
}
