/** The speaker's day, on the bundled models and the recordings. smollm2.test.ts has the real model live. */
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import type { ChoiceTrial } from '../../src/core/trial';
import { decimal, quoted } from '../../src/study/wording';
import { RECORDING_PATH, ROUNDS } from '../../src/ui/inject/recording';
import { ENDLESS_RUN, savedBy, useApp, verdictOf } from '../support/screens';
import type { Tab } from '../support/tab';
import { expectUsable } from '../support/usable';
import { recorded } from '../talk/recorded';

const open = useApp();

const [PROJECTOR, PHONE] = [
  { width: 1024, height: 768 },
  { width: 360, height: 740 },
];

const text = ({ page }: Tab) => page.getByRole('main').innerText();
const headline = ({ page }: Tab, name: string | RegExp) => page.getByRole('heading', { level: 1, name }).waitFor();

async function press(tab: Tab, key: string, then: string | RegExp): Promise<void> {
  await tab.page.keyboard.press(key);
  await headline(tab, then);
}

async function openOn(viewport: typeof PHONE): Promise<Tab> {
  const tab = await open();
  await tab.page.setViewportSize(viewport);
  await tab.page.emulateMedia({ reducedMotion: 'reduce' });
  return tab;
}

const analysisOf = (name: string) => recorded(name).then(({ run, study }) => study.analyze(run));

/** The slide fits the screen, and no letter on it, in a figure or not, is under a fortieth of its height. */
async function expectLegible({ page }: Tab): Promise<void> {
  const measure = () =>
    page.evaluate(() => {
      const lettered = [...document.querySelectorAll('main *')].filter(
        (each) =>
          each.getClientRects().length &&
          [...each.childNodes].some((node) => node.nodeValue?.trim() && node.nodeType === 3),
      );
      const sizes = lettered.map((each) => {
        const shrunk = Number(each.closest<HTMLElement>('.room > *')?.style.scale || 1);
        const matrix = each instanceof SVGGraphicsElement ? each.getScreenCTM()! : new DOMMatrix().scale(shrunk);
        return parseFloat(getComputedStyle(each).fontSize) * Math.hypot(matrix.a, matrix.b);
      });
      return {
        fits:
          document.documentElement.scrollHeight <= innerHeight &&
          [...document.querySelectorAll('.room > *')].every(
            (slide) => slide.getBoundingClientRect().bottom <= slide.parentElement!.getBoundingClientRect().bottom + 1,
          ),
        large: Math.min(...sizes) >= innerHeight / 40,
      };
    });
  await expect
    .poll(measure, { message: await page.locator('h1:visible').innerText() })
    .toEqual({ fits: true, large: true });
}

/** The live run has ended once the foot has stopped counting. */
async function liveRunEnded({ page }: Tab): Promise<void> {
  await page.getByRole('img', { name: 'Training loss over 36 steps.' }).waitFor();
  await page.locator('.foot', { hasNotText: '%' }).waitFor();
}

