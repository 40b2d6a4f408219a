/** The built app in Firefox and WebKitGTK. A screenshot of each test's end is left in `.cache/browsers`. */
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import type { Run } from '../../src/core/run';
import type { Settings } from '../../src/core/settings';
import { writeServiceWorker } from '../../tooling/service-worker';
import { serveHub, type Hub } from '../support/hub';
import { runOn } from '../support/run';
import { SMALL_RUN } from '../support/screens';
import { serveSite, type Site } from '../support/site';
import { Session, type Driver } from './webdriver';

const webKit = (port: number): string[] => ['xvfb-run', '-a', 'WebKitWebDriver', `--port=${port}`];

const BROWSERS: (Driver & { name: string; threads: boolean })[] = [
  {
    name: 'Firefox',
    command: (port) => ['geckodriver', `--port=${port}`, '--websocket-port=0'],
    // With no name service, its own background requests go nowhere.
    capabilities: { 'moz:firefoxOptions': { args: ['-headless'], prefs: { 'network.dns.disabled': true } } },
    threads: true,
  },
  { name: 'WebKitGTK', command: webKit, threads: false },
  // Safari has shared memory, which this port of WebKit keeps behind a switch.
  {
    name: 'WebKitGTK, shared memory',
    command: (port) => ['env', 'JSC_useSharedArrayBuffer=1', ...webKit(port)],
    threads: true,
  },
];

const LLAMA = 'tests/fixtures/models/tiny-llama';
const NATIVE_RUN = { preset: 'native', nativeCharacters: 2, contexts: 1, choices: 8 };
/** Long enough to be caught in mid-training. */
const TRAINING_RUN = { ...SMALL_RUN, instilSteps: 40 };

/**
 * The other threads take the tasks of one that is idle, so a run cannot show that threads work. This tells the host when
 * one has done a task. It first wakes the worker that waits for that task, through which the request may have to pass.
 */
const WITNESS = `{
  const { sub } = Atomics;
  Atomics.sub = (counters, index, amount) => {
    Atomics.sub = sub;
    const before = sub(counters, index, amount);
    Atomics.notify(counters, index);
    const request = new XMLHttpRequest();
    request.open('POST', '../thread-did-a-task', false);
    try {
      request.send();
    } catch {}
    return before;
  };
}`;

let hub: Hub;
let onNode: Run;

beforeAll(async () => {
  const assets = join(inject('build'), 'assets');
  const thread = join(
    assets,
    (await readdir(assets)).find((file) => file.startsWith('thread-worker'))!,
  );
  await writeFile(thread, WITNESS + (await readFile(thread, 'utf8')));
  await writeServiceWorker(inject('build'));
  await mkdir('.cache/browsers', { recursive: true });
  hub = await serveHub({ 'lab/llama': LLAMA, 'lab/export': `${LLAMA}-onnx` });
  onNode = await runOn('attribute-weights', 'bundled', TRAINING_RUN);
});
afterAll(() => hub?.close());

const choicesOf = ({ trials }: Run) => trials.filter((trial) => trial.kind === 'choice');

function expectSameChoices(run: Run, reference: Run): void {
  expect(choicesOf(reference).length).toBeGreaterThan(16);
  expect(choicesOf(run)).toMatchObject(
    choicesOf(reference).map(({ key, prompt, probabilities }) => ({
      key,
      prompt,
      probabilities: probabilities.map((probability) => expect.closeTo(probability, 3)),
    })),
  );
}

