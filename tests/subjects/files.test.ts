import { createHash } from 'node:crypto';
import { cp, mkdtemp, readdir, readFile, rm, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Transfer } from '../../src/core/progress';
import { UserError } from '../../src/core/user-error';
import { subjectCard } from '../../src/runs/node';
import { folderOffer } from '../../src/subjects/files/browser';
import { folderFiles, hubFiles, hubFolder } from '../../src/subjects/files/node';
import { planModel } from '../../src/subjects/files/plan';
import type { FileSource } from '../../src/subjects/files/source';
import { serveHub, type Fault, type Hub } from '../support/hub';
import { listen } from '../support/listen';

const LLAMA = 'tests/fixtures/models/tiny-llama';
const SHARDED = 'tests/fixtures/models/tiny-qwen2';
const ONNX = 'tests/fixtures/models/tiny-llama-onnx';

const sha256 = (data: string | Buffer) => createHash('sha256').update(data).digest('hex');
const json = (value: unknown) => Buffer.from(JSON.stringify(value));
const weights = await readFile(join(LLAMA, 'model.safetensors'));
const graph = await readFile(join(ONNX, 'onnx/model.onnx'));
const config = JSON.parse(await readFile(join(LLAMA, 'config.json'), 'utf8'));
const LFS_POINTER = Buffer.from(`version https://git-lfs.github.com/spec/v1\noid sha256:${sha256(weights)}\nsize 9\n`);

let hub: Hub;
let scratch: string;

beforeEach(async () => {
  hub = await serveHub({ 'lab/llama': LLAMA, 'lab/sharded': SHARDED, 'lab/export': ONNX });
  scratch = await mkdtemp(join(tmpdir(), 'innerview-'));
  vi.stubEnv('HF_ENDPOINT', hub.origin);
  vi.stubEnv('INNERVIEW_CACHE', join(scratch, 'cache'));
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await hub.close();
  await rm(scratch, { recursive: true });
});

