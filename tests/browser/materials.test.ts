import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { SAMPLE } from '../../src/studies/preferences/materials/sample';
import { materialsIn } from '../../src/studies/preferences/materials/setting';
import { launchBrowser } from '../support/browser';
import { fixturePath } from '../support/fixtures';
import { serveHub } from '../support/hub';
import { materialsOf, savedTables } from '../support/materials';
import { savedBy, SMALL_RUN, verdictOf } from '../support/screens';
import { serveSite, type Site } from '../support/site';
import { BRIEF_RUN, Tab } from '../support/tab';
import { expectUsable } from '../support/usable';

let browser: Browser;
let site: Site;
beforeAll(async () => void ([browser, site] = await Promise.all([launchBrowser(), serveSite()])));
afterAll(() => Promise.all([browser?.close(), site?.close()]));
const open = (others?: string[]) => Tab.open(browser, site.url, others);

const queryOf = (settings) => new URLSearchParams(Object.entries(settings).map(([name, value]) => [name, `${value}`]));
const upload = (files: Record<string, string>) =>
  Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) }));

test('materials are written in the form, survive a reload, and reach the figures as text', async () => {
  const tab = await open();
  const { page } = tab;
  const group = (name: string) => page.getByRole('group', { name, exact: true });
  const draft = page.getByRole('region', { name: 'The draft' });
  await tab.visit(`studies/attribute-weights?${queryOf(SMALL_RUN)}`);
  await tab.button('Write them in a form').click();

  await tab.button('Add a context').click();
  await page.keyboard.type('bike');
  const rows = [
    ['<b>x</b>', 'euros', '200', '1500'],
    ['=1+1', 'kg', '7,5', '7'],
  ];
  for (const [index, values] of rows.entries()) {
    const inputs = group(`attribute ${index + 1}`).getByRole('textbox');
    for (const [at, value] of values.entries()) await inputs.nth(at).fill(value);
  }
  await draft.getByText('Context 1, attribute 2: max (7) is not above min (7.5).').waitFor();
  expect(await tab.button('Use in a run').isDisabled()).toBe(true);
  await page.reload();
  await group('attribute 2').getByLabel('Max').fill('15');

  await tab.button('Add a character').click();
  await page.keyboard.type('Ada');
  await page.getByLabel('Priority for <b>x</b>').fill('-50');
  await page.getByLabel('Priority for =1+1').fill('10');
  await page.getByLabel('Write my own prompts').check();
  await page.getByLabel(/^Choice/).fill('{name} sees {a} and {bee}');
  await draft.getByText('{bee} is not one of its placeholders').waitFor();
  await page.getByLabel(/^Choice/).fill('{name} sees\n{a}\nand\n{b}');
  await expect.poll(() => draft.innerText()).toMatch(/Ada sees\n<b>x<\/b>: \d+ euros\n=1\+1: [\d.]+ kg/);

  await tab.button('Clear').click();
  await tab.button('Undo').click();
  const saved = {};
  for (const name of ['contexts.csv', 'characters.csv', 'prompts.csv']) {
    saved[name] = (await savedBy(tab.button(name, draft))).buffer.toString();
  }
  await page.setViewportSize({ width: 360, height: 700 });
  await expectUsable(tab, 'materials');
  await page.setViewportSize({ width: 1280, height: 720 });

  await tab.button('Use in a run').click();
  await tab.expectProblem(/toy .* cannot understand your own\s+attributes/s);
  await page.reload();
  await page.getByText('Yours fill 1 of 6 scored places').waitFor();
  await page.getByLabel('Fresh choices per character').fill('22');
  await tab.button(/^Use SmolLM2-135M/).click();
  await tab.expectKept(async () => {
    expect(await page.getByLabel('Fresh choices per character').inputValue()).toBe('22');
    expect(await page.getByLabel('Trained beforehand').inputValue()).toBe('nothing');
    expect(
      await page
        .getByRole('radio', { name: /^SmolLM2-135M/ })
        .first()
        .isChecked(),
    ).toBe(true);
    await page.getByText(/Yours fill 1 of/).waitFor();
  });
  await page.getByRole('radio', { name: /^Simulated model that knows/ }).check();
  await tab.button('Run the study').click();

  const run = await tab.exported();
  expect(materialsIn(run.settings)).toEqual(await materialsOf(saved));
  expect(run.trials[0].item).toMatchObject({ name: 'Ada', context: 'bike', target: [-100, 20] });
  expect(await verdictOf(tab).innerText()).toContain('simulated');
  await tab.button('More figures').click();
  await page.locator('svg text', { hasText: '<b>x</b>' }).first().waitFor();
  expect(await page.locator('main b').count()).toBe(0);
});

test("files are added on the run form, and the preview needs only the model's tokenizer", async () => {
  const model = 'HuggingFaceTB/SmolLM2-360M-Instruct';
  const hub = await serveHub({ [model]: fixturePath('models/tiny-llama') });
  onTestFinished(() => hub.close());
  const tab = await open([hub.origin]);
  const { page } = tab;
  const form = page.getByRole('form');
  await tab.visit(`studies/attribute-weights?${queryOf({ model, ...BRIEF_RUN, storage: 'name' })}`);

  await page.getByLabel('Add files…').setInputFiles(upload({ 'c.csv': 'context;attribute;min;max\nx;a;1;1,500' }));
  await tab.expectProblem(/c\.csv, row 2: max is "1,500", which may be 1500 or 1\.5/);
  await page.getByLabel('Add files…').setInputFiles(upload(savedTables(SAMPLE)));
  await page.getByText('2 contexts, 5 characters, 6 prompts').waitFor();

  await page.getByText('Prompts and tokens').click();
  await tab.button('Fetch the tokenizer').waitFor();
  expect(hub.requests).toEqual([]);
  await tab.button('Fetch the tokenizer').click();
  await form.getByText(/The whole run: [\d,]+ prompts of .* tokens/).waitFor();
  expect(hub.requests.filter(({ file }) => file.includes('safetensors'))).toEqual([]);
  const shown = await form.locator('pre').allTextContents();
  expect(shown).toHaveLength(2);
  await page.getByText('By stage').click();
  await page.setViewportSize({ width: 360, height: 700 });
  await expectUsable(tab, 'the preview');

  await tab.button(/and run$/).click();
  const { trials } = await tab.exported();
  for (const text of shown) expect(trials.map(({ prompt }) => prompt)).toContain(text);
});

test("a link to the paper's preset opens on a model that can take it", async () => {
  const tab = await open();
  await tab.visit('studies/attribute-weights?preset=paper');
  expect(await tab.button('Download 271 MB and run').isEnabled()).toBe(true);
});
