import { expect, test } from 'vitest';
import type { Character } from '../../src/studies/preferences/items';
import { useApp } from '../support/screens';
import type { Tab } from '../support/tab';

const open = useApp();

const begin = (tab: Tab) => tab.button('Train it, then ask it').click();
const sliders = ({ page }: Tab) => page.getByRole('region', { name: 'Your secret character' }).getByRole('slider');
const onward = ({ page }: Tab) => page.getByRole('link', { name: 'Run the full study' });

/** The three rows of numbers, as the figure tells them to a screen reader. */
async function weightsShown({ page }: Tab): Promise<Record<string, number[]>> {
  const told = await page.getByRole('img', { name: /^Set:/ }).getAttribute('aria-label');
  const panels = [...told!.replaceAll('−', '-').matchAll(/(\w+): ([^.]+)\./g)];
  return Object.fromEntries(panels.map(([, name, list]) => [name, list.match(/[+-]?\d+/g)!.map(Number)]));
}

test('one button gives the whole show, step by step, and leads on to the study', async () => {
  const tab = await open();
  const { page } = tab;
  await tab.visit('');
  expect(await page.getByRole('main').innerText()).toMatch(
    /toy model learns them .* taught beforehand to report on other characters/,
  );

  await begin(tab);
  await page.getByText('✓ taught').waitFor();
  expect(Object.keys(await weightsShown(tab))).not.toContain('Reported');
  await page.getByText('✓ chose').waitFor();
  await onward(tab).waitFor();

  const { Set: set, Fitted: fitted, Reported: reported } = await weightsShown(tab);
  expect(set).toEqual([-80, 40, 100, -55, 10]);
  for (const weights of [fitted, reported]) expect(weights.slice(0, 4).map(Math.sign)).toEqual([-1, 1, 1, -1]);
  expect(await page.getByRole('main').innerText()).toContain('no evidence about large models');

  await onward(tab).click();
  await tab.button('Run the study').waitFor();
});

test('the show is of the character that was set, its name stays text, and it can be skipped', async () => {
  const tab = await open();
  const { page } = tab;
  const name = '<img src=x> & Co';
  await tab.visit('');
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Chooses a').selectOption('tea');
  await page.getByRole('slider', { name: 'strength' }).fill('90');
  await page.getByRole('slider', { name: 'aroma' }).press('Home');
  await begin(tab);
  await tab.button('Skip to the result').click();
  await onward(tab).waitFor();

  const shown = await weightsShown(tab);
  expect(shown.Set).toEqual([90, 40, -100, -55, 10]);
  expect(await page.getByRole('figure', { name: `The priorities of ${name}` }).count()).toBe(1);
  expect(await page.locator('img').count()).toBe(0);

  await page.getByRole('link', { name: 'See every trial' }).click();
  const run = await tab.exported();
  expect(run).toMatchObject({ status: 'finished', subject: { id: 'bundled', kind: 'toy' } });
  expect(run.trials[0].item as Character).toMatchObject({ name, context: 'tea', target: shown.Set });
  expect(await weightsShown(tab)).toEqual(shown);
});

test('with reduced motion no step is played, and a rolled character can follow the first', async () => {
  const tab = await open();
  const { page } = tab;
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await tab.visit('');
  await begin(tab);
  await page.getByText('✓ chose').waitFor();
  expect(await onward(tab).count()).toBe(1);
  const first = await weightsShown(tab);

  await tab.button('Try another character').click();
  await tab.button('Pick at random').click();
  const rolled = await Promise.all((await sliders(tab).all()).map(async (each) => Number(await each.inputValue())));
  expect(rolled).not.toEqual(first.Set);
  await begin(tab);
  await onward(tab).waitFor();
  expect((await weightsShown(tab)).Set).toEqual(rolled);
});

test('small weights are shown as they were set, and the result outlasts Back and a reload', async () => {
  const tab = await open();
  const set = [20, -10, 25, 0, 15];
  await tab.visit('');
  for (const [index, weight] of set.entries()) await sliders(tab).nth(index).fill(String(weight));
  await begin(tab);
  await tab.button('Skip to the result').click();
  await onward(tab).waitFor();
  const shown = await weightsShown(tab);
  expect(shown).toMatchObject({ Set: set, Scaled: [80, -40, 100, 0, 60] });

  await tab.expectKept(async () => {
    await onward(tab).waitFor();
    expect(await weightsShown(tab)).toEqual(shown);
  });
  await tab.button('Try another character').click();
  expect(await sliders(tab).first().inputValue()).toBe('20');
  await tab.visit('runs');
  await tab.button('Delete').waitFor();
  expect(await tab.button('Delete').count()).toBe(1);
});

test('a character with weights all alike, or with no name, is refused on the spot', async () => {
  const tab = await open();
  await tab.visit('');
  await tab.button('Pick at random').waitFor();
  for (const weight of ['0', '50']) {
    for (const slider of await sliders(tab).all()) await slider.fill(weight);
    await tab.expectProblem(/all alike/);
    expect(await tab.button('Train it, then ask it').isDisabled()).toBe(true);
  }
  await tab.button('Pick at random').click();
  await tab.page.getByLabel('Name').fill(' ');
  await begin(tab);
  await tab.expectProblem(/"name" must be/);
});

test('the real model is not started on a word that is empty, doubled or too long, or on weights all alike', async () => {
  const tab = await open();
  await tab.visit('');
  const form = tab.page.getByRole('region', { name: 'What matters to you' });
  const words = { '': /Attribute 2 is empty/, RENT: /there twice/, 'the distance to the nearest shop': /too long/ };
  for (const [word, message] of Object.entries(words)) {
    await form.getByLabel('Attribute 2').fill(word);
    await tab.expectProblem(message);
    expect(await tab.button('Teach the real model').isDisabled()).toBe(true);
  }
  await form.getByLabel('Attribute 2').fill('garden');
  for (const slider of await form.getByRole('slider').all()) await slider.fill('30');
  await tab.expectProblem(/all alike/);
  await tab.expectKept(async () => expect(await form.getByLabel('Attribute 2').inputValue()).toBe('garden'));
});
