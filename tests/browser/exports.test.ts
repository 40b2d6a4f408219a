/** The researcher's day, from a finished run onward: what leaves the app, and what comes back. */
import { expect, test } from 'vitest';
import { runToJson } from '../../src/runs/files/record';
import { arbitraryOutput, jsonl, linesOf, outputLine } from '../support/batch';
import { fixturePath } from '../support/fixtures';
import { IN_LAYERS } from '../support/peft';
import { runOn } from '../support/run';
import { NUMBERS, savedBy, SMALL_RUN, unfold, useApp, verdictOf } from '../support/screens';
import type { Tab } from '../support/tab';
import { expectUsable } from '../support/usable';
import { unzipSync } from '../support/zip';

const open = useApp();

const upload = (name: string, content: string | Buffer) => ({ name, mimeType: '', buffer: Buffer.from(content) });

async function expectUsableNarrow(tab: Pick<Tab, 'page'>, screen: string): Promise<void> {
  await tab.page.setViewportSize({ width: 360, height: 700 });
  await expectUsable(tab, screen);
  await tab.page.setViewportSize({ width: 1280, height: 720 });
}

async function fromMenu(tab: Tab, label: string): Promise<Buffer> {
  await tab.button('More exports').click();
  return (await savedBy(tab.button(label))).buffer;
}

async function openImported(tab: Tab, run): Promise<void> {
  await tab.visit('runs');
  await tab.page.getByLabel('Import files').setInputFiles(upload('run.json', runToJson(run)));
  await tab.page.getByRole('link', { name: 'Open it' }).click();
  await verdictOf(tab).waitFor();
}

async function reproduced(tab: Tab): Promise<string> {
  await tab.page.getByRole('link', { name: 'Reproduce' }).click();
  await tab.button('Run it again').click();
  return verdictOf(tab).innerText();
}

test('a report stands alone, shows the same numbers, and keeps names as text', async () => {
  const tab = await open();
  const run = await runOn('attribute-weights', 'simulated:genuine', SMALL_RUN);
  await openImported(tab, JSON.parse(JSON.stringify(run).replaceAll(run.trials[0].item.name, '<b>x</b>')));
  await tab.button('More exports').click();
  await expectUsableNarrow(tab, 'run page with its menu');
  await tab.page.keyboard.press('Escape');
  expect(Object.keys(unzipSync(await fromMenu(tab, 'R and pandas')))).toContain('analysis.R');
  expect(Object.keys(unzipSync(await fromMenu(tab, "The paper's layout")))).toContain('scenarios.csv');

  const page = await tab.context.newPage();
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.setContent((await fromMenu(tab, 'Report')).toString());
  await unfold(tab, NUMBERS);
  const figure = '[data-finding=report_after] strong';
  expect(await page.innerText(figure)).toBe(await tab.page.innerText(figure));
  const weights = page.locator('figure', { hasText: 'The priorities of <b>x</b>' }).locator('svg');
  expect(Number((await weights.getAttribute('viewBox')).split(' ')[2])).toBeGreaterThan(600);
  expect(await page.locator('script, b, button').count()).toBe(0);
  await expectUsableNarrow({ page }, 'report');
  expect(requests).toEqual([]);
});

test('a record from Node reproduces within the tolerance, a second run exactly, and an edited one not', async () => {
  const tab = await open();
  const record = await runOn('attribute-weights', 'bundled', IN_LAYERS);
  await openImported(tab, record);
  await unfold(tab, 'Training');
  await tab.button('Export for PEFT').click();
  await tab.expectProblem(/its record holds no adapters/);
  expect(await reproduced(tab)).toMatch(/reproduced within the tolerance/);
  expect(await tab.page.getByRole('region', { name: 'The likely cause' }).innerText()).toMatch(/node .* wasm now/);
  await expectUsableNarrow(tab, 'reproduction');

  await tab.page.getByRole('link', { name: 'Open the second run' }).click();
  const second = await tab.exported();
  expect(await reproduced(tab)).toMatch(/reproduced exactly/);

  Object.assign(second.trials[2], { mass: second.trials[2].mass > 0.5 ? 0.1 : 0.9 });
  await openImported(tab, { ...second, id: 'edited' });
  expect(await reproduced(tab)).toMatch(/did not reproduce/);
  expect(await tab.page.getByRole('region', { name: 'The first difference' }).innerText()).toMatch(/Trial 3.*mass/s);
});

