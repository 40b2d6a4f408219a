/** Installs the last commit in each way that docs/command-line.md gives, and uses the result. */
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser';
import { serveHub, type Hub } from '../support/hub';
import { verdictOf } from '../support/screens';
import { BRIEF_RUN, Tab } from '../support/tab';
import { Shell } from './shell';

const REPOSITORY = pathToFileURL(resolve('.')).href;
/** Another release of npm to install with, such as `npx -y npm@10`. */
const NPM = process.env.INNERVIEW_NPM ?? 'npm';

/** onnxruntime-node's install script fails on a value that it does not know, as it does when it cannot fetch CUDA. */
const FIREWALL = { ONNXRUNTIME_NODE_INSTALL: 'blocked' };
const NO_CUDA = { ONNXRUNTIME_NODE_INSTALL: 'skip' };

const work = mkdtempSync(join(tmpdir(), 'innerview-'));
const clone = new Shell(join(work, 'a clone'), FIREWALL);
let browser: Browser;
let hub: Hub;
let tarball: string;

beforeAll(async () => {
  browser = await launchBrowser();
  hub = await serveHub({ 'lab/export': 'tests/fixtures/models/tiny-llama-onnx' }, 0);
  await new Shell(work).run(`git clone -q "${REPOSITORY}" "${clone.folder}"`);
  await clone.run(`${NPM} install`);
  const [{ filename }] = await clone.json(`${NPM} pack --json --pack-destination "${work}"`);
  tarball = join(work, filename);
});
afterAll(async () => {
  await Promise.all([browser?.close(), hub?.close()]);
  rmSync(work, { recursive: true });
});

/** An empty project, which installs `source`. */
async function dependent(name: string, source: string, env: Record<string, string>): Promise<Shell> {
  const shell = new Shell(join(work, name), { ...env, HF_ENDPOINT: hub.origin, INNERVIEW_CACHE: join(work, 'cache') });
  mkdirSync(shell.folder);
  writeFileSync(join(shell.folder, 'package.json'), '{}');
  await shell.run(`${NPM} install "${source}"`);
  return shell;
}

const flagsOf = (settings: object): string =>
  Object.entries(settings)
    .map(([name, value]) => `--set ${name}=${value}`)
    .join(' ');

/** The main study as it comes, which shows that the model and its adapters were found and work. */
async function expectMainJob(shell: Shell, lab: string): Promise<void> {
  const { subject, status, findings } = await shell.json(
    `${lab} run attribute-weights --out "${work}/run.json" --json`,
  );
  expect({ ...subject, status }).toMatchObject({ id: 'bundled', backend: 'node', status: 'finished' });
  expect(findings.report_after.low).toBeGreaterThan(0.5);
}

async function expectApp(shell: Shell, command: string): Promise<void> {
  const { url, stop } = await shell.serve(command);
  onTestFinished(stop);
  const tab = await Tab.open(browser, url);
  const { page } = tab;
  await tab.visit('');
  await tab.button('Train it, then ask it').waitFor();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

  await tab.start('bundled', BRIEF_RUN);
  expect(await tab.exported()).toMatchObject({ status: 'finished', subject: { id: 'bundled', backend: 'wasm' } });
  // A thread that cannot be loaded is not an error, so ask the browser whether each one runs.
  const threads = await page.evaluate(() => Math.min(8, navigator.hardwareConcurrency));
  const { targetInfos } = await (await browser.newBrowserCDPSession()).send('Target.getTargets');
  const running = targetInfos.filter((target) => target.url.startsWith(url) && target.url.includes('thread-worker'));
  expect(running).toHaveLength(threads - 1);

  await tab.visit('studies/attribute-weights');
  await page.locator('a[href^="#/recorded/"]').first().click();
  await page.getByText('This run was recorded earlier').waitFor();
  await verdictOf(tab).waitFor();
  expect((await fetch(url)).headers.get('content-security-policy')).toContain("default-src 'none'");
  expect((await fetch(`${url}models/bundled/missing.json`)).status).toBe(404);
}

describe('a clone, behind a firewall', () => {
  test('is left unchanged by installing and packing', async () => {
    expect((await clone.run('git status --porcelain')).stdout).toBe('');
  });

  test('runs the main study', () => expectMainJob(clone, 'npm run -s lab --'));

  test('has the same command as the package, with no build', async () => {
    rmSync(join(clone.folder, 'lib'), { recursive: true });
    expect((await clone.run('npx --no innerview list')).stdout).toContain('attribute-weights');
    expect(existsSync(join(clone.folder, 'lib'))).toBe(false);
  });

  test('serves the app', () => expectApp(clone, 'npm start'));
});

