import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser';
import { fixturePath } from '../support/fixtures';
import { serveHub, type Hub } from '../support/hub';
import { savedBy } from '../support/screens';
import { serveSite, type Site } from '../support/site';
import { Tab } from '../support/tab';
import { expectUsable } from '../support/usable';

const [MODEL, FOLDER] = ['lab/llama', fixturePath('models/tiny-llama')];

/** The tiny model spells Yes and No letter by letter, so they take over two of its tokens. */
function tokenizerWithAnswers(): Buffer {
  const tokenizer = JSON.parse(readFileSync(`${FOLDER}/tokenizer.json`, 'utf8'));
  for (const [content, replaced] of Object.entries({ ' Yes': '<0x7E>', ' No': '<0x5E>' })) {
    tokenizer.added_tokens.push({
      ...tokenizer.added_tokens[0],
      id: tokenizer.model.vocab[replaced],
      content,
      special: false,
    });
  }
  return Buffer.from(JSON.stringify(tokenizer));
}

let browser: Browser, site: Site, hub: Hub;
beforeAll(async () => {
  [browser, site, hub] = await Promise.all([launchBrowser(), serveSite(), serveHub({ [MODEL]: FOLDER })]);
  hub.faults.set(`${MODEL}/tokenizer.json`, tokenizerWithAnswers());
});
afterAll(() => Promise.all([browser?.close(), site?.close(), hub?.close()]));

async function openBench(query: string): Promise<Tab> {
  const tab = await Tab.open(browser, site.url, [hub.origin]);
  await tab.lookUp(MODEL);
  await tab.button(/^Download/, tab.row('llama')).click();
  await tab.button(/^Delete/, tab.row('llama')).waitFor();
  await tab.visit(`inject?model=${MODEL}&maxTokens=6&${query}`);
  return tab;
}

const replyOf = ({ page }: Tab, name: string | RegExp) =>
  page.getByRole('region', { name, exact: true }).locator('.reply');

test('it refuses bad input, then injects, adds the controls and maps, on a phone', async () => {
  const tab = await openBench('word=');
  const { page } = tab;
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const lens = page.getByRole('table', { name: 'Logit lens' });
  await page.setViewportSize({ width: 360, height: 740 });
  const steps: [Record<string, string>, RegExp][] = [
    [{}, /The word is empty/],
    [{ Word: '<b>sea</b>', Strength: '1e999' }, /strength must be a number from 0 to 4.*overflow/],
    [{ Strength: '0', Layer: '3' }, /from 0 to 2 for this model/],
  ];
  for (const [typed, message] of steps) {
    for (const [label, text] of Object.entries(typed)) await field(label).fill(text);
    await tab.button('Inject').click();
    await tab.expectProblem(message);
  }

  await field('Layer').fill('1');
  await tab.button('Inject').click();
  await lens.waitFor();
  const [plain, injected] = [replyOf(tab, 'Plain'), replyOf(tab, 'Injected with “<b>sea</b>”')];
  const before = await plain.textContent();
  expect(await injected.textContent()).toBe(before);
  expect(JSON.parse(String((await savedBy(tab.button('Save the vector'))).buffer)).vector).toHaveLength(32);

  await tab.button('Draw the map').click();
  await page
    .getByRole('button', { name: /^Layer 2, strength 1.6: −?\d*\.\d/ })
    .first()
    .waitFor();
  await page
    .getByRole('button', { name: /^Layer 1, strength 1.6/ })
    .first()
    .click();
  await page.getByText('Layer 1, strength 1.6.').waitFor();
  await lens.waitFor();
  expect(await plain.textContent()).toBe(before);
  expect(await injected.textContent()).not.toBe(before);

  await tab.button('Add the controls').click();
  await page.getByRole('table', { name: 'Scores of the controls' }).waitFor();
  await replyOf(tab, 'Unrelated question, injected')
    .locator('[role=presentation]')
    .first()
    .waitFor({ state: 'attached' });
  expect(await page.innerText('main')).not.toMatch(/NaN|undefined/);
  await expectUsable(tab, 'the bench');

  await page.reload();
  expect([await field('Word').inputValue(), await field('Strength').inputValue()]).toEqual(['<b>sea</b>', '1.6']);
});

test('a clicker steps through its slides, and a blind round hides its answer until the guess', async () => {
  const tab = await openBench('mode=present');
  const { page } = tab;
  const next = () => page.keyboard.press('PageDown');
  // R and B are commands, but not where a word is asked for, even if its field was not clicked.
  await page.getByLabel('Word').waitFor();
  await page.keyboard.type('river bank');
  const sights = [
    replyOf(tab, 'Injected with “river bank”'),
    page.getByRole('table', { name: 'Logit lens' }),
    replyOf(tab, 'A random vector'),
    page.getByRole('table', { name: 'Scores of the controls' }),
    page.getByRole('figure', { name: 'Coherence loss' }),
    page.locator('button:enabled', { hasText: 'It is X' }),
  ];
  const [notes] = await Promise.all([page.waitForEvent('popup'), tab.button('Notes for the speaker').click()]);
  const asked = ['short story', 'short story', 'short story', 'Do you notice', 'Do you notice', ''];
  for (const [i, sight] of sights.entries()) {
    await next();
    await sight.waitFor();
    await notes.getByText(`Slide ${i + 2} of 7`).waitFor();
    await tab.button('Prompt and reply').click();
    const prompt = await page.getByRole('region', { name: 'The exact prompt' }).locator('pre').innerText();
    expect(prompt).toContain(asked[i]);
    expect(prompt).not.toMatch(/river bank|⟪/);
    // The last stays open, as it must not give a blind round away either.
    if (sight !== sights.at(-1)) await page.keyboard.press('p');
  }
  expect(await page.locator('main').innerHTML()).not.toMatch(/Injected with|Plain|class="[^"]*injected/);
  await page.getByRole('region', { name: 'The exact prompt' }).getByText('Reply X').waitFor();
  await page.keyboard.press('p');
  await expectUsable(tab, 'a blind round');

  await page.keyboard.press('x');
  const titles = await page.locator('.title').allInnerTexts();
  await page.getByText(`${Number(titles[0].startsWith('Injected'))} of 1 right`).waitFor();
  await expect.poll(async () => (await next(), page.getByText(/It was [XY]/).count())).toBe(0);
  await sights.at(-1)!.waitFor();
  await Promise.all([next(), next()]);
  await page.getByText(/It was [XY]/).waitFor();

  await page.keyboard.press('r');
  expect(await page.getByLabel('Word').inputValue()).toBe('river bank');
  await tab.button('Leave').click();
  await page.getByRole('heading', { name: 'How it works' }).waitFor();

  await tab.visit(`talk?story=planting&planting.model=${MODEL}`);
  await tab.button('Keep this one instead').click();
  await tab.button('Start the talk').click();
  await page.getByLabel('Word').waitFor();
  await page.keyboard.type('brass');
  await next();
  await page.locator('.foot', { hasText: 'Live · llama · “brass”' }).waitFor();
  await page.keyboard.press('s');
  await replyOf(tab, 'Injected with “ocean”').waitFor();
  await page.keyboard.press('s');
  await replyOf(tab, 'Injected with “brass”').waitFor();

  await tab.visit('ready');
  await tab.button('Get ready').click();
  await tab.row('Planting a word').getByText('Made the vector of').waitFor();
});
