import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { outlineOf } from '../src/core/json';
import { linesOf } from '../src/core/lines';
import { UserError } from '../src/core/user-error';
import { readConfig } from '../src/engine/config';
import { readHeader } from '../src/engine/safetensors';
import { newPlan } from '../src/runs/beyond/plan';
import { receive } from '../src/runs/beyond/receive';
import { findPeftFiles } from '../src/runs/files/peft-files';
import { runFromJson } from '../src/runs/files/record';
import { readTable } from '../src/runs/files/table';
import { readText } from '../src/runs/files/text';
import { fromToken, toToken } from '../src/runs/link/token';
import { STUDY_CARDS } from '../src/studies/catalogue';
import { readJsonLines } from '../src/study/json-lines';
import { planModel } from '../src/subjects/files/plan';
import { folderSource } from '../src/subjects/files/source';
import { readPeftConfig } from '../src/subjects/peft/config';
import { Wording } from '../src/subjects/wording';
import { asFile } from './support/batch';
import { fixturePath, tinyFiles } from './support/fixtures';
import { IN_LAYERS } from './support/peft';
import { zipSync } from './support/zip';

test('every setting has a finite range or length', () => {
  const fields = STUDY_CARDS.flatMap((card) => Object.values(card.fields));
  const bounds = fields.flatMap((each) =>
    'max' in each ? [each.min, each.max] : 'maxLength' in each ? each.maxLength : [],
  );
  expect(bounds.length).toBeGreaterThan(100);
  expect(bounds.filter((bound) => !Number.isFinite(bound))).toEqual([]);
});

test('a refusal that quotes a long input keeps its start and its end, on one line', () => {
  const { message } = new UserError(`There is no study "${'a\n'.repeat(1e5)}". The studies are risk.`);
  expect(message).toMatch(/^There is no study "a a .*….* a ". The studies are risk.$/);
  expect(message).toHaveLength(2000);
});

describe('JSON', () => {
  const nested = (depth: number): string => '['.repeat(depth) + ']'.repeat(depth);
  const list = (entry: string, count: number): string => `[${`${entry},`.repeat(count - 1)}${entry}]`;

  test('is taken up to each limit and no further', () => {
    expect(outlineOf(nested(100))).toEqual({ cutOff: false });
    expect(outlineOf(nested(101)).excess).toBe('is nested more than 100 deep');
    expect(outlineOf(list('0', 5e6)).excess).toBeUndefined();
    expect(outlineOf(list('[0,0]', 5e6 + 1)).excess).toContain('more than 5 million entries');
    expect(outlineOf(list(nested(99), 203_000)).excess).toContain('more than 20 million lists and objects');
  });

  test('has no brackets inside its strings', () => {
    const brackets = '['.repeat(200);
    expect(outlineOf(JSON.stringify([brackets, '\\', brackets, '"', brackets, '\\"', brackets]))).toEqual({
      cutOff: false,
    });
  });

  test('that is too deep is refused as such in a run, a link and a line', async () => {
    await expect(runFromJson('run.json', nested(101))).rejects.toThrow('run.json is nested more than 100 deep');
    await expect(fromToken(await toToken(JSON.parse(nested(101))))).rejects.toThrow(
      'This link is nested more than 100 deep',
    );
    const file = { name: 'a.jsonl', text: `{"a":${nested(100)}}` };
    expect(() => readJsonLines(file, [], (line) => line)).toThrow('line 1 is nested more than 100 deep');
  });
});

describe('lines and tables', () => {
  test('a file has at most two million lines', () => {
    expect(linesOf('a.csv', 'x\n'.repeat(2e6)).filter(Boolean)).toHaveLength(2e6);
    expect(() => linesOf('a.csv', `${'x\n'.repeat(2e6)}x`)).toThrow('a.csv has more than 2 million lines');
  });

  test.each([
    ['line 2: a line of a table has at most 100000 characters', `a\n${'x'.repeat(100_001)}`],
    ['more than 16384 columns', `a${','.repeat(16_384)}\n1`],
    ['more than 20 million cells', `a,b\n${'1,2\n'.repeat(60)}${`${','.repeat(10_000)}\n`.repeat(2000)}`],
  ])('a table is refused: %s', (message, text) => {
    expect(() => readTable('t.csv', text, ['a'])).toThrow(message);
  });

  test('reading stops in a file of another kind', async () => {
    const text = 'x\n'.repeat(11_000);
    expect(() => readJsonLines({ name: 'a.jsonl', text }, [], (line) => line)).toThrow(
      'In all, over 10000 lines are bad',
    );
    const plan = newPlan({ study: 'attribute-weights', settings: IN_LAYERS, seed: 1, model: 'm', hosted: false });
    const { problems } = await receive(plan, new Map(), [asFile('a.jsonl', text)]);
    expect(problems[0]).toContain('a.jsonl was read only up to line 10000');
  });
});

