import { sum } from 'd3';
import type { Drawing } from './drawing';
import { heatGrid } from './heat-grid';
import type { Confusion } from './rows';

/** Counts, shaded by their share of the row. A cell that is not empty is picked as row x columns + column. */
export function confusion({ titles, rows, columns, counts }: Confusion, width: number): Drawing {
  const cells = counts.flatMap((own, row) =>
    own.map((count, column) => ({
      row,
      column,
      value: count && count / sum(own),
      text: String(count),
      name: count
        ? `${titles.rows}: ${rows[row]}. ${titles.columns}: ${columns[column]}. ${count} of ${sum(own)}.`
        : '',
    })),
  );
  const down = { label: titles.rows, ticks: rows, downward: true };
  return heatGrid(cells, down, { label: titles.columns, ticks: columns }, width, { rowHeight: 48 });
}
