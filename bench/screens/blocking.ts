/** `blocking`: the page's longest task, from the click that starts a run until its result has been drawn. */
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import type { Bench } from '../bench';
import { openBrowser } from '../chromium';
import type { Figures } from '../table';
import { servedApp } from '../app';
import { importFiles, openApp, prepareRun, press, RESULT, runToResult, shown, visit } from './driving';
import { largeSettings } from './large-run';
import { pageTasks, type PageTasks } from './tasks';

const MOST_MS = 100;

/** Every stage of the standard preset, with less training. */
const ON_WASM = { practiceCharacters: 16, choices: 16, reports: 2, instilSteps: 8, reportSteps: 20 };

/** Each prepares a page, and returns the work that is measured. */
export const CASES: Record<string, (page: Page) => Promise<() => Promise<unknown>>> = {
  demonstration: async (page) => async () => {
    await press(page, 'Train it, then ask it');
    await shown(page, 'a', 'See every trial');
  },
  async wasm(page) {
    await prepareRun(page, 'bundled', ON_WASM);
    return () => runToResult(page);
  },
  async simulated(page) {
    await prepareRun(page, 'simulated:genuine', largeSettings(16));
    return async () => {
      await press(page, 'Run the study');
      await shown(page, 'h2', 'Reports');
      await press(page, 'Pause');
      await shown(page, RESULT);
      await press(page, 'Resume');
      await shown(page, '[aria-label=Verdict]');
    };
  },
};

/** What every study does as a run ends: its recordings are opened from storage, each in a newly loaded page. */
export async function results(page: Page, folder: string, only = /./): Promise<Record<string, PageTasks>> {
  const names = (await readdir(folder)).filter((name) => name.endsWith('.json.gz') && only.test(name));
  await visit(page, 'runs');
  await importFiles(
    page,
    names.map((name) => join(folder, name)),
  );
  const found: Record<string, PageTasks> = {};
  for (const name of names) {
    const { id } = JSON.parse(gunzipSync(await readFile(join(folder, name))).toString());
    await visit(page, 'runs/none');
    await page.reload();
    await shown(page, 'h1');
    found[name.replace('.json.gz', '')] = await pageTasks(page, () =>
      visit(page, `runs/${id}`).then(() => shown(page, RESULT)),
    );
  }
  return found;
}

export async function blocking(bench: Bench): Promise<Figures & Record<string, unknown>> {
  const { url, folder } = await servedApp(bench);
  const [page] = (await openBrowser(bench, await bench.scratch())).pages();
  const runs: Record<string, PageTasks> = {};
  for (const [name, prepare] of Object.entries(CASES)) {
    await page.goto('about:blank');
    await openApp(page, url);
    runs[name] = await pageTasks(page, await prepare(page));
  }
  const ends = await results(page, join(folder, 'models', 'recorded'));

  const all = [...Object.values(runs), ...Object.values(ends)];
  const [cpu, wall] = (['longest_cpu_ms', 'longest_wall_ms'] as const).map((by) =>
    Math.max(...all.map((tasks) => tasks[by])),
  );
  return {
    summary: `longest task ${cpu} ms of CPU, ${wall} ms by the clock`,
    target: { text: `${MOST_MS} ms`, met: wall <= MOST_MS },
    runs,
    results: ends,
  };
}
