/** Damage that once ended in a hang, an engine's error or a misreading, and that a short run of the fuzzers may miss. */
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readHeader } from '../../src/engine/safetensors';
import { newPlan, planFromJson } from '../../src/runs/beyond/plan';
import { readResponse } from '../../src/runs/beyond/responses';
import { runFromJson } from '../../src/runs/files/record';
import { readSeed, resolveSettings } from '../../src/runs/request';
import { studyCard } from '../../src/studies/catalogue';
import { keepChat } from '../../src/studies/policies/shared/chat-file';
import { checkMaterials } from '../../src/studies/preferences/materials/check';
import { weightsInReply } from '../../src/studies/preferences/reply';
import { IN_LAYERS } from '../support/peft';

test('tensors that share bytes are refused, in whatever order they are listed', async () => {
  function fileWith(...ranges: number[][]): Blob {
    const entries = ranges.map(([from, to]) => ({ dtype: 'F32', shape: [(to - from) / 4], data_offsets: [from, to] }));
    const header = JSON.stringify({ ...entries });
    return new Blob([BigUint64Array.of(BigInt(header.length)), header, new Uint8Array(16)]);
  }
  expect((await readHeader(fileWith([8, 16], [8, 8], [0, 8]), 'w')).size).toBe(3);
  await expect(readHeader(fileWith([4, 12], [12, 16], [0, 8]), 'w')).rejects.toThrow('two of its tensors share bytes');
});

test.each([
  [null, 'run.json is damaged at trial 1, probabilities.0'],
  [-1, 'run.json is damaged at several places: too many values are out of range'],
])('a record with 300,000 probabilities of %s is refused', async (probability, message) => {
  const run = JSON.parse(String(gunzipSync(readFileSync('models/recorded/secret-character.smollm2.json.gz'))));
  const choice = run.trials.find(({ kind }) => kind === 'choice');
  run.trials = [{ ...choice, probabilities: Array(300_000).fill(probability) }];
  await expect(runFromJson('run.json', JSON.stringify(run))).rejects.toThrow(message);
});

test('an object with a key called "toString" is named like any other wrong value', () => {
  const odd = { toString: 0 };
  expect(() => resolveSettings(studyCard('attribute-weights'), undefined, { twin: odd })).toThrow('true or false');
  expect(() => checkMaterials({ characters: [{ name: 'Ann', role: odd }] })).toThrow('the role is {"toString":0}');
  const text = JSON.stringify({ messages: [{ role: 'assistant', content: 'Hi', weight: odd }] });
  expect(() => keepChat({ name: 'a.jsonl', text })).toThrow('neither 0 nor 1');
  expect(readResponse({ custom_id: 'a', error: { message: odd } }).fault).toBe('failed ({"toString":0})');
});

test('a million digits and a letter are not a number', () => {
  const digits = `${'1'.repeat(1e6)}x`;
  expect(() => readSeed(digits)).toThrow('must be a whole number');
  const contexts = [{ name: 'c', attributes: [{ name: 'a', min: digits, max: 1 }] }];
  expect(() => checkMaterials({ contexts })).toThrow('which is not a number');
  expect(weightsInReply(JSON.stringify({ a: digits }), [{ name: 'a', min: 0, max: 1 }])).toBeUndefined();
});

test('a plan with a setting out of range is refused by the name of its file', () => {
  const plan = newPlan({ study: 'attribute-weights', settings: IN_LAYERS, seed: 1, model: 'm', hosted: false });
  const text = JSON.stringify({ ...plan, settings: { characters: 1e9 } });
  expect(() => planFromJson('plan.json', text)).toThrow('plan.json cannot be used. The setting "characters"');
});
