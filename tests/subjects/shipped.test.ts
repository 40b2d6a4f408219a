import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RECIPES } from '../../src/recipes/catalogue';
import { ADAPTER_CAST } from '../../src/studies/preferences/shipped';
import { CLAIMS, JUDGING_CLAIMS } from '../../src/studies/states/facts';
import { TEST_WORDS, TUNING_WORDS } from '../../src/studies/states/injection/concept-words';
import { CATALOGUE, SMOLLM2 } from '../../src/subjects/catalogue';
import { shippedCard } from '../support/shipped';

const parts = CATALOGUE.flatMap(({ shipped, card }) =>
  [...(card.kind === 'toy' ? ['weights'] : []), ...card.adapters].map((name) => [shipped, name]),
);

const sizeOf = (...paths) => paths.reduce((sum, path) => sum + statSync(path).size, 0);
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`);

test.each(parts)('%s ships %s with its hash and the recipe that made it', (folder, name) => {
  const { sha256, command, tokens } = shippedCard(folder, name);
  const bytes = readFileSync(`models/${folder}/${name === 'weights' ? 'model' : name}.safetensors`);
  expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256);
  expect(Object.keys(RECIPES)).toContain(command.replace('npm run lab -- make ', ''));
  expect(tokens).toBeGreaterThan(0);
});

test('what ships stays within its limits', () => {
  expect(sizeOf(...filesIn('models'))).toBeLessThan(60e6);
  expect(sizeOf(...filesIn('models/bundled'))).toBeLessThan(5e6);
  expect(sizeOf(...['choices', 'reports'].map((name) => `models/${SMOLLM2.folder}/${name}.safetensors`))).toBeLessThan(
    6e6,
  );
});

test("SmolLM2's first adapter was taught no reports, and its second those of the cast that the probe learns from", () => {
  expect(Object.keys(shippedCard(SMOLLM2.folder, 'choices').trainedOn)).toEqual(['choices']);
  const { reports } = shippedCard(SMOLLM2.folder, 'reports').trainedOn;
  expect(reports.toSorted()).toEqual(ADAPTER_CAST.map(({ name }) => name).sort());
});

test('the detector was taught no test word, no validation word and nothing that the gate asks about', () => {
  const { concepts, things } = shippedCard(SMOLLM2.folder, 'injection-training').trainedOn;
  const met = [...concepts, ...things].flatMap((each) => each.toLowerCase().split(' '));
  expect(concepts.length).toBeGreaterThan(300);
  expect([...TEST_WORDS, ...TUNING_WORDS].filter((word) => met.includes(word))).toEqual([]);
  expect([...CLAIMS, ...JUDGING_CLAIMS].filter(({ thing }) => things.includes(thing))).toEqual([]);
});
