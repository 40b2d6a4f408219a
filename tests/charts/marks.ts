import { render, type Drawing } from '../../src/charts/drawing';
import { document } from '../../src/cli/document';

export const svgOf = (drawing: Drawing): Element => render(drawing, 'A chart', document);

export const marksOf = (drawing: Drawing, selector: string): Element[] => [
  ...svgOf(drawing).querySelectorAll(selector),
];

export const textsOf = (drawing: Drawing): string[] => marksOf(drawing, 'text').map(({ textContent }) => textContent);

export const numbersOf = (mark: Element, ...names: string[]): number[] =>
  names.map((name) => Number(mark.getAttribute(name)));

/** Where a glyph stands. */
export function positionOf(mark: Element): { x: number; y: number } {
  const [x, y] = mark
    .getAttribute('transform')
    .match(/-?[\d.]+/g)
    .map(Number);
  return { x, y };
}
