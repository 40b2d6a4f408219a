/** Finds a PEFT adapter's two files among those that were given: loose, in a folder or in a zip archive. */
import type { FileEntry } from '@zip.js/zip.js';
import { parseJson } from '../../core/json';
import { describeError, UserError } from '../../core/user-error';
import { CONFIG_FILE, WEIGHTS_FILE } from '../../subjects/peft/layout';
import type { PeftFiles } from '../../subjects/peft/read';
import type { RunFile } from './import';
import { readText } from './text';

export const MOST_ADAPTER_BYTES = 300e6;
export const MOST_CONFIG_BYTES = 1e6;
export const MOST_ZIP_ENTRIES = 10_000;

/** A browser adds " (1)" to a second download. */
const CONFIG = /(^|\/)adapter_config( \(\d+\))?\.json$/i;
const WEIGHTS = /(^|\/)adapter_model( \(\d+\))?\.safetensors$/i;

const tooLarge = (name: string): UserError =>
  new UserError(`${name} is too large: the limit for an adapter is ${MOST_ADAPTER_BYTES / 1e6} MB.`);

async function unpacked({ name, blob }: RunFile): Promise<RunFile[]> {
  if (!/\.zip$/i.test(name)) return [{ name, blob }];
  if (blob.size > MOST_ADAPTER_BYTES) throw tooLarge(name);
  const { entriesOf } = await import('./zip');
  const wanted: FileEntry[] = [];
  let [size, count] = [0, 0];
  try {
    for await (const entry of entriesOf(blob)) {
      if (++count > MOST_ZIP_ENTRIES) throw new UserError(`${name} holds more than ${MOST_ZIP_ENTRIES} files.`);
      if (entry.directory || !/(^|\/)adapter_[^/]*$/i.test(entry.filename)) continue;
      if (entry.encrypted) throw new UserError(`${name} has a password. Unpack it, and give its folder.`);
      if ((size += Math.max(entry.uncompressedSize, entry.compressedSize)) > MOST_ADAPTER_BYTES) throw tooLarge(name);
      wanted.push(entry);
    }
    const [folder, files] = [name.slice(0, -'.zip'.length), [] as RunFile[]];
    for (const entry of wanted) {
      files.push({ name: `${folder}/${entry.filename}`, blob: new Blob([await entry.arrayBuffer()]) });
    }
    return files;
  } catch (error) {
    throw error instanceof UserError
      ? error
      : new UserError(`${name} is not a whole zip archive: it is cut off or damaged.`);
  }
}

const foldersOf = ({ name }: RunFile): string[] => name.split('/').slice(0, -1);

/** A trainer leaves its checkpoints in folders under the finished adapter, so the topmost one is meant. */
function topmost(files: RunFile[], pattern: RegExp): RunFile | undefined {
  const depth = (file: RunFile): number => foldersOf(file).length;
  const [first, second] = files.filter(({ name }) => pattern.test(name)).sort((a, b) => depth(a) - depth(b));
  if (second && depth(second) === depth(first)) {
    throw new UserError(`There are several adapters here, such as ${first.name} and ${second.name}. Choose one.`);
  }
  return first;
}

export async function findPeftFiles(given: RunFile[]): Promise<PeftFiles> {
  const files = (await Promise.all(given.map(unpacked))).flat();
  const config = topmost(files, CONFIG);
  if (!config) throw new UserError(`There is no ${CONFIG_FILE}. A PEFT adapter is that file and ${WEIGHTS_FILE}.`);
  const beside = files.filter((file) => String(foldersOf(file)) === String(foldersOf(config)));
  const weights = topmost(beside, WEIGHTS);
  if (!weights && beside.some(({ name }) => /adapter_model\.bin$/i.test(name))) {
    throw new UserError('adapter_model.bin is a Python pickle. Save the adapter again with safe_serialization=True.');
  }
  if (!weights) throw new UserError(`There is no ${WEIGHTS_FILE} beside ${CONFIG_FILE}. Give the two together.`);
  if (weights.blob.size > MOST_ADAPTER_BYTES) throw tooLarge(weights.name);

  const text = await readText(CONFIG_FILE, config.blob, MOST_CONFIG_BYTES);
  const invalid = (error: unknown): UserError =>
    new UserError(`${CONFIG_FILE} is not valid JSON: ${describeError(error).slice(0, 160)}.`);
  return {
    name: foldersOf(config).at(-1) ?? 'LoRA',
    config: parseJson(CONFIG_FILE, text, invalid),
    weights: weights.blob,
  };
}
