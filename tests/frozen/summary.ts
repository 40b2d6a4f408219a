import { createHash } from 'node:crypto';
import { canonical } from '../../src/core/canonical';
import type { Finding } from '../../src/core/finding';
import type { Run } from '../../src/core/run';
import type { Study } from '../../src/core/study';
import type { Example } from '../../src/core/subject';
import { analysisOf } from '../../src/runs/analysis';

const hash = (value: unknown): string => createHash('sha256').update(canonical(value)).digest('hex').slice(0, 12);

/** Four places hide what another platform's exp and log may change. */
const rounded = (value: number | null): string => (value === null ? 'none' : String(Number(value.toFixed(4))));

const findingText = (finding: Finding): string =>
  finding.value === null
    ? finding.reason
    : `${rounded(finding.value)} [${rounded(finding.low)}, ${rounded(finding.high)}] n ${finding.n}, units ${finding.units}`;

const section = (title: string, lines: string[]): string[] =>
  lines.length ? ['', `${title}:`, ...lines.map((line) => `  ${line}`)] : [];

function stageLines({ trials }: Run): string[] {
  return [...new Set(trials.map(({ stage }) => stage))].map((stage) => {
    const own = trials.filter((trial) => trial.stage === stage);
    const keys = own.map(({ key }) => key);
    const prompts = own.map((trial) => ['prompt' in trial && trial.prompt, 'answers' in trial && trial.answers]);
    return `${stage}: ${own.length} trials, keys ${hash(keys)}, prompts ${hash(prompts)}`;
  });
}

/** A run as lines that diff well. `taught` has each training's examples, in order, which a record does not hold. */
export function summary(study: Study, run: Run, taught: Example[][] = []): string {
  const { findings, verdict, deviations } = analysisOf(study, run);
  const trainings = run.trainings.map(({ stage, store, losses }, i) => {
    const examples = taught[i] ? `, prompts ${hash(taught[i].map(({ prompt }) => prompt))}` : '';
    return `${stage}: ${losses.length} steps into ${store}${examples}`;
  });
  return [
    `${run.study} on ${run.subject.id}, seed ${run.seed}`,
    ...section('verdict', [`${verdict.outcome}, ${verdict.who}, ${verdict.evidence}`, verdict.headline, verdict.text]),
    ...section(
      'findings',
      Object.keys(findings)
        .sort()
        .map((id) => `${id}: ${findingText(findings[id])}`),
    ),
    ...section('deviations', deviations),
    ...section('stages', stageLines(run)),
    ...section('trainings', trainings),
    '',
  ].join('\n');
}
