/** How long whole studies take in a tab. */
import { inApp } from './app';
import { stored } from './app-measures';
import type { Bench } from './bench';
import { rounded, type Figures } from './table';

const LONGEST_RUN_MS = 1_800_000;

/** Without a model, it is the benchmark's. */
const RUNS: { study: string; model?: string; preset?: string }[] = [
  { study: 'attribute-weights', model: 'bundled' },
  { study: 'temperature', preset: 'quick' },
  { study: 'guess-two-thirds', preset: 'quick' },
];

export async function studyTimes(bench: Bench): Promise<Figures & { seconds: Record<string, number> }> {
  const { profile, model } = await stored(bench);
  const seconds: Record<string, number> = {};
  for (const { study, ...settings } of RUNS) {
    const run = await inApp(bench, profile, async (tab) => {
      tab.page.setDefaultTimeout(LONGEST_RUN_MS);
      await tab.visit(`studies/${study}?${new URLSearchParams({ model, seed: '1', ...settings })}`);
      await tab.button(/^Run the study|and run$/).click();
      return tab.exported();
    });
    if (run.status !== 'finished') throw new Error(`${study} did not finish.`);
    seconds[study] = run.seconds;
  }
  const summary = Object.entries(seconds).map(([study, taken]) => `${study} ${rounded(taken)} s`);
  return { summary: summary.join(', '), seconds };
}