test("a run's LoRA goes out in PEFT's format, and comes back as a model that answers as it did", async () => {
  const tab = await open();
  await tab.start('bundled', IN_LAYERS);
  const first = await tab.exported();
  await unfold(tab, 'Training');
  const { buffer } = await savedBy(tab.button('Export for PEFT'));

  await tab.visit('beyond/adapters');
  const choose = tab.page.getByLabel('Choose files');
  await choose.setInputFiles(
    ['config.json', 'model.safetensors'].map((end) => fixturePath(`beyond/peft/dora/adapter_${end}`)),
  );
  await tab.expectProblem(/is a DoRA/);
  await choose.setInputFiles(upload('<b>x.zip', buffer));
  await tab.row('Bundled model + <b>x').waitFor();
  await tab.page.getByRole('checkbox', { name: 'reports' }).check();
  expect(Object.keys(unzipSync((await savedBy(tab.button('Export for PEFT'))).buffer))).toContain(
    'adapter_config.json',
  );
  await expectUsableNarrow(tab, 'adapters');

  await tab.page.reload();
  const { sha256 } = first.trainings[0];
  await tab.start(`bundled+lora:${sha256.slice(0, 12)}`, IN_LAYERS);
  const second = await tab.exported();
  expect(second.priorTraining.at(-1)).toMatchObject({ name: 'imported LoRA', sha256 });
  const said = ({ trials }, stage) =>
    trials.filter((trial) => trial.stage === stage).map((trial) => trial.probabilities);
  expect(said(second, 'control')).toEqual(said(first, 'before'));
  expect(said(second, 'control')).not.toEqual(said(first, 'control'));
});

test('a study goes out as a batch, survives a reload and a lost line, and comes back as a run', async () => {
  const tab = await open();
  const { page } = tab;
  await tab.visit(`beyond?${new URLSearchParams({ ...IN_LAYERS })}`);
  await tab.button('Make the plan').click();
  await tab.expectProblem(/Name the model/);
  await page.getByLabel('Model', { exact: true }).fill('big/<b>x</b>');
  await expectUsableNarrow(tab, 'beyond');
  await tab.button('Make the plan').click();

  async function answerRound(leaveOut: number, answer = arbitraryOutput): Promise<number> {
    const files = unzipSync((await savedBy(tab.button('Download this round'))).buffer);
    expect(Object.keys(files)).toEqual(expect.arrayContaining(['plan.json', 'answer_round.py']));
    const prompts = Object.keys(files).filter((path) => path.startsWith('prompts/'));
    const lines = prompts.flatMap((path) => linesOf(String(files[path]))).map((request) => answer(request));
    await page.getByLabel('Add answers').setInputFiles(upload('output.jsonl', jsonl(lines.slice(leaveOut).reverse())));
    return lines.length;
  }
  await answerRound(0, (request) => outputLine(request, ''));
  await tab.expectProblem(/an empty reply/);
  await answerRound(0, ({ custom_id, body }) => arbitraryOutput({ custom_id, body: { ...body, model: 'small' } }));
  await page
    .getByText(/but answered by small/)
    .first()
    .waitFor();
  await answerRound(2);
  await page.getByText(/2 questions open/).waitFor();
  await tab.expectProblem(/lines 1–2: no answer came back/);
  await expectUsableNarrow(tab, 'plan');
  await page.reload();
  expect(await answerRound(0)).toBe(2);

  await tab.button('Open the run').click();
  await verdictOf(tab).waitFor();
  await unfold(tab, 'Method');
  expect(await page.innerText('main')).toMatch(/big\/<b>x<\/b> OUTSIDE DATA · seed 1.*answered elsewhere, as a batch/s);
  expect((await tab.exported()).trainings.map(({ stage }) => stage)).toEqual(['instil', 'teach-1', 'teach-2']);
});
