import 'fake-indexeddb/auto';
import { cp, mkdir, mkdtemp, readdir, readFile, rm, truncate, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deleteDB } from 'idb';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { randomFrom } from '../../src/core/random';
import { openCheckpoint } from '../../src/engine/checkpoint';
import { readConfig } from '../../src/engine/config';
import { initialWeights } from '../../src/engine/initial-weights';
import { QUANTISERS } from '../../src/engine/matrix';
import { writeTensors } from '../../src/engine/safetensors';
import { withRoom } from '../../src/runs/browser/run-store';
import { filesOf, folderOffer } from '../../src/subjects/files/browser';
import { removeModel, storeModel } from '../../src/subjects/files/model-store';
import { folderFiles } from '../../src/subjects/files/node';
import { fixturePath } from '../support/fixtures';

// Only the MLP's three matrices are large enough to be stored.
const sizes = { vocab_size: 32, hidden_size: 64, intermediate_size: 1024, num_hidden_layers: 1 };
const json = { model_type: 'llama', ...sizes, num_attention_heads: 2, num_key_value_heads: 1 };
const config = readConfig(json, 'it');

let scratch: string;
beforeEach(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'innerview-'));
  vi.stubEnv('INNERVIEW_CACHE', join(scratch, 'cache'));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(scratch, { recursive: true });
});

async function folderOf(seed: string): Promise<string> {
  const folder = join(scratch, 'model');
  await cp(fixturePath('models/tiny-llama'), folder, { recursive: true });
  await writeFile(join(folder, 'config.json'), JSON.stringify(json));
  const weights = writeTensors(initialWeights(config, randomFrom(seed)), 'F32');
  await writeFile(join(folder, 'model.safetensors'), Buffer.from(await weights.arrayBuffer()));
  return folder;
}

async function browserModel(seed: string) {
  const folder = await folderOf(seed);
  const chosen = (await readdir(folder)).map(async (file) => ({
    path: `model/${file}`,
    blob: new Blob([await readFile(join(folder, file))]),
  }));
  return (await folderOffer(await Promise.all(chosen))).take(() => {});
}

/** The weights' bytes, and how many of the large matrices had to be quantised. */
async function load(files, precision: 'q8' | 'q4' = 'q4') {
  const [quantiser, parts] = [vi.spyOn(QUANTISERS, precision), []];
  for await (const [, weight] of (await openCheckpoint(files, config)).weights(precision)) {
    if ('bytes' in weight) parts.push(weight.bytes);
  }
  const quantised = quantiser.mock.calls.filter(([values]) => values.length === 64 * 1024).length;
  quantiser.mockRestore();
  return { bytes: Buffer.concat(parts).toString('base64'), quantised };
}

const afresh = (files, precision?) => load({ ...files, quantised: undefined }, precision);

describe.each([
  ['under Node', async (seed: string) => folderFiles(await folderOf(seed))],
  ['in a browser', async (seed: string) => filesOf(await browserModel(seed))],
])('%s', (_, open) => {
  test('a second load quantises nothing, and other weights or another precision get their own', async () => {
    for (const seed of ['one', 'other']) {
      for (const precision of ['q4', 'q8'] as const) {
        const expected = await afresh(await open(seed), precision);
        expect(await load(await open(seed), precision)).toEqual({ ...expected, quantised: 3 });
        expect(await load(await open(seed), precision)).toEqual({ ...expected, quantised: 0 });
      }
    }
  });
});

describe('the cache folder', () => {
  test('has a matrix that is cut off made again', async () => {
    const files = await folderFiles(await folderOf('cut'));
    const [first, own] = [await load(files), join(scratch, 'cache/quantised', files.sha256)];
    await truncate(join(own, (await readdir(own))[0]), 100);
    expect(await load(files)).toEqual({ ...first, quantised: 1 });
    expect(await load(files)).toEqual({ ...first, quantised: 0 });
  });

  test('that cannot be written to stops nothing', async () => {
    await writeFile(join(scratch, 'cache'), 'a file');
    const files = await folderFiles(await folderOf('blocked'));
    expect(await load(files)).toEqual(await afresh(files));
  });

  test('loses a model that has not been loaded for a month, and nothing else', async () => {
    const [root, longAgo] = [join(scratch, 'cache/quantised'), new Date(Date.now() - 31 * 24 * 3600_000)];
    const stored = async (seed: string): Promise<string> => {
      const files = await folderFiles(await folderOf(seed));
      await load(files);
      return files.sha256;
    };
    const [unused, used] = [await stored('unused'), await stored('used')];
    await mkdir(join(root, 'notes'));
    for (const name of [unused, used, 'notes']) await utimes(join(root, name), longAgo, longAgo);
    const kept = [await stored('used'), await stored('new'), 'notes'];
    expect((await readdir(root)).sort()).toEqual(kept.sort());
  });
});

describe("a browser's matrices", () => {
  const storeWhenFull = () =>
    withRoom(vi.fn().mockRejectedValueOnce(new DOMException('', 'QuotaExceededError')), () => new Error('No room.'));

  test("go with their model, and leave another's", async () => {
    const models = [await browserModel('deleted'), await browserModel('kept')];
    for (const model of models) await Promise.all([storeModel(model), load(filesOf(model))]);
    await removeModel(models[0].card.id);
    expect([(await load(filesOf(models[0]))).quantised, (await load(filesOf(models[1]))).quantised]).toEqual([3, 0]);
  });

  test('give way when storage is full', async () => {
    const files = filesOf(await browserModel('full'));
    await load(files);
    await storeWhenFull();
    expect((await load(files)).quantised).toBe(3);
  });

  test('get no database by being removed, as that would take room', async () => {
    await deleteDB('innerview-quantised');
    await storeWhenFull();
    expect((await indexedDB.databases()).map(({ name }) => name)).not.toContain('innerview-quantised');
  });
});
