import { appendFile, cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { writeServiceWorker } from '../../tooling/service-worker';
import { firstVisit, getReady, keepToyTalk, newProfile, standing } from '../support/profile';
import { ENDLESS_RUN } from '../support/screens';
import { serveSite } from '../support/site';
import { BRIEF_RUN, type Tab } from '../support/tab';
import { expectUsable } from '../support/usable';

const CHANGED = 'models/bundled/training.json';
const isLarge = (path: string) => /\.wasm$|^models\//.test(path);

/** A later release, whose page and bundled model both differ. */
let next: string;
beforeAll(async () => {
  next = await mkdtemp(join(tmpdir(), 'innerview-next-'));
  await cp(inject('build'), next, { recursive: true });
  const page = await readFile(join(next, 'index.html'), 'utf8');
  await writeFile(join(next, 'index.html'), page.replace('<html', '<html data-next'));
  await appendFile(join(next, CHANGED), '\n');
  await writeServiceWorker(next);
});
afterAll(() => rm(next, { recursive: true }));

async function hosted() {
  const site = await serveSite({ isolated: false });
  onTestFinished(site.close);
  return { site, launch: await newProfile(site.url) };
}

const isNext = ({ page }: Tab) => page.evaluate(() => 'next' in document.documentElement.dataset);
const fetched = ({ page }: Tab, path: string) => page.evaluate((file) => fetch(file).then((got) => got.text()), path);

/** The browser looks by itself only after a page load. */
async function findUpdate({ page }: Tab): Promise<void> {
  await page.evaluate(() => navigator.serviceWorker.ready.then((registration) => void registration.update()));
  await page.getByText('A new version of Innerview is waiting.').waitFor();
}

test('a host without the headers gets isolation, and large files are saved only as they are used', async () => {
  const { site, launch } = await hosted();
  const tab = await launch();
  await firstVisit(tab);
  expect(await tab.backend()).not.toMatch(/COOP/);
  expect(site.requests.filter(isLarge)).toEqual([]);

  const devtools = await tab.context.newCDPSession(tab.page);
  expect(await devtools.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
  expect((await devtools.send('Page.getAppManifest')).manifest).toMatchObject({ startUrl: site.url, scope: site.url });

  await tab.start('bundled', BRIEF_RUN);
  const online = await tab.exported();
  expect(site.requests.filter((path) => /asyncify|recorded\/|smollm2/.test(path))).toEqual([]);

  await site.close();
  await tab.page.reload();
  await tab.start('bundled', BRIEF_RUN);
  expect((await tab.exported()).trials).toEqual(online.trials);
});

test('a visitor who has begun is offered the reload for threads, and does not get it unasked', async () => {
  const { launch } = await hosted();
  const tab = await launch();
  // Holds the service worker back until the visitor has typed, as a slow network would.
  await tab.page.addInitScript(() => {
    const { serviceWorker } = navigator;
    const register = serviceWorker.register.bind(serviceWorker);
    const typed = new Promise((resolve) => addEventListener('input', resolve));
    serviceWorker.register = (url) => typed.then(() => register(url));
  });
  await tab.visit('models');
  await tab.page.getByLabel('Hub id').pressSequentially('my/model');
  await tab.button('Reload').waitFor();
  expect(await tab.page.getByLabel('Hub id').inputValue()).toBe('my/model');
  await tab.page.setViewportSize({ width: 360, height: 640 });
  await expectUsable(tab, 'the offer to reload');
  await tab.button('Reload').click();
  await expect.poll(() => tab.page.evaluate(() => crossOriginIsolated).catch(() => false)).toBe(true);
});

test('an update waits while a study runs in this tab or another, and swaps no file', async () => {
  const { site, launch } = await hosted();
  const running = await launch();
  await firstVisit(running);
  await running.start('bundled', ENDLESS_RUN);
  await running.button('Pause').waitFor();
  const before = await fetched(running, CHANGED);

  site.folder = next;
  await findUpdate(running);
  expect(await running.button('Update and reload').isDisabled()).toBe(true);

  const other = await running.another();
  await other.visit('runs');
  await other.button('Update and reload').click();
  await other.expectProblem(/open in another tab/);
  expect([await isNext(other), await isNext(running)]).toEqual([false, false]);
  expect(await fetched(running, CHANGED)).toBe(before);

  // A reload would have stopped the run, and there would be nothing to pause.
  await running.button('Pause').click();
  await running.button('Resume').waitFor();
  await running.page.close();
  await expect.poll(() => other.page.evaluate(async () => (await navigator.locks.query()).held?.length)).toBe(1);
  await Promise.all([other.page.waitForEvent('load'), other.button('Update and reload').click()]);
  expect(await isNext(other)).toBe(true);
  expect(await fetched(other, CHANGED)).toBe(`${before}\n`);
});

test("an old page is refused the new release's files, and the next visit gets that release", async () => {
  const { site, launch } = await hosted();
  const tab = await launch();
  await firstVisit(tab);
  site.folder = next;
  await tab.start('bundled', BRIEF_RUN);
  await tab.expectProblem(/no longer has this version's models\/bundled\/training\.json/);
  await tab.button('Update and reload').waitFor();

  await tab.context.close();
  const later = await launch();
  await later.visit('');
  expect(await isNext(later)).toBe(true);
});

test('a speaker keeps the rehearsed version through a restart, and updates only to a whole one', async () => {
  const { site, launch } = await hosted();
  let tab = await launch();
  await firstVisit(tab);
  await keepToyTalk(tab);
  expect(await getReady(tab)).toMatch(/^Ready for your talk/);
  site.folder = next;
  await findUpdate(tab);
  await tab.context.close();

  site.folder = join(next, 'nowhere');
  tab = await launch();
  await tab.visit('ready');
  await tab.button('Update and reload').click();
  await tab.expectProblem(/training\.json/);
  await tab.page.reload();
  expect(await isNext(tab)).toBe(false);
  expect(await standing(tab)).toMatch(/^Ready for your talk/);

  site.folder = next;
  site.requests.length = 0;
  await Promise.all([tab.page.waitForEvent('load'), tab.button('Update and reload').click()]);
  expect(site.requests.filter(isLarge)).toEqual([CHANGED]);
  await site.close();
  expect(await isNext(tab)).toBe(true);
  expect(await standing(tab)).toMatch(/^Get ready again\s+The app has been updated[^.]*\.\s+Checked/);
  expect(await getReady(tab)).toMatch(/^Ready for your talk/);
});
