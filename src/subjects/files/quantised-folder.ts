/** Quantised matrices under Node: a folder for each model's hash, and in it a file for each matrix. */
import { mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { QuantisedStore } from '../../core/model-files';
import { replaceFile } from './replace-file';

/** Nothing says when a model's own folder is deleted, so what has not been used for this long goes. */
const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000;

async function removeUnused(root: string): Promise<void> {
  for (const name of (await readdir(root)).filter((each) => /^[\da-f]{64}$/.test(each))) {
    const folder = join(root, name);
    if (Date.now() - (await stat(folder)).mtimeMs > KEPT_FOR_MS) await rm(folder, { recursive: true, force: true });
  }
}

export function quantisedFolder(root: string, sha256: string): QuantisedStore {
  const folder = join(root, sha256);
  return {
    async get(key) {
      // A cache that is read-only still serves.
      await utimes(folder, new Date(), new Date()).catch(() => {});
      return readFile(join(folder, key));
    },
    async put(key, bytes) {
      const isNew = await mkdir(folder, { recursive: true });
      if (isNew) await removeUnused(root);
      await replaceFile(join(folder, key), bytes);
    },
  };
}
