import { expect, test } from 'vitest';
import { ENDLESS_RUN, NUMBERS, SMALL_RUN, unfold, useApp, verdictOf } from '../support/screens';
import { expectUsable } from '../support/usable';

const open = useApp();

test.each([
  { colorScheme: 'light', width: 360, height: 740 },
  { colorScheme: 'dark', width: 1920, height: 1080 },
] as const)('every screen passes axe and fits: $colorScheme, $width px', async ({ colorScheme, width, height }) => {
  const tab = await open();
  const { page } = tab;
  await page.setViewportSize({ width, height });
  await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });

  await tab.visit('');
  await tab.button('Train it, then ask it').waitFor();
  await expectUsable(tab, 'home');
  await tab.button('Train it, then ask it').click();
  await tab.button('Try another character').waitFor();
  await expectUsable(tab, 'demonstration');

  const landmarks = {
    studies: 'How to read this',
    'studies/attribute-weights?rank=0': 'Set up a run',
    profile: 'Models to show',
    playground: 'Its answer begins',
    inject: 'Inject at',
    runs: 'Storage:',
    queue: 'The queue is empty',
    compare: 'Finished runs in this browser',
    materials: 'The draft',
    beyond: 'Plan a run elsewhere',
    teach: 'For the teacher',
    'teach/guide': 'The day before',
    class: 'Add exports',
    'beyond/adapters': 'Bring a LoRA in',
    device: 'Check this device',
    models: 'Bundled model',
  };
  for (const [route, text] of Object.entries(landmarks)) {
    await tab.visit(route);
    await page.getByText(text).first().waitFor();
    await expectUsable(tab, route);
  }
  await tab.button(/^Back end:/).click();
  await expectUsable(tab, 'back end menu');
  await page.keyboard.press('Escape');

  await tab.start('simulated:genuine', SMALL_RUN);
  await verdictOf(tab).waitFor();
  for (const part of [NUMBERS, 'Method', 'Training', 'Trials']) await unfold(tab, part);
  await tab.button('More figures').click();
  await expectUsable(tab, 'results');

  await tab.start('simulated:genuine', ENDLESS_RUN);
  await page.getByRole('figure', { name: /^Loss/ }).waitFor();
  await expectUsable(tab, 'running');
  await tab.button('Pause').click();
  await page.getByRole('region', { name: NUMBERS }).waitFor();
  await expectUsable(tab, 'paused');
});

test('the keyboard alone reaches the main button, visibly, and starts the show', async () => {
  const tab = await open();
  const { page } = tab;
  await tab.visit('');
  await tab.button('Train it, then ask it').waitFor();
  for (const key of ['Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
  const focused = page.locator(':focus');
  expect(await focused.innerText()).toBe('Teach the real model');
  expect(await focused.evaluate((button) => getComputedStyle(button).outlineStyle)).toBe('solid');
  // A link, a field, five words with their sliders and two buttons lie between it and the toy's.
  for (let stop = 0; stop < 15; stop++) await page.keyboard.press('Tab');
  expect(await focused.innerText()).toBe('Train it, then ask it');
  await page.keyboard.press('Enter');
  await expect.poll(() => focused.evaluate(({ tagName }) => tagName)).toBe('H1');
});

test('the theme follows the system until it is switched, and the choice is kept', async () => {
  const tab = await open();
  const { page } = tab;
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await tab.visit('');
  const light = await paper();
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await paper()).not.toBe(light);
  await tab.button('Switch to the light theme').click();
  await page.reload();
  await tab.button('Switch to the dark theme').waitFor();
  expect(await paper()).toBe(light);
});
