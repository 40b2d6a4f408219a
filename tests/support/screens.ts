import { readFile } from 'node:fs/promises';
import type { Browser, Locator } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import type { Settings } from '../../src/core/settings';
import { launchBrowser } from './browser';
import { serveSite, type Site } from './site';
import { BRIEF_RUN, Tab } from './tab';

/** Enough characters for intervals. */
export const SMALL_RUN: Settings = {
  ...BRIEF_RUN,
  characters: 6,
  contexts: 2,
  choices: 12,
  trainingChoices: 32,
  batchChoices: 8,
  instilSteps: 8,
  reportSteps: 4,
};

/** Trains for far longer than a test waits. */
export const ENDLESS_RUN: Settings = { ...SMALL_RUN, practiceCharacters: 400, instilSteps: 5000 };

/** Serves the app and starts a browser for one test file. The result opens a tab with empty storage. */
export function useApp(): () => Promise<Tab> {
  let browser: Browser;
  let site: Site;
  beforeAll(async () => void ([browser, site] = await Promise.all([launchBrowser(), serveSite()])));
  afterAll(() => Promise.all([browser?.close(), site?.close()]));
  return () => Tab.open(browser, site.url);
}

export const verdictOf = ({ page }: Tab): Locator => page.getByRole('region', { name: 'Verdict' });

/** Opens a part of a run's result, and gives that part. */
export async function unfold({ page }: Tab, title: string): Promise<Locator> {
  const part = page.getByRole('region', { name: title, exact: true });
  await part.getByRole('heading', { name: title, exact: true }).click();
  await part.locator('> details > div').waitFor();
  return part;
}

export const NUMBERS = 'Numbers and controls';

/** The file that a button saves. */
export async function savedBy(button: Locator): Promise<{ name: string; buffer: Buffer }> {
  const [download] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
}
