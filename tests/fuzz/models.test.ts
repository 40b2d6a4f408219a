import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Tensors } from '../../src/core/tensor';
import { readConfig } from '../../src/engine/config';
import { readTensors, writeTensors } from '../../src/engine/safetensors';
import { findPeftFiles } from '../../src/runs/files/peft-files';
import { filesOf, folderOffer } from '../../src/subjects/files/browser';
import { checkContent } from '../../src/subjects/files/content';
import { hashOf } from '../../src/subjects/files/hash';
import { packOffer } from '../../src/subjects/files/pack-reader';
import { packOf } from '../../src/subjects/files/pack-writer';
import { readPeft } from '../../src/subjects/peft/read';
import { Wording } from '../../src/subjects/wording';
import { fixturePath, tinyFiles } from '../support/fixtures';
import { asFiles } from '../support/outside-tables';
import { byteEdits, damagedBytes, damagedJson, damagedText, jsonEdits, textEdits } from './damage';
import { fuzz, unlessRefused } from './fuzz';
import { zipSync } from '../support/zip';

type Folder = Record<string, BlobPart>;

const folderAt = (path: string) =>
  Object.fromEntries(
    readdirSync(fixturePath(path)).map((file) => [file, readFileSync(fixturePath(`${path}/${file}`))]),
  );
const bytesOf = async (blob: Blob): Promise<Buffer> => Buffer.from(await blob.arrayBuffer());

const LLAMA = folderAt('models/tiny-llama');
const LORA = folderAt('beyond/peft/patterns');

const headerEnd = (file: Buffer): number => 8 + Number(file.readBigUInt64LE());
const headerOf = (file: Buffer) => JSON.parse(String(file.subarray(8, headerEnd(file))));

function withEditedHeader(file: Buffer, edits: Parameters<typeof damagedJson>[1]): Buffer<ArrayBuffer> {
  const header = Buffer.from(damagedJson(headerOf(file), edits));
  const length = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
  return Buffer.concat([length, header, file.subarray(headerEnd(file))]);
}

test('a damaged safetensors file is refused, or gives each tensor the bytes that its header names', async () => {
  const tensor = (first: number, ...shape: number[]) => {
    return { shape, data: Float32Array.from({ length: shape.reduce((a, b) => a * b, 1) }, (_, i) => first + i) };
  };
  const good = await bytesOf(
    writeTensors({ a: tensor(1, 2, 3), b: tensor(10, 6), c: tensor(20), d: tensor(0, 0) }, 'F32'),
  );
  const damage = fc.oneof(fc.record({ json: jsonEdits }), fc.record({ bytes: byteEdits }));
  await fuzz(300, damage, async (edits) => {
    const file = 'json' in edits ? withEditedHeader(good, edits.json) : damagedBytes(good, edits.bytes);
    const tensors = await unlessRefused(() => readTensors(new Blob([file]), 'model.safetensors'));
    const taken = new Set<number>();
    for (const [name, { shape, data }] of Object.entries(tensors ?? {})) {
      const [from, to] = headerOf(file)[name].data_offsets.map((offset: number) => headerEnd(file) + offset);
      expect(data.length).toBe(Math.abs(shape.reduce((a, b) => a * b, 1)));
      expect(Buffer.from(data.buffer, data.byteOffset, data.byteLength)).toEqual(file.subarray(from, to));
      for (let at = from; at < to; at++) expect(taken.size).toBeLessThan(taken.add(at).size);
    }
  });
});

test.each(['tiny-llama', 'tiny-qwen2'])('an edited config.json of %s is refused, or describes a model', (name) => {
  const good = JSON.parse(readFileSync(fixturePath(`models/${name}/config.json`), 'utf8'));
  return fuzz(150, jsonEdits, async (edits) => {
    const config = await unlessRefused(() => readConfig(JSON.parse(damagedJson(good, edits) || 'null'), name));
    if (!config) return;
    const { vocabulary, width, mlpWidth, layers, heads, keyHeads, headWidth, rotation } = config;
    const sizes = [vocabulary, width, mlpWidth, layers, heads / keyHeads, headWidth / 2];
    expect(sizes.filter((size) => !Number.isInteger(size) || size < 1)).toEqual([]);
    expect(rotation.filter(Number.isFinite)).toHaveLength(headWidth / 2);
  });
});

