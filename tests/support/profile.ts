import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type BrowserContextOptions } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { launchOptions } from './browser';
import { Tab } from './tab';

/** A browser profile on disk, for one test. The result starts the browser on it, by default with service workers. */
export async function newProfile(
  url: string,
  others: string[] = [],
  options: BrowserContextOptions = {},
): Promise<() => Promise<Tab>> {
  const profile = await mkdtemp(join(tmpdir(), 'innerview-profile-'));
  onTestFinished(() => rm(profile, { recursive: true, maxRetries: 5 }));
  return async () =>
    Tab.in(await chromium.launchPersistentContext(profile, { ...launchOptions(), ...options }), url, others);
}

/** Opens the app for the first time on a host that does not isolate it, and waits for the reload that does. */
export async function firstVisit(tab: Tab, route = ''): Promise<void> {
  await tab.visit(route);
  await expect.poll(() => tab.page.evaluate(() => crossOriginIsolated).catch(() => false)).toBe(true);
}

/** A new browser's talk runs the real model, which getting ready would download. Ends on the offline check. */
export async function keepToyTalk(tab: Tab): Promise<void> {
  await tab.visit('talk?story=secret-character');
  await tab.button('Keep this one instead').click();
  await tab.page.getByRole('link', { name: 'Check it offline' }).click();
}

/** Presses the button of the offline check, and gives what it concludes. */
export async function getReady(tab: Tab): Promise<string> {
  await tab.button(/^Get ready/).click();
  await tab.button('Stop').waitFor();
  await tab.button('Get ready again').waitFor({ timeout: 1_500_000 });
  return standing(tab);
}

export const standing = ({ page }: Tab): Promise<string> => page.getByRole('region', { name: 'Standing' }).innerText();
