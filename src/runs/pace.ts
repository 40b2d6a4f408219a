/** How long work will take, judged from the most similar work that was timed on the same device. */
import type { Timed, WorkKind } from '../core/progress';
import type { Work } from './work';

/** What is, or was, computing. */
export interface Runner {
  model: string;
  study: string;
  toy: boolean;
  /** Absent if its time does not follow from its size: a toy's goes mostly on overheads. */
  parameters?: number;
}

export type Timing = Runner & { timed: Timed };

/** From the closest to the farthest. */
const BASES = {
  study: (timing: Runner, runner: Runner) => timing.model === runner.model && timing.study === runner.study,
  model: (timing: Runner, runner: Runner) => timing.model === runner.model,
  toy: (timing: Runner, runner: Runner) => timing.toy && runner.toy,
  size: (timing: Runner, runner: Runner) => !!timing.parameters && !!runner.parameters,
};

export type Basis = keyof typeof BASES;

export interface TimeEstimate extends Pick<Work, 'mayEndEarly'> {
  seconds: number;
  /** The timings behind the largest part of it. */
  basis: Basis;
}

const KINDS: WorkKind[] = ['asking', 'writing', 'vectors', 'layers'];

/** Seconds for a unit of work. Timings are pooled by their work, so a brief run counts for little beside a long one. */
function paceOf(kinds: WorkKind[], runner: Runner, timings: Timing[]): { pace: number; basis: Basis } | undefined {
  for (const basis of Object.keys(BASES) as Basis[]) {
    let [work, seconds] = [0, 0];
    for (const timing of timings.filter((each) => BASES[basis](each, runner))) {
      // Work on a larger model is that much more work.
      const scale = basis === 'size' ? timing.parameters! / runner.parameters! : 1;
      for (const kind of kinds) {
        work += scale * (timing.timed[kind]?.work ?? 0);
        seconds += timing.timed[kind]?.seconds ?? 0;
      }
    }
    if (work > 0) return { pace: seconds / work, basis };
  }
  return undefined;
}

export const canEstimate = (runner: Runner, timings: Timing[]): boolean => !!paceOf(KINDS, runner, timings);

/** Undefined if nothing comparable was timed. A kind of work that never was takes the pace of the others. */
export function timeFor(work: Work, runner: Runner, timings: Timing[]): TimeEstimate | undefined {
  const overall = paceOf(KINDS, runner, timings);
  if (!overall) return undefined;
  const parts = KINDS.map((kind) => {
    const { pace, basis } = paceOf([kind], runner, timings) ?? overall;
    return { seconds: pace * (work[kind] ?? 0), basis };
  });
  const { basis } = parts.reduce((largest, part) => (part.seconds > largest.seconds ? part : largest));
  return { seconds: parts.reduce((sum, { seconds }) => sum + seconds, 0), basis, mayEndEarly: work.mayEndEarly };
}
