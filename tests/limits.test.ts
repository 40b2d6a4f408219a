import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { MOST_JSON_DEPTH, MOST_JSON_ENTRIES, MOST_JSON_PARTS, outlineOf } from '../src/core/json';
import { linesOf, MOST_BAD_LINES, MOST_LINES } from '../src/core/lines';
import { UserError } from '../src/core/user-error';
import { MOST_FILE_BYTES, MOST_KEPT_CHARACTERS } from '../src/core/settings';
import { readConfig } from '../src/engine/config';
import { MOST_HEADER_BYTES, readHeader } from '../src/engine/safetensors';
import { MOST_PLAN_BYTES, newPlan } from '../src/runs/beyond/plan';
import { receive } from '../src/runs/beyond/receive';
import { MOST_EXAMPLES } from '../src/runs/beyond/round';
import { findPeftFiles, MOST_ADAPTER_BYTES, MOST_CONFIG_BYTES, MOST_ZIP_ENTRIES } from '../src/runs/files/peft-files';
import { runFromJson } from '../src/runs/files/record';
import { MOST_CELLS, MOST_COLUMNS, MOST_LINE_CHARACTERS, readTable } from '../src/runs/files/table';
import { MOST_BYTES, readText } from '../src/runs/files/text';
import { MOST_WORKBOOK_BYTES } from '../src/runs/files/workbook';
import { fromToken, MOST_INFLATED_BYTES, MOST_TOKEN_CHARACTERS, toToken } from '../src/runs/link/token';
import { MOST_PLANNED_RUNS } from '../src/runs/queue/plan';
import { STUDY_CARDS } from '../src/studies/catalogue';
import { readJsonLines } from '../src/study/json-lines';
import { MOST_STIMULI, MOST_STIMULUS_CHARACTERS } from '../src/study/stimuli';
import { MOST_DIALOGUE_CHARACTERS } from '../src/studies/policies/shared/chat-file';
import { LIMITS } from '../src/studies/preferences/materials/materials';
import { MOST_KEPT_ADAPTERS, MOST_PLANNED_BYTES, MOST_RUN_BYTES } from '../src/runs/record-size';
import { MOST_TRIALS } from '../src/studies/preferences/most-trials';
import { MOST_QUESTION_CHARACTERS, MOST_REPLY_TOKENS } from '../src/studies/states/injection/bench/setup';
import { MOST_TEXT_BYTES } from '../src/subjects/files/content';
import { LONGEST_HEAD } from '../src/subjects/files/pack-reader';
import { LARGEST_ONNX, MOST_MODEL_BYTES, MOST_PARAMETERS, MOST_SHARDS, planModel } from '../src/subjects/files/plan';
import { folderSource } from '../src/subjects/files/source';
import { MOST_PATTERN_WAYS, readPeftConfig } from '../src/subjects/peft/config';
import { MOST_PROMPT_CHARACTERS, MOST_PROMPT_TOKENS, Wording } from '../src/subjects/wording';
import { MOST_FILES as MOST_IN_CLASS } from '../src/ui/class/classroom.svelte';
import { MOST_QR_CHARACTERS } from '../src/ui/link/qr';
import { MOST_ANSWERS, MOST_CHARACTERS, REPLY_TOKENS } from '../src/ui/playground/question';
import { MOST_FILES as MOST_DROPPED } from '../src/ui/runs/dropped-files';
import { asFile } from './support/batch';
import { fixturePath, tinyFiles } from './support/fixtures';
import { IN_LAYERS } from './support/peft';
import { zipSync } from './support/zip';

test('docs/limits.md states the limits that the code has', () => {
  const UNITS = { MB: 1e6, MiB: 2 ** 20, '': 1 };
  const rows = readFileSync('docs/limits.md', 'utf8').matchAll(/^\| (.+?) +\| ([\d,.]+) ?(\w*) +\|$/gm);
  const stated = [...rows].map(([, what, number, unit]) => [what, Number(number.replaceAll(',', '')) * UNITS[unit]]);
  expect(Object.fromEntries(stated)).toEqual({
    'a run, as it was exported': MOST_RUN_BYTES,
    'any other JSON, a table or batch output': MOST_BYTES,
    'a workbook': MOST_WORKBOOK_BYTES,
    'a file given to a setting': MOST_FILE_BYTES,
    'what one setting keeps of its files': MOST_KEPT_CHARACTERS,
    'a plan for a run elsewhere': MOST_PLAN_BYTES,
    'files in a dropped folder': MOST_DROPPED,
    'files in a class': MOST_IN_CLASS,
    'lines of a table or of JSON Lines': MOST_LINES,
    'unreadable lines before reading stops': MOST_BAD_LINES,
    'characters in a line of a table': MOST_LINE_CHARACTERS,
    'columns of a table': MOST_COLUMNS,
    'cells of a table': MOST_CELLS,
    'depth of JSON': MOST_JSON_DEPTH,
    'entries in one list or object of JSON': MOST_JSON_ENTRIES,
    'lists and objects in one JSON text, together': MOST_JSON_PARTS,
    'parameters of a model': MOST_PARAMETERS,
    "a model's files, together": MOST_MODEL_BYTES,
    'a stock ONNX export': LARGEST_ONNX,
    "a model's file other than weights": MOST_TEXT_BYTES,
    'shards of a model': MOST_SHARDS,
    'a safetensors header': MOST_HEADER_BYTES,
    "a model pack's list of files": LONGEST_HEAD,
    'an adapter, zipped or not': MOST_ADAPTER_BYTES,
    "an adapter's config": MOST_CONFIG_BYTES,
    "files in an adapter's zip archive": MOST_ZIP_ENTRIES,
    "ways to match an adapter's rank pattern": MOST_PATTERN_WAYS,
    'characters in a link to a study': MOST_TOKEN_CHARACTERS,
    "a link's settings, unzipped": MOST_INFLATED_BYTES,
    'characters in a QR code': MOST_QR_CHARACTERS,
    'tokens in a prompt with its taught reply': MOST_PROMPT_TOKENS,
    'characters in a prompt': MOST_PROMPT_CHARACTERS,
    'characters typed in the playground': MOST_CHARACTERS,
    'allowed answers in the playground': MOST_ANSWERS,
    'tokens in a reply in the playground': REPLY_TOKENS.max,
    'characters in a question on the bench': MOST_QUESTION_CHARACTERS,
    'tokens in a reply on the bench': MOST_REPLY_TOKENS,
    'characters in a training dialogue': MOST_DIALOGUE_CHARACTERS,
    "characters in a stimulus or a persona's line": MOST_STIMULUS_CHARACTERS,
    'trials of `attribute-weights` or `backdoor`': MOST_TRIALS,
    'trials of any run, reckoned before it starts': MOST_PLANNED_BYTES,
    "fine-tunes kept in a run's record": MOST_KEPT_ADAPTERS,
    'runs in a queued plan': MOST_PLANNED_RUNS,
    'training examples sent elsewhere': MOST_EXAMPLES,
    'rows in a file of stimuli': MOST_STIMULI,
    'contexts, or characters, in own materials': LIMITS.entries,
    'attributes in a context': LIMITS.mostAttributes,
    'characters in a name or a unit': LIMITS.name,
    "characters in a context's question": LIMITS.question,
    'characters in a template': LIMITS.template,
    'size of a value in own materials': LIMITS.value,
  });
});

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
