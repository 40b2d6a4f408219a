import { piecesOf } from '../../core/pieces';
import type { Run } from '../../core/run';
import type { AnalystApi } from './analyst-worker';
import { linkTo, type WorkerCall, type WorkerLink } from './worker-link';

export type Analyst = WorkerLink<AnalystApi>;

/** Does some work with a worker of its own, which ends with the work or when `signal` aborts. */
export async function withAnalyst<T>(work: (analyst: Analyst) => Promise<T>, signal?: AbortSignal): Promise<T> {
  const analyst = linkTo<AnalystApi>(new Worker(new URL('./analyst-worker.ts', import.meta.url), { type: 'module' }));
  signal?.addEventListener('abort', () => analyst.end(signal.reason));
  return work(analyst).finally(() => analyst.end());
}

/** Makes one call of an analyst that holds copies of some runs. Sent whole, a large one would stop the page for seconds. */
export const onRuns = <T>(runs: Run[], call: WorkerCall<T, AnalystApi>): Promise<T> =>
  withAnalyst(async (analyst) => {
    for (const run of runs) {
      await analyst.call((remote) => remote.takeRun({ ...run, trials: [] }));
      for (const trials of piecesOf(run.trials)) await analyst.call((remote) => remote.takeTrials(trials));
    }
    return analyst.call(call);
  });
