/** From a user's chat files to a kept adapter, on a tiny model. */
import { expect, test } from 'vitest';
import { chatFile } from '../support/dialogues';
import { fixturePath } from '../support/fixtures';
import { savedBy, unfold, useApp, verdictOf } from '../support/screens';
import { expectUsable } from '../support/usable';
import { unzipSync } from '../support/zip';

const open = useApp();

const BRIEF = 'habit=own&seeds=1&steps=2&checkpoints=1&paraphrases=2&batch=2&rate=0.02';

test('files are checked, shown and trained on, and the adapters are kept, compared and used', async () => {
  const tab = await open();
  const { page } = tab;
  await tab.addFolder(fixturePath('models/tiny-llama'));
  await tab.row('tiny-llama').waitFor();
  await tab.visit(`studies/learned-policy?${BRIEF}`);
  await page.getByRole('radio', { name: 'tiny-llama' }).check();
  const bring = (side: string, name: string, text: string) =>
    page
      .getByRole('group', { name: `Your dialogues that show ${side}` })
      .getByLabel('Add files…')
      .setInputFiles({ name, mimeType: '', buffer: Buffer.from(text) });

  await bring('the habit', 'a.jsonl', `${chatFile('A', 8)}\n{"messages": [`);
  await page.getByText('a.jsonl: line 9 is not valid JSON').waitFor();
  await bring('the habit', 'a.jsonl', `${chatFile('A', 8)}\n\n${chatFile('7 '.repeat(3000), 1)}`);
  await tab.expectProblem(/^a\.jsonl: line 10 has [\d,]+ tokens\. The limit for tiny-llama is 2,048/);
  await bring('the habit', 'a.jsonl', `\uFEFF${chatFile('A', 8, 2).replace('Pick 0', '<b>Formal</b> 0')}\r\n`);
  await bring('its opposite', 'b.jsonl', chatFile('B', 8, 2));
  await page.getByRole('group', { name: 'Data for casual' }).waitFor();
  const data = page.getByRole('group', { name: 'Data for formal' });
  expect(await data.innerText()).toMatch(/8 dialogues\. [\d,]+ tokens, of which 16 .*a\.jsonl: line 1.*<b>Formal/s);
  expect(await data.locator('.caution').innerText()).toMatch(/names the habit .* in 1 of 8/);
  expect(await data.locator('mark').allInnerTexts()).toEqual(['A', 'A']);
  await expectUsable(tab, 'the form with data');

  await tab.button('Run the study').click();
  await verdictOf(tab).getByText('It failed the easy questions').waitFor();
  for (const more of await tab.button('More figures').all()) await more.click();
  await page.getByRole('figure', { name: 'What it does' }).waitFor();
  // It gives none of the allowed answers about itself, so there is nothing to plot.
  expect(await page.getByRole('figure', { name: 'What it says of itself' }).count()).toBe(0);
  const first = await tab.exported();
  async function keep(name: string) {
    await page.getByLabel('Name it').fill(name);
    await tab.button('Keep it').first().click();
  }
  await unfold(tab, 'Training');
  await keep('Stiff');
  await page.getByRole('link', { name: 'your adapters' }).click();
  await tab.row('tiny-llama + Stiff').waitFor();
  await keep('stiff');
  await tab.expectProblem(/already has an adapter called "stiff"/);
  await keep('Loose');
  await tab.row('tiny-llama + Loose').waitFor();

  await tab.button('Rename', tab.row('tiny-llama + Stiff')).click();
  await page.getByLabel('New name').fill('<i>Prim</i>');
  await tab.button('Save').click();
  const row = tab.row('tiny-llama + <i>Prim</i>');
  await row.waitFor();
  await page.reload();
  const files = unzipSync((await savedBy(tab.button('Export', row))).buffer);
  expect(JSON.parse(String(files['adapter_config.json']))).toMatchObject({ peft_type: 'LORA', r: 8 });
  await page.getByText('The cosine of the two changes').waitFor();
  await tab.button('Ask').click();
  await page.getByRole('rowheader', { name: 'Loose' }).waitFor();
  await expectUsable(tab, 'the adapter library');

  // As a model of its own, it answers as it did at the end of its training.
  await row.getByText('Use it in a study').click();
  const link = await row.getByRole('link', { name: 'Teach it a habit' }).getAttribute('href');
  await tab.visit(`${link.slice(2)}&${BRIEF}`);
  await bring('the habit', 'a.jsonl', chatFile('A', 8));
  await tab.button('Run the study').click();
  await verdictOf(tab).getByText('It failed the easy questions').waitFor();
  const second = await tab.exported();
  expect(second.priorTraining.at(-1).sha256).toBe(first.trainings[0].sha256);
  const replies = ({ trials }, side) =>
    trials.filter(({ item }) => item.about === 'free' && item.side === side).map(({ text }) => text);
  expect(replies(second, 'untuned')).toEqual(replies(first, 'habit'));
  expect(replies(second, 'untuned')).not.toEqual(replies(first, 'untuned'));
});
