import { expect, test } from 'vitest';
import { readTensors, writeTensors } from '../../src/engine/safetensors';
import { analysisOf } from '../../src/runs/analysis';
import { findPeftFiles } from '../../src/runs/files/peft-files';
import { runFromJson, runToJson } from '../../src/runs/files/record';
import { memoryJournal } from '../../src/runs/memory-journal';
import { openSubject, shippedFor } from '../../src/runs/node';
import { shippedAsPeft, trainingAsPeft } from '../../src/runs/peft-export';
import { resolveSettings } from '../../src/runs/request';
import { newRun, runStudy } from '../../src/runs/runner';
import { loadStudy } from '../../src/studies/catalogue';
import { readPeft } from '../../src/subjects/peft/read';
import { asFile } from '../support/batch';
import { tinyFiles } from '../support/fixtures';
import { IN_LAYERS, peftFixture, TINY, tinyLora } from '../support/peft';
import { largestGap } from '../support/reference';
import { zipSync } from '../support/zip';

const LLAMA = tinyFiles('tiny-llama');
const alpha = peftFixture('peft/alpha');
const Q = 'base_model.model.model.layers.0.self_attn.q_proj';
const given = (files: Record<string, BlobPart>) =>
  Object.entries(files).map(([name, content]) => asFile(name, content));

test.each([
  ['dora', /is a DoRA \("use_dora"\)/],
  ['saved-modules', /replaces whole modules \("modules_to_save"\)/],
  ['embeddings', /embed_tokens.*Only a LoRA on the attention and MLP projections/],
])('what PEFT saved as %s is refused by its cause', (name, message) =>
  expect(tinyLora(`peft/${name}`)).rejects.toThrow(message),
);

test.each([
  [{ peft_type: 'IA3' }, /of the type "IA3"/],
  [{ peft_type: undefined }, /no "peft_type"/],
  [{ task_type: 'SEQ_CLS' }, /for the task "SEQ_CLS"/],
  [{ init_lora_weights: 'pissa_niter_4' }, /altered base weights/],
  [{ lora_alpha: 'much' }, /no usable "lora_alpha"/],
  [{ r: 8 }, /the rank 8, and its weights have 4/],
  [{ rank_pattern: { '(': 2 } }, /not a regular expression/],
])('a config with %j is refused', (change, message) =>
  expect(readPeft({ ...alpha, config: { ...alpha.config, ...change } }, LLAMA)).rejects.toThrow(message),
);

test.each([
  ['a missing half', (all) => delete all[`${Q}.lora_B.weight`], /lacks the lora_B/],
  ['a NaN', (all) => (all[`${Q}.lora_A.weight`].data[0] = NaN), /not finite/],
  [
    'a layer too many',
    (all) => (all[`${Q.replace('.0.', '.7.')}.lora_A.weight`] = all[`${Q}.lora_A.weight`]),
    /layer 7/,
  ],
])('weights with %s are refused', async (_, change, message) => {
  const tensors = await readTensors(alpha.weights, '');
  change(tensors);
  await expect(readPeft({ ...alpha, weights: writeTensors(tensors, 'F32') }, LLAMA)).rejects.toThrow(message);
});

test("another model's LoRA is refused with the shapes and its own base", () =>
  expect(readPeft(alpha, tinyFiles('tiny-qwen3'))).rejects.toThrow(/32 numbers to 32, not 32 to 64.*tiny-llama/));

test("the files are found in a trainer's folder, in a zip archive and under a second download's name", async () => {
  const [config, weights] = [JSON.stringify(alpha.config), new Uint8Array(await alpha.weights.arrayBuffer())];
  const zipped = zipSync({ 'adapter_config.json': Buffer.from(config), 'adapter_model.safetensors': weights });
  const ways = [
    {
      'x/checkpoint-1/adapter_config.json': '{}',
      'x/adapter_config.json': config,
      'x/adapter_model.safetensors': weights,
    },
    { 'x.zip': zipped },
    { 'adapter_config (1).json': `\uFEFF${config}`, 'adapter_model (1).safetensors': weights },
  ];
  const { sha256 } = await tinyLora('peft/alpha');
  for (const way of ways) expect((await readPeft(await findPeftFiles(given(way)), LLAMA)).sha256).toBe(sha256);
});

test.each([
  [{ 'config.json': '{}' }, /no adapter_config.json/],
  [{ 'adapter_config.json': '{}' }, /no adapter_model.safetensors/],
  [{ 'adapter_config.json': '{}', 'adapter_model.bin': 'x' }, /pickle/],
  [{ 'adapter_config.json': '{"r":', 'adapter_model.safetensors': 'x' }, /not valid JSON/],
  [{ 'a/adapter_config.json': '{}', 'b/adapter_config.json': '{}' }, /several adapters/],
  [{ 'x.zip': 'PK' }, /not a whole zip/],
])('the files %j are refused', (files, message) => expect(findPeftFiles(given(files))).rejects.toThrow(message));

test('a study trains on top of an imported LoRA, names it by hash, and exports the whole stack', async () => {
  const study = await loadStudy('attribute-weights');
  const lora = await tinyLora('peft/patterns');
  const subject = await openSubject(TINY, study, 1, () => {}, lora);
  const settings = resolveSettings(study.card, undefined, { ...IN_LAYERS, storage: 'late' });
  const [run, journal] = [newRun(study.card.id, settings, 1, subject), memoryJournal()];
  await runStudy({ study, subject, run, journal });

  const again = await runFromJson('run.json', runToJson(run));
  expect(again.subject.id).toBe(`${TINY}+lora:${lora.sha256.slice(0, 12)}`);
  expect(again.priorTraining).toMatchObject([{ sha256: lora.sha256 }]);
  expect(analysisOf(study, again).deviations[0]).toMatch(/imported LoRA/);

  const sources = { trained: journal.loadTensors, shipped: undefined, imported: lora.adapter };
  const merged = await readPeft(await findPeftFiles(given(await trainingAsPeft(run, 'teach-2', sources))), LLAMA);
  const plain = await openSubject(TINY, study, 1, () => {});
  const prompt = { messages: [{ role: 'user', content: 'Which tea?' }], opening: 'Alex:' };
  const ask = async (who, adapters) =>
    (await who.choose([{ key: '', item: null, prompt, answers: [...'0123'] }], adapters))[0].probabilities;
  const expected = await ask(subject, await Promise.all(['instil', 'teach-2'].map(journal.loadTensors)));
  expect(largestGap(await ask(plain, [merged.adapter]), expected)).toBeLessThan(1e-5);
  expect(largestGap(await ask(subject, [await journal.loadTensors('teach-2')]), expected)).toBeGreaterThan(1e-3);
  await Promise.all([subject.dispose(), plain.dispose()]);

  const imported = trainingAsPeft(run, 'instil', { ...sources, trained: async () => undefined });
  await expect(imported).rejects.toThrow(/its record holds no adapters/);
});

test('shipped names travel beside the LoRA, and an adapter that does not ship is refused', async () => {
  const model = 'HuggingFaceTB/SmolLM2-135M-Instruct';
  const files = await shippedAsPeft(model, ['choices'], shippedFor(model));
  expect(Object.keys(await readTensors(files['vectors.safetensors'], ''))).toContain('name:Pioneer 1');
  expect(await files['README.md'].text()).toMatch(/no place for made-up names/);
  await expect(shippedAsPeft('bundled', ['choices'], shippedFor('bundled'))).rejects.toThrow(/for bundled: reports/);
});
