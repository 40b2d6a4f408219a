import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { STUDY_CARDS } from '../../src/studies/catalogue';
import { useApp, verdictOf } from '../support/screens';
import type { Tab } from '../support/tab';

const open = useApp();

const PHONE = { width: 360, height: 740 };

const linksIn = ({ page }: Tab, list: string) => page.locator(`ul[aria-label="${list}"] a`);

/** Follows an answer from its study's page, and comes back. */
async function expectAnswer(tab: Tab, answer: Locator): Promise<void> {
  const { page } = tab;
  const promised = await answer.innerText();
  await answer.click();
  // The list was made by the build, and this page analyses the trials afresh.
  expect(promised).toContain(await verdictOf(tab).getByRole('heading').innerText());
  expect(await page.getByRole('figure').count()).toBe(1);
  expect(await verdictOf(tab).innerText()).toMatch(/This test is (not )?validated\. \w/);

  // The first screenful has the answer, the caveat, and the chart or 200 pixels of it.
  const caveat = (await verdictOf(tab).getByText('Bear in mind').boundingBox())!;
  // A chart is replaced whenever it is drawn again, so it is found and measured in one step.
  const { top, height } = await page
    .getByRole('figure')
    .evaluate((figure) => figure.querySelector('svg')!.getBoundingClientRect().toJSON());
  expect(caveat.y).toBeLessThan(top);
  expect(top + Math.min(height, 200), page.url()).toBeLessThanOrEqual(PHONE.height);

  for (const button of await tab.button('More figures').all()) await button.click();
  const text = await page.getByRole('main').innerText();
  expect(text).toContain('This run was recorded earlier');
  expect(text).not.toMatch(/\bNaN\b|\bundefined\b/);
  expect(await page.getByRole('alert').count()).toBe(0);
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
  await page.goBack();
}

async function openOnPhone(route: string): Promise<Tab> {
  const tab = await open();
  await tab.page.setViewportSize(PHONE);
  await tab.visit(route);
  return tab;
}

test.each(STUDY_CARDS)(
  'the page of $id lists its recordings, and each answer fits a phone',
  async ({ id, recordings }) => {
    const tab = await openOnPhone(`studies/${id}`);
    const answers = linksIn(tab, 'Recorded runs');
    await answers.first().waitFor();
    const listed = await answers
      .or(linksIn(tab, 'Checks of the test'))
      .evaluateAll((links) => links.map(({ hash }) => hash));
    expect(listed.sort()).toEqual(
      Object.keys(recordings)
        .map((key) => `#/recorded/${id}.${key}`)
        .sort(),
    );
    for (const answer of await answers.all()) await expectAnswer(tab, answer);
  },
);

// They share their pages with the answers, so one study's stand for all.
test('the runs that check a test are folded away, and open as its answers do', async () => {
  const tab = await openOnPhone('studies/thought-or-text');
  for (const key of ['positive', 'sham']) {
    await tab.page.getByText('The runs that check this test').click();
    await expectAnswer(tab, linksIn(tab, 'Checks of the test').and(tab.page.locator(`[href$=".${key}"]`)));
  }
});

test.each(['all-rounder', 'smollm2'])(
  "transfer's whole table on %s is on a laptop's first screen, and gives an interval on request",
  async (key) => {
    const tab = await open();
    await tab.visit(`recorded/transfer.${key}`);
    const table = tab.page.getByRole('figure', { name: 'What each training does' });
    await table.getByRole('button', { name: /^Maze → Maze.*interval \.\d\d to/ }).waitFor();
    expect(
      await table.evaluate((figure) => figure.querySelector('svg')!.getBoundingClientRect().bottom),
    ).toBeLessThanOrEqual(768);
  },
);

test('a link to no recorded run says so', async () => {
  const tab = await open();
  await tab.visit('recorded/attribute-weights.constructor');
  await tab.page.getByText('recorded run').first().waitFor();
  expect(await verdictOf(tab).count()).toBe(0);
});
