import * as Plot from '@observablehq/plot';
import { extent, max, scaleLinear } from 'd3';
import { cutTo, GUIDE, lowerAxis, pickable, pixels, textWidth, type Drawing } from './drawing';
import { formatScore } from './format';
import type { ForestOptions, ForestRow } from './rows';
import { glyphs, legend, seriesColour } from './series';

export type { ForestRow };

interface Options extends ForestOptions {
  /** The rows of figures that this one is compared with. The axis covers them too. */
  beside?: ForestRow[];
}

/** Estimates and their intervals on one axis, a line for each name. */
export function forest(rows: ForestRow[], title: string, width: number, options: Options = {}): Drawing {
  const { series = [], range = [], level = 0, beside = [] } = options;
  const heads = series.length ? [...new Map(rows.map((row) => [row.name, row])).values()] : rows;
  const shared = heads.length < rows.length;
  const longest = (max(heads, ({ name }) => textWidth(name)) ?? 0) + 20;
  // Where the names would take half the width, each stands above its line.
  const above = longest > width * 0.5 ? 16 : 0;
  const left = above ? 16 : longest;
  const rowHeight = above + (shared ? 38 : above || rows.length > 12 ? 22 : 28);
  const key = legend(series, above || width < 480 ? 0 : left, width);
  const top = key.height + 4;

  const [least, most] = extent(
    [0, level, ...range, ...[...rows, ...beside].flatMap((row) => [row.value, row.low, row.high])].filter(
      (value) => value !== null,
    ),
  ) as [number, number];
  const count = width - left < 400 ? 4 : 6;
  const scale = scaleLinear([least, most > least ? most : 1], []).nice(count);
  const ticks = scale.ticks(count);
  const digits = Math.min(8, Math.max(0, Math.ceil(-Math.log10(ticks[1] - ticks[0]) - 1e-9)));
  const tickFormat = (tick: number) => formatScore(tick, digits);
  const axis = lowerAxis(title, width - left - 20, { domain: scale.domain(), ticks, tickFormat });

  const tops = heads.map((_, line) => top + line * rowHeight);
  const middleOf = (line: number): number => tops[line] + (rowHeight + above) / 2;
  const y = (row: ForestRow, index: number): number =>
    shared ? middleOf(heads.findIndex(({ name }) => name === row.name)) + (row.series ? 7 : -7) : middleOf(index);
  // In pieces, or it would strike through the names above the lines.
  const guide = (x: number, strokeDasharray?: string) =>
    Plot.ruleX(tops, { x, y1: (at) => at + above, y2: (at) => at + rowHeight, ...GUIDE, strokeDasharray });
  const seriesOf = (row: ForestRow): number => row.series ?? Number(row.summary ?? false);
  const name = (summary: boolean) =>
    Plot.text(heads, {
      filter: (row) => !!row.summary === summary,
      x: pixels(() => 0),
      y: (_, line) => middleOf(line) - (above && rowHeight / 2 - 2),
      text: 'name',
      textAnchor: 'start',
      fontWeight: summary ? 600 : undefined,
      ...cutTo(width),
    });
  const interval = { x1: 'low', x2: 'high' };
  return {
    width,
    height: top + heads.length * rowHeight + axis.marginBottom,
    marginTop: top,
    marginLeft: left,
    marginRight: 20,
    ...axis,
    y: { type: 'identity', axis: null },
    marks: [
      key.marks,
      Plot.rect(rows, { filter: 'summary', ...interval, fill: seriesColour(1), fillOpacity: 0.14 }),
      guide(0),
      level ? guide(level, '3 3') : null,
      shared && !above ? Plot.ruleY(tops.slice(1), { strokeOpacity: 0.1 }) : null,
      name(false),
      name(true),
      Plot.ruleY(rows, { y, ...interval, stroke: (row) => seriesColour(seriesOf(row)), strokeWidth: 2.5 }),
      Plot.dot(rows, {
        x: 'value',
        y,
        r: pixels((row: ForestRow) => (row.summary || row.series === 0 ? 5.5 : 4.2)),
        sort: null,
        ...glyphs(seriesOf),
        ...pickable(
          (row: ForestRow) => `${[row.name, series[seriesOf(row)] ?? []].flat().join(', ')}: ${formatScore(row.value)}`,
        ),
      }),
    ],
  };
}
