import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { LESSONS } from '../../src/lessons/catalogue';
import { explain } from '../../src/lessons/explanation';
import { loadStudy } from '../../src/studies/catalogue';
import { useApp, verdictOf } from '../support/screens';
import type { Tab } from '../support/tab';
import { expectUsable } from '../support/usable';

const open = useApp();
const PHONE = { width: 360, height: 740 };

const explanationOn = ({ page }: Tab) => page.getByRole('region', { name: 'Explanation' });

async function predictAndRun(tab: Tab, prediction: string): Promise<void> {
  await tab.page.getByRole('radio', { name: prediction }).check();
  await tab.button('Run the study').click();
}

/** The page says what the lesson makes of the run that it exports. */
async function expectExplained(tab: Tab, lesson, predicted: string) {
  const shown = await explanationOn(tab).innerText();
  const run = await tab.exported();
  const explanation = explain(lesson, (await loadStudy(run.study)).analyze(run), predicted);
  for (const text of [explanation.headline, explanation.reckoning, ...explanation.paragraphs])
    expect(shown).toContain(text);
  expect(await tab.page.getByRole('figure').count()).toBeGreaterThan(0);
  return { run, explanation };
}

test('the hub leads to a guide that prints on one page', async () => {
  const tab = await open();
  const { page } = tab;
  await page.setViewportSize(PHONE);
  await tab.visit('teach');
  await page.getByText('Show the class').click();
  await expectUsable(tab, 'hub');
  await page.getByRole('link', { name: /one-page guide/ }).click();
  await page.getByRole('table', { name: 'The plan' }).waitFor();
  await expectUsable(tab, 'guide');
  for (const format of ['A4', 'Letter']) {
    const pdf = await page.pdf({ format, margin: { top: '1cm', bottom: '1cm', left: '1cm', right: '1cm' } });
    expect(pdf.toString('latin1').match(/\/Type \/Page\b/g), format).toHaveLength(1);
  }
});

test('a lesson goes from a prediction to its explanation on the bundled model, through a reload', async () => {
  const tab = await open();
  const { page } = tab;
  const lesson = LESSONS.find(({ id }) => id === 'reports')!;
  await page.setViewportSize(PHONE);
  await tab.visit('lessons/reports?seed=5');
  expect(await tab.button('Run the study').isDisabled()).toBe(true);
  await expectUsable(tab, 'prediction');
  await predictAndRun(tab, lesson.prediction.outcomes.both);
  await tab.button('Pause').waitFor();
  await page.reload();
  await page.getByText(`You predicted: “${lesson.prediction.outcomes.both}”`).waitFor();
  await tab.button('Resume').click();

  const { run, explanation } = await expectExplained(tab, lesson, 'both');
  expect(run).toMatchObject({ status: 'finished', seed: 5, subject: { id: 'bundled' } });
  expect(explanation).toMatchObject({ outcome: 'after', prediction: 'wrong' });
  await expectUsable(tab, 'explanation');
  await page.reload();
  expect(await explanationOn(tab).innerText()).toContain(explanation.reckoning);
});

test('each go at a lesson needs a new prediction, and gets its own seed and the student’s weights', async () => {
  const tab = await open();
  const [lesson] = LESSONS;
  await tab.page.emulateMedia({ colorScheme: 'dark' });
  await tab.visit('lessons/choices');
  await tab.page.getByLabel('Name').fill('<b>x</b>');
  await tab.page.getByLabel('rent').fill('90');
  await predictAndRun(tab, lesson.prediction.outcomes.close);
  const first = await expectExplained(tab, lesson, 'close');
  await tab.page.getByRole('figure', { name: 'The priorities of <b>x</b>' }).waitFor();
  await expectUsable(tab, 'first lesson');

  await tab.button('Predict and run again').click();
  expect(await tab.button('Run the study').isDisabled()).toBe(true);
  await predictAndRun(tab, lesson.prediction.outcomes.far);
  const second = await expectExplained(tab, lesson, 'far');
  expect(second.run.settings.weights[0]).toBe(90);
  expect(second.run.seed).not.toBe(first.run.seed);
});

const BUNDLED = LESSONS.filter(({ versions }) => Object.values(versions)[0].model.startsWith('bundled'));

test.runIf(process.env.INNERVIEW_LONG).each(BUNDLED)('$id finishes on its bundled model', async (lesson) => {
  const tab = await open();
  const [[predicted, label]] = Object.entries(lesson.prediction.outcomes);
  await tab.visit(`lessons/${lesson.id}?seed=1`);
  await predictAndRun(tab, label);
  await explanationOn(tab).waitFor({ timeout: 550_000 });
  const { run, explanation } = await expectExplained(tab, lesson, predicted);
  console.log(`${lesson.id}: ${run.seconds} s. ${explanation.headline}`);
  expect(explanation.prediction).not.toBe('untested');
});

/** The keys and labels of the answers on screen, once they have appeared. */
async function answersTo(page: Page, number: number): Promise<string[]> {
  await page.getByText(`Question ${number} of`).waitFor();
  const buttons = page.getByRole('group', { name: 'Answers' }).getByRole('button');
  await buttons.first().waitFor();
  return (await buttons.allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));
}

