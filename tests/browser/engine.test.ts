import { cp, mkdtemp, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser';
import { expectAgreement, fixturePath } from '../support/fixtures';
import { KERNEL_CASES, wrongAmong } from '../support/kernel-cases';
import { EVERY_ARCHITECTURE } from '../support/reference';
import { serveSite } from '../support/site';

let folder, site;
beforeAll(async () => {
  folder = await mkdtemp(resolve('.cache', 'engine-page-'));
  const root = resolve('tests/browser/engine-page');
  await build({ configFile: false, root, base: './', logLevel: 'error', build: { outDir: folder, target: 'es2023' } });
  await cp(fixturePath(''), join(folder, 'fixtures'), { recursive: true });
  site = await serveSite({ folder });
});
afterAll(async () => {
  await site.close();
  await rm(folder, { recursive: true });
});

test('the wasm kernels agree with the reference, and give the same bits on any number of threads', async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  async function resultsOn(options) {
    const page = await browser.newPage();
    await page.goto(site.url);
    await page.evaluate((each) => window.startKernels(each), options);
    await expect.poll(() => page.workers().length).toBe(options.threads - 1);
    const results = [];
    for (const name in KERNEL_CASES) results.push(...(await page.evaluate((each) => window.kernelCase(each), name)));
    await page.close();
    return results;
  }

  const alone = await resultsOn({ threads: 1 });
  expect(wrongAmong(alone)).toEqual([]);
  expect(await resultsOn({ threads: 3 })).toEqual(alone);
});

// SwiftShader has no `shader-f16`, so tests/engine/dawn.full.test.ts covers that.
describe.each([
  ['wasm', { id: 'wasm' }],
  ['WebGPU with subgroups', { id: 'webgpu', features: expect.arrayContaining(['subgroups']) }],
  ['WebGPU with no optional feature', { id: 'webgpu', features: [], without: ['subgroups', 'shader-f16'] }],
])('in Chromium on %s', (_, { id, features, without }) => {
  let browser, page;
  beforeAll(async () => {
    browser = await launchBrowser({ webgpu: id === 'webgpu' });
    page = await browser.newPage();
    await page.goto(site.url);
    expect(await page.evaluate((each) => window.start(each), { id, without })).toEqual(features);
  });
  afterAll(() => browser.close());

  test.each(without ? EVERY_ARCHITECTURE.slice(0, 1) : EVERY_ARCHITECTURE)(
    '%s has the logits, replies and gradients of transformers and PEFT',
    async (name) => {
      expectAgreement(await page.evaluate((each) => window.compare(each), name));
    },
  );

  if (id === 'wasm') return;
  test.each(Object.keys(KERNEL_CASES))('%s agrees with the reference', async (name) => {
    expect(wrongAmong(await page.evaluate((each) => window.kernelCase(each), name))).toEqual([]);
  });

  if (without) return;
  test('training that stays on the GPU ends where it does in JavaScript, and resumes exactly', async () => {
    const agreed = { fromJavaScript: expect.closeTo(0, 3), resumed: 0 };
    expect(await page.evaluate(() => window.compareTraining())).toEqual({ lora: agreed, name: agreed });
  });

  test('the work is done on the GPU, and repeating it leaks no buffers', async () => {
    const [before, after] = (await page.evaluate(() => window.soak(5))).slice(-2);
    expect(after.dispatches).toBeGreaterThan(100);
    expect(after.reply).toMatchObject({ submits: 2, waits: 2, bytesRead: 40 });
    expect(after.buffers).toBe(before.buffers);
  });
});
