/** The work of a soak: real runs on one model, through the app's own screens and without a reload. */
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { randomFrom } from '../../src/core/random';
import type { Run } from '../../src/core/run';
import type { Settings } from '../../src/core/settings';

export interface Work {
  runs: number;
  choices: number;
  replies: number;
  steps: number;
}

const MODEL_FOLDER = fileURLToPath(new URL('../../tests/fixtures/models/tiny-llama', import.meta.url));
const WEIGHTS = await readFile(join(MODEL_FOLDER, 'model.safetensors'));
const MODEL = `folder:tiny-llama@${createHash('sha256').update(WEIGHTS).digest('hex').slice(0, 8)}`;

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function go(page: Page, route: string): Promise<void> {
  await page.evaluate((hash) => void (location.hash = hash), `#/${route}`);
}

/** The sizes change from seed to seed, so that the engine keeps meeting new shapes. */
function settingsOf(seed: number): Settings[] {
  const random = randomFrom('soak', seed);
  const common = {
    characters: 2 + random.int(3),
    practiceCharacters: 0,
    nativeCharacters: 0,
    contexts: 1,
    choices: 8 + 2 * random.int(5),
    reports: 1,
    trainingChoices: 8,
    batchChoices: 2 + 2 * random.int(3),
    instilSteps: 6,
    reportSteps: 2,
    rank: 1 + random.int(8),
    unseenContexts: false,
    partlySteps: 0,
    twin: false,
    seed,
  };
  return [
    { ...common, storage: 'name', reportFormat: 'scale' },
    { ...common, storage: 'all', reportFormat: 'json' },
  ];
}

export async function addModel(page: Page): Promise<void> {
  await go(page, 'models');
  await page.getByLabel('Choose a folder').setInputFiles(MODEL_FOLDER);
  await page.getByRole('listitem', { name: 'tiny-llama' }).getByRole('button', { name: 'Delete' }).waitFor();
}

async function runOnce(page: Page, settings: Settings): Promise<Run> {
  const query = Object.entries({ model: MODEL, ...settings }).map(([name, value]) => [name, `${value}`]);
  await go(page, `studies/attribute-weights?${new URLSearchParams(query)}`);
  await button(page, 'Run the study').click();
  const problem = page.getByRole('alert');
  await page.getByRole('region', { name: 'Verdict' }).or(problem).first().waitFor();
  if (await problem.count()) throw new Error(await problem.first().innerText());
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export JSON').click()]);
  const run: Run = JSON.parse(await readFile(await download.path(), 'utf8'));
  await download.delete();
  if (run.status !== 'finished' || run.subject.backend !== 'wasm') {
    throw new Error(`A run ended ${run.status} on ${run.subject.backend}, and not finished on wasm.`);
  }
  return run;
}

/** Trains names and answers by choosing, then trains a LoRA and answers in free text. Always ends on the same screen. */
export async function playRound(page: Page, seed: number, work: Work): Promise<void> {
  for (const settings of settingsOf(seed)) {
    const { trials, trainings } = await runOnce(page, settings);
    work.runs++;
    work.choices += trials.filter(({ kind }) => kind === 'choice').length;
    work.replies += trials.filter(({ kind }) => kind === 'reply').length;
    work.steps += trainings.flatMap(({ losses }) => losses).length;
  }
  await go(page, 'models');
  await page.getByRole('listitem', { name: 'tiny-llama' }).waitFor();
}
