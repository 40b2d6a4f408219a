import { expect, test } from 'vitest';
import { runToJson } from '../../src/runs/files/record';
import { loadStudyFile } from '../../src/runs/study-file';
import { NUMBERS, savedBy, unfold, useApp, verdictOf } from '../support/screens';
import { sit } from '../support/study-run';

const open = useApp();

test('a run of an external study opens with its findings and figure, and exports as it came', async () => {
  const file = await loadStudyFile('examples/favourite.ts');
  const run = file.withResults({ ...(await sit(file.study, file.study.simulate('genuine', 1), {})), study: file.id });
  const tab = await open();
  const { page } = tab;
  await tab.visit('runs');
  const buffer = Buffer.from(runToJson(run));
  await page.getByLabel('Import files').setInputFiles({ name: 'run.json', mimeType: 'application/json', buffer });
  await page.getByRole('link', { name: 'Open it' }).click();

  await verdictOf(tab).getByText('It predicts its own pick').waitFor();
  await page.getByText('This study is not part of Innerview').waitFor();
  await page.getByRole('figure', { name: 'The result beside its controls' }).locator('svg').first().waitFor();
  expect(await (await unfold(tab, NUMBERS)).innerText()).toContain('That share less the one for a child.');
  await unfold(tab, 'Method');
  await page.getByRole('heading', { name: 'Trials' }).waitFor();
  expect(await page.getByRole('link', { name: /^(Run again|Reproduce|Replay|The study's page)/ }).count()).toBe(0);
  expect(await tab.exported()).toEqual(JSON.parse(String(buffer)));

  await tab.button('More exports').click();
  expect(String((await savedBy(tab.button('Report'))).buffer)).toContain('The result beside its controls');
});
