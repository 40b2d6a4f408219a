import { expect } from 'vitest';
import { canonical } from '../../src/core/canonical';
import type { Run } from '../../src/core/run';
import { analysisOf } from '../../src/runs/analysis';
import { findingsToCsv } from '../../src/runs/files/csv';
import { runFromJson, runToJson } from '../../src/runs/files/record';
import { loadStudy } from '../../src/studies/catalogue';
import { loadView } from '../../src/studies/view/registry';

/** What has to work for any run that a reader lets in: analysing it, drawing it, exporting it and reading it again. */
export async function expectUsable(run: Run): Promise<void> {
  const analysis = analysisOf(await loadStudy(run.study), run);
  expect(findingsToCsv(analysis)).not.toMatch(/NaN/);
  const { unit, panels } = await loadView(run.study);
  run.trials.forEach(unit.of);
  for (const panel of panels?.(run, analysis.findings) ?? []) panel?.draw?.(360);
  expect(canonical(await runFromJson('again.json', runToJson(run))) === canonical(run)).toBe(true);
}
