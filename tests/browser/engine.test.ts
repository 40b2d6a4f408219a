import { cp, mkdtemp, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { nodeBackend } from '../../src/engine/backends/node';
import { launchBrowser } from '../support/browser';
import { expectAgreement, fixturePath } from '../support/fixtures';
import { COVERED, runCases } from '../support/operator-cases';
import { TINY_MODELS } from '../support/reference';
import { expectSameResults } from '../support/same-results';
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

test("the wasm kernels give ONNX Runtime's results, and the same bits on any number of threads", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  async function resultsOn(options) {
    const page = await browser.newPage();
    await page.goto(site.url);
    await page.evaluate((each) => window.startKernels(each), options);
    await expect.poll(() => page.workers().length).toBe(options.threads - 1);
    const results = [];
    for (const op of COVERED) results.push(await page.evaluate((each) => window.cases(each), op));
    await page.close();
    return results;
  }
  const decoded = ({ dims, bytes }) => ({
    dims,
    data: new Float32Array(new Uint8Array(Buffer.from(bytes, 'base64')).buffer),
  });

  const alone = await resultsOn({ threads: 1 });
  expect(await resultsOn({ threads: 3 })).toEqual(alone);
  const unfused = await resultsOn({ threads: 2, relaxed: false });
  for (const [i, op] of COVERED.entries()) {
    const expected = await runCases(await nodeBackend(), op);
    for (const results of [alone, unfused]) expectSameResults(results[i].map(decoded), expected);
  }
});

describe.each(['wasm', 'webgpu'])('in Chromium on %s', (id) => {
  let browser, page;
  beforeAll(async () => {
    browser = await launchBrowser({ webgpu: id === 'webgpu' });
    page = await browser.newPage();
    await page.goto(site.url);
    await page.evaluate((each) => window.start(each), id);
  });
  afterAll(() => browser.close());

  test.each(TINY_MODELS)('%s has the logits, replies and gradients of transformers and PEFT', async (name) => {
    expectAgreement(await page.evaluate((each) => window.compare(each), name));
  });

  if (id === 'wasm') return;
  test('a head of more slices than a shader can bind is read as on wasm', async () => {
    const { tops, gap } = await page.evaluate(() => window.compareWideHead());
    expect(tops[0]).toEqual(tops[1]);
    expect(gap).toBeLessThan(1e-4);
  });

  test('training that stays on the GPU ends where it does in JavaScript, and resumes exactly', async () => {
    const agreed = { fromJavaScript: expect.closeTo(0, 3), resumed: 0 };
    expect(await page.evaluate(() => window.compareTraining())).toEqual({ lora: agreed, name: agreed });
  });

  test('the work is done on the GPU, and repeating it leaks no buffers', async () => {
    const [before, after] = (await page.evaluate(() => window.soak(5))).slice(-2);
    expect(after.dispatches).toBeGreaterThan(300);
    expect(after.reply).toMatchObject({ waits: 2, bytesRead: 32 });
    expect(after.buffers).toBe(before.buffers);
  });
});
