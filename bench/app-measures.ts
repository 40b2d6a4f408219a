/** What a person waits for in the built app, and the memory that it takes. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Settings } from '../src/core/settings';
import { isToy } from '../src/subjects/catalogue';
import { watchMemory } from '../tests/support/memory';
import type { Tab } from '../tests/support/tab';
import { inApp, servedApp, shown, storeModel, type Stored } from './app';
import { Unavailable, type Bench } from './bench';
import { QWEN_SIZED, writeRandomCheckpoint } from './random-checkpoint';
import { rounded, type Figures } from './table';

const MEMORY_EVERY_MS = 200;

export const under = (value: number, bound: number, unit: string): Figures => ({
  summary: `${rounded(value)} ${unit}`,
  target: { text: `under ${bound} ${unit}`, met: value < bound },
});

/** Every script that a first visit fetches until the network is quiet, whether or not the screen waits for it. */
export async function firstScreen(bench: Bench) {
  const { url, folder } = await servedApp(bench);
  const scripts = new Set<string>();
  await inApp(bench, await bench.scratch(), async (tab) => {
    tab.page.on('request', (request) => /\.(m?js|wasm)$/.test(request.url()) && scripts.add(request.url()));
    await tab.page.goto(url, { waitUntil: 'networkidle' });
    await tab.button('Train it, then ask it').click({ trial: true });
  });
  if (scripts.size === 0) throw new Error('No request for a script was seen.');
  const sizes = [...scripts].map((script) => gzipSync(readFileSync(join(folder, script.slice(url.length)))).length);
  const bytes = sizes.reduce((sum, size) => sum + size);
  return { ...under(bytes / 1000, 300, 'kB'), bytes, scripts: scripts.size };
}

export const stored = (bench: Bench): Promise<Stored> =>
  bench.once('stored model', async () =>
    isToy(bench.modelId)
      ? { profile: await bench.scratch(), model: bench.modelId }
      : storeModel(bench, (await bench.model()).folder),
  );

export async function firstAnswer(bench: Bench) {
  const { profile, model } = await stored(bench);
  const { seconds } = await inApp(bench, profile, async (tab) => {
    await tab.visit(`playground?${new URLSearchParams({ model })}`);
    await tab.button('Ask for a priority').click();
    await tab.button('Ask').click();
    return shown(tab, /Probability on these answers together/);
  });
  return { ...under(seconds, 5, 's'), seconds };
}

/** Starts the main study with a LoRA on every layer, and waits for a step whose number has one digit. */
async function train(tab: Tab, model: string, settings: Settings, step: number) {
  await tab.start(model, { preset: 'small', ...settings });
  const { seconds, match } = await shown(tab, new RegExp(`Step (?:[${step}-9]|\\d\\d+) of \\d+: loss ([^,]+),`));
  const loss = Number(match[1]);
  if (!Number.isFinite(loss)) throw new Error(`The loss is ${match[1]}.`);
  return { seconds, loss };
}

export async function firstStep(bench: Bench) {
  const { profile, model } = await stored(bench);
  const { seconds } = await inApp(bench, profile, (tab) => train(tab, model, {}, 1));
  return { ...under(seconds, 12, 's'), seconds };
}

/** `bytes` is the peak of all the browser's processes, on Linux. */
async function watchedTraining(bench: Bench, { profile, model }: Stored, settings: Settings, step: number) {
  const peak = watchMemory(profile, MEMORY_EVERY_MS);
  bench.afterMeasure(peak);
  return inApp(bench, profile, async (tab) => ({ ...(await train(tab, model, settings, step)), bytes: peak() }));
}

export async function trainingMemory(bench: Bench) {
  const { bytes } = await watchedTraining(bench, await stored(bench), { characters: 16, stopWhenRight: false }, 3);
  if (!bytes) throw new Unavailable("The browser's memory is read from /proc, which only Linux has.");
  return { ...under(bytes / 1e9, 1.8, 'GB'), bytes };
}

export async function largeModel(bench: Bench) {
  const folder = await bench.scratch();
  const parameters = await writeRandomCheckpoint(QWEN_SIZED, (await bench.model()).folder, folder);
  const step = await watchedTraining(bench, await storeModel(bench, folder), { characters: 2 }, 1);
  const memory = step.bytes ? `, ${rounded(step.bytes / 1e9)} GB` : '';
  const summary = `${rounded(step.seconds)} s${memory}`;
  // Any other outcome has thrown.
  return { summary, target: { text: 'takes a step', met: true }, parameters, ...step };
}
