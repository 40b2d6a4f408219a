import type { Analysis } from '../../core/finding';
import type { Run } from '../../core/run';
import { onRuns } from './analyst';

export interface Analysed {
  run: Run;
  analysis: Analysis;
  /** What the study's `plot` gave. */
  plotted: unknown;
}

const known = new WeakMap<Run, Promise<Analysed>>();

/** A run's analysis, made in a worker. A run that has ended cannot change, so it is analysed once. */
export function analysed(run: Run): Promise<Analysed> {
  const work = known.get(run) ?? onRuns([run], (remote) => remote.analyse()).then((found) => ({ run, ...found }));
  if (run.status !== 'unfinished') known.set(run, work);
  work.catch(() => known.delete(run));
  return work;
}
