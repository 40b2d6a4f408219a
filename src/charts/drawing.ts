/**
 * One SVG serves the page, a report and a saved file. Plot's inline style sheet is removed, as the security policy
 * forbids it. Legends are marks inside the SVG, so that a saved file keeps them.
 */
import * as Plot from '@observablehq/plot';

/** What a chart returns. The same drawing is shown on the page, put in a report and saved to a file. */
export type Drawing = Plot.PlotOptions & { width: number; height: number };

/** A colour of the palette, by its CSS token. */
export const colour = (token: string): string => `var(--${token})`;

export const [TEXT_SIZE, LINE_HEIGHT] = [13, 14];

/** A generous estimate: margins are set before there is any text to measure. */
export const textWidth = (text: string): number => text.length * TEXT_SIZE * 0.53;

/** Plot can wrap text, but does not say into how many lines, and a margin has to hold them. */
export function wrap(text: string, width: number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(' ')) {
      const joined = `${lines.at(-1)} ${word}`;
      if (lines.length && textWidth(joined) <= width) lines[lines.length - 1] = joined;
      else lines.push(word);
    }
    return lines;
  });
}

/** Options for a text mark that is cut to a width. Its whole text shows on hover. */
export const cutTo = (width: number) =>
  ({ lineWidth: Math.max(1, width / TEXT_SIZE), textOverflow: 'ellipsis' }) as const;

/** A channel whose values are pixels, not data. */
export const pixels = (value: Plot.ChannelValue) => ({ value, scale: null });

export const AXIS = { type: 'linear', tickSize: 0, tickPadding: 7, labelAnchor: 'center', labelArrow: 'none' } as const;

export const GUIDE = { stroke: colour('rule-strong') };

/** The lower axis, with the margin that its title needs within `room`. */
export function lowerAxis(title: string, room: number, scale: Plot.ScaleOptions, tickLines = 1) {
  const lines = title ? wrap(title, room) : [];
  const marginBottom = (lines.length ? 18 : 10) + (tickLines + lines.length) * LINE_HEIGHT;
  return {
    x: { ...AXIS, grid: true, labelOffset: marginBottom - 5, label: lines.join('\n') || null, ...scale },
    marginBottom,
  };
}

/** Options for the mark that stands for the rows: each element is named, and carries its row's index as `data-row`. */
export const pickable = (title: Plot.ChannelValue = 'name'): Plot.MarkOptions => ({
  title,
  render(index, scales, values, dimensions, context, next) {
    const group = next!(index, scales, values, dimensions, context)!;
    [...group.children].forEach((element, i) => element.setAttribute('data-row', String(index[i])));
    return group;
  },
});

/** An element that fills the width that it is given. Under Node, the caller supplies a document. */
export function render(drawing: Drawing, description: string, document?: Document): SVGSVGElement {
  const svg = Plot.plot({ ...drawing, ariaLabel: description, document }) as SVGSVGElement;
  // The security policy allows no inline style sheet.
  svg.querySelector('style')!.remove();
  // Plot labels each group with its kind of mark, which ARIA forbids on an element that has no role.
  for (const group of svg.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  for (const name of ['class', 'width', 'height', 'font-family']) svg.removeAttribute(name);
  svg.setAttribute('role', 'img');
  svg.setAttribute('font-size', String(TEXT_SIZE));
  svg.setAttribute('color', colour('ink'));
  return svg;
}
