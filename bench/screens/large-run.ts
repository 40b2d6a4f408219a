/** `large_run`: the main study at three sizes, from its run to the import of its export. */
import { equal, ok } from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { Settings } from '../../src/core/settings';
import type { Bench } from '../bench';
import { openBrowser } from '../chromium';
import { rounded, type Figures } from '../table';
import { servedApp } from '../app';
import { costOf, type Cost } from './cost';
import { importFiles, nextFrame, openApp, prepareRun, press, RESULT, shown, unfold, visit } from './driving';
import { unzipSync } from '../../tests/support/zip';

/** About 1,200 trials for each character. */
export const largeSettings = (characters: number): Settings => ({
  characters,
  choices: 150,
  reports: 20,
  nativeCharacters: 0,
  reportSteps: 20,
});

const CHARACTERS = [16, 40, 168];

/** Over the last size but one, for each trial. Fixed costs put linear work below 1, and quadratic work is near 4. */
const MOST_GROWTH = 1.5;

/** By their buttons. */
const EXPORTS = {
  json: 'Export JSON',
  trials_csv: 'Trials CSV',
  findings_csv: 'Findings CSV',
  dictionary: 'Data dictionary',
  analysis_kit: 'R and pandas',
  paper_layout: "The paper's layout",
  report: 'Report',
};

interface Size {
  trials: number;
  steps: Record<string, Cost>;
  file_mb: Record<string, number>;
}

async function textOf(page: Page, part: string, within = ''): Promise<string> {
  await unfold(page, part);
  return page.evaluate((code) => document.querySelector(code)!.textContent, `section[aria-label="${part}"] ${within}`);
}

const FINDINGS = 'Numbers and controls';

async function trialsShown(page: Page): Promise<number> {
  const counted = await textOf(page, 'Trials', '[role=status]');
  return Number(counted.split(' of ')[1].replace(/\D/g, ''));
}

async function runNearlyThrough(page: Page): Promise<void> {
  await press(page, 'Run the study');
  await page.waitForFunction(
    (over) => document.querySelector(over) ?? (document.querySelector('progress')?.position ?? 0) > 0.97,
    `${RESULT}, [role=alert]`,
    { polling: 100 },
  );
}

/** Down the whole page, through twenty pages of trials and to the last, and then through the filters. */
async function browse(page: Page): Promise<void> {
  for (const part of [FINDINGS, 'Method', 'Training', 'Trials']) await unfold(page, part);
  while (await page.evaluate('((top) => (scrollBy({ top: 200, behavior: "instant" }), scrollY > top))(scrollY)')) {
    await nextFrame(page);
  }
  for (let turn = 0; turn < 20; turn++) await press(page, 'Next').then(() => nextFrame(page));
  for (const control of ['[aria-label=Page]', '#trial-stage', '#trial-unit', '[aria-label=Comparison]']) {
    await page.evaluate((selector) => {
      const field = document.querySelector<HTMLInputElement | HTMLSelectElement>(selector)!;
      if ('options' in field) field.selectedIndex = field.length >> 1;
      else field.value = field.max;
      field.dispatchEvent(new Event('change', { bubbles: true }));
    }, control);
    await nextFrame(page);
  }
}

async function save(page: Page, button: string, path: string): Promise<void> {
  if (button !== EXPORTS.json) await press(page, 'More');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  await download.saveAs(path);
}

async function checkTables(folder: string, trials: number): Promise<void> {
  const table = await readFile(join(folder, 'trials_csv'));
  // A prompt's own line breaks have no carriage return.
  equal(table.toString('latin1').split('\r\n').length - 2, trials, 'The CSV has another number of trials.');
  ok(table.equals(unzipSync(await readFile(join(folder, 'analysis_kit')))['trials.csv']), 'The two CSVs differ.');
  ok(String(await readFile(join(folder, 'dictionary'))).includes(`,${trials},`), 'The dictionary miscounts.');
}

async function atSize(bench: Bench, url: string, characters: number): Promise<Size> {
  const [context, folder] = [await openBrowser(bench, await bench.scratch()), await bench.scratch()];
  const size: Size = { trials: 0, steps: {}, file_mb: {} };
  let page = context.pages()[0];
  const step = async (name: string, work: () => Promise<unknown>, untraced?: typeof work): Promise<Cost> =>
    (size.steps[name] = await costOf(page, untraced, work));
  /** A new process, which holds nothing of the steps before. */
  async function newTab(): Promise<void> {
    const old = page;
    page = await context.newPage();
    await old.close();
    await openApp(page, `${url}#/runs`);
  }

  await openApp(page, url);
  await step('empty', () => nextFrame(page));
  await prepareRun(page, 'simulated:genuine', largeSettings(characters));
  await step(
    'run',
    () => shown(page, RESULT),
    () => runNearlyThrough(page),
  );
  size.trials = await trialsShown(page);
  const [route, findings] = [page.url().split('#/')[1], await textOf(page, FINDINGS)];
  const open = (): Promise<void> => visit(page, route).then(() => shown(page, RESULT));

  await newTab();
  await step('open', open);
  await step('scroll', () => browse(page));
  for (const [name, button] of Object.entries(EXPORTS)) {
    await step(name, () => save(page, button, join(folder, name)));
    size.file_mb[name] = (await readFile(join(folder, name))).length / 1e6;
  }
  await checkTables(folder, size.trials);

  await newTab();
  const storage = { origin: new URL(url).origin, storageTypes: 'indexeddb' };
  await (await context.newCDPSession(page)).send('Storage.clearDataForOrigin', storage);
  await page.reload();
  await shown(page, 'main', 'No runs');
  await step('import', () => importFiles(page, [join(folder, 'json')]));
  await open();
  equal(await trialsShown(page), size.trials, 'The import has another number of trials.');
  equal(await textOf(page, FINDINGS), findings, 'The import has other findings.');
  await context.close();
  return size;
}

export async function largeRun(bench: Bench, characters = CHARACTERS): Promise<Figures & Record<string, unknown>> {
  const { url } = await servedApp(bench);
  const sizes: Size[] = [];
  for (const count of characters) sizes.push(await atSize(bench, url, count));

  const [middle, largest] = [sizes.at(-2) ?? sizes[0], sizes.at(-1)!];
  const steps = Object.keys(largest.steps).filter((name) => name !== 'empty');
  function growth(costIn: (size: Size, step: string) => number): number {
    const forEachTrial = (size: Size, step: string): number => costIn(size, step) / size.trials;
    return Math.max(...steps.map((step) => forEachTrial(largest, step) / forEachTrial(middle, step) || 0));
  }
  const time = growth((size, step) => size.steps[step].cpu_seconds);
  const memory = growth((size, step) => size.steps[step].peak_mb - size.steps.empty.peak_mb);
  const peak = Math.max(...steps.map((step) => largest.steps[step].peak_mb));
  return {
    summary: `${largest.trials} trials open in ${rounded(largest.steps.open.seconds)} s; peak ${peak} MB`,
    target: { text: 'linear', met: Math.max(time, memory) <= MOST_GROWTH },
    worst_growth: { time, memory },
    sizes,
  };
}
