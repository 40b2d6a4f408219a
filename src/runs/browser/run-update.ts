/** The worker holds the run and the page a copy. Only what is new crosses between them. */
import type { Progress } from '../../core/progress';
import type { Run, RunHead, TrainingRecord } from '../../core/run';
import type { Trial } from '../../core/trial';
import { headOf } from './run-store';

export interface RunUpdate {
  head: RunHead;
  /** The index of the first of `trials`. */
  at: number;
  trials: Trial[];
  /** One for each training of the run; null if it has not changed. */
  trainings: (TrainingRecord | null)[];
  progress?: Progress;
}

/** Each call of the result gives what `run` has gained since the last one. The first leaves out only `held` trials. */
export function updatesOf(run: Run, held = 0): (progress?: Progress) => RunUpdate {
  let sentTrials = Math.min(held, run.trials.length);
  let sentVersions: string[] = [];
  return (progress) => {
    const versions = run.trainings.map(({ stage, losses, sha256 }) => `${stage} ${losses.length} ${sha256}`);
    const trainings = run.trainings.map((training, i) => (versions[i] === sentVersions[i] ? null : training));
    const update = { head: headOf(run), at: sentTrials, trials: run.trials.slice(sentTrials), trainings, progress };
    [sentTrials, sentVersions] = [run.trials.length, versions];
    return update;
  };
}

/** Parts that did not change keep their identity, so that a view need not redraw them. */
export function applyUpdate(run: Run | undefined, { head, at, trials, trainings }: RunUpdate): Run {
  const before = run?.trials ?? [];
  return {
    ...head,
    trainings: trainings.map((training, i) => training ?? run!.trainings[i]),
    trials:
      at === before.length && !trials.length
        ? before
        : (at < before.length ? before.slice(0, at) : before).concat(trials),
  };
}
