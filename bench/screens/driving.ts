/** Drives the app with plain selectors. Playwright's own walk the whole page on its main thread, and would be measured. */
import type { Page } from 'playwright-core';
import type { Settings } from '../../src/core/settings';

/** A run's result, once its first screenful has been drawn. */
export const RESULT = 'section[aria-label=Trials]';

/** Waits for an element that holds a text, and fails on a message of the app's. */
export async function shown(page: Page, selector: string, text = ''): Promise<void> {
  await page.waitForFunction(
    ([selector, text]) =>
      document.querySelector('[role=alert]') ??
      [...document.querySelectorAll(selector)].some((each) => each.textContent.includes(text)),
    [selector, text],
    { polling: 100 },
  );
  const problem = await page.evaluate(() => document.querySelector('[role=alert]')?.textContent);
  if (problem) throw new Error(problem);
}

const CONTROLS = 'main :is(a, button:enabled)';

export async function press(page: Page, text: string): Promise<void> {
  await shown(page, CONTROLS, text);
  await page.evaluate(
    ([selector, text]) =>
      [...document.querySelectorAll<HTMLElement>(selector)].find((each) => each.textContent.includes(text))!.click(),
    [CONTROLS, text],
  );
}

/** Opens a part of a run's result. */
export async function unfold(page: Page, title: string): Promise<void> {
  const part = `section[aria-label="${title}"] > details`;
  await page.evaluate((selector) => void (document.querySelector<HTMLDetailsElement>(selector)!.open = true), part);
  await shown(page, `${part} > div`);
}

export const nextFrame = (page: Page): Promise<unknown> =>
  page.evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))');

/** With no service worker, which would copy the whole app in the middle of a measurement. */
export async function openApp(page: Page, url: string): Promise<void> {
  await page.addInitScript('delete Navigator.prototype.serviceWorker');
  await page.goto(url);
  await shown(page, 'h1');
}

export async function visit(page: Page, route: string): Promise<void> {
  await page.evaluate((hash) => void (location.hash = hash), `#/${route}`);
  await nextFrame(page);
}

/** Fills in the form of the main study. */
export async function prepareRun(page: Page, model: string, settings: Settings): Promise<void> {
  const query = Object.entries({ model, ...settings }).map(([name, value]) => [name, String(value)]);
  await visit(page, `studies/attribute-weights?${new URLSearchParams(query)}`);
  await shown(page, CONTROLS, 'Run the study');
}

export async function runToResult(page: Page): Promise<void> {
  await press(page, 'Run the study');
  await shown(page, RESULT);
}

export async function importFiles(page: Page, files: string[]): Promise<void> {
  await shown(page, 'input[type=file]');
  await page.setInputFiles('input[type=file]', files);
  await shown(page, '[role=status]', 'Imported');
}