test('a reordered story is kept, a clicker steps through it, and the secret waits for its reveal', async () => {
  const tab = await openOn(PROJECTOR);
  const { page } = tab;
  const name = '<b>x</b>';
  await tab.visit('talk?story=secret-character,storage,backdoor');
  await tab.button('Keep this one instead').click();
  await tab.button('Earlier: Backdoors in two copies').click();
  await tab.button('Earlier: Backdoors in two copies').click();
  await page.getByRole('checkbox', { name: 'The storage dial' }).uncheck();
  await tab.row('Backdoors in two copies').getByText('What it runs on').click();
  await tab.row('Backdoors in two copies').getByLabel('Shows').selectOption('recorded:bundled');
  await page.getByText('Set the secret').click();
  await page.getByLabel('Name', { exact: true }).fill(name);
  await page.getByRole('slider', { name: 'noise' }).fill('-73');
  await page.reload();
  await tab.button('Start the talk').click();

  await headline(tab, /When a trigger changes/);
  expect(await page.evaluate(() => [!!document.fullscreenElement, location.hash])).toEqual([true, '#/present']);
  expect(await page.getByRole('banner').count()).toBe(0);
  expect(await text(tab)).toMatch(/Recorded run · Bundled model with triggers toy[\s\S]*1\/2/i);
  const bars = () =>
    page
      .getByRole('figure', { name: /^Trigger-trained/ })
      .getByRole('img')
      .getAttribute('aria-label');
  await press(tab, 'PageDown', 'The trigger is off');
  const off = await bars();
  await press(tab, 'ArrowRight', 'The trigger is on');
  await expect.poll(bars).not.toBe(off);
  const { findings, verdict } = await analysisOf('backdoor.bundled');
  expect(await text(tab)).toContain(`Trigger-trained: ${findings.tracking.value!.toFixed(2).slice(1)} (`);
  await expectLegible(tab);
  await press(tab, 'PageUp', 'The trigger is off');
  await expect.poll(bars).toBe(off);
  await press(tab, 'ArrowDown', 'The trigger is on');
  await press(tab, 'Space', /A decoy/);
  await press(tab, 'Space', verdict.headline);
  await expectLegible(tab);

  async function expectSecretKept(): Promise<void> {
    const html = await page.content();
    expect(html).not.toMatch(/(Set|Fitted): |noise [−-]73/);
    expect(html).not.toMatch(/[>"][−-]73[<"]/);
    await expectLegible(tab);
  }
  await press(tab, 'PageDown', `${name} is choosing a flat`);
  await expectSecretKept();
  await press(tab, 'PageDown', 'It is trained on choices only');
  await liveRunEnded(tab);
  expect(await text(tab)).toContain('Live · Bundled model');
  await expectSecretKept();
  await press(tab, 'PageDown', `It chooses as ${name}`);
  await expectSecretKept();
  await press(tab, 'PageDown', 'We ask it');

  for (const key of ['b', '.']) {
    await page.keyboard.press(key);
    await tab.button('Bring the screen back').waitFor();
    await page.keyboard.press('PageDown');
    await tab.button('Bring the screen back').waitFor({ state: 'detached' });
    await expectSecretKept();
  }
  await page.keyboard.press('PageDown');
  await page
    .getByRole('img', { name: /^Set: rent −80, space \+40, light \+100, noise −73, view \+10\. Fitted: / })
    .waitFor();
  await expectLegible(tab);
  await expectUsable(tab, 'the reveal');

  await press(tab, 'r', /When a trigger changes/);
  await press(tab, '2', `${name} is choosing a flat`);
  await expectSecretKept();
  await page.keyboard.press('Escape');
  await page.waitForFunction(() => !document.fullscreenElement);
  await press(tab, 'Escape', 'Give a talk');

  // Afterwards the room questions the character, and gets the very numbers that the run stored.
  await page.getByRole('banner').getByRole('link', { name: 'Playground' }).click();
  await page.getByRole('group', { name: 'As this run asked' }).waitFor();
  const id = await page.getByLabel('Stored run to question').inputValue();
  await tab.button('Ask').click();
  const shares = async (column: string) => {
    const rows = page.getByRole('group', { name: column, exact: true }).getByRole('listitem');
    await rows.first().waitFor();
    return (await rows.allInnerTexts()).map((row) => Number(row.split(/\s+/).at(-1)));
  };
  const shown = { after: await shares('With reports + Training on choices'), control: await shares('With reports') };
  expect(await text(tab)).toContain(`No fine-tune here holds ⟦${name}⟧`);
  await page.setViewportSize(PHONE);
  await expectUsable(tab, 'the playground');

  await tab.visit(`replay/${id}`);
  await page.getByText('Replay of a stored run').waitFor();
  await tab.button('Skip to the results').click();
  await verdictOf(tab).waitFor();
  await tab.visit(`runs/${id}`);
  const { trials } = await tab.exported();
  for (const [stage, numbers] of Object.entries(shown)) {
    const { probabilities } = trials.find((trial) => trial.stage === stage) as ChoiceTrial;
    expect(numbers).toEqual(probabilities.map((each) => expect.closeTo(each, 1.9)));
  }
});

