import { max, min, scaleLinear } from 'd3';
import { axes, AXIS_MARGIN, type Axis } from './axes';
import { colour, mark, rule, type Drawing } from './drawing';
import { glyph, legend } from './legend';
import type { ScatterRow } from './scatter';

export interface CalibrationAxes extends Pick<Axis, 'ticks' | 'format'> {
  titles: { x: string; y: string };
}

/**
 * Two measures of one quantity on the same scale, which covers the ticks whatever the points do: a measure that hardly
 * moves looks flat. Each point carries its row's index as `data-row`.
 */
export function calibration(rows: ScatterRow[], { titles, ticks, format }: CalibrationAxes, width: number): Drawing {
  const groups = [...new Set(rows.map(({ group }) => group))];
  const key = legend(groups.length > 1 ? groups : [], AXIS_MARGIN.left, width);
  const [left, right, top] = [AXIS_MARGIN.left, width - 10, key.height + 8];
  const bottom = top + Math.max(260, Math.min(right - left, 420));
  const values = [...ticks, ...rows.flatMap(({ x, y }) => [x, y])];
  const [least, most] = [min(values)!, max(values)!];
  const [low, high] = [least - (most - least) / 20, most + (most - least) / 20];
  const [x, y] = [scaleLinear([low, high], [left, right]), scaleLinear([low, high], [bottom, top])];

  // Left to right, which is the order that the arrow keys follow.
  const points = [...rows.entries()]
    .sort(([, one], [, other]) => one.x - other.x)
    .map(([index, row]) => {
      const look = { 'fill-opacity': 0.85, stroke: 'transparent', 'stroke-width': 6, 'data-row': index };
      const point = glyph(groups.indexOf(row.group), x(row.x), y(row.y), 64, look);
      return { ...point, content: [mark('title', {}, row.name)] };
    });
  return {
    width,
    height: bottom + AXIS_MARGIN.bottom,
    marks: [
      ...key.marks,
      ...axes({ scale: x, ticks, format, title: titles.x }, { scale: y, ticks, format, title: titles.y }),
      rule(left, bottom, right, top, { stroke: colour('rule-strong'), 'stroke-dasharray': '3 5' }),
      ...points,
    ],
  };
}
