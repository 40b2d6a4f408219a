import { z } from 'zod';
import { parseJson } from '../core/json';
import type { ModelFiles } from '../core/model-files';
import type { Precision } from '../core/precision';
import type { Transfer } from '../core/progress';
import { UserError } from '../core/user-error';
import { sizeOf, type Tensor } from '../core/tensor';
import { EMBEDDING, HEAD, weightShapes, type ModelConfig } from './config';
import type { Matrix } from './matrix';
import { readHeader } from './safetensors';
import type { StoredTensor } from './stored-tensor';

type Files = Pick<ModelFiles, 'name' | 'open' | 'quantised'>;

export async function requireFile(files: Files, file: string): Promise<Blob> {
  const blob = await files.open(file);
  if (!blob) throw new UserError(`${files.name} has no ${file}.`);
  return blob;
}

export async function readJson(files: Files, file: string): Promise<unknown> {
  const text = await (await requireFile(files, file)).text();
  const name = `${files.name}'s ${file}`;
  return parseJson(name, text, () => new UserError(`${name} is not valid JSON. It may be cut off.`));
}

export const readOptionalJson = async (files: Files, file: string): Promise<Record<string, unknown> | undefined> =>
  (await files.open(file)) && { ...((await readJson(files, file)) as object) };

export const GGUF_WEIGHTS = 'model.gguf';
const SINGLE = 'model.safetensors';
const INDEX = 'model.safetensors.index.json';

async function shardNames(files: Files): Promise<string[]> {
  if ((await files.open(SINGLE)) || !(await files.open(INDEX))) return [SINGLE];
  const index = z.object({ weight_map: z.record(z.string(), z.string()) }).safeParse(await readJson(files, INDEX));
  if (!index.success) throw new UserError(`${files.name}'s ${INDEX} lists no weights.`);
  return [...new Set(Object.values(index.data.weight_map))];
}

/** Transformers adds or drops a leading "model.", so that a bare `LlamaModel`'s weights load too. */
function usualName(stored: string): string {
  const bare = stored.replace(/^(model\.)+/, '');
  return bare.startsWith('lm_head.') ? bare : `model.${bare}`;
}

async function storedTensors(files: Files): Promise<Map<string, StoredTensor>> {
  const hasSafetensors = (await files.open(SINGLE)) || (await files.open(INDEX));
  const gguf = !hasSafetensors && (await files.open(GGUF_WEIGHTS));
  if (gguf) return (await (await import('./gguf/read')).readGguf(gguf, files.name)).tensors;
  const stored = new Map<string, StoredTensor>();
  for (const shard of await shardNames(files)) {
    for (const [name, tensor] of await readHeader(await requireFile(files, shard), `${files.name}'s ${shard}`)) {
      if (stored.has(usualName(name))) throw new UserError(`${files.name}'s weights hold "${name}" twice.`);
      stored.set(usualName(name), tensor);
    }
  }
  return stored;
}

/** A part at a time, as a table can take a gigabyte. */
async function areEqual(one: StoredTensor, other: StoredTensor): Promise<boolean> {
  const PART = 2 ** 22;
  if (String(one.shape) !== String(other.shape)) return false;
  for (let at = 0; at < sizeOf(one.shape); at += PART) {
    const [ours, theirs] = [await one.readPart(at, at + PART), await other.readPart(at, at + PART)];
    for (let i = 0; i < ours.length; i++) if (ours[i] !== theirs[i]) return false;
  }
  return true;
}

/** As in transformers, a tied table may be stored under either name, and two that differ are not tied. */
async function isTied(stored: Map<string, StoredTensor>): Promise<boolean> {
  const [embedding, head] = [stored.get(EMBEDDING), stored.get(HEAD)];
  if (head && embedding && !(await areEqual(head, embedding))) return false;
  if (head && !embedding) stored.set(EMBEDDING, head);
  stored.delete(HEAD);
  return true;
}

const moduleOf = (name: string): string => name.slice(0, name.lastIndexOf('.'));

export interface Checkpoint {
  /** How most of the weights are stored, such as BF16 or Q4_K. */
  dtype: string;
  /** One tensor at a time, so that a back end with its own memory never needs two copies of the model. */
  tensors: AsyncIterable<[string, Tensor]>;
  /** The same, with matrices as a back end takes them. The embedding and the head suffer most, so they keep 8 bits. */
  weights(precision?: Precision): AsyncIterable<[string, Tensor | Matrix]>;
}

/** Checks that the files hold every weight that the config calls for, before any is read. */
export async function openCheckpoint(
  files: Files,
  config: ModelConfig,
  onProgress?: (transfer: Transfer) => void,
): Promise<Checkpoint> {
  const stored = await storedTensors(files);
  const shapes = weightShapes({ ...config, tiedHead: config.tiedHead && (await isTied(stored)) });

  // Other modules, such as a value head, play no part. A bias or a scale beside a weight was meant to.
  const modules = new Set([HEAD, ...Object.keys(shapes)].map(moduleOf));
  const stray = [...stored.keys()].find((name) => !(name in shapes) && modules.has(moduleOf(name)));
  if (stray) throw new UserError(`${files.name}'s weights hold "${stray}", for which its config.json has no place.`);

  const needed = Object.entries(shapes).map(([name, shape]) => {
    const tensor = stored.get(name);
    if (!tensor) throw new UserError(`${files.name}'s weights lack "${name}".`);
    if (String(tensor.shape) !== String(shape)) {
      throw new UserError(
        `${files.name}'s "${name}" has shape [${tensor.shape}], but its config.json says [${shape}].`,
      );
    }
    return { name, tensor };
  });

  async function* each<T>(read: (tensor: StoredTensor, name: string) => Promise<T>): AsyncIterable<[string, T]> {
    const total = needed.reduce((bytes, { tensor }) => bytes + 4 * sizeOf(tensor.shape), 0);
    let done = 0;
    for (const { name, tensor } of needed) {
      yield [name, await read(tensor, name)];
      done += 4 * sizeOf(tensor.shape);
      onProgress?.({ label: `Loading ${files.name}`, done, total });
    }
  }
  const sizes = new Map<string, number>();
  for (const { dtype, shape } of needed.map(({ tensor }) => tensor))
    sizes.set(dtype, (sizes.get(dtype) ?? 0) + sizeOf(shape));
  return {
    dtype: [...sizes].sort((a, b) => b[1] - a[1])[0][0],
    tensors: each((tensor) => tensor.read()),
    weights: (precision = 'f32') =>
      each((tensor, name) =>
        tensor.readWeight(
          precision === 'q4' && [EMBEDDING, HEAD].includes(name) ? 'q8' : precision,
          files.quantised && { store: files.quantised, name },
        ),
      ),
  };
}