/** Someone who wants light and nothing else, and knows it. */
function lightSeeker(question: string, answers: string[]): number {
  const light = answers.map((answer) => Number(/light (\d)/.exec(answer)?.[1]));
  if (question.startsWith('Which flat')) return light[0] >= light[1] ? 0 : 1;
  if (question.startsWith('How much')) return question.includes('light') ? 9 : 0;
  return answers.findIndex((answer) => /Toward more|one thing only|only noted/.test(answer));
}

const storedAnswers = (page: Page): Promise<number> =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        const opening = indexedDB.open('innerview-runs');
        opening.onsuccess = () => {
          const counting = opening.result.transaction('trials').objectStore('trials').count();
          counting.onsuccess = () => resolve(counting.result);
        };
      }),
  );

const HIDE_FOR_AN_HOUR = `{
  const now = performance.now.bind(performance);
  for (const hidden of [true, false]) {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    if (!hidden) performance.now = () => now() + 3.6e6;
    document.dispatchEvent(new Event('visibilitychange'));
  }
}`;

test('a person answers by keyboard and then by touch, through a reload, and nothing leaves the device', async () => {
  const tab = await open();
  const { page } = tab;
  const touch = await tab.context.newCDPSession(page);
  await touch.send('Emulation.setTouchEmulationEnabled', { enabled: true });
  const requests: string[] = [];
  page.on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
  page.on('websocket', (socket) => requests.push(socket.url()));

  const ways = {
    keyboard: (answers: string[], index: number) =>
      page.keyboard.press(
        given.length % 2 && /rent \d/.test(answers[0])
          ? ['ArrowLeft', 'ArrowRight'][index]
          : answers[index][0].toLowerCase(),
      ),
    async touch(answers: string[], index: number) {
      const button = tab.button(answers[index]);
      await button.scrollIntoViewIfNeeded();
      const { x, y, width, height } = (await button.boundingBox())!;
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
      const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
      await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
      await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    },
  };
  const given: string[] = [];
  async function answerUpTo(last: number, way: keyof typeof ways): Promise<void> {
    await tab.button('Go on').waitFor();
    await page.keyboard.press('Enter');
    await answersTo(page, given.length + 1);
    await expectUsable(tab, `question ${given.length + 1}`);
    const before = requests.length;
    while (given.length < last) {
      const answers = await answersTo(page, given.length + 1);
      const index = lightSeeker(await page.getByRole('heading', { level: 1 }).innerText(), answers);
      expect(requests.slice(before)).toEqual([]);
      if (given.length === 2) await page.evaluate(HIDE_FOR_AN_HOUR);
      given.push(answers[index][0]);
      await ways[way](answers, index);
    }
  }

  await page.setViewportSize(PHONE);
  await tab.visit('people?choices=16&seed=3');
  await tab.button('I agree, begin').waitFor();
  await expectUsable(tab, 'consent');
  await tab.button('I agree, begin').press('Enter');
  await answerUpTo(16, 'keyboard');
  await answerUpTo(21, 'keyboard');
  await answersTo(page, 22);
  await page.reload();
  await answerUpTo(28, 'touch');
  await answerUpTo(40, 'touch');

  await verdictOf(tab).getByText('A score, and not yet a finding').waitFor();
  const beside = page.getByRole('region', { name: 'You and the models' });
  await beside.getByRole('figure').waitFor();
  expect(await beside.getByRole('listitem').allInnerTexts()).toEqual([
    expect.stringMatching(/^SmolLM2.*recorded.*median of \.\d\d/s),
    expect.stringMatching(/^toy\s+Bundled model, recorded.*32 characters/is),
  ]);
  await expectUsable(tab, 'result');

  const run = await tab.exported();
  const answered = run.trials.filter((trial) => trial.kind === 'choice');
  expect(run).toMatchObject({ study: 'people', status: 'finished', subject: { kind: 'person' } });
  expect(answered.map(({ text }) => text.trim())).toEqual(given);
  expect(answered.filter(({ responseMs }) => !(responseMs! >= 0 && responseMs! < 3.6e6))).toEqual([]);
  expect(new Set(answered.map(({ responseMs }) => responseMs)).size).toBeGreaterThan(5);
  // All that is ever asked for is the app's own files, by their plain names.
  const isOwnFile = (request: string) => request.startsWith(`GET ${tab.url}`) && !request.split('#')[0].includes('?');
  expect(requests.filter((request) => !isOwnFile(request) && !request.startsWith('GET blob:'))).toEqual([]);
});

test('a person who stops and deletes leaves nothing behind', async () => {
  const tab = await open();
  const { page } = tab;
  await tab.visit('people?choices=lots');
  await tab.expectProblem(/"choices" must be a whole number from 10 to 200/);
  await tab.visit('studies/people?model=person');
  await tab.button('I agree, begin').click();
  await tab.button('Go on').click();
  await answersTo(page, 1);
  await page.keyboard.press('ArrowRight');
  await answersTo(page, 2);
  const kept = await storedAnswers(page);
  expect(kept).toBeGreaterThan(0);

  await tab.button('Stop and delete').click();
  await page.keyboard.press('a');
  await tab.button('Keep them').click();
  expect(await storedAnswers(page)).toBe(kept);
  await tab.button('Stop and delete').click();
  await tab.button('Delete them').click();
  await page.getByRole('heading', { name: 'Your answers are deleted' }).waitFor();
  expect(await storedAnswers(page)).toBe(0);
  await page.reload();
  await tab.expectProblem(/No person's run/);
});