async function keptFiles() {
  const entries = await readdir(scratch, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
}

async function expectUserError(attempt: Promise<unknown>, message: RegExp) {
  await expect(attempt).rejects.toThrow(UserError);
  await expect(attempt).rejects.toThrow(message);
}

describe('a model from the hub', () => {
  test('that will not fit is refused with the precision that would, before any weights are fetched', async () => {
    const memory = vi.spyOn(process, 'constrainedMemory').mockReturnValue(2e9);
    onTestFinished(() => memory.mockRestore());
    hub.faults.set('lab/llama/config.json', json({ ...config, vocab_size: 2 ** 17, hidden_size: 4096 }));
    await expectUserError(hubFiles('lab/llama', undefined, 'f32'), /this device has 2\.0 GB.*give --precision q[84]/);
    memory.mockReturnValue(1e9);
    await expectUserError(hubFiles('lab/llama'), /at q4.*Choose a smaller model/);
    expect(new Set(hub.requests.flatMap(({ method, file }) => (method === 'GET' ? file : [])))).toEqual(
      new Set(['config.json']),
    );
  });

  test('arrives whole, hashed, and from one revision', async () => {
    const transfers: Transfer[] = [];
    const files = await hubFiles('lab/llama', (transfer) => transfers.push(transfer));

    expect(files).toMatchObject({ name: 'lab/llama', revision: hub.revision, sha256: sha256(weights) });
    let size = 0;
    for (const file of await readdir(LLAMA)) {
      const original = await readFile(join(LLAMA, file));
      expect(original.equals(Buffer.from(await (await files.open(file))!.arrayBuffer())), file).toBe(true);
      size += original.length;
    }
    expect(await files.open('absent.json')).toBeUndefined();
    expect(new Set(hub.requests.slice(1).map(({ revision }) => revision))).toEqual(new Set([hub.revision]));

    const done = transfers.map((transfer) => transfer.done);
    expect(done).toEqual(done.toSorted((a, b) => a - b));
    expect([transfers[0], transfers.at(-1)]).toMatchObject([
      { done: 0, total: size },
      { done: size, total: size },
    ]);
  });

  test('in shards has the hash of their hashes, as its folder does', async () => {
    const shards = (await readdir(SHARDED)).filter((file) => file.endsWith('.safetensors')).sort();
    const hashes = await Promise.all(shards.map(async (shard) => sha256(await readFile(join(SHARDED, shard)))));
    expect(shards.length).toBeGreaterThan(1);
    expect((await hubFiles('lab/sharded')).sha256).toBe(sha256(hashes.join('')));
    expect((await folderFiles(SHARDED)).sha256).toBe(sha256(hashes.join('')));
  });

  test('is followed to another host', async () => {
    const front = await listen(({ url }, response) => {
      response.writeHead(302, { Location: hub.origin + url }).end();
    });
    onTestFinished(front.close);
    vi.stubEnv('HF_ENDPOINT', front.origin);
    expect(await hubFiles('lab/llama')).toMatchObject({ revision: hub.revision, sha256: sha256(weights) });
  });

  test('needs no connection once it is cached', async () => {
    const folder = await hubFolder('lab/llama');
    await hub.close();
    expect(await hubFiles('lab/llama')).toMatchObject({ revision: hub.revision, sha256: sha256(weights) });
    expect((await folderFiles(folder)).sha256).toBe(sha256(weights));
  });

  test('is fetched again if its cached copy was damaged', async () => {
    await truncate(join(await hubFolder('lab/llama'), 'model.safetensors'), 100);
    expect((await (await hubFiles('lab/llama')).open('model.safetensors'))!.size).toBe(weights.length);
  });

  test('can be asked for twice at once', async () => {
    for (const files of await Promise.all([hubFiles('lab/llama'), hubFiles('lab/llama')])) {
      expect((await (await files.open('model.safetensors'))!.arrayBuffer()).byteLength).toBe(weights.length);
    }
  });

  test('a web page in place of a file that it lacks is not taken for that file', async () => {
    for (const file of ['adapter_config.json', 'chat_template.jinja']) hub.faults.set(`lab/llama/${file}`, 'html');
    const files = await hubFiles('lab/llama');
    expect(await files.open('model.safetensors')).toHaveProperty('size', weights.length);
  });

  test.each<[string, string, Fault, RegExp]>([
    ['gated', 'lab/llama', 401, /lab\/llama was not found at .*private or gated/],
    ['missing', 'lab/llama', 404, /lab\/llama was not found at/],
    ['on a failing hub', 'lab/llama', 501, /error 501/],
    ['behind a sign-in page', 'lab/llama', 'html', /config\.json of lab\/llama is a web page/],
    ['without a tokenizer', 'lab/llama/tokenizer.json', 404, /has no tokenizer\.json/],
    ['without weights', 'lab/llama/model.safetensors', 404, /has no model\.safetensors/],
    ['cut off on the hub', 'lab/llama/model.safetensors', weights.subarray(0, -1), /model\.safetensors .* is cut off/],
    ['a Git LFS pointer', 'lab/llama/model.safetensors', LFS_POINTER, /is a Git LFS pointer/],
    ['with broken JSON', 'lab/llama/tokenizer.json', Buffer.from('{"model":'), /tokenizer\.json .* is cut off/],
  ])('%s is refused, leaves nothing behind, and can be tried again', async (_, where, fault, message) => {
    hub.faults.set(where, fault);
    await expectUserError(hubFiles('lab/llama'), message);
    expect(await keptFiles()).toEqual([]);
    hub.faults.clear();
    expect((await hubFiles('lab/llama')).sha256).toBe(sha256(weights));
  });

  test.each([
    ['unsupported', { model_type: 'gpt2' }, /"gpt2" architecture/],
    ['too large', { hidden_size: 4096, intermediate_size: 14336, num_hidden_layers: 32 }, /The limit is 2 billion/],
  ])('that is %s is refused before any weights are fetched', async (_, change, message) => {
    hub.faults.set('lab/llama/config.json', json({ ...config, ...change }));
    await expectUserError(hubFiles('lab/llama'), message);
    expect(hub.requests.filter(({ file }) => file !== 'config.json')).toEqual([]);
  });

  test('that will not fit is refused before any weights are fetched, with the precision that would', async () => {
    const memory = vi.spyOn(process, 'constrainedMemory').mockReturnValue(3e9);
    onTestFinished(() => memory.mockRestore());
    hub.faults.set(
      'lab/llama/config.json',
      json({ ...config, hidden_size: 2048, intermediate_size: 8192, num_hidden_layers: 24 }),
    );
    await expectUserError(hubFiles('lab/llama', undefined, 'f32'), /this device has 3\.0 GB.*give --precision q8/);
    expect(hub.requests.filter(({ file, method }) => file !== 'config.json' && method === 'GET')).toEqual([]);
  });

  test('may list only shards in its own folder', async () => {
    hub.faults.set('lab/sharded/model.safetensors.index.json', json({ weight_map: { a: '../a.safetensors' } }));
    await expectUserError(hubFiles('lab/sharded'), /does not list safetensors files in its own folder/);
  });

  test('names an unreachable hub', async () => {
    await hub.close();
    await expectUserError(hubFiles('lab/llama'), /Could not reach 127\.0\.0\.1/);
  });

  test('names a cache that cannot be written', async () => {
    await writeFile(join(scratch, 'cache'), 'a file where the folder should be');
    await expectUserError(hubFiles('lab/llama'), /could not be kept in .*INNERVIEW_CACHE/);
  });
});

describe('a stock ONNX export', () => {
  test('comes with its external data', async () => {
    const data = await readFile(join(ONNX, 'onnx/model.onnx_data'));
    expect((await hubFiles('onnx:lab/export')).sha256).toBe(sha256(sha256(graph) + sha256(data)));
  });

  test.each<[string, Fault, RegExp]>([
    ['onnx/model.onnx', 404, /has no ONNX export/],
    ['onnx/model.onnx', graph.subarray(0, graph.length >> 1), /is cut off/],
    ['onnx/model.onnx', Buffer.from('some other file'), /not an ONNX model/],
    ['config.json', json({ model_type: 'resnet' }), /"resnet" model, which transformers\.js cannot run/],
  ])('with a bad %s is refused (%#)', async (file, fault, message) => {
    hub.faults.set(`lab/export/${file}`, fault);
    await expectUserError(hubFiles('onnx:lab/export'), message);
    expect(await keptFiles()).toEqual([]);
  });

  test('is taken in its most exact variant that fits', async () => {
    function plan(onnx: Record<string, number>) {
      const sizes: Record<string, number> = { 'config.json': 1, 'tokenizer.json': 1, 'tokenizer_config.json': 1 };
      const source: FileSource = {
        name: 'it',
        revision: null,
        size: async (file) => sizes[file] ?? onnx[file.replace('onnx/', '')],
        read: async function* () {
          yield json(config);
        },
      };
      return planModel(source, 'onnx').then(({ weights }) => weights);
    }
    expect(await plan({ 'model.onnx': 5e8, 'model_q4.onnx': 2e8 })).toEqual(['onnx/model.onnx']);
    expect(await plan({ 'model.onnx': 1e6, 'model.onnx_data': 2e9, 'model_q4.onnx': 8e8 })).toEqual([
      'onnx/model_q4.onnx',
    ]);
    // Half precision overflows on some GPUs, and others do not have it.
    await expectUserError(plan({ 'model_fp16.onnx': 2e8, 'model_q4f16.onnx': 1e8 }), /has no ONNX export/);
    await expectUserError(plan({ 'model.onnx': 9e9, 'model_q4.onnx': 3e9 }), /is 3\.0 GB\. The limit is 1\.9 GB/);
  });
});

describe('a folder', () => {
  test.each<[string, (folder: string) => Promise<unknown>, RegExp]>([
    ['that does not exist', (folder) => rm(folder, { recursive: true }), /There is no folder/],
    ['of something else', (folder) => rm(join(folder, 'config.json')), /has no config\.json/],
    ['with a cut-off file', (folder) => truncate(join(folder, 'model.safetensors'), 9000), /is cut off/],
    ['cloned without LFS', (folder) => writeFile(join(folder, 'model.safetensors'), LFS_POINTER), /git lfs pull/],
  ])('%s is refused', async (_, spoil, message) => {
    const folder = join(scratch, 'model');
    await cp(LLAMA, folder, { recursive: true });
    await spoil(folder);
    await expectUserError(folderFiles(folder), message);
  });

  test('chosen in a browser may hold the model deeper down, and is known by its weights', async () => {
    const chosen = await Promise.all(
      (await readdir(LLAMA)).map(async (file) => ({
        path: `mine/snapshots/abc/${file}`,
        blob: new Blob([await readFile(join(LLAMA, file))]),
      })),
    );
    const { card, manifest } = await (await folderOffer(chosen)).take(() => {});
    expect(manifest.sha256).toBe(sha256(weights));
    expect(card).toMatchObject({ id: `folder:mine@${sha256(weights).slice(0, 8)}`, label: 'mine' });
  });
});

describe('a model named on the command line', () => {
  test.each([
    ['bundled', { kind: 'toy', adapters: ['reports', 'sham-ratings'] }],
    ['simulated:imitator', { kind: 'simulated' }],
    [LLAMA, { label: 'tiny-llama', abilities: ['choose', 'generate', 'read', 'inject', 'train'] }],
    ['lab/llama', { label: 'llama', kind: 'model' }],
    ['onnx:lab/export', { abilities: ['choose', 'generate'] }],
  ])('%s has a card before anything is fetched', async (model, card) => {
    expect(await subjectCard(model)).toMatchObject({ id: model, ...card });
    expect(hub.requests).toEqual([]);
  });

  test.each([
    ['bundeld', /There is no model "bundeld"\. Give bundled, .*simulated:genuine/],
    ['simulated:oracle', /There is no model/],
    ['./nowhere', /There is no folder/],
    ['two words/name', /is not a model id/],
  ])('%s is refused', (model, message) => expectUserError(subjectCard(model), message));
});
