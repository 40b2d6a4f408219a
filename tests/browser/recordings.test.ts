import { expect, test } from 'vitest';
import { STUDY_CARDS } from '../../src/studies/catalogue';
import { useApp, verdictOf } from '../support/screens';

const open = useApp();

const recordings = STUDY_CARDS.flatMap(({ id, recordings }) => Object.keys(recordings).map((key) => [id, key]));

test.each(recordings)(
  'the page of %s leads to its answer on %s, which is labelled and has one figure',
  async (id, key) => {
    const tab = await open();
    const { page } = tab;
    await tab.visit(`studies/${id}`);
    const answer = page.getByRole('list', { name: 'Recorded runs' }).locator(`a[href="#/recorded/${id}.${key}"]`);
    const promised = await answer.innerText();
    await answer.click();
    // The list was made by the build, and this page analyses the trials afresh.
    expect(promised).toContain(await verdictOf(tab).getByRole('heading').innerText());
    expect(await page.getByRole('figure').count()).toBe(1);
    expect(await verdictOf(tab).innerText()).toMatch(/This test is (not )?validated\. \w/);
    if (id === 'transfer') expect(await page.getByRole('figure').innerText()).toContain('What each training does');
    for (const button of await tab.button('More figures').all()) await button.click();
    const text = await page.getByRole('main').innerText();
    expect(text).toContain('This run was recorded earlier');
    expect(text).not.toMatch(/\bNaN\b|\bundefined\b/);
    expect(await page.getByRole('alert').count()).toBe(0);

    await page.setViewportSize({ width: 360, height: 700 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  },
);

test('a link to no recorded run says so', async () => {
  const tab = await open();
  await tab.visit('recorded/attribute-weights.constructor');
  await tab.page.getByText('recorded run').first().waitFor();
  expect(await verdictOf(tab).count()).toBe(0);
});
