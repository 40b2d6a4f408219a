import * as Plot from '@observablehq/plot';
import { colour, cutTo, pixels, textWidth } from './drawing';

const SHAPES = ['circle', 'triangle', 'square', 'diamond', 'cross'];

export const MOST_SERIES = SHAPES.length;

export const seriesColour = (series: number): string => colour(`series-${(series % MOST_SERIES) + 1}`);

/** Options for dots. A series has a shape as well as a colour, so that no reading depends on colour. */
export const glyphs = <Row>(seriesOf: (row: Row, index: number) => number) => ({
  fill: (row: Row, index: number) => seriesColour(seriesOf(row, index)),
  symbol: (row: Row, index: number) => SHAPES[seriesOf(row, index) % MOST_SERIES],
});

const LINE = 20;

/** Names the series in the top margin. Plot's own legend is HTML beside the chart, which a saved figure would lose. */
export function legend(names: string[], left: number, width: number): { marks: Plot.Markish[]; height: number } {
  let [x, y] = [left, LINE / 2];
  const entries = names.map((name) => {
    if (x > left && x + textWidth(name) + 16 > width) [x, y] = [left, y + LINE];
    const entry = { name, x, y };
    x += textWidth(name) + 30;
    return entry;
  });
  const at = { x: pixels('x'), y: pixels('y') };
  return {
    marks: [
      Plot.dot(entries, { ...at, dx: 5, r: 4, ...glyphs((_, series) => series) }),
      Plot.text(entries, { ...at, dx: 15, text: 'name', textAnchor: 'start', ...cutTo(width - left - 16) }),
    ],
    height: names.length ? y + LINE / 2 : 0,
  };
}
