import * as Plot from '@observablehq/plot';
import { extent, max } from 'd3';
import { AXIS, GUIDE, lowerAxis, pickable, type Drawing } from './drawing';
import { formatCount } from './format';
import type { ScatterRow, Titles } from './rows';
import { glyphs, legend, MOST_SERIES } from './series';

export interface ScatterOptions {
  /** Figures that this one is compared with. An axis covers those of theirs that have its title. */
  beside?: { titles: Titles; rows: Pick<ScatterRow, 'x' | 'y'>[] }[];
  /** For two measures of one quantity: both axes cover these, so that a measure that hardly moves looks flat. */
  ticks?: number[];
  tickFormat?(tick: number): string;
}

const LEFT = 58;

/** Two measures against each other. Without `ticks`, each axis is centred on zero. */
export function scatter(rows: ScatterRow[], titles: Titles, width: number, options: ScatterOptions = {}): Drawing {
  const { beside = [], ticks, tickFormat = formatCount } = options;
  const named = [...new Set(rows.map(({ group = '' }) => group))];
  const groups = named.length > 1 && named.length <= MOST_SERIES ? named : [];
  const key = legend(groups, LEFT, width);

  const [x, y] = (['x', 'y'] as const).map((side) => {
    if (ticks) return extent([...ticks, ...rows.flatMap(({ x, y }) => [x, y])]) as [number, number];
    const all = [{ titles, rows }, ...beside].flatMap((each) => (each.titles[side] === titles[side] ? each.rows : []));
    const reach = max(all, (row) => Math.abs(row[side])) || 1;
    return [-reach, reach];
  });
  // Equality is worth drawing only when both measures have about the same units.
  const equality = ticks || Math.max(x[1], y[1]) < 5 * Math.min(x[1], y[1]);
  const ends = [Math.max(x[0], y[0]), Math.min(x[1], y[1])];

  const scale = { inset: 14, ticks: ticks ?? 5, tickFormat };
  const axis = lowerAxis(titles.x, width - LEFT, { ...scale, domain: x });
  return {
    width,
    height: key.height + 8 + Math.max(220, Math.min(width - LEFT - 10, 330)) + axis.marginBottom,
    marginTop: key.height + 8,
    marginLeft: LEFT,
    marginRight: 10,
    ...axis,
    y: { ...AXIS, ...scale, grid: true, domain: y, label: titles.y },
    marks: [
      key.marks,
      ticks ? null : [Plot.ruleX([0], GUIDE), Plot.ruleY([0], GUIDE)],
      equality ? Plot.line(ends, { x: Plot.identity, y: Plot.identity, ...GUIDE, strokeDasharray: '3 5' }) : null,
      Plot.dot(rows, {
        x: 'x',
        y: 'y',
        // Left to right, which is the order that the arrow keys follow.
        sort: 'x',
        r: rows.length > 300 ? 3 : 4.2,
        ...glyphs(({ group = '' }: ScatterRow) => Math.max(0, groups.indexOf(group))),
        fillOpacity: 0.8,
        // An unseen rim makes a point easier to hit.
        stroke: 'transparent',
        strokeWidth: 6,
        ...pickable(),
      }),
    ],
  };
}
