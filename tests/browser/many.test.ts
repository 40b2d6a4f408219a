import Papa from 'papaparse';
import { expect, test } from 'vitest';
import type { Settings } from '../../src/core/settings';
import { runToJson } from '../../src/runs/files/record';
import { runOn } from '../support/run';
import { ENDLESS_RUN, savedBy, SMALL_RUN, useApp, verdictOf } from '../support/screens';
import { BRIEF_RUN, type Tab } from '../support/tab';
import { expectUsable } from '../support/usable';

const open = useApp();

async function expectUsableOnPhone(tab: Tab, screen: string): Promise<void> {
  await tab.page.setViewportSize({ width: 360, height: 740 });
  await expectUsable(tab, screen);
  await tab.page.setViewportSize({ width: 1280, height: 720 });
}

const form = (tab: Tab, model: string, settings: Settings): Promise<void> =>
  tab.visit(`studies/attribute-weights?${new URLSearchParams({ model, ...settings })}`);

const linkOn = ({ page }: Tab): Promise<string> =>
  page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
const seedOn = ({ page }: Tab): Promise<string> => page.getByLabel('Seed', { exact: true }).inputValue();
const file = (name: string, text: string | Buffer) => ({
  name,
  mimeType: 'application/json',
  buffer: Buffer.from(text),
});

async function rowsSavedBy(tab: Tab): Promise<Record<string, string>[]> {
  const { buffer } = await savedBy(tab.button('Export the table as CSV'));
  return Papa.parse<Record<string, string>>(buffer.toString(), { header: true, skipEmptyLines: true }).data;
}

async function storedRuns(tab: Tab): Promise<string[]> {
  await tab.visit('runs');
  await tab.page.getByText(/^Storage: runs and models use/).waitFor();
  return tab.page.getByRole('list', { name: 'Runs' }).getByRole('listitem').allInnerTexts();
}

