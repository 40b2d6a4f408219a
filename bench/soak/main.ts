/** Keeps one tab at work, and says whether its memory stayed flat. bench/README.md has the flags and the figures. */
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromium, type Page } from 'playwright-core';
import { preview } from 'vite';
import { describeError, UserError } from '../../src/core/user-error';
import { launchOptions } from '../../tests/support/browser';
import { GAUGES, trendsOf, type Gauge, type Sample } from './flatness';
import { gaugesOn } from './gauges';
import { addModel, playRound, type Work } from './round';

const OPTIONS = {
  minutes: { type: 'string', default: '60' },
  rounds: { type: 'string' },
  share: { type: 'string', default: 'Infinity' },
  site: { type: 'string', default: 'dist' },
  leak: { type: 'string', default: '0' },
} as const;

/** The lab's worker and those that count tokens and analyse, but not the engine's threads. */
const APP_WORKERS = /\/(analyst-)?worker-[^/]+\.js$/;

function readFlags() {
  const { site, ...given } = parseArgs({ options: OPTIONS }).values;
  const ends = given.rounds === undefined ? [given.minutes, Infinity] : [Infinity, given.rounds];
  const [minutes, rounds, share, leak] = [...ends, given.share, given.leak].map(Number);
  if (!(minutes > 0 && rounds > 0 && share > 0 && leak >= 0))
    throw new UserError('--minutes, --rounds, --share and --leak take positive numbers.');
  if (!existsSync(join(site, 'index.html'))) throw new UserError(`${site} holds no built app: run "npm run build".`);
  if (!existsSync('/proc/self/status')) throw new UserError("The soak reads processes' memory from Linux's /proc.");
  return { minutes, rounds, share, site, leak };
}

const shown = (gauge: Gauge, value: number): string =>
  GAUGES[gauge].inBytes ? `${(value / 1e6).toFixed(2)} MB` : String(value);

/** Keeps `kilobytes` for good in the page and in its workers, to show what the rule catches. */
async function plantLeak(page: Page, kilobytes: number): Promise<void> {
  const leak = `void (globalThis.leaked ??= []).push(new Array(${Math.round(125 * kilobytes)}).fill(0.5))`;
  await page.evaluate(leak);
  for (const worker of page.workers()) if (APP_WORKERS.test(worker.url())) await worker.evaluate(leak);
}

async function soak(page: Page, { minutes, rounds, share, leak }: ReturnType<typeof readFlags>): Promise<boolean> {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await addModel(page);
  const gauges = await gaugesOn(page, APP_WORKERS);
  const work: Work = { runs: 0, choices: 0, replies: 0, steps: 0 };
  const samples: Sample[] = [];
  const started = performance.now();
  const seconds = (): number => (performance.now() - started) / 1000;
  // A reload or a new worker would wipe out the very growth that this looks for.
  let lasting = page.workers();
  page.on('load', () => errors.push('The page was loaded again.'));

  while (seconds() < 60 * minutes && samples.length < rounds) {
    await playRound(page, samples.length + 1, work);
    if (leak) await plantLeak(page, leak);
    const sample = await gauges.sample();
    if (samples.push(sample) === 1) lasting = page.workers();
    if (!lasting.every((worker) => page.workers().includes(worker))) errors.push('A worker was replaced.');
    if (errors.length) throw new Error(errors.join('\n'));
    const readings = Object.entries(sample).map(([gauge, value]) => `${gauge} ${shown(gauge as Gauge, value)}`);
    console.log(`${(seconds() / 60).toFixed(1)} min, round ${samples.length}: ${readings.join(', ')}`);
    const { user, system } = process.cpuUsage();
    await sleep(1000 * Math.max(0, ((await gauges.cpuSeconds()) + (user + system) / 1e6) / share - seconds()));
  }

  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  console.log(
    `\n${work.runs} runs: ${work.choices} choices, ${work.replies} replies and ${work.steps} training steps, ` +
      `in ${Math.round(await gauges.cpuSeconds())} s of the browser's processor time. Cores: ${cores}.`,
  );
  const trends = trendsOf(samples);
  for (const { gauge, middle, last, flat } of trends) {
    const { label, allowance } = GAUGES[gauge];
    const change = `${shown(gauge, middle)} to ${shown(gauge, last)}, may grow by ${shown(gauge, allowance)}`;
    console.log(`${flat ? 'flat ' : 'GROWS'}  ${label.padEnd(30)}${change}`);
  }
  return trends.every(({ flat }) => flat);
}

try {
  const flags = readFlags();
  const server = await preview({ logLevel: 'silent', build: { outDir: flags.site }, preview: { port: 0 } });
  // On disk, because a private window keeps its databases in memory.
  const profile = await mkdtemp(join(tmpdir(), 'innerview-soak-'));
  try {
    const context = await chromium.launchPersistentContext(profile, { ...launchOptions(), reducedMotion: 'reduce' });
    context.setDefaultTimeout(600_000);
    const [page] = context.pages();
    const flat = page.goto(server.resolvedUrls!.local[0]).then(() => soak(page, flags));
    process.exitCode = (await flat.finally(() => context.close())) ? 0 : 2;
  } finally {
    await Promise.all([server.close(), rm(profile, { recursive: true, maxRetries: 5 })]);
  }
} catch (error) {
  console.error(describeError(error));
  process.exitCode = 1;
}
