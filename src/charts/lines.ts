import * as Plot from '@observablehq/plot';
import { extent, max, ticks } from 'd3';
import { AXIS, colour, GUIDE, lowerAxis, pickable, wrap, type Drawing } from './drawing';
import type { LineOptions, LineRow } from './rows';
import { glyphs, legend, seriesColour } from './series';

interface Options extends LineOptions {
  /** The rows of figures that this one is compared with. The y axis covers them too. */
  beside?: LineRow[];
  /** A step that is shaded, or -1. */
  lit?: number;
  /** Of the plot within its axes. */
  height?: number;
}

const [LEFT, RIGHT] = [58, 14];

function span(values: number[]): [number, number] {
  const [least = 0, most = 1] = extent(values);
  return least < most ? [least, most] : [least - 0.5, most + 0.5];
}

/** Estimates along an axis, with their intervals: a line for each series. */
export function lines(rows: LineRow[], options: Options, width: number): Drawing {
  const { titles, series, range = [], level, steps, joined = true, beside = [], lit = -1, height = 240 } = options;
  const key = legend(series.length > 1 ? series : [], LEFT, width);
  const room = width - LEFT - RIGHT;
  const [from, to] = steps ? [-0.5, steps.length - 0.5] : span(rows.map(({ x }) => x));
  const names = steps?.map((step) => wrap(step, room / steps.length));
  const scale = names
    ? { grid: false, ticks: [...names.keys()], tickFormat: (step: number) => names[step].join('\n') }
    : { inset: 14, ticks: ticks(from, to, 5).filter((at) => to - from < 3 || at % 1 === 0), tickFormat: String };
  const axis = lowerAxis(
    titles.x,
    room,
    { ...scale, domain: [from, to] },
    max(names ?? [], ({ length }) => length),
  );

  const heights = [...rows, ...beside].flatMap(({ y, low, high }) => [y, low ?? y, high ?? y]);
  const domain = span([...heights, ...range, ...(level ? [level.y] : [])]);
  // Series stand a few pixels apart, so that their intervals do not hide each other.
  const apart = ((joined ? 4 : 12) * (to - from)) / room;
  const x = (row: LineRow): number => row.x + (row.series - (series.length - 1) / 2) * apart;
  const stroke = { stroke: (row: LineRow) => seriesColour(row.series), strokeWidth: 2 };
  // A level at the very top has its label above it.
  const marginTop = key.height + (level?.y === domain[1] ? 18 : 12);
  const count = height < 150 ? 3 : 5;
  return {
    width,
    height: marginTop + height + axis.marginBottom,
    marginTop,
    marginLeft: LEFT,
    marginRight: RIGHT,
    ...axis,
    y: { ...AXIS, domain, nice: count, ticks: count, grid: true, label: titles.y },
    marks: [
      key.marks,
      lit < 0 ? null : Plot.rect([lit], { x1: lit - 0.5, x2: lit + 0.5, fill: colour('accent'), fillOpacity: 0.1 }),
      domain[0] <= 0 && domain[1] >= 0 ? Plot.ruleY([0], GUIDE) : null,
      level && [
        Plot.ruleY([level], { y: 'y', stroke: colour('ink-soft'), strokeDasharray: '3 5' }),
        Plot.text([level], { y: 'y', text: 'label', frameAnchor: 'right', dy: -9, fill: colour('ink-soft') }),
      ],
      joined ? Plot.line(rows, { x, y: 'y', z: 'series', sort: 'x', ...stroke }) : null,
      Plot.ruleX(rows, {
        filter: ({ low, high }) => typeof low === 'number' && typeof high === 'number',
        x,
        y1: 'low',
        y2: 'high',
        ...stroke,
        strokeOpacity: 0.6,
      }),
      Plot.dot(rows, { x, y: 'y', r: 4.5, ...glyphs((row: LineRow) => row.series), ...pickable() }),
    ],
  };
}
