import { readFile } from 'node:fs/promises';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LESSONS } from '../../src/lessons/catalogue';
import { launchBrowser } from '../support/browser';
import { serveHub, type Hub } from '../support/hub';
import { getReady, keepToyTalk } from '../support/profile';
import { savedBy } from '../support/screens';
import { serveSite, type Site } from '../support/site';
import { BRIEF_RUN, Tab } from '../support/tab';
import { expectUsable } from '../support/usable';

const PHONE = { width: 360, height: 640 };

let browser: Browser;
let site: Site;
let hub: Hub;

beforeAll(async () => {
  site = await serveSite();
  hub = await serveHub({ 'lab/llama': 'tests/fixtures/models/tiny-llama' });
  browser = await launchBrowser();
});
afterAll(() => Promise.all([browser?.close(), site?.close(), hub?.close()]));

async function estimate(tab: Tab, query: string): Promise<string> {
  await tab.visit(`studies/attribute-weights?${query}`);
  return tab.page.getByText(/Estimate for this device|No time estimate/).innerText();
}

test('the device check measures this device, after which a run has a time estimate', async () => {
  const tab = await Tab.open(browser, site.url);
  await tab.page.setViewportSize(PHONE);
  await tab.context.grantPermissions(['clipboard-read', 'clipboard-write']);
  expect(await estimate(tab, 'model=bundled')).toMatch(/nothing like this has been timed here/);

  await tab.page.getByRole('link', { name: 'Check this device' }).click();
  await tab.button('Check this device').click();
  await tab.button('Copy the result').click();
  await tab.page.getByText('Copied.').waitFor();
  const report = await tab.page.evaluate(() => navigator.clipboard.readText());
  expect(report).not.toMatch(/\[Failed\]|NaN|undefined/);
  expect(report).toMatch(/\[OK\] Bundled model: Loaded on WebAssembly, trained for 8 steps/);
  expect(report).toMatch(/\[Note\] Offline copy: This browser allows no service worker/);
  const [reading, training] = /read about ([\d,.]+) .* train on ([\d,.]+),/.exec(report)!.slice(1);
  expect(Number(training.replace(',', ''))).toBeGreaterThan(0);
  expect(Number(reading.replace(',', ''))).toBeGreaterThan(0);
  expect(report).toMatch(/\[OK\] Speed on WebAssembly: .* score about [\d,.]+ choices .* generate [\d,.]+ /);
  expect(report).toMatch(/\[Note\] Speed on WebGPU: Not timed\. This browser (has no WebGPU|offers no GPU)/);
  for (const { title } of LESSONS) expect(report.split(`\n${title}: `)[1]).toMatch(/^(Practical|Slow|Too slow) \(/);
  expect(report).toMatch(/^Bundled model: Practical/m);
  expect(report).toMatch(/^SmolLM2-135M-Instruct: \w.*Secret character, about \d/m);
  await expectUsable(tab, 'the device check');

  expect(await estimate(tab, 'model=bundled')).toMatch(/earlier runs of this study on this model/);
  expect(await estimate(tab, 'model=Qwen/Qwen3-0.6B')).toMatch(/about \d.*another size\. Less if training stops early/);
  await tab.visit('runs');
  await tab.page.getByText(/no runs/i).waitFor();
});

test('with no service worker, getting ready says so and still names each model that failed', async () => {
  const tab = await Tab.open(browser, site.url, [hub.origin]);
  await tab.page.setViewportSize(PHONE);
  await keepToyTalk(tab);
  await tab.page.getByRole('checkbox', { name: /^Qwen3-0\.6B/ }).check();
  await tab.page.getByRole('checkbox', { name: /^Bundled all-rounder/ }).check();
  expect(await getReady(tab)).toMatch(/^Not ready\s+Failed: The app;.* Qwen3-0\.6B: files/);
  expect(await tab.row('The app').innerText()).toMatch(/allows no service worker/);
  expect(await tab.row('Qwen3-0.6B: files').innerText()).toMatch(/was not found/);
  expect(await tab.row('Bundled all-rounder: rehearsal').innerText()).toMatch(/trained for 3 steps/);
  await expectUsable(tab, 'a failed attempt to get ready');
});

test('a pack carries a model to a browser that never meets the hub, and a bad one changes nothing', async () => {
  const first = await Tab.open(browser, site.url, [hub.origin]);
  await first.lookUp('lab/llama');
  await first.button(/^Download/, first.row('llama')).click();
  const { name, buffer } = await savedBy(first.button('Save as a pack', first.row('llama')));
  expect(name).toBe('llama.modelpack');
  expect(buffer.includes(await readFile('tests/fixtures/models/tiny-llama/model.safetensors'))).toBe(true);
  await first.start('lab/llama', BRIEF_RUN);
  const downloaded = await first.exported();

  const second = await Tab.open(browser, site.url);
  await second.page.setViewportSize(PHONE);
  await second.visit('models');
  const open = (bytes: Buffer) =>
    second.page.getByLabel('Open a pack').setInputFiles({ name, mimeType: 'application/octet-stream', buffer: bytes });
  await open(buffer.subarray(0, 60_000));
  await second.expectProblem(/llama\.modelpack is cut off after 60 kB of 108 kB/);
  await open(Buffer.from(buffer).fill(0, buffer.length - 64));
  await second.expectProblem(/damaged: its checksum of the weights/);
  await second.page.reload();
  await second.row('Bundled model').waitFor();
  expect(await second.row('llama').count()).toBe(0);

  await open(buffer);
  await second.button('Delete', second.row('llama')).waitFor();
  await expectUsable(second, 'the models, with one from a pack');
  await second.start('lab/llama', BRIEF_RUN);
  const { subject, trials } = await second.exported();
  expect(subject).toEqual(downloaded.subject);
  expect(trials).toEqual(downloaded.trials);
});
