import { BlobReader, BlobWriter, ZipReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';

/** By path. */
export type Folder = Record<string, Blob | string>;

export async function zipOf(folder: Folder): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter('application/zip'), { useWebWorkers: false });
  for (const [path, content] of Object.entries(folder)) await zip.add(path, new BlobReader(new Blob([content])));
  return zip.close();
}

/** An entry stops unpacking once it outgrows its stated size, so the stated sizes can be relied on. */
export const entriesOf = (blob: Blob) =>
  new ZipReader(new BlobReader(blob), { checkCrc32: true, useWebWorkers: false }).getEntriesGenerator();
