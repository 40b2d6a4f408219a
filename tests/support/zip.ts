/** Zip archives, written from PKWARE's APPNOTE and not by the library that the app uses. */
import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib';

/** Little-endian numbers, each after its width in bytes. */
const fields = (...pairs: [bytes: number, value: number][]): Buffer =>
  Buffer.concat(pairs.map(([bytes, value]) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer, 0, bytes)));

export function zipSync(files: Record<string, Uint8Array | string>, { level = 6 } = {}): Buffer {
  const [entries, directory]: Buffer[][] = [[], []];
  let at = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const stored = level ? deflateRawSync(bytes, { level }) : bytes;
    // Version, flags, method, time and date; checksum and sizes; the lengths of the name and of an extra field.
    const head = Buffer.concat([
      fields([2, 20], [2, 0], [2, level ? 8 : 0], [2, 0], [2, 33]),
      fields([4, crc32(bytes)], [4, stored.length], [4, bytes.length], [2, name.length], [2, 0]),
    ]);
    directory.push(fields([4, 0x02014b50], [2, 20]), head, Buffer.alloc(10), fields([4, at]), name);
    entries.push(fields([4, 0x04034b50]), head, name, stored);
    at += 30 + name.length + stored.length;
  }
  const [listed, count] = [Buffer.concat(directory), Object.keys(files).length];
  const end = fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listed.length], [4, at], [2, 0]);
  return Buffer.concat([...entries, listed, end]);
}

export function unzipSync(bytes: Uint8Array): Record<string, Buffer> {
  const zip = Buffer.from(bytes);
  const files: Record<string, Buffer> = {};
  let at = zip.readUInt32LE(zip.lastIndexOf('PK\x05\x06') + 16);
  while (zip.readUInt32LE(at) === 0x02014b50) {
    const [name, extra, comment] = [28, 30, 32].map((offset) => zip.readUInt16LE(at + offset));
    const local = zip.readUInt32LE(at + 42);
    const start = local + 30 + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);
    const stored = zip.subarray(start, start + zip.readUInt32LE(at + 20));
    files[zip.toString('utf8', at + 46, at + 46 + name)] = zip.readUInt16LE(at + 10) ? inflateRawSync(stored) : stored;
    at += 46 + name + extra + comment;
  }
  return files;
}
