/** Model files under Node: folders are read where they lie, and downloads are kept in a cache folder. */
import { createHash } from 'node:crypto';
import { createReadStream, openAsBlob } from 'node:fs';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { homedir, totalmem } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import type { ModelFiles } from '../../core/model-files';
import type { Precision } from '../../core/precision';
import type { Transfer } from '../../core/progress';
import { describeError, UserError } from '../../core/user-error';
import { formatOf, hubIdOf, parametersFor } from '../catalogue';
import { fittingPrecision, USABLE_SHARE, type Memory } from '../fit';
import { describeBytes } from './bytes';
import { download, type Download, type Manifest } from './download';
import { knownModel } from './known';
import { IS_CLONE, ownPath } from './own';
import { claimPartialFolder, type PartialFolder } from './partial-folder';
import { planModel } from './plan';
import { quantisedFolder } from './quantised-folder';
import { DEFAULT_HUB, hubSource } from './remote';
import { resumeDownload } from './resume';
import { folderSource, isGguf, type OpenFile } from './source';

type OnProgress = (transfer: Transfer) => void;

const MANIFEST = 'innerview.json';

const statOf = (path: string) => stat(path).catch(() => undefined);

export const isFolder = async (path: string): Promise<boolean> => (await statOf(path))?.isDirectory() ?? false;

/** A container may have less than its machine. */
export function processMemory(): Memory {
  const total = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return { total, usable: USABLE_SHARE * total };
}

/** A folder under the app's own `models/`. */
export const shippedFolder = (name: string): string => ownPath(IS_CLONE ? 'models' : 'dist/models', name);

export const openIn =
  (folder: string): OpenFile =>
  async (file) => {
    const path = join(folder, file);
    const found = await statOf(path);
    if (!found?.isFile()) return undefined;
    const blob = await openAsBlob(path);
    // Node 20 keeps a file blob's size in 32 bits.
    if (blob.size !== found.size) throw new UserError(`${path} is over 4 GiB. Save the model in smaller shards.`);
    return blob;
  };

const filesOf = (open: OpenFile, { name, revision, sha256 }: Manifest): ModelFiles => ({
  name,
  revision,
  sha256,
  open,
  quantised: quantisedFolder(join(cacheRoot(), 'quantised'), sha256),
});

/** For files that are on disk by the time that they have been read. */
const heldIn =
  (open: OpenFile): Download['hold'] =>
  async (file, chunks) => {
    for await (const chunk of chunks) void chunk;
    return (await open(file))!;
  };

async function openPath(path: string, name: string): Promise<OpenFile> {
  if (await isFolder(path)) return openIn(resolve(path));
  const blob = isGguf(path) && (await openIn(dirname(path))(basename(path)));
  if (!blob) throw new UserError(`There is no ${isGguf(path) ? 'file' : 'folder'} ${path}.`);
  return (await import('./gguf-layout')).openGguf(blob, name);
}

/** A folder, or a GGUF file. */
export async function folderFiles(path: string, onProgress?: OnProgress, name = path): Promise<ModelFiles> {
  const open = await openPath(path, name);
  const source = folderSource(name, open);
  const plan = await planModel(source, 'safetensors');
  return filesOf(open, await download({ source, plan, hold: heldIn(open), verb: 'Reading', onProgress }));
}

/** The id of the catalogue model that a folder is a copy of, if it is one. */
export const modelInFolder = (folder: string): Promise<string | undefined> =>
  knownModel(openIn(folder), async () => {
    const [weights, hash] = [join(folder, 'model.safetensors'), createHash('sha256')];
    if (await statOf(weights)) for await (const chunk of createReadStream(weights)) hash.update(chunk);
    return hash.digest('hex');
  });

export const cacheRoot = (): string => resolve(process.env.INNERVIEW_CACHE || join(homedir(), '.cache', 'innerview'));

/** The manifest, if the folder still holds every byte that it lists. */
async function cachedManifest(folder: string): Promise<Manifest | undefined> {
  try {
    const manifest: Manifest = JSON.parse(await readFile(join(folder, MANIFEST), 'utf8'));
    const found = await Promise.all(manifest.files.map((file) => stat(join(folder, file))));
    return found.reduce((sum, { size }) => sum + size, 0) === manifest.size ? manifest : undefined;
  } catch {
    return undefined;
  }
}

/** The folder appears by one rename, so it is whole or absent. */
async function downloadInto(
  folder: string,
  id: string,
  onProgress?: OnProgress,
  precision?: Precision,
): Promise<Manifest> {
  const source = await hubSource(process.env.HF_ENDPOINT || DEFAULT_HUB, hubIdOf(id), onProgress);
  const plan = await planModel(source, formatOf(id));
  if (formatOf(id) !== 'onnx') fittingPrecision(source.name, parametersFor(plan.memory), processMemory(), precision);
  let partial: PartialFolder | undefined;
  try {
    await mkdir(dirname(folder), { recursive: true });
    partial = await claimPartialFolder(cacheRoot(), id, source.revision);
    const hold = heldIn(openIn(partial.path));
    const manifest = await resumeDownload(partial, { source, plan, hold, verb: 'Downloading', onProgress });
    await writeFile(join(partial.path, MANIFEST), JSON.stringify(manifest));
    // Another process may have finished first, and be reading its copy.
    const theirs = await cachedManifest(folder);
    if (theirs) return theirs;
    await rm(folder, { recursive: true, force: true });
    await rename(partial.path, folder);
    return manifest;
  } catch (error) {
    if (error instanceof UserError) throw error;
    const theirs = await cachedManifest(folder);
    if (theirs) return theirs;
    const full = ['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code ?? '');
    const cause = full ? `the disk is full, and it needs ${describeBytes(plan.size)}` : describeError(error);
    throw new UserError(
      `${source.name} could not be kept in ${cacheRoot()}: ${cause}. INNERVIEW_CACHE chooses another folder.`,
    );
  } finally {
    await ((await cachedManifest(folder)) ? partial?.remove() : partial?.release());
  }
}

const cacheFolder = (id: string): string => join(cacheRoot(), formatOf(id), hubIdOf(id));

/** A hub id or `onnx:<hub id>`, downloaded if need be and if it will fit. A cached model contacts no one. */
export async function hubFiles(id: string, onProgress?: OnProgress, precision?: Precision): Promise<ModelFiles> {
  const folder = cacheFolder(id);
  return filesOf(
    openIn(folder),
    (await cachedManifest(folder)) ?? (await downloadInto(folder, id, onProgress, precision)),
  );
}

/** The cache folder that holds a hub model's files, downloaded if need be. */
export async function hubFolder(id: string): Promise<string> {
  await hubFiles(id);
  return cacheFolder(id);
}
