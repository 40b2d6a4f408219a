import { Refusal } from '../../core/refusal';

/** After unzipping. A JavaScript string ends near 512 MB. */
export const MOST_BYTES = 400e6;

const startsWith = (bytes: Uint8Array, ...marks: number[]): boolean => marks.every((mark, i) => bytes[i] === mark);

const tooLarge = (name: string, limit: number): Refusal =>
  new Refusal(`${name} is too large: the limit is ${limit / 1e6} MB, unzipped.`);

async function unzip(name: string, blob: Blob, limit: number): Promise<Blob> {
  const reader = blob.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= limit;) {
    const { done, value } = await reader.read().catch(() => {
      throw new Refusal(`${name} is a gzip file that is cut off or damaged. Copy or download it again.`);
    });
    if (done) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw tooLarge(name, limit);
}

/** Windows saves "Unicode text" as UTF-16 with a byte-order mark, and plain CSV in its own code page. */
function decode(bytes: Uint8Array): string {
  if (startsWith(bytes, 0xff, 0xfe)) return new TextDecoder('utf-16le').decode(bytes);
  if (startsWith(bytes, 0xfe, 0xff)) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** A file's text, unzipped if need be, without a byte-order mark. */
export async function readText(name: string, blob: Blob, limit = MOST_BYTES): Promise<string> {
  if (blob.size > limit) throw tooLarge(name, limit);
  const start = new Uint8Array(await blob.slice(0, 4).arrayBuffer());
  if (startsWith(start, 0x50, 0x4b, 0x03, 0x04)) {
    throw new Refusal(`${name} is a zip archive or a workbook. Unpack it, or save its sheet as CSV.`);
  }
  const plain = startsWith(start, 0x1f, 0x8b) ? await unzip(name, blob, limit) : blob;
  const text = decode(new Uint8Array(await plain.arrayBuffer()));
  if (!text.trim()) throw new Refusal(`${name} is empty.`);
  return text;
}

/** One spelling for what looks the same: macOS splits accents from their letters, and web pages have no-break spaces. */
export const plainSpelling = (text: string): string => text.normalize().replaceAll('\u00a0', ' ');
