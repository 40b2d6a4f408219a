/** A run of several pieces, through the workers that import, analyse and export it. */
import { expect, test } from 'vitest';
import { formatSigned } from '../../src/charts/format';
import { TRIALS_A_PIECE } from '../../src/core/pieces';
import type { Run } from '../../src/core/run';
import { trialsToCsv } from '../../src/runs/files/csv';
import { runToJson } from '../../src/runs/files/record';
import { comparison } from '../support/comparison';
import { fittedWeights } from '../../src/studies/preferences/measures';
import { runOn } from '../support/run';
import { savedBy, SMALL_RUN, unfold, useApp, verdictOf } from '../support/screens';

const open = useApp();

test('a longer copy replaces a stored run, is drawn as Node analyses it, and is exported whole', async () => {
  const run = await runOn('attribute-weights', 'simulated:genuine', { ...SMALL_RUN, nativeCharacters: 8, choices: 80 });
  expect(run.trials.length).toBeGreaterThan(2 * TRIALS_A_PIECE);
  const tab = await open();
  const { page } = tab;
  const begun: Run = { ...run, status: 'unfinished', trials: run.trials.slice(0, 100) };
  for (const copy of [begun, run]) {
    await tab.visit('runs');
    const file = { name: 'run.json', mimeType: '', buffer: Buffer.from(runToJson(copy)) };
    await page.getByLabel('Import files').setInputFiles(file);
    await page.getByRole('link', { name: 'Open it' }).click();
    await unfold(tab, 'Trials');
    await page.getByText(`Trials 1 to 10 of ${copy.trials.length.toLocaleString('en')}`).waitFor();
  }
  await verdictOf(tab).waitFor();

  // The chart is painted over, with more points and then with fewer.
  const points = page.locator('figure', { has: page.getByLabel('Comparison') }).locator('svg [role=button]');
  for (const id of ['report_after', 'native_before', 'learned_vs_target']) {
    await page.getByLabel('Comparison').selectOption(id);
    const expected = comparison(run, id);
    const names = (await points.allTextContents()).map((text) => text.split(':')[0]);
    expect(names.sort()).toEqual(expected.map(({ character, attribute }) => `${character}, ${attribute}`).sort());
    expect(await points.and(page.locator('[tabindex="0"]')).count()).toBe(1);
  }

  await tab.button('More figures').click();
  const { character } = comparison(run, 'report_after').at(-1)!;
  await page.getByRole('radio', { name: character, exact: true }).check();
  const { weights } = fittedWeights(run, 'after-choices').get(character);
  const described = await page.getByRole('img', { name: /^Target: / }).getAttribute('aria-label');
  expect(/Fitted: ([^.]*)/.exec(described)[1].match(/[+−]?\d+/g)).toEqual(weights.map(formatSigned));

  expect(await tab.exported()).toEqual(run);
  await tab.button('More exports').click();
  expect((await savedBy(tab.button('Trials CSV'))).buffer.toString()).toBe(trialsToCsv(run));
});