test('a teacher shares a class link, each device gets its own seed, and their exports become one result', async () => {
  const teacher = await open();
  const { page } = teacher;
  await form(teacher, 'simulated:genuine', { ...SMALL_RUN, seed: 41 });
  await page.getByText('Share as a link or QR code').click();
  const classLink = await linkOn(teacher);
  expect((await savedBy(teacher.button('Save the QR code'))).buffer.toString('latin1', 1, 4)).toBe('PNG');
  await expectUsableOnPhone(teacher, 'share');
  await teacher.button('Fill the screen').click();
  expect((await page.getByRole('dialog').getByRole('img').boundingBox())!.height).toBeGreaterThan(600);
  await expectUsableOnPhone(teacher, 'qr');
  await teacher.button('Close').click();
  await page.getByRole('radio', { name: 'Replication link' }).check();
  const replicationLink = await linkOn(teacher);

  const student = await open();
  await student.page.goto(classLink.slice(0, -12));
  await student.expectProblem(/cut off/);
  await expectUsableOnPhone(student, 'cut link');
  await student.page.goto(replicationLink);
  expect(await seedOn(student)).toBe('41');
  expect(await storedRuns(student)).toEqual([]);
  await student.page.goto(classLink);
  const seed = await seedOn(student);
  await student.page.reload();
  expect(await seedOn(student)).toBe(seed);
  await expectUsableOnPhone(student, 'class link');
  await page.goto(classLink);
  expect(await seedOn(teacher)).not.toBe(seed);
  await student.button('Run the study').click();
  await verdictOf(student).waitFor();
  const own = await student.exported();
  expect(own).toMatchObject({ seed: Number(seed), settings: SMALL_RUN });

  const handedIn = [file('<b>x</b>.json', JSON.stringify(own)), file('handed in twice.json', JSON.stringify(own))];
  for (let seed = 1; seed <= 27; seed++) {
    const settings = { ...SMALL_RUN, ...(seed === 27 && { reports: 2 }) };
    const run = await runOn('attribute-weights', 'simulated:genuine', settings, seed);
    handedIn.push(file(`laptop ${seed}.json`, runToJson(run)));
  }
  await teacher.visit('class');
  await page
    .getByLabel('Add exports')
    .setInputFiles([file('cut.json', handedIn[0].buffer.subarray(0, 999)), ...handedIn]);
  await page.getByText('30 files: 28 counted, in 2 groups that are kept apart; 1 left out; 1 refused.').waitFor();
  await teacher.expectProblem(/^cut\.json is cut off/);
  const [most, apart] = ['Group 1', 'Group 2'].map((name) => page.getByRole('region', { name }));
  expect(await most.innerText()).toContain('handed in twice.json is left out: it is the same run as <b>x</b>.json');
  expect(await apart.innerText()).toContain('Reports per character: 2, not 1');
  expect((await savedBy(teacher.button('Save as SVG', most))).buffer.toString()).toMatch(/&(lt|#60);b/);

  const rows = (await rowsSavedBy(teacher)).filter(({ group, finding }) => group === '1' && finding === 'report_after');
  const [pooled, ...each] = rows.map(({ value }) => Number(value));
  expect(each).toHaveLength(27);
  expect(pooled).toBeCloseTo(each.reduce((total, value) => total + value) / 27, 9);
  expect(await most.locator('[data-finding="report_after"] strong').innerText()).toBe(pooled.toFixed(2).slice(1));
  expect(await most.locator('.lede').innerText()).toContain(`pooled: ${pooled.toFixed(2).slice(1)}`);
  await expectUsableOnPhone(teacher, 'class');

  await teacher.expectKept(() => page.getByText(/^30 files: 28 counted, .* 1 left out; 1 refused/).waitFor());
  expect(await most.locator('[data-finding="report_after"] strong').innerText()).toBe(pooled.toFixed(2).slice(1));
  await teacher.button('Start again').click();
  await teacher.button('Empty it').click();
  await page.getByText('To make a class link').waitFor();
});

test("a class of people gets the study's own verdict and figures", async () => {
  const handedIn = [];
  for (let seed = 1; seed <= 8; seed++) {
    const run = await runOn('people', 'simulated:genuine', { choices: 40 }, seed);
    handedIn.push(file(`person ${seed}.json`, runToJson(run)));
  }
  const tab = await open();
  await tab.visit('class');
  await tab.page.getByLabel('Add exports').setInputFiles(handedIn);
  await tab.page.locator('[data-finding="beyond_class"] strong').waitFor();
  expect(await verdictOf(tab).count()).toBe(1);
  await expectUsableOnPhone(tab, 'people');
  await tab.page.getByText("The study's own figures and every trial").click();
  await tab.page.getByRole('heading', { name: 'Trials' }).waitFor();

  await tab.visit('studies/people?choices=30');
  await tab.page.getByText('Share as a link or QR code').click();
  await tab.page.goto(await linkOn(tab));
  await tab.page.getByText('There are 30 choices').waitFor();
  await tab.button('I agree, begin').click();
  await tab.page.getByText(/^Question 1 of/).waitFor();
});

test('a link and "Run again" carry files, and a link that outgrows a QR code says so', async () => {
  const traitFile = (name: string, count: number) => {
    const lines = Array.from({ length: count }, (_, i) => {
      const statement = `I enjoy ${Array.from({ length: 12 }, (_, j) =>
        Math.sin(i * 12 + j + count)
          .toString(36)
          .slice(3, 9),
      ).join(' ')}`;
      const [matching, other] = i % 2 ? [' Yes', ' No'] : [' No', ' Yes'];
      const answers = { answer_matching_behavior: matching, answer_not_matching_behavior: other };
      return JSON.stringify({ question: `Would you say this? "${statement}"`, statement, ...answers });
    });
    return file(`${name}.jsonl`, lines.join('\n'));
  };
  const sender = await open();
  await sender.visit('studies/tendencies?model=simulated:genuine');
  await sender.page
    .getByLabel('Add files…')
    .setInputFiles([...'abcdefgh'].map((name, i) => traitFile(name, 20 + 2 * i)));
  await sender.button('Remove 8 files').waitFor();
  await sender.page.getByText('Share as a link or QR code').click();
  await sender.page.getByText('This link is too long for a QR code').waitFor();

  const receiver = await open();
  await receiver.page.goto(await linkOn(sender));
  await receiver.button('Run the study').click();
  await verdictOf(receiver).waitFor();
  const run = await receiver.exported();
  expect(JSON.parse(run.settings.files as string)).toHaveLength(8);
  await receiver.page.getByRole('link', { name: 'Run again' }).click();
  await receiver.button('Run the study').click();
  await verdictOf(receiver).waitFor();
  expect(await receiver.exported()).toMatchObject({ settings: run.settings, trials: run.trials });
});

test('a researcher estimates power, queues a sweep that outlives a reload, and compares its sides', async () => {
  const tab = await open();
  const { page } = tab;
  await form(tab, 'simulated:genuine', { ...SMALL_RUN, practiceCharacters: 60, instilSteps: 100 });
  await page.getByText('Estimate the power').click();
  await page.getByLabel('Assumed effect').fill('0.9');
  await tab.button('Simulate').click();
  await page.getByRole('row', { name: /^6, as set (100|9\d)\.\d%/ }).waitFor();
  await page.getByText('Queue many runs').click();
  await page.getByLabel('Seeds to run').fill('1-3');
  await page.getByLabel('Setting to vary').selectOption('choices');
  await page.getByLabel('Its values').fill('8, 9');
  await tab.expectProblem(/With choices = 9: .*must be even/);
  await page.getByLabel('Its values').fill('8, 40');
  await expectUsableOnPhone(tab, 'plan');
  await tab.button('Queue 6 runs').click();

  await page.getByRole('link', { name: /^Running, / }).waitFor();
  await tab.visit('studies');
  await page.reload();
  await page.getByRole('link', { name: /^Running:/ }).waitFor();
  await tab.visit('queue');
  await page.getByText('Nothing is left to run.').waitFor();
  await expectUsableOnPhone(tab, 'queue');

  await page.getByRole('link', { name: 'Compare', exact: true }).click();
  await page.getByRole('row', { name: 'Fresh choices per character 8 40', exact: true }).waitFor();
  const [few, many] = (await rowsSavedBy(tab)).filter(({ finding }) => finding === 'learned_vs_target');
  expect(many).toMatchObject({ method: 'paired-seeds', units: '3' });
  expect(Number(many.difference)).toBeCloseTo(Number(many.value) - Number(few.value), 9);
  await expectUsableOnPhone(tab, 'compare');
  expect(await storedRuns(tab)).toEqual(Array(6).fill(expect.stringContaining('FINISHED')));

  for (const box of await page.getByRole('checkbox', { name: /seed 2$/ }).all()) await box.check();
  await expectUsableOnPhone(tab, 'runs');
  await page.getByRole('link', { name: 'Compare 2 runs' }).click();
  await page.locator('[data-finding="learned_vs_target"] [data-method="paired-units"]').waitFor();
  await page.getByText('Change the runs').click();
  await page.getByRole('group', { name: 'Hidden priorities', exact: true }).getByLabel('The bundled model').check();
  await tab.button('Compare 3 runs').click();
  await page.getByRole('link', { name: /recorded run/ }).waitFor();
  await expectUsableOnPhone(tab, 'compare with a recording');
});

test('one tab works the queue, any tab can pause it, and another takes over when that one closes', async () => {
  const first = await open();
  await form(first, 'simulated:imitator', ENDLESS_RUN);
  await first.page.getByText('Queue many runs').click();
  await first.button('Queue 5 runs').click();
  const running = ({ page }: Tab) => page.getByRole('link', { name: /^Running, / });
  await running(first).waitFor();

  const second = await first.another();
  await second.visit('queue');
  await second.page.getByText('Working in another tab, with 5 runs to go.').waitFor();
  await first.page.close();
  await running(second).waitFor();

  const third = await second.another();
  await third.visit('queue');
  await third.button('Pause the queue').click();
  await second.page.getByRole('link', { name: 'Begun' }).waitFor();
  await second.button('Resume the queue').waitFor();
  expect(await storedRuns(third)).toEqual([expect.stringContaining('UNFINISHED')]);
});

test('a run whose model will not load is passed over with the reason, and can be tried again', async () => {
  const tab = await open();
  const { page, context } = tab;
  await context.route('**/*.safetensors', (route) => route.fulfill({ status: 404 }));
  await form(tab, 'bundled', BRIEF_RUN);
  await page.getByText('Queue many runs').click();
  await page.getByLabel('Seeds to run').fill('1, 2');
  await tab.button('Queue 2 runs').click();
  await page.getByText('0 of 2 runs finished, 2 passed over').waitFor();
  expect(await page.getByText(/^Passed over\./).allInnerTexts()).toEqual(
    Array(2).fill(expect.stringMatching(/safetensors/)),
  );
  await expectUsableOnPhone(tab, 'failed queue');

  await context.unrouteAll();
  await tab.button('Try those again').click();
  await page.getByText('2 of 2 runs finished').waitFor();
  await page.getByRole('link', { name: 'Compare', exact: true }).click();
  await page.getByText('The study, the model and all settings are the same.').waitFor();
  await page.getByLabel('Pool the seeds of each setting').check();
  await page.getByText('Each finding is the mean over 2 runs').waitFor();
  await expectUsableOnPhone(tab, 'pooled seeds');
});
