import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { NUMBERS, savedBy, SMALL_RUN, unfold, useApp, verdictOf } from '../support/screens';
import type { Tab } from '../support/tab';

const open = useApp();

const listed = ({ page }: Tab) => page.getByRole('list', { name: 'Runs' }).getByRole('listitem');

async function withRun(): Promise<Tab> {
  const tab = await open();
  await tab.start('simulated:genuine', SMALL_RUN);
  await verdictOf(tab).waitFor();
  return tab;
}

test('an export opens in another browser with the same name and results', async () => {
  const speaker = await withRun();
  const findingsOf = async (tab: Tab) => (await unfold(tab, NUMBERS)).innerText();
  await speaker.button('Rename').click();
  await speaker.page.getByRole('textbox', { name: 'A name for this run' }).fill(' <b>Pilot ');
  await speaker.page.keyboard.press('Enter');
  await speaker.page.getByText('· <b>Pilot').waitFor();
  const file = await savedBy(speaker.button('Export JSON'));

  const listener = await open();
  await listener.visit('runs');
  await listener.page.getByLabel('Import files').setInputFiles({ ...file, mimeType: 'application/json' });
  expect(await listed(listener).innerText()).toMatch(/^<b>Pilot.*SIMULATED.*FINISHED.*Hidden priorities · seed 1/s);
  await listener.page.getByRole('link', { name: 'Open it' }).click();
  expect(await findingsOf(listener)).toBe(await findingsOf(speaker));
  expect(await listener.exported()).toEqual(JSON.parse(file.buffer.toString()));
});

test('the CSV exports have a row for each trial and for each finding', async () => {
  const tab = await withRun();
  const rowsOf = async (button: string) =>
    Papa.parse<Record<string, string>>((await savedBy(tab.button(button))).buffer.toString(), {
      header: true,
      skipEmptyLines: true,
    }).data;
  const { trials } = await tab.exported();
  await tab.button('More exports').click();
  expect((await rowsOf('Trials CSV')).map(({ key }) => key)).toEqual(trials.map(({ key }) => key));
  await tab.button('More exports').click();
  const findings = await rowsOf('Findings CSV');
  const numbers = await unfold(tab, NUMBERS);
  const [, leftOut] = /did not include (\d+)/.exec(await numbers.innerText())!;
  expect(findings).toHaveLength((await numbers.locator('[data-finding]').count()) + Number(leftOut));
});

test('of files dropped together, the good one is imported and each bad one is named', async () => {
  const run = await (await withRun()).exported();
  const files = {
    'good.json': JSON.stringify(run),
    'cut.json': JSON.stringify(run).slice(0, 2000),
    'newer.json': JSON.stringify({ ...run, version: run.version + 1 }),
    'foreign.json': '{"hello": "world"}',
  };
  const tab = await open();
  await tab.visit('runs');
  const dataTransfer = await tab.page.evaluateHandle((given) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(given)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await tab.page.getByText('or drop them here').dispatchEvent('drop', { dataTransfer });

  await listed(tab).waitFor();
  const problems = await tab.page.getByRole('alert').allTextContents();
  expect(problems.sort()).toEqual(
    [/^cut\.json is cut off/, /^foreign\.json .* not an Innerview run/, /^newer\.json .*newer/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

test('a deleted run comes back with Undo, and otherwise stays away', async () => {
  const tab = await withRun();
  const run = await tab.exported();
  await tab.visit('runs');
  await tab.page.getByText(/^Storage: runs and models use/).waitFor();
  await tab.button('Delete').click();
  await tab.button('Undo').click();
  await tab.button('Delete').waitFor();
  await tab.page.reload();
  expect(await tab.exported()).toEqual(run);

  await tab.button('Delete').click();
  await tab.button('Undo').waitFor();
  await tab.page.reload();
  await tab.page.getByText('No runs yet').waitFor();
  await tab.visit(`runs/${run.id}`);
  await tab.page.getByRole('heading', { name: 'There is no such run in this browser' }).waitFor();
});

test('the list and a run’s page follow what another tab stores, deletes and restores', async () => {
  const watcher = await open();
  await watcher.visit('runs');
  await watcher.page.getByText('No runs yet').waitFor();
  const worker = await watcher.another();
  await worker.start('simulated:genuine', SMALL_RUN);
  await verdictOf(worker).waitFor();
  await listed(watcher).getByText('finished', { exact: true }).waitFor();

  await watcher.button('Delete').click();
  await worker.page.getByRole('heading', { name: 'There is no such run in this browser' }).waitFor();
  await watcher.button('Undo').click();
  await verdictOf(worker).waitFor();
  await watcher.page.reload();
  await listed(watcher).waitFor();
  await worker.visit('runs');
  await worker.button('Delete').click();
  await watcher.page.getByText('No runs yet').waitFor();
});