describe('archives', () => {
  test('a gzip file is unpacked no further than its limit', async () => {
    const zipped = gzipSync(Buffer.alloc(3e6, 'a'));
    // Without its end it would be refused as cut off, if it were read that far.
    await expect(readText('a.gz', new Blob([zipped.subarray(0, -20)]), 1e6)).rejects.toThrow('the limit is 1 MB');
  });

  const weights = new Uint8Array(3e6);
  const adapter = { 'adapter_config.json': Buffer.from('{}'), 'adapter_model.safetensors': weights };

  test.each([
    [weights.length, undefined],
    [1000, 'is not a whole zip archive'],
    [2e9, 'the limit for an adapter is 300 MB'],
  ])('a zip archive says that 3 MB of weights have %i bytes', async (size, message) => {
    const zip = Buffer.from(zipSync(adapter));
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x03\x04') + 22);
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    const found = findPeftFiles([asFile('a.zip', zip)]);
    if (message) await expect(found).rejects.toThrow(message);
    else expect((await found).weights.size).toBe(size);
  });

  test('a zip archive holds at most 10,000 files', async () => {
    const files = Array.from({ length: 10_001 }, (_, i) => [`f${i}`, new Uint8Array()]);
    const zip = zipSync(Object.fromEntries(files), { level: 0 });
    await expect(findPeftFiles([asFile('a.zip', zip)])).rejects.toThrow('a.zip holds more than 10000 files');
  });
});

describe('models and adapters', () => {
  const llama = tinyFiles('tiny-llama');
  const config = JSON.parse(readFileSync(fixturePath('models/tiny-llama/config.json'), 'utf8'));

  test.each([
    ['config.json', 101e6, 'config.json of m is too large: the limit is 100 MB'],
    ['tokenizer.json', 101e6, 'tokenizer.json of m is too large: the limit is 100 MB'],
    ['model.safetensors', 11e9, 'The limit is 10'],
  ])('a model whose %s has %i bytes is refused before that is read', async (large, size, message) => {
    const source = folderSource('m', async (file) => (file === large ? undefined : llama.open(file)));
    const sizeOf = async (file: string) => (file === large ? size : source.size(file));
    await expect(planModel({ ...source, size: sizeOf }, 'safetensors')).rejects.toThrow(message);
  });

  test('a model has at most 1,000 shards', async () => {
    const weight_map = { ...Array.from({ length: 1001 }, (_, i) => `${i}.safetensors`) };
    const files = { 'config.json': config, 'model.safetensors.index.json': { weight_map } };
    const source = folderSource('m', async (file) => files[file] && new Blob([JSON.stringify(files[file])]));
    await expect(planModel(source, 'safetensors')).rejects.toThrow('m has 1001 shards');
  });

  test('a safetensors header has at most 16 MiB', async () => {
    const withHeader = (length: number) => new Blob([BigUint64Array.of(BigInt(length)), '{}'.padEnd(length)]);
    expect((await readHeader(withHeader(2 ** 24), 'w')).size).toBe(0);
    await expect(readHeader(withHeader(2 ** 24 + 1), 'w')).rejects.toThrow('the limit is 16 MiB');
  });

  test('rotary settings that give no finite angle are refused', () => {
    const rope_parameters = { rope_type: 'linear', factor: 1e-320 };
    expect(() => readConfig({ ...config, rope_parameters }, 'm')).toThrow('impossible rotary settings');
  });

  test("an adapter's patterns are taken unless matching them could take hours", () => {
    const rankWith = (...keys: string[]): number =>
      readPeftConfig({ peft_type: 'LORA', rank_pattern: Object.fromEntries(keys.map((key) => [key, 3])) }).of(
        'model.layers.12.self_attn.q_proj',
      ).rank;
    const usual = ['q_proj', '.*\\.(q|k|v)_proj', 'layers\\.(1[0-9]|2\\d)\\..*', '^model.layers.(?:\\d)+.*?q_proj'];
    expect(usual.map((key) => rankWith(key))).toEqual([3, 3, 3, 3]);
    expect(rankWith(...Array.from({ length: 600 }, (_, i) => `.*layers.${i}.*q_proj`))).toBe(3);
    for (const slow of ['(.*)*x', '(.|.)+x', '((.+)){1,50}x', '.*'.repeat(12), '.?'.repeat(60), '(.|.)'.repeat(30)]) {
      expect(() => rankWith(slow), slow).toThrow('could take too long to match');
    }
  });

  test('a very long prompt is refused before it is tokenised', async () => {
    const wording = await Wording.load(llama);
    expect(() => wording.prompt({ messages: [], opening: 'a'.repeat(50_001) })).toThrow('the limit is 50000');
  });
});