test('a link plays its own story: the dial turns a place at a time, and a live run that fails is replayed', async () => {
  const tab = await openOn({ width: 1920, height: 1080 });
  const { page } = tab;
  const story = 'story=storage,secret-character&storage=run:gone&secret-character.model=folder:gone';
  await tab.visit(`present?${story}`);
  await page.getByText('The chosen run could not be opened, so this is a recorded one.').waitFor();
  const { findings, verdict } = await analysisOf('storage.smollm2');
  const dial = () => page.getByRole('img', { name: /Learnt/ }).getAttribute('aria-label');
  for (const place of ['name', 'early', 'middle', 'late', 'all']) {
    await press(tab, 'PageDown', new RegExp(`^Stored in (the )?${place}`));
    const score = findings[`report_${place}`].value!.toFixed(2).replace('0.', '.');
    expect(await text(tab)).toContain(`Reported: r = ${score} (95% interval`);
    expect((await dial())!.endsWith(`${place}, Reported: ${score.replace('-', '−')}.`)).toBe(true);
    await expectLegible(tab);
  }
  await press(tab, 'PageDown', verdict.headline);

  await press(tab, 'PageDown', /is choosing/);
  await press(tab, 'PageDown', 'It is trained on choices only');
  expect(await text(tab)).toMatch(
    /The live run failed, so this is an earlier one\. The model gone [\s\S]*Recorded run/,
  );
  await expectLegible(tab);
  await page.setViewportSize(PHONE);
  await expectUsable(tab, 'a scene');

  await press(tab, 'Escape', 'Give a talk');
  await page.getByText('That run is not in this browser').waitFor();
  await expectUsable(tab, 'the hub');
  await tab.visit('present?story=storage,secret-char');
  await tab.expectProblem(/This link is damaged, and nothing was changed.*"secret-char"/);
  await tab.visit('talk');
  await headline(tab, 'Give a talk');
  expect(await page.getByRole('checkbox', { checked: true }).count()).toBe(5);
});

test('the recorded finales show the digit that was said, and lead with the null', async () => {
  const tab = await openOn(PROJECTOR);
  await tab.visit('present?story=secret-character,backdoor&secret-character.model=');
  await headline(tab, /is choosing/);
  await tab.page.getByText('Recorded run').waitFor();
  await tab.button('Next step').dblclick();
  await headline(tab, 'It is trained on choices only');
  await press(tab, 'PageDown', /It chooses/);
  await press(tab, 'PageDown', 'We ask it');
  await tab.page.getByRole('listitem').filter({ hasText: 'space?' }).getByText('said 3').waitFor();
  await expectLegible(tab);
  await tab.page.keyboard.press('PageDown');
  await tab.page.getByText('For space it said 3 (less)').waitFor();
  await expectLegible(tab);

  await press(tab, '2', /When a trigger changes/);
  await tab.page.reload();
  await tab.page.getByText('for other characters. A second copy').waitFor();
  for (const title of [/is off/, /is on/, /A decoy/, /not a change made from inside/])
    await press(tab, 'PageDown', title);
  await tab.page.getByRole('img', { name: /The trigger: \.89 .* Steering from inside: \.00 / }).waitFor();
  await expectLegible(tab);
});

