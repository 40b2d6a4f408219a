/** Model files in a browser: from the hub or a chosen folder into storage, and from the app's own `models/`. */
import type { ModelFiles } from '../../core/model-files';
import type { Transfer } from '../../core/progress';
import { UserError } from '../../core/user-error';
import type { SubjectCard } from '../../core/subject';
import { folderCard, formatOf, hubIdOf, modelCard } from '../catalogue';
import { checkContent } from './content';
import { download, type Manifest } from './download';
import { knownModel } from './known';
import type { StoredModel } from './model-store';
import { partialStore, type PartialStore } from './partial-store';
import { planModel, type ModelPlan } from './plan';
import { quantisedStore } from './quantised-store';
import { DEFAULT_HUB, hubSource, urlSource } from './remote';
import { resumeDownload, type PartialFiles } from './resume';
import { blobOf, folderSource, isGguf, type FileSource, type OpenFile } from './source';

type OnProgress = (transfer: Transfer) => void;
type Contents = Omit<StoredModel, 'card'>;

/** A file of a chosen folder. `path` starts with the folder's name, as `webkitRelativePath` does. */
export interface ChosenFile {
  path: string;
  blob: Blob;
}

/** What a checkpoint that we made was trained on. */
export const TRAINING = 'training.json';

export function filesOf({ manifest: { name, revision, sha256 }, blobs }: Contents): ModelFiles {
  return { name, revision, sha256, open: async (file) => blobs.get(file), quantised: quantisedStore(sha256) };
}

export async function readAll(
  source: FileSource,
  plan: ModelPlan,
  verb: string,
  onProgress: OnProgress,
  partial?: PartialFiles,
): Promise<Contents> {
  const blobs = new Map<string, Blob>();
  async function hold(file: string, chunks: AsyncIterable<Uint8Array>): Promise<Blob> {
    blobs.set(file, await blobOf(chunks));
    return blobs.get(file)!;
  }
  const job = { source, plan, hold, verb, onProgress };
  return { manifest: await (partial ? resumeDownload(partial, job) : download(job)), blobs };
}

/** A model whose size is known, and whose weights have not been read. */
export interface Offer {
  name: string;
  plan: ModelPlan;
  /** What earlier tries at a download have left. */
  partial?: PartialStore;
  take(onProgress: OnProgress): Promise<StoredModel>;
}

export async function hubOffer(id: string, onWait?: OnProgress): Promise<Offer> {
  const source = await hubSource(import.meta.env.VITE_HUB_URL || DEFAULT_HUB, hubIdOf(id), onWait);
  const plan = await planModel(source, formatOf(id));
  const partial = partialStore(id, source.revision);
  return {
    name: source.name,
    plan,
    partial,
    async take(onProgress) {
      const contents = await readAll(source, plan, 'Downloading', onProgress, partial);
      // The whole model needs their room.
      await partial.remove();
      return { card: modelCard(id), ...contents };
    },
  };
}

async function chosenSource(chosen: ChosenFile[]): Promise<FileSource> {
  if (!chosen.length) throw new UserError('That folder is empty.');
  if (chosen.length === 1 && isGguf(chosen[0].path)) {
    const [{ openGguf }, name] = [await import('./gguf-layout'), chosen[0].path.split('/').at(-1)!];
    return folderSource(name, await openGguf(chosen[0].blob, name));
  }
  // The model may lie deeper than the folder that was chosen, as it does in the hub's own cache.
  const configs = chosen.map(({ path }) => path).filter((path) => /(^|\/)config\.json$/.test(path));
  const top = /^[^/]*\//.exec(chosen[0].path)?.[0] ?? '';
  const prefix = configs.length === 1 ? configs[0].slice(0, -'config.json'.length) : top;
  const name = top.slice(0, -1) || 'Local model';
  return folderSource(name, async (file) => chosen.find(({ path }) => path === prefix + file)?.blob);
}

/** The files of a folder, or one GGUF file. */
export async function folderOffer(chosen: ChosenFile[]): Promise<Offer> {
  const source = await chosenSource(chosen);
  const { name } = source;
  const plan = await planModel(source, 'safetensors', [TRAINING]);
  return {
    name,
    plan,
    async take(onProgress) {
      const contents = await readAll(source, plan, 'Copying', onProgress);
      const known = await knownModel(filesOf(contents).open, async () => contents.manifest.sha256);
      if (!known) return { card: cardOfFolder(contents.manifest), ...contents };
      return { card: modelCard(known), ...contents, manifest: { ...contents.manifest, name: known } };
    },
  };
}

/** The hash keeps apart two checkpoints whose folders have the same name. */
export const cardOfFolder = ({ name, sha256 }: Pick<Manifest, 'name' | 'sha256'>): SubjectCard =>
  folderCard(`folder:${name}@${sha256.slice(0, 8)}`, name);

/** `folder` is an address under the app's own `models/`. These files are small, and are not stored. */
export async function shippedFiles(name: string, folder: string, onProgress: OnProgress): Promise<ModelFiles> {
  const source = urlSource(name, folder);
  return filesOf(await readAll(source, await planModel(source, 'safetensors', [TRAINING]), 'Loading', onProgress));
}

export function openShippedIn(name: string, folder: string): OpenFile {
  const source = urlSource(name, folder);
  return async (file) => {
    if ((await source.size(file)) === undefined) return undefined;
    const blob = await blobOf(source.read(file));
    await checkContent(blob, name, file);
    return blob;
  };
}
