import type { Run } from '../core/run';

/** Computes once for each run, as many metrics read the same scores. A run that has grown is read again. */
export function perRun<Data extends Pick<Run, 'trials'>, T>(compute: (run: Data) => T): (run: Data) => T {
  const known = new WeakMap<Data, { trials: number; value: T }>();
  return (run) => {
    let found = known.get(run);
    if (found?.trials !== run.trials.length)
      known.set(run, (found = { trials: run.trials.length, value: compute(run) }));
    return found.value;
  };
}

/** A record whose values are computed only if they are read. */
export const onDemand = <T, U>(record: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> =>
  Object.defineProperties(
    {},
    Object.fromEntries(
      Object.entries(record).map(([key, value]) => [key, { enumerable: true, get: () => change(value, key) }]),
    ),
  );
