/** Sides in Chromium, each in a tab of its own. */
import { copyFile, symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type BrowserContext } from 'playwright-core';
import { build } from 'vite';
import { describeError } from '../src/core/user-error';
import { launchOptions } from '../tests/support/browser';
// It declares what site.ts takes from Vitest.
import type {} from '../tests/support/build';
import { serveSite, type Site } from '../tests/support/site';
import { KEPT, Unavailable, type Bench } from './bench';
import { exportOnnx } from './export';
import { writeGguf } from './gguf';
import type { Sides } from './page/worker';

/** Raise it when the export changes, so that none is taken from an earlier run. */
const EXPORT_VERSION = 1;

/** A browser until the measure ends. Its profile is on disk, because a private window keeps files in memory. */
export async function openBrowser(bench: Bench, profile: string): Promise<BrowserContext> {
  let context: BrowserContext;
  try {
    context = await chromium.launchPersistentContext(profile, launchOptions());
  } catch (error) {
    throw new Unavailable(`Chromium did not start. ${describeError(error)}`);
  }
  bench.afterMeasure(() => context.close());
  bench.chromium = context.browser()?.version();
  context.setDefaultTimeout(600_000);
  return context;
}

async function servePage(bench: Bench): Promise<Site> {
  const [model, folder] = [await bench.model(), await bench.scratch()];
  await build({
    configFile: false,
    root: fileURLToPath(new URL('page', import.meta.url)),
    base: './',
    logLevel: 'error',
    worker: { format: 'es' },
    build: { outDir: folder, target: 'es2023' },
  });
  await symlink(model.folder, join(folder, 'model'), 'junction');
  const runtime = dirname(createRequire(import.meta.url).resolve('onnxruntime-web'));
  await symlink(runtime, join(folder, 'runtime'), 'junction');
  const site = await serveSite({ folder });
  bench.afterRun(() => site.close());
  return site;
}

async function serveExport(bench: Bench, site: Site): Promise<void> {
  const model = await bench.model();
  const folder = join(KEPT, `export-${EXPORT_VERSION}-${model.sha256.slice(0, 16)}`);
  await exportOnnx(model, folder);
  await symlink(folder, join(site.folder, 'export'), 'junction');
}

async function serveGguf(bench: Bench, { folder }: Site): Promise<void> {
  await writeGguf(await bench.model(), join(folder, 'model.gguf'));
  const wllama = dirname(createRequire(import.meta.url).resolve('@wllama/wllama'));
  await copyFile(join(wllama, 'wasm', 'wllama.wasm'), join(folder, 'wllama.wasm'));
}

/** Starts a browser, and returns what opens a side in it. That is given the files at `paths`. */
export async function inChromium(bench: Bench, profile?: string) {
  const context = await openBrowser(bench, profile ?? (await bench.scratch()));
  const site = await bench.once('page', () => servePage(bench));
  return async <Id extends keyof Sides>(id: Id, paths: string[] = []) => {
    if (id === 'grouped' || id === 'standard') await bench.once('export', () => serveExport(bench, site));
    if (id === 'gguf' || id === 'wllama') await bench.once('gguf', () => serveGguf(bench, site));
    const page = await context.newPage();
    await page.goto(site.url);
    const send = (name: string, ...args: unknown[]): Promise<unknown> =>
      page.evaluate(`side.${name}(...${JSON.stringify(args)})`);
    await page.setInputFiles('input', paths);
    await page.evaluate(`side.open('${id}', ${bench.threads}, [...document.querySelector('input').files])`);
    const methods = ['score', 'generate', 'weightBytes', 'likeliest', 'step', 'multiply'];
    return Object.fromEntries(
      methods.map((method) => [method, (...args: unknown[]) => send('call', method, args)]),
    ) as Sides[Id];
  };
}
