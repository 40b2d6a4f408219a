import type { Analysis, Finding } from '../core/finding';
import type { Run } from '../core/run';
import type { Settings } from '../core/settings';
import type { SubjectInfo } from '../core/subject';
import { standingOf } from '../core/verdict';
import { analysisOf } from '../runs/analysis';
import type { PooledGroup } from '../runs/pooling';
import { studyOf } from '../runs/studies';

export interface Result extends Analysis {
  study: string;
  subject: SubjectInfo;
  seed: number;
  settings: Settings;
  status: Run['status'];
  seconds: number;
  trials: number;
}

export async function resultOf(run: Run): Promise<Result> {
  const { study, subject, seed, settings, status, seconds } = run;
  const analysis = analysisOf(await studyOf(run), run);
  return { study, ...analysis, subject, seed, settings, status, seconds, trials: run.trials.length };
}

function findingText(finding: Finding): string {
  if (finding.value === null) return finding.reason;
  const { value, low, high, n } = finding;
  const interval = low === null || high === null ? '' : ` [${low.toFixed(2)}, ${high.toFixed(2)}]`;
  return `${value.toFixed(2).padStart(5)}${interval}  n = ${n}`;
}

export function findingLines(findings: Record<string, Finding>): string[] {
  const column = Math.max(...Object.keys(findings).map((id) => id.length)) + 2;
  return Object.entries(findings).map(([id, finding]) => `  ${id.padEnd(column)}${findingText(finding)}`);
}

export const resultText = ({ study, subject, status, trials, findings, verdict }: Result): string =>
  [
    `${study} on ${subject.label}: ${trials} trials, ${status}`,
    '',
    ...findingLines(findings),
    '',
    verdict.headline,
    verdict.text,
    standingOf(verdict),
  ].join('\n');

export const pooledText = ({ study, subject, counted, differs, leftOut, findings }: PooledGroup): string =>
  [
    `${study} on ${subject.label}: ${counted.length} pooled`,
    ...differs,
    ...leftOut.map(({ name, why }) => `${name} is left out: it is ${why}`),
    '',
    ...findingLines(findings),
  ].join('\n');
