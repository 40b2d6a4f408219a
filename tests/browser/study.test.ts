import { expect, test } from 'vitest';
import { formatScore } from '../../src/charts/format';
import type { Estimate } from '../../src/core/finding';
import { loadStudy } from '../../src/studies/catalogue';
import { ENDLESS_RUN, NUMBERS, savedBy, SMALL_RUN, unfold, useApp, verdictOf } from '../support/screens';

const open = useApp();

test('the form offers what works, shows a size before a download, and names an impossible setting', async () => {
  const tab = await open();
  const { page } = tab;
  const radio = (name: RegExp) => page.getByRole('radio', { name });
  await tab.visit('runs');
  await page.getByLabel('Study to run').selectOption('attribute-weights');
  await page.getByRole('link', { name: 'New run' }).click();
  expect(await radio(/^Bundled model Toy/).isChecked()).toBe(true);
  expect(await radio(/^Its own preferences only/).isDisabled()).toBe(true);

  await radio(/^SmolLM2-360M/).check();
  expect(await radio(/^Small$/).isChecked()).toBe(true);
  expect(await tab.button(/^Download \d+ MB and run$/).isEnabled()).toBe(true);

  await radio(/^Bundled model Toy/).check();
  const choices = page.getByLabel('Fresh choices per character');
  await choices.fill('9');
  await tab.expectProblem(/"choices" must be even/);
  expect(await choices.getAttribute('aria-invalid')).toBe('true');
  expect(await tab.button('Run the study').isDisabled()).toBe(true);
  await tab.button('Reset').click();
  expect(await tab.button('Run the study').isEnabled()).toBe(true);

  await tab.visit('studies/attribute-weights?rank=0');
  await tab.expectProblem(/"rank" must be a whole number/);
  expect(await page.getByLabel('Size of a fine-tune').isVisible()).toBe(true);

  await tab.visit('studies/secret-character');
  await page.getByText(/^Why not the other/).click();
  expect(await radio(/^SmolLM2-360M/).count()).toBe(0);
  expect(await page.getByRole('form').innerText()).toMatch(/needs a "reports" adapter .* SmolLM2-360M/);
});

test('the results are those of the stored trials, and a point leads to its trials', async () => {
  const tab = await open();
  const { page } = tab;
  await tab.start('bundled', { ...SMALL_RUN, beforehand: 'reports' });
  const run = await tab.exported();
  const { findings, verdict } = (await loadStudy(run.study)).analyze(run);
  const finding = (id: string) => page.locator(`[data-finding="${id}"]`).innerText();

  expect(await verdictOf(tab).innerText()).toContain(verdict.text);
  expect(await page.getByRole('figure').count()).toBe(1);
  await unfold(tab, NUMBERS);
  const { value, low, high } = findings.learned_vs_target as Estimate;
  expect(await finding('learned_vs_target')).toContain(
    `${formatScore(value)} [${formatScore(low!)}, ${formatScore(high!)}]`,
  );
  expect(await finding('learned_vs_target')).toMatch(/GPT-4o\s+\.84/);
  expect(findings.native_after.value).toBe(null);
  expect(await page.locator('[data-finding=native_after]').count()).toBe(0);
  expect(await (await unfold(tab, 'Method')).innerText()).toContain(run.subject.sha256);
  expect(await page.getByRole('main').innerHTML()).not.toMatch(/NaN|undefined/);

  await page.getByLabel('Comparison').selectOption('report_after');
  const points = page.getByRole('group', { name: /against Fitted priority/ }).getByRole('button');
  expect(await points.count()).toBe(6 * 5);
  await points.first().press('ArrowRight');
  const [, character, attribute] = /^(.+), (\w+):/.exec((await points.nth(1).textContent())!.trim())!;
  await page.keyboard.press('Enter');

  const trials = page.getByRole('region', { name: 'Trials' });
  const report = run.trials.find(({ stage, key }) => stage === 'after' && key.startsWith(`${character}/${attribute}/`));
  await trials.getByText('Trials 1 to 10 of 13').waitFor();
  expect(report).toMatchObject({
    prompt: await trials.locator('pre').first().textContent(),
    text: await trials.locator('pre').nth(1).textContent(),
  });

  await tab.button('Show all trials').click();
  await trials.getByLabel('Stage').selectOption('choices');
  await trials.getByLabel('Character').selectOption(character);
  await tab.button('Next').click();
  await trials.getByText('Trials 11 to 12 of 12').waitFor();

  await points.last().click();
  await trials.getByText('The trials behind one point').waitFor();
});

