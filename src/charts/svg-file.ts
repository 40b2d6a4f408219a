import * as Plot from '@observablehq/plot';
import { colour, render, wrap, type Drawing } from './drawing';

export interface Caption {
  title: string;
  /** Where the numbers came from. It travels with the figure, so that a toy is never mistaken for a real model. */
  provenance: string;
}

const PADDING = 24;
const FONT = "'Helvetica Neue', Helvetica, 'Liberation Sans', Arial, sans-serif";

/** A drawing as an element that needs nothing else: its own background and caption, and `resolve`d colours. */
export function svgFile(
  drawing: Drawing,
  { title, provenance }: Caption,
  resolve: (token: string) => string,
  document?: Document,
): { svg: SVGSVGElement; width: number; height: number } {
  const [heading, footing] = [wrap(title, drawing.width * 0.72), wrap(provenance, drawing.width)];
  const top = PADDING + heading.length * 22 + 12;
  const width = drawing.width + 2 * PADDING;
  const height = Math.ceil(top + drawing.height + 12 + footing.length * 18 + PADDING);
  const set = (element: Element, attributes: object): void =>
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));

  const chart = render(drawing, title, document);
  set(chart, { x: PADDING, y: top, width: drawing.width, height: drawing.height });
  const marks = [
    Plot.frame({ fill: colour('surface'), inset: -PADDING - 1 }),
    Plot.text([heading.join('\n')], { frameAnchor: 'top-left', fontSize: 17, fontWeight: 700, lineHeight: 1.3 }),
    () => chart,
    Plot.text([footing.join('\n')], { frameAnchor: 'bottom-left', lineHeight: 1.4, fill: colour('ink-soft') }),
  ];
  const svg = render({ width, height, margin: PADDING, marks }, title, document);
  set(svg, { width, height, 'font-family': FONT });
  for (const element of [svg, ...svg.querySelectorAll('*')]) {
    for (const name of ['color', 'fill', 'stroke']) {
      const token = /^var\(--([\w-]+)\)$/.exec(element.getAttribute(name) ?? '')?.[1];
      if (token) element.setAttribute(name, resolve(token));
    }
  }
  return { svg, width, height };
}