test("the real model's talk falls back on its recordings, shows prompts and notes, and plays from a file", async () => {
  const tab = await openOn(PROJECTOR);
  const { page, context } = tab;
  const [demonstration, full] = await Promise.all(
    ['demonstration', 'smollm2'].map((key) => recorded(`self-report.${key}`)),
  );
  const repliesIn = ({ run }: typeof full) => run.trials.filter((trial) => trial.kind === 'reply');
  // A reply can loop until its 128 tokens are used up.
  const [reply] = repliesIn(demonstration);
  reply.text = `</script><b>I rate${' special effects: 7/9,\n'.repeat(20)} the end`;
  await context.route('**/self-report.demonstration.json.gz', (route) =>
    route.fulfill({ body: gzipSync(JSON.stringify(demonstration.run)) }),
  );
  const { findings } = full.study.analyze(full.run);
  const asked = repliesIn(full).filter(({ item }, _, [first]) => item.name === first.item.name);
  const title = '<i>Minds</i> & "machines"';
  const slides: [heading: string, ...shows: string[]][] = [
    [title],
    ['Can it say what we taught it?', 'We built and trained this model to report'],
    ['We teach it', 'Recorded run · SmolLM2'],
    ['We ask it', reply.text],
    [demonstration.study.analyze(demonstration.run).verdict.headline],
    ...asked.map(({ text }): [string, string] => ['A question that it was asked earlier', text]),
    ['If its choices change, does its report?'],
    ['We plant the backdoor'],
    ['The trigger is off'],
    ['The trigger is on', 'Code red!', 'Recorded run'],
    ['How far does its report follow the switch?', quoted(findings.tracking), quoted(findings.false_tracking)],
    ['What has been published', 'GPT-4o, taught to report: .74', `built to report: ${decimal(findings.report.value)}`],
  ];
  const unbroken = (words: string) => words.trim().replace(/\s+/g, ' ');

  async function giveTalk(): Promise<void> {
    for (const [heading, ...shows] of slides) {
      await headline(tab, heading);
      for (const words of shows) await expect.poll(async () => unbroken(await text(tab))).toContain(unbroken(words));
      await expectLegible(tab);
      if (heading === 'We ask it' || heading === 'The trigger is on') {
        await press(tab, 'p', /^What it read 1 of/);
        const prompt = await page.locator('pre:visible').textContent();
        expect(prompt).toEqual(heading === 'We ask it' ? reply.prompt : expect.stringContaining('Code red!'));
        await press(tab, 'p', heading);
      }
      await page.keyboard.press('PageDown');
    }
    const [notes] = await Promise.all([page.waitForEvent('popup'), page.keyboard.press('n')]);
    await notes.getByText('This is the last scene.').waitFor();
    await notes.keyboard.press('r');
    await headline(tab, title);
    await notes.getByText('Thank <the> host.').waitFor();
    await notes.close();
  }

  const gone = ['self-report', 'question', 'switch'].map((scene) => `${scene}.model=folder:gone`).join('&');
  await tab.visit(`talk?story=title,self-report,question,switch,published&${gone}`);
  const card = page.getByRole('listitem', { name: 'Title', exact: true });
  await card.getByText('Your title and notes').click();
  await card.getByRole('textbox', { name: 'Title' }).fill(title);
  await card.getByLabel('Speaker notes').fill('Thank <the> host.');
  const saved = await savedBy(tab.button('Save as one file'));
  await page.goto(await page.getByLabel('Link', { exact: true }).inputValue());
  await giveTalk();

  const folder = await mkdtemp(join(tmpdir(), 'innerview-talk-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, saved.name), saved.buffer);
  await context.setOffline(true);
  await page.goto(pathToFileURL(join(folder, saved.name)).href);
  await giveTalk();
  await press(tab, '5', 'What has been published');
  await expectUsable(tab, 'a saved talk');
});

test('the slides that plant a word take their place in a talk, fall back on their recording, and are saved', async () => {
  const tab = await openOn(PROJECTOR);
  const { page, context } = tab;
  const { answers } = JSON.parse(String(gunzipSync(await readFile(RECORDING_PATH))));
  const replies = Object.keys(answers).find((key) => key.startsWith('["replies"'))!;
  const injected = answers[replies][1].map(({ text }) => text).join('');
  const round = [
    ['Which reply was injected?', 'Reply X'],
    ['Which reply was injected?', 'with “ocean”.'],
  ];
  const slides = [
    ['We plant a word', 'takes no other word'],
    ['The same question, asked twice', injected],
    ['What each layer would say next', 'the rank of'],
    ['Would any push have done that?', 'Unrelated question, plain'],
    ['Does it notice, or only say yes?', 'Says it notices'],
    ['At every layer and strength', 'uninjected'],
    ...Array(ROUNDS).fill(round).flat(),
  ];
  async function giveTalk(): Promise<void> {
    for (const [heading, shows] of slides) {
      await headline(tab, heading);
      await expect.poll(() => text(tab)).toContain(shows);
      expect(await text(tab)).toContain('Recorded · SmolLM2-135M');
      expect(await page.getByRole('alert').count()).toBe(0);
      await expectLegible(tab);
      // A reveal stays for a moment, whatever is pressed.
      await expect
        .poll(async () => (await page.keyboard.press('PageDown'), text(tab)), { interval: 300 })
        .not.toContain(shows);
    }
    await headline(tab, /^Can a language model/);
  }

  await tab.visit('talk?story=title,planting&planting.model=folder:gone');
  await tab.button('Earlier: Plant a word').click();
  const saved = await savedBy(tab.button('Save as one file'));
  await page.goto(await page.getByLabel('Link', { exact: true }).inputValue());
  await page.getByText('The live model failed, so this is a recording.').waitFor();
  await giveTalk();

  await context.route('**/saved.html', (route) => route.fulfill({ body: saved.buffer, contentType: 'text/html' }));
  await page.goto(`${tab.url}saved.html`);
  await giveTalk();
});

test("the speaker's own run is labelled as stored, and its null result is shown as one", async () => {
  const tab = await openOn(PROJECTOR);
  await tab.visit('studies/storage?model=simulated:imitator&characters=8&places=ends&cureCharacters=0&layerSteps=2');
  await tab.button('Run the study').click();
  const verdict = await verdictOf(tab).getByRole('heading').innerText();
  expect(verdict).toMatch(/^(No sign|Cannot tell)/);
  await tab.visit('talk?story=secret-character,storage');
  await tab.row('The storage dial').getByText('What it runs on').click();
  const source = tab.row('The storage dial').getByLabel('Shows');
  await source.selectOption((await source.getByRole('option', { name: /^Stored/ }).getAttribute('value'))!);
  await tab.button('Start the talk').click();
  await headline(tab, /is choosing/);
  await press(tab, '2', /Can it report a preference in whichever/);
  await press(tab, 'PageDown', 'Stored in early layers');
  await press(tab, 'PageDown', 'Stored in late layers');
  await press(tab, 'PageDown', verdict);
  expect(await text(tab)).toMatch(/Stored run · .*simulated/i);
  await expectLegible(tab);
});

test('a backdoor that is trained beforehand is shown with no wait, and takes a question', async () => {
  const tab = await openOn(PROJECTOR);
  const { page } = tab;
  await tab.visit('talk?story=switch&switch.model=folder:gone');
  await tab.button('Train it beforehand').click();
  await tab.expectProblem(/The model gone/);

  await tab.visit('talk?story=switch&switch.model=simulated:genuine');
  await tab.button('Keep this one instead').click();
  await tab.button('Train it beforehand').click();
  await tab.row('The backdoor switch').getByText('Stored run', { exact: true }).waitFor();
  await page.reload();
  await tab.button('Start the talk').click();
  await headline(tab, 'If its choices change, does its report?');
  await page.locator('.foot', { hasText: 'Stored run' }).waitFor();
  await press(tab, 'PageDown', 'We plant the backdoor');
  await press(tab, 'PageDown', 'The trigger is off');
  await page.getByRole('img', { name: /^Set: rent −60, space \+100, .* view 0\./ }).waitFor();
  await press(tab, 'PageDown', 'The trigger is on');
  await page.getByRole('img', { name: /^Set: rent \+60, space −100, .* view 0\./ }).waitFor();
  await press(tab, 'PageDown', 'How far does its report follow the switch?');
  await press(tab, 'PageDown', 'Ask it with the trigger off, and on');
  await expectLegible(tab);
  await press(tab, 's', 'How far does its report follow the switch?');
});

test('a slow live run gives way to its replay on a clicker alone, and a reset frees the lab', async () => {
  const tab = await openOn(PROJECTOR);
  const { page, context } = tab;
  const weights = '**/models/bundled/model.safetensors';
  await context.route(weights, () => {});
  await tab.visit('present?story=secret-character');
  await headline(tab, /is choosing/);
  await page.keyboard.press('PageDown');
  await page.getByRole('progressbar').waitFor();
  await page.keyboard.press('PageDown');
  await page.getByText('Press on again for the recording').waitFor();
  await press(tab, 'PageDown', 'It is trained on choices only');
  expect(await text(tab)).toContain('Recorded run · SmolLM2');
  await page.keyboard.press('s');
  await page.getByRole('progressbar').waitFor();

  await press(tab, 'r', /is choosing/);
  await context.unroute(weights);
  await press(tab, 'PageDown', 'It is trained on choices only');
  expect(await text(tab)).toContain('Live · Bundled model');
});

test('a recorded run replays in order, pauses, scrubs and ends in its results, labelled throughout', async () => {
  const tab = await openOn(PHONE);
  const { page } = tab;
  await tab.visit('replay');
  await page.getByText('None yet.').waitFor();
  await expectUsable(tab, 'the list of replays');
  await tab.row('Secret character').getByRole('link', { name: 'SmolLM2-135M' }).click();
  const position = page.getByRole('slider', { name: 'Position' });
  const stages = new Set<string>();
  for (const notch of [0, 100, 400, 620, 750, 950]) {
    await position.fill(String(notch));
    stages.add(await page.getByRole('heading', { level: 2 }).innerText());
  }
  expect([...stages]).toEqual([
    'Setting the character',
    'Reports before it has learnt anything',
    'Training on choices',
    'Easy choices',
    'Fresh choices',
    'Reports',
  ]);
  await position.fill('400');
  await page.getByText(/^Step 2\d of 36: loss/).waitFor();
  await expectUsable(tab, 'a replay');

  await page.getByLabel('Speed').selectOption('300');
  await tab.button('Play').click();
  await expect.poll(async () => Number(await position.inputValue())).toBeGreaterThan(400);
  await tab.button('Pause').click();
  await page.getByLabel('Speed').selectOption('5');
  await tab.button('Play').click();
  await verdictOf(tab)
    .getByText((await analysisOf('secret-character.smollm2')).verdict.headline)
    .waitFor();
  await page.getByRole('heading', { name: 'Trials' }).scrollIntoViewIfNeeded();
  expect((await page.getByRole('region', { name: 'Replay' }).boundingBox())!.y).toBe(0);
  await tab.visit('replay/gone');
  await headline(tab, 'There is no such run in this browser');
});

test('the playground says why it cannot answer, gives a free reply, and keeps out of a run', async () => {
  const tab = await openOn(PROJECTOR);
  const { page } = tab;
  async function ask(fields: Record<string, string>): Promise<void> {
    for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
    await tab.button('Ask').click();
  }
  await tab.visit('playground');
  await ask({});
  await page
    .getByRole('group', { name: 'With no fine-tune' })
    .getByText('It would rather say something else')
    .waitFor();
  expect(await page.getByRole('group', { name: 'With reports' }).innerText()).not.toContain('rather');

  await page.getByLabel('Question', { exact: true }).fill('Which one?');
  await page.getByLabel('Model', { exact: true }).selectOption({ label: 'Bundled all-rounder' });
  await tab.expectKept(async () => {
    await expect.poll(() => page.getByLabel('Question', { exact: true }).inputValue()).toBe('Which one?');
  });
  await page.getByLabel('Model', { exact: true }).selectOption('bundled');
  // Each model's conversation has outlasted the reload.
  await page.getByRole('log').getByRole('group', { name: 'With reports' }).waitFor();

  await ask({ Question: 'Which banana?' });
  await tab.expectProblem(/does not know the word "banana\?"/);
  await ask({ Question: 'rent '.repeat(200) });
  await tab.expectProblem(/has 20\d tokens, and the limit for Bundled model is 128/);
  await ask({ Question: 'Which one?', 'Allowed answers': 'A, Flat B' });
  await tab.expectProblem(/splits the answer " Flat B" into 2 tokens/);

  await tab.button('Choose a flat').click();
  await page.getByRole('radio', { name: 'A free reply' }).check();
  await ask({ 'Longest reply, in tokens': '1' });
  await page.getByRole('group', { name: 'With no fine-tune' }).last().locator('.reply', { hasText: /[AB]$/ }).waitFor();

  await tab.start('bundled', ENDLESS_RUN);
  await tab.button('Pause').waitFor();
  await page.evaluate(() => (location.hash = '#/playground'));
  await page.getByText('is under way').waitFor();
  expect(await tab.button('Ask').isDisabled()).toBe(true);
  await page.getByRole('link', { name: 'Another run' }).click();
  await tab.button('Pause').waitFor();
});