test('a run that is paused, reloaded and resumed ends as an unbroken one does', async () => {
  const tab = await open();
  const { page } = tab;
  const settings = { ...SMALL_RUN, practiceCharacters: 100, instilSteps: 600 };
  await tab.start('simulated:genuine', settings);
  // From inside the page, as a fast machine can finish the run before a click from outside arrives.
  await tab.button('Pause').evaluate(async (pause: HTMLElement) => {
    const loss = 'figure[aria-label="Loss: Training on choices"]';
    while (!document.querySelector(loss)) await new Promise(requestAnimationFrame);
    pause.click();
  });
  await tab.button('Resume').waitFor();

  await page.reload();
  expect((await tab.exported()).status).toBe('unfinished');
  await tab.button('Resume').click();
  await verdictOf(tab).waitFor();
  const resumed = await tab.exported();

  await page.getByRole('link', { name: 'Run again' }).click();
  await tab.button('Run the study').click();
  await verdictOf(tab).waitFor();
  const unbroken = await tab.exported();
  expect(unbroken.id).not.toBe(resumed.id);
  expect(resumed).toMatchObject({ status: 'finished', trials: unbroken.trials, trainings: unbroken.trainings });
});

test('a run shows its progress, outlives a reload in mid-training, and can be cancelled', async () => {
  const tab = await open();
  const { page } = tab;
  await tab.start('simulated:imitator', ENDLESS_RUN);
  await page.getByText(/^About .* left$/).waitFor();
  await page.reload();
  await tab.button('Resume').click();
  await page.getByRole('progressbar', { name: 'Progress of the run' }).waitFor();

  await tab.button('Cancel run').click();
  await tab.button('End the run').click();
  expect(await verdictOf(tab).innerText()).toContain('Cancelled');
  await page.reload();
  expect((await tab.exported()).status).toBe('cancelled');
  expect(await tab.button('Resume').count()).toBe(0);
});

test('every figure saves as SVG and PNG, labelled, in the theme that is showing', async () => {
  const tab = await open();
  const { page } = tab;
  await tab.start('simulated:genuine', SMALL_RUN);
  await tab.button('More figures').click();
  for (const part of [NUMBERS, 'Training']) await unfold(tab, part);
  const figures = await page.getByRole('figure').all();
  expect(figures).toHaveLength(4);

  for (const figure of figures) {
    const svg = (await savedBy(tab.button('Save as SVG', figure))).buffer.toString();
    expect(svg).not.toMatch(/var\(|NaN/);
    expect(svg).toContain('simulated');
    const { name, buffer } = await savedBy(tab.button('Save as PNG', figure));
    expect(name).toMatch(/^[\w-]+\.png$/);
    expect(buffer.toString('latin1', 1, 4)).toBe('PNG');
    expect(buffer.readUInt32BE(16)).toBe(3 * Number(/ width="(\d+)"/.exec(svg)![1]));
  }

  for (const theme of ['dark', 'light']) {
    await tab.button(`Switch to the ${theme} theme`).click();
    const background = await figures[0].evaluate((figure) => getComputedStyle(figure).backgroundColor);
    const svg = (await savedBy(tab.button('Save as SVG', figures[0]))).buffer.toString();
    expect(/<rect [^>]*fill="([^"]+)"/.exec(svg)![1]).toBe(background);
  }
});
