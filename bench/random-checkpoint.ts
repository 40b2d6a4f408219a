/** A checkpoint of a real model's size, without its download. */
import { existsSync } from 'node:fs';
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { randomFrom } from '../src/core/random';
import { sizeOf } from '../src/core/tensor';
import { randomTensor } from '../src/engine/adapter';
import { parameterCount, readConfig, weightShapes } from '../src/engine/config';

/** The shape of Qwen2.5-0.5B. */
export const QWEN_SIZED = {
  model_type: 'qwen2',
  vocab_size: 151_936,
  hidden_size: 896,
  intermediate_size: 4864,
  num_hidden_layers: 24,
  num_attention_heads: 14,
  num_key_value_heads: 2,
  max_position_embeddings: 32_768,
  rope_theta: 1e6,
  tie_word_embeddings: true,
};

const TOKENIZER_FILES = ['tokenizer.json', 'tokenizer_config.json', 'chat_template.jinja'];
/** So many numbers are drawn, and then repeat. It is prime, so that no two rows of a matrix are alike. */
const DRAWN = 1_000_003;
const SPREAD = 0.02;

const bfloat16 = (values: Float32Array): Buffer =>
  Buffer.from(Uint16Array.from(new Uint32Array(values.buffer), (word) => word >>> 16).buffer);

/** Writes bfloat16 weights one tensor at a time, beside another model's tokenizer. It returns their number. */
export async function writeRandomCheckpoint(hubConfig: object, tokenizerFolder: string, folder: string) {
  const config = readConfig(hubConfig, 'The random checkpoint');
  const shapes = Object.entries(weightShapes(config));
  let end = 0;
  const entries = shapes.map(([name, shape]) => [
    name,
    { dtype: 'BF16', shape, data_offsets: [end, (end += 2 * sizeOf(shape))] },
  ]);
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const drawn = bfloat16(randomTensor([DRAWN], SPREAD, randomFrom('bench', 'checkpoint')).data);
  const one = bfloat16(Float32Array.of(1));

  function* parts(): Iterable<Buffer> {
    yield Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
    yield header;
    for (const [name, shape] of shapes) yield Buffer.alloc(2 * sizeOf(shape), /norm/.test(name) ? one : drawn);
  }
  await writeFile(join(folder, 'model.safetensors'), parts());
  await writeFile(join(folder, 'config.json'), JSON.stringify(hubConfig));
  for (const file of TOKENIZER_FILES.filter((each) => existsSync(join(tokenizerFolder, each)))) {
    await copyFile(join(tokenizerFolder, file), join(folder, file));
  }
  return parameterCount(config);
}
