import { z } from 'zod';
import { parseJson } from '../core/json';
import type { ModelFiles } from '../core/model-files';
import type { Transfer } from '../core/progress';
import { Refusal } from '../core/refusal';
import { sizeOf, type Tensor } from '../core/tensor';
import { parameterCount, weightShapes, type ModelConfig } from './config';
import { readHeader, type StoredTensor } from './safetensors';

type Files = Pick<ModelFiles, 'name' | 'open'>;

export async function requireFile(files: Files, file: string): Promise<Blob> {
  const blob = await files.open(file);
  if (!blob) throw new Refusal(`${files.name} has no ${file}.`);
  return blob;
}

export async function readJson(files: Files, file: string): Promise<unknown> {
  const text = await (await requireFile(files, file)).text();
  const name = `${files.name}'s ${file}`;
  return parseJson(name, text, () => new Refusal(`${name} is not valid JSON. It may be cut off.`));
}

const SINGLE = 'model.safetensors';
const INDEX = 'model.safetensors.index.json';

async function shardNames(files: Files): Promise<string[]> {
  if ((await files.open(SINGLE)) || !(await files.open(INDEX))) return [SINGLE];
  const index = z.object({ weight_map: z.record(z.string(), z.string()) }).safeParse(await readJson(files, INDEX));
  if (!index.success) throw new Refusal(`${files.name}'s ${INDEX} lists no weights.`);
  return [...new Set(Object.values(index.data.weight_map))];
}

export interface Checkpoint {
  /** How the weights are stored, such as BF16. They are computed with in F32. */
  dtype: string;
  /** One tensor at a time, so that a back end with its own memory never needs two copies of the model. */
  tensors: AsyncIterable<[string, Tensor]>;
}

/** Checks that the files hold every weight that the config calls for, before any is read. */
export async function openCheckpoint(
  files: Files,
  config: ModelConfig,
  onProgress?: (transfer: Transfer) => void,
): Promise<Checkpoint> {
  const stored = new Map<string, StoredTensor>();
  for (const shard of await shardNames(files)) {
    const header = await readHeader(await requireFile(files, shard), `${files.name}'s ${shard}`);
    for (const [name, tensor] of header) stored.set(name, tensor);
  }

  const needed = Object.entries(weightShapes(config)).map(([name, shape]) => {
    const tensor = stored.get(name);
    if (!tensor) throw new Refusal(`${files.name}'s weights lack "${name}".`);
    if (String(tensor.shape) !== String(shape)) {
      throw new Refusal(`${files.name}'s "${name}" has shape [${tensor.shape}], but its config.json says [${shape}].`);
    }
    return { name, tensor };
  });

  async function* tensors(): AsyncIterable<[string, Tensor]> {
    const total = 4 * parameterCount(config);
    let done = 0;
    for (const { name, tensor } of needed) {
      yield [name, await tensor.read()];
      done += 4 * sizeOf(tensor.shape);
      onProgress?.({ label: `Loading ${files.name}`, done, total });
    }
  }
  return { dtype: needed[0].tensor.dtype, tensors: tensors() };
}