const stored = async (folder: Folder) =>
  (await folderOffer(asFiles(folder).map(({ name, blob }) => ({ path: `m/${name}`, blob })))).take(() => {});

const { 'model.safetensors': weights, ...rest } = LLAMA;
const SHARDED = {
  ...rest,
  'part-1.safetensors': weights,
  'model.safetensors.index.json': JSON.stringify({ weight_map: { a: 'part-1.safetensors' } }),
};

test.each([
  'config.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'model.safetensors.index.json',
  'chat_template.jinja',
])("a model's folder with a damaged %s is refused, or turns a prompt into tokens and back", async (file) => {
  async function tokensWith(text: string): Promise<unknown[]> {
    const wording = await Wording.load(filesOf(await stored({ ...SHARDED, [file]: text })));
    const { tokens } = wording.prompt({ messages: [{ role: 'user', content: 'Pick A or B.' }], opening: '' });
    wording.decode(wording.continuation(' B'));
    return tokens;
  }
  const good = String(SHARDED[file]);
  expect((await tokensWith(good)).length).toBeGreaterThan(4);
  async function check(text: string): Promise<void> {
    const tokens = (await unlessRefused(() => tokensWith(text))) ?? [];
    expect(tokens.filter((token) => !Number.isInteger(token) || Number(token) < 0)).toEqual([]);
  }
  if (file.endsWith('.json')) await fuzz(40, jsonEdits, (edits) => check(damagedJson(JSON.parse(good), edits)));
  else await fuzz(40, textEdits, (edits) => check(damagedText(good, edits)));
});

test('a damaged ONNX file is refused or passed on to the runtime', () => {
  const good = readFileSync(fixturePath('models/tiny-llama-onnx/onnx/model.onnx'));
  return fuzz(60, byteEdits, (edits) =>
    unlessRefused(() => checkContent(new Blob([damagedBytes(good, edits)]), 'm', 'model.onnx')),
  );
});

test('a damaged model pack is refused, or gives the same files', async () => {
  const good = await bytesOf(await packOf(await stored(LLAMA)));
  const [first, second] = String(good).split('\n', 2);
  async function check(...parts: BlobPart[]): Promise<void> {
    const model = await unlessRefused(async () => (await packOffer(new File(parts, 'm.modelpack'))).take(() => {}));
    for (const [file, blob] of model?.blobs ?? []) expect((await bytesOf(blob)).equals(LLAMA[file])).toBe(true);
  }
  await fuzz(50, byteEdits, (edits) => check(damagedBytes(good, edits)));
  await fuzz(50, jsonEdits, async (edits) => {
    const list = new Blob([damagedJson(JSON.parse(second), edits)]);
    await check(
      `innerview-model-pack 1 ${await hashOf(list)}\n`,
      list,
      good.subarray(first.length + 1 + second.length),
    );
  });
});

const loraIn = async (folder: Folder): Promise<Tensors> =>
  (await readPeft(await findPeftFiles(asFiles(folder)), tinyFiles('tiny-llama'))).adapter;

test.each([0, 6] as const)(
  'a damaged zip of an adapter, at level %i, is refused or gives the same one',
  async (level) => {
    const [good, expected] = [zipSync(LORA, { level }), await loraIn(LORA)];
    await fuzz(80, byteEdits, async (edits) => {
      const adapter = await unlessRefused(() => loraIn({ 'lora.zip': damagedBytes(good, edits) }));
      if (adapter) expect(await hashOf(writeTensors(adapter, 'F32'))).toBe(await hashOf(writeTensors(expected, 'F32')));
    });
  },
);

test.each(['adapter_config.json', 'adapter_model.safetensors'])('an edited %s is refused, or gives a LoRA', (file) =>
  fuzz(100, jsonEdits, async (edits) => {
    const good = LORA[file];
    const edited = file.endsWith('.json')
      ? damagedJson(JSON.parse(String(good)), edits)
      : withEditedHeader(good, edits);
    const adapter = await unlessRefused(() => loraIn({ ...LORA, [file]: edited }));
    for (const { shape, data } of Object.values(adapter ?? {})) {
      expect(shape[0]).toBeGreaterThan(0);
      expect(data.filter(Number.isFinite)).toHaveLength(shape.reduce((size, side) => size * side));
    }
  }),
);
