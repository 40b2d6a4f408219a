import type { Drawing } from './drawing';
import { svgFile, type Caption } from './svg-file';

/** Pixels for each unit of a drawing: enough for print and for a projector. */
const PNG_SCALE = 3;

/** Hands a file to the browser's downloads. */
export function saveFile(name: string, content: Blob): void {
  const link = document.createElement('a');
  const address = URL.createObjectURL(content);
  link.href = address;
  link.download = name;
  link.click();
  // Safari reads the address only after the user has confirmed the download.
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** A token's colour in the theme that is showing. Only a real property resolves `light-dark()`. */
function shownColour(token: string): string {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.color = `var(--${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

async function rasterize(svg: Blob, width: number, height: number): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  try {
    await image.decode();
    const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE);
    canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob({ type: 'image/png' });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

export async function saveFigure(drawing: Drawing, caption: Caption, format: 'svg' | 'png'): Promise<void> {
  const colours: Record<string, string> = {};
  const { svg, width, height } = svgFile(drawing, caption, (token) => (colours[token] ??= shownColour(token)));
  // XML allows no control characters, escaped or not.
  const text = new XMLSerializer().serializeToString(svg).replace(/\p{Cc}/gu, ' ');
  const file = new Blob([text], { type: 'image/svg+xml' });
  const name =
    caption.title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'figure';
  saveFile(`${name}.${format}`, format === 'svg' ? file : await rasterize(file, width, height));
}