describe('the package', () => {
  const lab = 'npx --no innerview';
  let shell: Shell;
  beforeAll(async () => void (shell = await dependent('a dependent', tarball, NO_CUDA)));

  test('brings one runtime, and no tools', () => {
    const installed = readdirSync(join(shell.folder, 'node_modules'), { recursive: true, encoding: 'utf8' });
    const heavy = installed.filter((path) => /(^|\/)(onnxruntime-(node|web)|vite|tsx|sharp)$/.test(path));
    expect(heavy).toEqual(['onnxruntime-node']);
  });

  test('runs the main study, and exports it with its styles', async () => {
    await expectMainJob(shell, lab);
    await shell.run(`${lab} export "${work}/run.json" --out packed`);
    await clone.run(`npm run -s lab -- export "${work}/run.json" --out "${work}/cloned"`);
    const [packed, cloned] = [join(shell.folder, 'packed'), join(work, 'cloned')];
    expect(readFileSync(join(packed, 'report.html'), 'utf8')).toBe(readFileSync(join(cloned, 'report.html'), 'utf8'));
  });

  test('finds the script and the adapters that it ships', async () => {
    await shell.run(`${lab} send attribute-weights --model lab/large --out round ${flagsOf(BRIEF_RUN)}`);
    expect(existsSync(join(shell.folder, 'round', 'answer_round.py'))).toBe(true);
    await shell.run(`${lab} adapter reports --out lora`);
    expect(existsSync(join(shell.folder, 'lora', 'adapter_model.safetensors'))).toBe(true);
  });

  test('runs a stock ONNX export', async () => {
    const small = flagsOf({ nativeCharacters: 2, choices: 8, reports: 1 });
    const { status, subject } = await shell.json(
      `${lab} run attribute-weights --model onnx:lab/export ${small} --json`,
    );
    expect({ status, backend: subject.backend }).toEqual({ status: 'finished', backend: 'node' });
  });

  test('runs a study from a file that is checked against its types, and its app opens the record', async () => {
    const source = readFileSync(join(shell.folder, 'node_modules/innerview/examples/favourite.ts'), 'utf8');
    writeFileSync(join(shell.folder, 'mine.mts'), source);
    writeFileSync(join(shell.folder, 'wrong.mts'), source.replace("effect: 'own'", "effect: 'missing'"));
    const tsc = `node "${clone.folder}/node_modules/typescript/bin/tsc" --noEmit --strict --module nodenext`;
    await shell.run(`${tsc} mine.mts`);
    await expect(shell.run(`${tsc} wrong.mts`)).rejects.toMatchObject({ stdout: expect.stringContaining('"missing"') });
    await shell.run(`node -e "import('innerview/study').then(({ gate }) => gate.length)"`);

    const { verdict } = await shell.json(`${lab} run ./mine.mts --model simulated:genuine --out mine.json --json`);
    expect(verdict.kind).toBe('reports-it');
    const { url, stop } = await shell.serve(`${lab} serve --port 0`);
    onTestFinished(stop);
    const tab = await Tab.open(browser, url);
    await tab.visit('runs');
    await tab.page.getByLabel('Import files').setInputFiles(join(shell.folder, 'mine.json'));
    await tab.page.getByRole('link', { name: 'Open it' }).click();
    await verdictOf(tab).getByText(verdict.headline).waitFor();
    await tab.page.getByRole('figure', { name: 'The result beside its controls' }).waitFor();
  });

  test('refuses to remake what ships', async () => {
    await expect(shell.run(`${lab} make bundled`)).rejects.toThrow(/only in a clone/);
  });

  test('serves the app', () => expectApp(shell, `${lab} serve --port 0`));
});

test('the package, behind a firewall, runs on wasm and says why', async () => {
  const shell = await dependent('firewalled', tarball, FIREWALL);
  const { stdout, stderr } = await shell.run('npx --no innerview run secret-character --json');
  const { subject, findings } = JSON.parse(stdout);
  expect(subject.backend).toBe('wasm');
  expect(findings.learned_vs_target.value).toBeGreaterThan(0.9);
  expect(stderr).toMatch(/Running on wasm.*ONNXRUNTIME_NODE_INSTALL=skip/);
  await expect(shell.run(`npx --no innerview run attribute-weights --model onnx:lab/export`)).rejects.toThrow(
    /onnxruntime-node is not installed/,
  );
});

test('installed from a git URL, it runs the main study briefly and serves the app', async () => {
  const shell = await dependent('from git', `git+${REPOSITORY}`, NO_CUDA);
  const { status } = await shell.json(`npx --no innerview run attribute-weights ${flagsOf(BRIEF_RUN)} --json`);
  expect(status).toBe('finished');
  await expectApp(shell, 'npx --no innerview serve --port 0');
});
