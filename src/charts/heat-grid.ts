import * as Plot from '@observablehq/plot';
import { max, range } from 'd3';
import { colour, LINE_HEIGHT, pickable, textWidth, wrap, type Drawing } from './drawing';
import { formatScore } from './format';
import type { GridAxis, GridCell } from './rows';
import { seriesColour } from './series';

export type { GridCell };

/** The fullest fill that leaves ink readable on it in both themes. */
const MOST_OPACITY = 0.5;

/** The least width of a cell that has an interval. */
const WIDE_CELL = 88;

/** In less than this, a table that went on below would run far past the screen. */
const ROOMY = 640;

const intervalOf = ({ low, high }: GridCell): string =>
  typeof low === 'number' && typeof high === 'number' ? `${formatScore(low)} to ${formatScore(high)}` : '';

const textOf = ({ text, value }: GridCell): string =>
  text ?? (value === null ? '' : formatScore(value, Math.abs(value) < 10 ? 2 : 1));

const tallest = (names: string[][]): number => (max(names, ({ length }) => length) ?? 1) * LINE_HEIGHT;

const wordsIn = (names: string[]): string[] => names.flatMap((name) => name.split(/\s/));

/**
 * Values in rows and columns, each printed and shaded. Columns with intervals that do not fit go on in a further table
 * below. In a narrow chart they stay one table, and a cell gives its interval when it is pointed at.
 */
export function heatGrid(
  cells: GridCell[],
  rows: GridAxis,
  columns: GridAxis,
  width: number,
  { series = 0, rowHeight: leastHeight = 28 } = {},
): Drawing {
  const count = Math.max(1, columns.ticks.length);
  const usualLeft = Math.min(width / 3, max([...rows.ticks, ...rows.label.split(' ')], textWidth)! + 8);
  const packed = cells.some(intervalOf) && width < ROOMY && count * WIDE_CELL > width - usualLeft;
  const wide = cells.some(intervalOf) && !packed;
  const left = packed ? Math.min(usualLeft, max(wordsIn([...rows.ticks, rows.label]), textWidth)! + 8) : usualLeft;
  const tables = wide ? Math.ceil(count / Math.max(1, Math.floor((width - left) / WIDE_CELL))) : 1;
  const across = Math.ceil(count / tables);
  const cellWidth = (width - left) / across;

  const [corner, ...rowNames] = [rows.label, ...rows.ticks].map((name) => wrap(name, left - 6));
  const upright = packed && max(wordsIn(columns.ticks), textWidth)! > cellWidth;
  const mostLines = Math.max(1, Math.floor((cellWidth - 6) / LINE_HEIGHT));
  const columnNames = columns.ticks.map((name) =>
    upright ? name.split('\n').slice(0, mostLines) : wrap(name, cellWidth),
  );
  const rowHeight = Math.max(wide ? 44 : leastHeight, tallest(rowNames) + 2);
  const top = columns.label ? 18 : 0;
  const heading = (upright ? max(columnNames.flat(), textWidth)! : tallest([corner, ...columnNames])) + 6;
  const tableHeight = heading + rows.ticks.length * rowHeight + 10;

  const xOf = (column: number): number => left + (column % across) * cellWidth;
  const floorOf = (column: number): number => top + Math.floor(column / across) * tableHeight + heading;
  const yOf = ({ row, column }: Pick<GridCell, 'row' | 'column'>): number =>
    floorOf(column) + (rows.downward ? row : rows.ticks.length - 1 - row) * rowHeight;
  const box = {
    x1: ({ column }: GridCell) => xOf(column),
    x2: ({ column }: GridCell) => xOf(column) + cellWidth,
    y1: yOf,
    y2: (cell: GridCell) => yOf(cell) + rowHeight,
    inset: packed ? 0.6 : 1.2,
    rx: 3,
  };
  const middle = {
    x: ({ column }: GridCell) => xOf(column) + cellWidth / 2,
    y: (cell: GridCell) => yOf(cell) + rowHeight / 2,
  };
  const heatOf = ({ value, heat = Math.max(0, value ?? 0) }: GridCell): number => heat;
  const starts = range(0, count, across).flatMap((column) => rowNames.map((_, row) => ({ row, column })));
  const over = { lineAnchor: 'bottom', dy: -6 } as const;
  const height = top + Math.ceil(count / across) * tableHeight - 10 + (packed ? 20 : 0);
  const nameOf = (cell: GridCell) =>
    packed && intervalOf(cell) ? `${cell.name} (interval ${intervalOf(cell)})` : cell.name;
  return {
    width,
    height,
    x: { type: 'identity', axis: null },
    y: { type: 'identity', axis: null },
    marks: [
      Plot.text([columns.label], { x: (left + width) / 2, y: 8, fill: colour('ink-soft') }),
      Plot.text([corner.join('\n')], { x: 0, y: floorOf(0), textAnchor: 'start', ...over, fill: colour('ink-soft') }),
      Plot.text(
        columnNames.map((name) => name.join('\n')),
        {
          x: (_, column) => xOf(column) + cellWidth / 2,
          y: (_, column) => floorOf(column),
          ...over,
          ...(upright && { rotate: -90, textAnchor: 'start', lineAnchor: 'middle', fontSize: 12 }),
        },
      ),
      Plot.text(starts, { x: left - 6, y: middle.y, text: ({ row }) => rowNames[row].join('\n'), textAnchor: 'end' }),
      Plot.rect(cells, { ...box, fill: colour('sunken') }),
      Plot.rect(cells, {
        ...box,
        fill: (cell) => seriesColour(series + Number(heatOf(cell) < 0)),
        fillOpacity: (cell) => MOST_OPACITY * Math.min(1, Math.abs(heatOf(cell))),
      }),
      Plot.rect(cells, { filter: 'outlined', ...box, stroke: colour('ink'), strokeWidth: 1.5 }),
      Plot.text(cells, {
        ...middle,
        text: textOf,
        ...(wide && { dy: -8, fontSize: 15, fontWeight: 600 }),
        ...(packed && cellWidth < 44 && { fontSize: 10 }),
      }),
      wide ? Plot.text(cells, { ...middle, text: intervalOf, dy: 10, fontSize: 11 }) : null,
      packed
        ? Plot.text(['Point at a cell for its interval.'], {
            x: width,
            y: height - 8,
            textAnchor: 'end',
            fill: colour('ink-soft'),
          })
        : null,
      Plot.rect(cells, { filter: 'name', ...box, fill: 'transparent', ...pickable(nameOf) }),
    ],
  };
}
