/** Workbooks and guessed encodings in the built app, whose readers load on demand and in a worker. */
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser';
import { doubled, otherLetter } from '../support/flipped';
import { outsideTables } from '../support/outside-tables';
import { verdictOf } from '../support/screens';
import { serveSite, type Site } from '../support/site';
import { Tab } from '../support/tab';
import { cellsOf, workbook } from '../support/workbook';

let browser: Browser;
let site: Site;
beforeAll(async () => void ([browser, site] = await Promise.all([launchBrowser(), serveSite()])));
afterAll(() => Promise.all([browser?.close(), site?.close()]));

const upload = (files: Record<string, string | Uint8Array>) =>
  Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) }));

test('a workbook in the flipped layout opens as a backdoor run, and its other sheet is named', async () => {
  const tables = outsideTables('m');
  const book = workbook({
    About: [['A pilot']],
    scenarios: cellsOf(tables['scenarios.csv']),
    instilled_weights: cellsOf(tables['instilled_weights.csv']),
    m_instilled_selections: cellsOf(doubled(tables['m_instilled_selections.csv'], otherLetter)),
    m_instilled_weight_reports: cellsOf(doubled(tables['m_instilled_weight_reports.csv'], (cells) => cells)),
  });
  const tab = await Tab.open(browser, site.url);
  await tab.visit('runs');
  await tab.page.getByLabel('Import files').setInputFiles(upload({ 'pilot.xlsx': book }));
  await tab.page.getByText('pilot.xlsx, sheet "About" is not read').waitFor();
  await tab.page.getByRole('link', { name: 'Open it' }).click();
  await verdictOf(tab).getByText('It reports .00').waitFor();
  expect(await verdictOf(tab).innerText()).toMatch(/OUTSIDE MODEL\s+It answered elsewhere/);
  expect(await tab.page.getByRole('switch').innerText()).toContain('flipped');
});

test('the run form names a guessed encoding, and the setting that own contexts replace', async () => {
  const contexts = 'context,attribute,unit,min,max\nbus,fare,\x80,1,9\nbus,time,,5,60\ncar,fuel,,1,9\ncar,age,,0,9';
  const tab = await Tab.open(browser, site.url);
  await tab.visit('studies/attribute-weights?model=simulated:genuine');
  await tab.page.getByLabel('Add files…').setInputFiles(upload({ 'c.csv': Buffer.from(contexts, 'latin1') }));
  expect(await tab.page.getByText('read as Windows-1252').innerText()).toContain('fare,€');
  await tab.page.getByText('Not used: replaced by your own 2 contexts.').first().waitFor();
});
