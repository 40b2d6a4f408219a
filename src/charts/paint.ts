import type { Mark } from './drawing';

const SVG = 'http://www.w3.org/2000/svg';

/** The mark that each element shows. */
const shown = new WeakMap<Element, Mark>();

function update(element: Element, mark: Mark): void {
  const { attributes: before = {}, content } = shown.get(element) ?? {};
  for (const name in before) if (!(name in mark.attributes)) element.removeAttribute(name);
  for (const name in mark.attributes) {
    if (mark.attributes[name] !== before[name]) element.setAttribute(name, String(mark.attributes[name]));
  }
  if (typeof mark.content !== 'string') {
    if (typeof content === 'string') element.textContent = '';
    paint(element, mark.content);
  } else if (mark.content !== content) element.textContent = mark.content;
  shown.set(element, mark);
}

/**
 * Makes an SVG element's children show these marks. Elements are kept where they can be, and with them the focus. A
 * component for each mark takes too long when there are a thousand.
 */
export function paint(parent: Element, marks: Mark[]): void {
  const old = [...parent.children];
  marks.forEach((mark, i) => {
    const element = old[i]?.localName === mark.tag ? old[i] : document.createElementNS(SVG, mark.tag);
    update(element, mark);
    if (!old[i]) parent.append(element);
    else if (old[i] !== element) old[i].replaceWith(element);
  });
  for (const spare of old.slice(marks.length)) spare.remove();
}
