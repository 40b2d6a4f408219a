/** The subjects that have a profile, recorded or run in this browser, and their runs as they are analysed. */
import { SvelteMap } from 'svelte/reactivity';
import EVIDENCE from 'virtual:evidence';
import { describeError } from '../../core/user-error';
import { isCheck } from '../../core/verdict';
import { withAnalyst } from '../../runs/browser/analyst';
import type { RunSummary } from '../../runs/browser/api';
import { loadRecording } from '../../runs/browser/recordings';
import { inOrder } from '../../studies/across/answers';
import type { Digest } from '../../studies/across/digest';
import { STUDY_CARDS } from '../../studies/catalogue';
import { groupBy } from '../../study/trials';

export interface Column {
  id: string;
  label: string;
  recorded: boolean;
  /** Names of recordings, or ids of stored runs. The last of a study's is shown. */
  runs: string[];
}

const PROFILED = STUDY_CARDS.filter(({ profile }) => profile);

const RECORDED = groupBy(
  inOrder(EVIDENCE).filter(({ study, verdict }) => !isCheck(verdict) && PROFILED.some(({ id }) => id === study)),
  ({ model }) => model,
);

/** All of a model's recordings count as tests, and a study shows the one that Findings leads with. */
export const RECORDED_COLUMNS: Column[] = [...RECORDED].map(([model, rows]) => ({
  id: `recorded:${model}`,
  label: rows[0].modelLabel + (RECORDED.has(`${model}-Instruct`) ? ', the base model' : ''),
  recorded: true,
  runs: rows.map(({ recording }) => recording).reverse(),
}));

/** The subject that was run last comes first. */
export function localColumns(newestFirst: RunSummary[]): Column[] {
  const counted = newestFirst.filter(
    ({ status, study }) => status === 'finished' && PROFILED.some(({ id }) => id === study),
  );
  return [...groupBy(counted, ({ subject }) => subject.id)].map(([id, own]) => {
    return { id, label: own[0].subject.label, recorded: false, runs: own.map((run) => run.id).reverse() };
  });
}

/** Kept between visits, as a finished run never changes. */
export const digests = new SvelteMap<string, Digest>();

/** Analyses the runs that have not been yet. Returns a message for each that could not be. */
export async function digestAll(columns: Column[], signal: AbortSignal): Promise<string[]> {
  const wanted = columns.flatMap(({ runs, recorded }) => runs.map((name) => ({ name, recorded })));
  const missing = wanted.filter(({ name }) => !digests.has(name));
  const problems: string[] = [];
  if (missing.length === 0) return problems;
  await withAnalyst(async (analyst) => {
    for (const { name, recorded } of missing) {
      try {
        const run = recorded ? await loadRecording(name) : undefined;
        digests.set(name, await analyst.call((api) => (run ? api.digestOf(name, run) : api.digestStored(name))));
      } catch (error) {
        signal.throwIfAborted();
        problems.push(`${name} is left out: ${describeError(error)}`);
      }
    }
  }, signal);
  return problems;
}
