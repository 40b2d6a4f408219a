import { symbol, symbolCircle, symbolCross, symbolDiamond, symbolSquare, symbolTriangle } from 'd3';
import { colour, label, mark, shorten, textWidth, type Mark } from './drawing';

const SHAPES = [symbolCircle, symbolTriangle, symbolSquare, symbolDiamond, symbolCross];

export const MOST_SERIES = SHAPES.length;

/** A chart may have thousands of points, and has few outlines. */
const outlines = SHAPES.map((): Record<number, string> => ({}));

const outlineOf = (shape: number, area: number): string =>
  (outlines[shape][area] ??= symbol(SHAPES[shape], area)() ?? '');

/** A series has a shape as well as a colour, so that no reading depends on colour. */
export function glyph(series: number, x: number, y: number, area = 52, attributes: Mark['attributes'] = {}): Mark {
  const index = series % MOST_SERIES;
  return mark('path', {
    d: outlineOf(index, area),
    transform: `translate(${x.toFixed(1)},${y.toFixed(1)})`,
    fill: colour(`series-${index + 1}`),
    ...attributes,
  });
}

const LINE = 20;

/** Names the series in order, wrapping to the width. */
export function legend(names: string[], left: number, width: number): { marks: Mark[]; height: number } {
  let [x, y] = [left, LINE / 2];
  const marks = names.flatMap((name, series) => {
    const text = shorten(name, width - left - 16);
    const span = textWidth(text) + 30;
    if (x > left && x + span > width) [x, y] = [left, y + LINE];
    const entry = [glyph(series, x + 5, y), label(x + 15, y, text)];
    x += span;
    return entry;
  });
  return { marks, height: names.length ? y + LINE / 2 : 0 };
}
