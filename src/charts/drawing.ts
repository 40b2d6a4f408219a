/** One SVG element, as data. Text is never parsed as markup, so labels may hold anything. */
export interface Mark {
  tag: string;
  attributes: Record<string, string | number>;
  content: Mark[] | string;
}

/** What a chart returns. The same drawing is shown on the page and saved to a file. */
export interface Drawing {
  width: number;
  height: number;
  marks: Mark[];
}

export function mark(tag: string, attributes: Mark['attributes'], content: Mark['content'] = []): Mark {
  const rounded = { ...attributes };
  for (const name in rounded) {
    const value = rounded[name];
    if (typeof value === 'number') rounded[name] = Math.round(value * 100) / 100;
  }
  return { tag, attributes: rounded, content };
}

/** A colour of the palette, by its CSS token. */
export const colour = (token: string): string => `var(--${token})`;

export const TEXT_SIZE = 13;

export function label(x: number, y: number, text: string, attributes: Mark['attributes'] = {}): Mark {
  return mark('text', { x, y, dy: '0.35em', fill: colour('ink-soft'), 'font-size': TEXT_SIZE, ...attributes }, text);
}

export function rule(x1: number, y1: number, x2: number, y2: number, attributes: Mark['attributes'] = {}): Mark {
  return mark('line', { x1, y1, x2, y2, stroke: colour('rule'), ...attributes });
}

/** A generous estimate: charts are drawn without a DOM, so text cannot be measured. */
export const textWidth = (text: string): number => text.length * TEXT_SIZE * 0.53;

export function shorten(text: string, width: number): string {
  const fits = Math.max(2, Math.floor(width / textWidth('x') + 1e-6));
  return text.length <= fits ? text : `${[...text].slice(0, fits - 1).join('')}…`;
}
