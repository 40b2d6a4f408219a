import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Browser, Page, Worker } from 'playwright-core';
import { createServer, preview } from 'vite';
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { DEFAULT_HUB } from '../../src/subjects/files/remote';
import { securityPolicy } from '../../tooling/security-policy';
import { launchBrowser } from '../support/browser';
import { serveHub } from '../support/hub';
import { listen } from '../support/listen';
import { firstVisit } from '../support/profile';
import { savedBy } from '../support/screens';
import { serveSite } from '../support/site';
import { BRIEF_RUN, Tab } from '../support/tab';
import { watchStrays, watchViolations } from '../support/violations';

const LLAMA = 'tests/fixtures/models/tiny-llama';

let browser: Browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser?.close());

async function staticHost(): Promise<string> {
  const site = await serveSite({ isolated: false });
  onTestFinished(site.close);
  return site.url;
}

async function previewServer(): Promise<string> {
  const server = await preview({ build: { outDir: inject('build') }, preview: { port: 0 }, logLevel: 'error' });
  onTestFinished(() => server.close());
  return server.resolvedUrls!.local[0];
}

async function developmentServer(): Promise<string> {
  const cacheDir = await mkdtemp(resolve('.cache', 'vite-'));
  // node_modules may be a link.
  const fs = { allow: ['.', await realpath('node_modules')] };
  const server = await createServer({ cacheDir, server: { port: 0, watch: null, fs }, logLevel: 'error' });
  onTestFinished(() => server.close().then(() => rm(cacheDir, { recursive: true, maxRetries: 5 })));
  return (await server.listen()).resolvedUrls!.local[0];
}

async function demo(tab: Tab): Promise<void> {
  await tab.page.emulateMedia({ reducedMotion: 'reduce' });
  await tab.button('Train it, then ask it').click();
  await tab.page.getByRole('link', { name: 'See every trial' }).waitFor();
}

/** A second server on this machine, which notes what it is asked for. */
async function otherServer(): Promise<{ origin: string; arrived: string[] }> {
  const arrived: string[] = [];
  const { origin, close } = await listen((request, response) => {
    arrived.push(request.url!);
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end();
  });
  onTestFinished(close);
  return { origin, arrived };
}

const reaches = (from: Page | Worker, url: string): Promise<boolean> =>
  (from as Page).evaluate((address) => fetch(address).then(Boolean, () => false), url);

test('a release may connect to its own origin and the hub, and may not evaluate text', () => {
  for (const policy of [securityPolicy({}), securityPolicy({ VITE_HUB_URL: `${DEFAULT_HUB}/` })]) {
    expect(policy).toContain("default-src 'none';");
    expect(policy).toContain(`connect-src 'self' blob: ${DEFAULT_HUB} https://*.huggingface.co https://*.hf.co;`);
    expect(policy).not.toMatch(/'unsafe-/);
  }
});

test('a mirror may redirect a download anywhere, or only to the hosts that are listed with it', async () => {
  const files = await otherServer();
  const mirror = await listen((_request, response) => {
    response.writeHead(302, { 'Access-Control-Allow-Origin': '*', Location: `${files.origin}/weights` }).end();
  });
  let policy: string;
  const host = await listen((_request, response) => {
    response.writeHead(200, { 'Content-Type': 'text/html', 'Content-Security-Policy': policy }).end();
  });
  const page = await browser.newPage();
  onTestFinished(async () => void (await Promise.all([page.close(), mirror.close(), host.close()])));
  const reached: boolean[] = [];
  for (const VITE_HUB_REDIRECTS of [undefined, files.origin, '']) {
    policy = securityPolicy({ VITE_HUB_URL: `${mirror.origin}/hub/`, VITE_HUB_REDIRECTS });
    await page.goto(host.origin);
    reached.push(await reaches(page, `${mirror.origin}/hub/weights`));
  }
  expect(reached).toEqual([true, true, false]);
  expect(files.arrived).toHaveLength(2);
});

test('on a static host, the demo, downloads, a stock export and the exports ask only the app and the hub', async () => {
  const [url, hub] = [await staticHost(), await serveHub({ 'lab/llama': LLAMA, 'lab/export': `${LLAMA}-onnx` })];
  onTestFinished(hub.close);
  const context = await browser.newContext();
  const asked: { origin: string; path: string; byServiceWorker: boolean }[] = [];
  context.on('request', (request) => {
    const { origin, pathname } = new URL(request.url());
    asked.push({ origin, path: pathname, byServiceWorker: request.serviceWorker() !== null });
  });
  // It fails the test on a violation.
  const tab = await Tab.in(context, url, [hub.origin]);
  await firstVisit(tab);
  await demo(tab);

  await tab.lookUp('lab/export', 'Stock ONNX');
  await tab.row('export (stock ONNX)').waitFor();
  await tab.start('onnx:lab/export', { preset: 'native', nativeCharacters: 2, contexts: 1, choices: 8 });
  expect((await tab.exported()).status).toBe('finished');

  await tab.lookUp('lab/llama');
  await tab.row('llama').waitFor();
  await tab.start('lab/llama', BRIEF_RUN);
  expect((await tab.exported()).status).toBe('finished');
  const { buffer } = await savedBy(tab.button(/PNG/).first());
  expect(buffer.subarray(1, 4).toString()).toBe('PNG');
  for (const name of ['Report', 'R and pandas']) {
    await tab.button('More exports').click();
    expect((await savedBy(tab.button(new RegExp(`^${name}`)))).buffer.length).toBeGreaterThan(1000);
  }

  expect(new Set(asked.map(({ origin }) => origin))).toEqual(new Set([new URL(url).origin, hub.origin]));
  // The requests of workers and of the service worker were among those seen.
  expect(asked.some(({ path }) => path.endsWith('onnx/model.onnx'))).toBe(true);
  expect(asked.some(({ byServiceWorker }) => byServiceWorker)).toBe(true);
});

// In the first case nothing gives a worker the policy. Its request arrives, and the watch on requests must see it.
test.each([
  ['a static host, before the service worker', staticHost, 'block', false],
  ['a static host', staticHost, 'allow', true],
  ['the preview server', previewServer, 'block', true],
  ['the development server', developmentServer, 'block', true],
] as const)('from %s, a request to another server is blocked', async (_name, serve, serviceWorkers, inWorkers) => {
  const [url, other] = [await serve(), await otherServer()];
  const context = await browser.newContext({ serviceWorkers });
  onTestFinished(() => context.close());
  context.setDefaultTimeout(180_000);
  const [violations, strays] = [await watchViolations(context), watchStrays(context, [new URL(url).origin])];
  const tab = new Tab(await context.newPage(), url);
  await (serviceWorkers === 'allow' ? firstVisit(tab) : tab.visit(''));
  await demo(tab);
  expect([...violations, ...strays]).toEqual([]);

  // The first is the lab's. Its threads come later, and wait for work without hearing anything else.
  const [worker] = tab.page.workers();
  expect(await reaches(tab.page, `${other.origin}/page`)).toBe(false);
  expect(await reaches(worker, `${other.origin}/worker`)).toBe(!inWorkers);
  expect(other.arrived).toEqual(inWorkers ? [] : ['/worker']);
  if (!inWorkers) expect(strays).toContain(`${other.origin}/worker`);
  const blocked = inWorkers ? ['/page', '/worker'] : ['/page'];
  await expect
    .poll(() => violations.toSorted())
    .toEqual(blocked.map((path) => expect.stringContaining(`connect-src ${other.origin}${path}`)));
});