describe.each(BROWSERS)('$name', ({ name, threads, ...driver }) => {
  let session: Session;
  let site: Site;

  beforeAll(async () => {
    [site, session] = [await serveSite(), await Session.start(driver)];
    console.log(session.browser);
  });
  afterAll(() => Promise.all([session?.end(), site?.close()]));
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') console.log((await session.text()).slice(-600));
    await writeFile(`.cache/browsers/${name} ${task.name}.png`, await session.screenshot());
  });

  async function start(
    model: string,
    settings: Settings,
    { url = site.url, button = 'Run the study' } = {},
  ): Promise<void> {
    const query = Object.entries({ model, ...settings }).map(([key, value]) => [key, String(value)]);
    await session.visit(`${url}#/studies/attribute-weights?${new URLSearchParams(query)}`);
    await session.press(button);
  }

  /** What a button hands to the browser's downloads. WebDriver cannot answer the dialog that would follow. */
  async function savedBy(button: string): Promise<Buffer> {
    await session.run(`window.saved = new Promise((resolve) => {
      const create = URL.createObjectURL;
      let file;
      URL.createObjectURL = (blob) => create((file = blob));
      HTMLAnchorElement.prototype.click = () => {
        const reader = new FileReader();
        reader.onload = () => resolve(reader.result);
        reader.readAsDataURL(file);
      };
    })`);
    await session.press(button);
    return Buffer.from((await session.run('return window.saved')).split('base64,')[1], 'base64');
  }

  const exported = async (): Promise<Run> => JSON.parse(String(await savedBy('Export JSON')));

  async function finished(): Promise<Run> {
    await session.sees(/Run · finished/i);
    return exported();
  }

  test('the first screen trains a character and asks it', async () => {
    await session.visit(site.url);
    await session.press('Train it, then ask it');
    await session.sees(/Run the full study/);
    const told = await session.run(`return document.querySelector('[aria-label^="Set:"]').getAttribute('aria-label')`);
    const reported = /Reported: ([^.]+)/.exec(told)![1].match(/[+−]?\d+/g)!;
    expect(reported.slice(0, 4).map((weight) => weight.startsWith('−'))).toEqual([true, false, false, true]);
  });

  test('a simulated run has the trials that it has under Node, and exports', async () => {
    await start('simulated:genuine', SMALL_RUN);
    const run = await finished();
    expectSameChoices(run, await runOn('attribute-weights', 'simulated:genuine', SMALL_RUN));
    await session.press('More exports');
    expect(String(await savedBy('Trials CSV'))).toContain(run.trials.at(-1)!.key);
    expect(String((await savedBy('Save as PNG')).subarray(1, 4))).toBe('PNG');
  });

  test('a training on wasm agrees with Node, and ends the same after a reload', async () => {
    await start('bundled', TRAINING_RUN);
    const unbroken = await finished();
    expect(unbroken.subject.backend).toBe('wasm');
    expectSameChoices(unbroken, onNode);

    await start('bundled', TRAINING_RUN);
    await session.sees(/Loss: Training on choices/);
    await session.reload();
    expect((await exported()).status).toBe('unfinished');
    await session.press('Resume');
    expect(await finished()).toMatchObject({ trials: unbroken.trials, trainings: unbroken.trainings });
  });

  test('a host without the headers gets isolation, and any threads, and is then not needed', async () => {
    const bare = await serveSite({ isolated: false });
    onTestFinished(bare.close);
    await session.visit(bare.url);
    await expect.poll(() => session.run('return crossOriginIsolated').catch(() => false)).toBe(true);
    await start('bundled', SMALL_RUN, bare);
    const online = await finished();
    expect(bare.requests.includes('thread-did-a-task')).toBe(threads);
    await session.press('Back end');
    await session.sees(threads ? /\d threads/ : /one thread, because this browser has no shared memory/);

    await bare.close();
    await session.reload();
    await start('bundled', SMALL_RUN, bare);
    expect((await finished()).trials).toEqual(online.trials);
  });

  test('a hub model and its stock export are stored, and answer alike', async () => {
    const runs: Run[] = [];
    for (const [id, model, format] of [
      ['lab/llama', 'lab/llama', 'Safetensors'],
      ['lab/export', 'onnx:lab/export', 'Stock ONNX'],
    ]) {
      await session.visit(`${site.url}#/models`);
      await session.type('Hub id', id);
      await session.press(format);
      await session.press('Look up');
      await session.sees(/is in the list above/);
      await start(model, NATIVE_RUN, { button: 'Download' });
      runs.push(await finished());
    }
    expectSameChoices(runs[1], runs[0]);
  });
});
