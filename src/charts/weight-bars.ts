import * as Plot from '@observablehq/plot';
import { max } from 'd3';
import { colour, cutTo, GUIDE, textWidth, type Drawing } from './drawing';
import { formatSigned } from './format';

export interface WeightRow {
  attribute: string;
  panel: string;
  /** Null leaves the place empty. */
  weight: number | null;
}

export interface Panel {
  name: string;
  /** A palette token. */
  colour: string;
}

const [HEAD, ROW] = [30, 32];

/** Signed weights as bars: a row for each attribute, and the panels side by side on one scale. */
export function weightBars(rows: WeightRow[], panels: Panel[], width: number): Drawing {
  const attributes = [...new Set(rows.map(({ attribute }) => attribute))];
  const gutter = Math.min(width * 0.26, (max(attributes, textWidth) ?? 0) + 10);
  const reach = Math.max(100, max(rows, ({ weight }) => Math.abs(weight ?? 0)) ?? 0);
  const known = rows.filter(({ weight }) => weight !== null);
  const fills = new Map(panels.map((panel) => [panel.name, colour(panel.colour)]));
  const place = { fx: 'panel', y: 'attribute' };
  const bar = { ...place, insetTop: 7, insetBottom: 7, rx: 2 };
  // A number stands across the zero line from its bar, where there is always room.
  const numbers = (negative: boolean) =>
    Plot.text(known, {
      filter: ({ weight }) => weight < 0 === negative,
      ...place,
      x: 0,
      dx: negative ? 6 : -6,
      textAnchor: negative ? 'start' : 'end',
      text: ({ weight }) => formatSigned(weight),
    });
  return {
    width,
    height: HEAD + attributes.length * ROW,
    margin: 0,
    marginTop: HEAD,
    marginLeft: gutter,
    x: { domain: [-reach, reach], axis: null },
    y: { type: 'band', domain: attributes, padding: 0 },
    fx: { domain: [...fills.keys()], paddingInner: 0.08, paddingOuter: 0 },
    marks: [
      Plot.axisY({ label: null, tickSize: 0, tickPadding: gutter, textAnchor: 'start', ...cutTo(gutter - 6) }),
      Plot.axisFx({ label: null, fontWeight: 700, fontSize: (width - gutter) / panels.length < 78 ? 12 : 15 }),
      Plot.barX(rows, { ...bar, x1: -reach, x2: reach, fill: colour('sunken') }),
      Plot.barX(known, { ...bar, x1: 0, x2: 'weight', fill: ({ panel }) => fills.get(panel) }),
      Plot.ruleX([0], GUIDE),
      numbers(true),
      numbers(false),
    ],
  };
}
