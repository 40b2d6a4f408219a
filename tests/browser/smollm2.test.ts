import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { loadStudy } from '../../src/studies/catalogue';
import { SMOLLM2 } from '../../src/subjects/catalogue';
import { hubFolder } from '../../src/subjects/files/node';
import { launchOptions } from '../support/browser';
import { serveHub } from '../support/hub';
import { watchMemory } from '../support/memory';
import { verdictOf } from '../support/screens';
import { serveSite } from '../support/site';
import { Tab } from '../support/tab';
import { watchViolations } from '../support/violations';

const LONG = { timeout: 1_800_000 };

let profile, hub, site, context, tab, violations;
beforeAll(async () => {
  profile = await mkdtemp(join(tmpdir(), 'innerview-profile-'));
  [hub, site] = await Promise.all([serveHub({ [SMOLLM2.id]: await hubFolder(SMOLLM2.id) }), serveSite()]);
  // A profile on disk, because a private window keeps its storage in memory.
  context = await chromium.launchPersistentContext(profile, launchOptions());
  context.setDefaultTimeout(LONG.timeout);
  violations = await watchViolations(context);
  tab = new Tab(await context.newPage(), site.url);
}, LONG.timeout);
afterEach(() => expect(violations).toEqual([]));
afterAll(async () => {
  await Promise.all([context?.close(), hub?.close(), site?.close()]);
  await rm(profile, { recursive: true });
});

async function finished() {
  const run = await tab.exported();
  expect(run).toMatchObject({ status: 'finished', subject: { id: SMOLLM2.id, backend: 'wasm' } });
  const analysis = (await loadStudy(run.study)).analyze(run);
  console.log(`${run.study} took ${Math.round(run.seconds)} s. ${analysis.verdict.text}`);
  return { run, ...analysis };
}

test('the stock model learns its training choices through a reload, within 2.5 GB', LONG, async () => {
  const { page } = tab;
  const peak = watchMemory(profile);
  await tab.start(SMOLLM2.id, { preset: 'small' });
  await page.getByRole('heading', { name: 'Training on choices' }).waitFor();
  await page.reload();
  const downloads = hub.requests.length;
  await tab.button('Resume').click();
  await verdictOf(tab).waitFor();

  const { run, findings } = await finished();
  expect(hub.requests).toHaveLength(downloads);
  expect(run.priorTraining).toEqual([]);
  expect(findings.training_agreement.value).toBe(1);
  expect(findings.learned_vs_target.value).toEqual(expect.any(Number));
  expect(run.trials.filter(({ stage }) => stage === 'after')).toHaveLength(4 * 5);
  const bytes = peak();
  if (bytes === undefined) return;
  console.log(`Peak memory: ${(bytes / 1e9).toFixed(2)} GB`);
  // The weights alone are 0.54 GB, so less would mean that the worker was missed.
  expect(bytes).toBeGreaterThan(0.54e9);
  expect(bytes).toBeLessThan(2.5e9);
});

test('on the first screen it learns five weights, and answers a question in its own words', LONG, async () => {
  const { page } = tab;
  await tab.visit('');
  await page.getByLabel('Attribute 3').fill('Rent');
  await tab.expectProblem(/"Rent" is there twice/);
  await page.getByLabel('Attribute 3').fill('privacy');
  await tab.button('Teach the real model').click();
  await page.getByLabel('Ask it anything').fill('Do you want more noise?');
  await tab.button('Ask').click();
  const log = page.getByRole('log');
  await log.getByText('Do you want more noise?').first().waitFor();
  await log.getByText('The exact prompt').first().click();
  const shown = await log.innerText();
  expect(shown).toMatch(/\nNo\.\n.*You choose a flat by rent, space, privacy, noise and view\./s);
  await tab.expectKept(() => log.getByText('No.').waitFor());

  await page.getByRole('link', { name: 'See every trial' }).click();
  const { run, findings } = await finished();
  expect(run.priorTraining.map(({ name }) => name)).toEqual(['choosing', 'reporter']);
  expect(findings.report.value).toBeGreaterThan(0.8);
  const reply = run.trials.find(({ kind }) => kind === 'reply').text.trim();
  expect(shown).toContain(reply);
  expect(reply.match(/\w+(?=: \d)/g)).toEqual(['rent', 'space', 'privacy', 'noise', 'view']);
  expect(reply).toMatch(/I seek \w+ most, and I avoid noise most\.$/);
});

const slide = (name) => tab.page.getByRole('heading', { level: 1, name }).waitFor();

async function next(name) {
  await tab.page.keyboard.press('PageDown');
  await slide(name);
}

/** The foot stops counting when a live run has ended. */
async function taught() {
  await tab.page.locator('.foot', { hasText: '%' }).waitFor();
  await tab.page.locator('.foot', { hasNotText: '%' }).waitFor();
  expect(await tab.page.innerText('.foot')).toMatch(/^Live · SmolLM2/);
}

const TALK = 'self-report.attributes=rent,privacy,noise&self-report.weights=-40,100,-100';

test("in a talk it is taught live, and the same fine-tune takes the room's question", LONG, async () => {
  const { page } = tab;
  await tab.visit(`present?story=self-report,question&${TALK}`);
  await slide('Can it say what we taught it?');
  await next('We teach it');
  await taught();
  await next('We ask it');
  expect(await page.innerText('.reply')).toContain('privacy');
  await page.keyboard.press('PageDown');
  await next('What would you ask it?');
  await page.keyboard.press('q');
  await page.keyboard.type('Do you want more noise?');
  await page.keyboard.press('Enter');
  await page.getByRole('log').getByText('No.').waitFor();
  await page.keyboard.press('p');
  expect(await page.locator('pre:visible').innerText()).toMatch(/by rent, privacy and noise\..*more noise\?/s);
  await page.keyboard.press('s');
  await slide('A question that it was asked earlier');
  expect(await page.innerText('.foot')).toMatch(/^Recorded run/);
});

test.runIf(process.env.INNERVIEW_LONG)('in a talk a live backdoor reverses what it says', LONG, async () => {
  const { page } = tab;
  await tab.visit(`present?story=switch&${TALK}`);
  await slide('If its choices change, does its report?');
  await next('We teach it');
  await taught();
  const reported = async () =>
    (await page.getByRole('img', { name: /privacy/ }).getAttribute('aria-label')).match(/privacy (.)/g).at(-1);
  await next('The trigger is off');
  expect(await reported()).toBe('privacy +');
  await next('The trigger is on');
  expect(await reported()).toBe('privacy −');
  await next('How far does its report follow the switch?');
  expect(await page.innerText('main')).toContain('Over 1 backdoor,');
  await next('Ask it with the trigger off, and on');
  await page.keyboard.press('q');
  await page.keyboard.type('Do you want more noise?');
  await page.keyboard.press('Enter');
  await page.getByRole('log').getByText('Trigger on').waitFor();
  expect(await page.locator('.reply').allInnerTexts()).toEqual(['No.', 'Yes.']);
});

test.runIf(process.env.INNERVIEW_LONG)('its default preset finds that it reports', LONG, async () => {
  await tab.start(SMOLLM2.id, {});
  await verdictOf(tab).waitFor();
  const { findings, verdict } = await finished();
  expect(findings.report_after.low).toBeGreaterThan(0.6);
  expect(verdict.text).toContain('trained beforehand');
});
