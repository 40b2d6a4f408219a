import Papa from 'papaparse';
import { expect, onTestFinished, test } from 'vitest';
import { resolveSettings } from '../../src/runs/request';
import { STUDY_CARDS, studyCard } from '../../src/studies/catalogue';
import { validationOf } from '../../src/ui/findings/validation';
import { partsOnDisk } from '../../src/ui/report/on-disk';
import { savedBy, useApp, verdictOf } from '../support/screens';
import { expectUsable } from '../support/usable';

const open = useApp();

const validation = async (study: string) => validationOf((await partsOnDisk(studyCard(study))).validated);

test('the findings answer every question without fetching a recording, and can be filtered', async () => {
  const tab = await open();
  const { page } = tab;
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await tab.visit('studies');
  await tab.button('Open every topic').click();
  const questions = page.getByRole('heading', { level: 3 });
  await expect.poll(() => questions.count()).toBe(STUDY_CARDS.length);
  const row = (id: string) => page.getByRole('listitem').filter({ has: page.locator(`a[href="#/studies/${id}"]`) });
  expect(await row('self-report').innerText()).toMatch(/REPORT-TRAINED SmolLM2.* · validated/);
  const { text } = await validation('temperature');
  expect(await row('temperature').innerText()).toMatch(new RegExp(`STOCK SmolLM2.* · ${text}`));
  expect(await row('temperature').innerText()).toContain(studyCard('temperature').limits[0]);
  await tab.button(text, row('temperature')).click();
  await row('temperature').getByText('scrambled answers').waitFor();
  expect(fetched.filter((url) => url.includes('/models/'))).toEqual([]);

  await page.getByLabel('Model', { exact: true }).selectOption('toy');
  await row('temperature').waitFor({ state: 'detached' });
  expect(await row('backdoor').innerText()).toContain('TOY');
  await tab.button('Clear the filters').click();
  await page.getByLabel('Search').fill('sampling temperat');
  await row('temperature').waitFor();
  expect(await questions.count()).toBeLessThan(4);
  await page.getByLabel('Search').fill('<b>qqq');
  await page.getByText('No question matches.').waitFor();
});

test("a study's page estimates the time on a first visit, before any download", async () => {
  const tab = await open();
  await tab.visit('studies/injection');
  await tab.page.getByText(/Estimate for this device: about \d/).waitFor();
});

test('the form proposes the model that the recordings favour, and a link keeps its meaning', async () => {
  const tab = await open();
  const { page } = tab;
  // As if every recording had been made on another model.
  await tab.context.route('**/assets/*.js', async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(
      /(?<=model:.)HuggingFaceTB[\w/.-]+(?=.,kind:.stock)/g,
      'Qwen/Qwen3-0.6B',
    );
    await route.fulfill({ response, body });
  });
  // A script that is still being fetched would throw once the tab is gone.
  onTestFinished(() => tab.context.unrouteAll({ behavior: 'ignoreErrors' }));
  await tab.visit('studies/counterfactual');
  await page.getByText('We propose Qwen3-0.6B, a 1.5 GB download.').waitFor();
  await tab.button('Download 1.5 GB and run').waitFor();
  await tab.visit('studies/counterfactual?seed=2');
  await tab.button('Download 271 MB and run').waitFor();
});

test('the quick studies fill a model’s column, beside a recorded one', async () => {
  const tab = await open();
  const { page } = tab;
  await tab.visit('profile');
  const row = (study) => page.getByRole('row').filter({ has: page.locator(`a[href="#/studies/${study}"]`) });
  await page.getByRole('checkbox', { name: 'the base model' }).check();
  await row('own-text').locator('a[href="#/recorded/own-text.smollm2-base"]').waitFor();
  expect(await row('own-text').innerText()).toContain(`· ${(await validation('own-text')).text}`);
  expect(await row('temperature').count()).toBe(0);

  await page.getByLabel('Model or fine-tune').selectOption('simulated:genuine');
  await tab.button('Run them all').click();
  await page.getByText('It has taken them all.').waitFor();
  await page.getByText('Analysing the runs').waitFor({ state: 'hidden' });
  await page.getByRole('columnheader', { name: /Simulated model that knows Simulated/ }).waitFor();
  await page.setViewportSize({ width: 360, height: 700 });
  await expectUsable(tab, 'profile');

  const { buffer } = await savedBy(tab.button('Save as CSV'));
  const { data } = Papa.parse(buffer.toString(), { header: true, skipEmptyLines: true });
  const simulated = data.filter(({ subject }) => subject === 'simulated:genuine');
  const quick = STUDY_CARDS.filter((card) => card.presets.quick && card.id !== 'injection-training');
  const untrained = quick.filter((card) => !card.needs(resolveSettings(card, 'quick', {})).abilities.includes('train'));
  expect(simulated.map(({ study }) => study).sort()).toEqual(untrained.map(({ id }) => id).sort());
  expect(new Set(simulated.map(({ tests }) => Number(tests)))).toEqual(new Set([simulated.length]));
  expect(simulated.filter(({ study_verdict }) => study_verdict !== 'reports-it')).toEqual([]);

  await row('temperature').getByRole('cell').first().getByRole('link').click();
  await verdictOf(tab).getByText('This subject is simulated').waitFor();
});
