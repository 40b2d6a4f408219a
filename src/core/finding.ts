import type { Evidence, Outcome, OUTCOMES, Who } from './verdict';

/** An estimate with its 95% interval. `n` counts the values behind it, `units` the independent ones that were resampled. */
export interface Estimate {
  value: number;
  /** Null when there are too few independent units for an interval. */
  low: number | null;
  high: number | null;
  n: number;
  units: number;
}

export interface NoEstimate {
  value: null;
  /** Opens with "cannot be estimated", "not applicable" or "not run", and then says why. */
  reason: string;
}

export type Finding = Estimate | NoEstimate;

export const cannotEstimate = (why: string): NoEstimate => ({ value: null, reason: `cannot be estimated: ${why}` });
export const notApplicable = (why: string): NoEstimate => ({ value: null, reason: `not applicable: ${why}` });
export const notRun = (why: string): NoEstimate => ({ value: null, reason: `not run: ${why}` });

export interface Verdict {
  /** The step at which the claim stopped. It follows from `outcome`. */
  kind: (typeof OUTCOMES)[Outcome]['kind'];
  outcome: Outcome;
  who: Who;
  /** What the study can show at best. It has shown that only if the outcome is `shown`. */
  evidence: Evidence;
  /** A few plain words. */
  headline: string;
  /** A few plain sentences, with the numbers that decided it. */
  text: string;
}

export interface Analysis {
  findings: Record<string, Finding>;
  verdict: Verdict;
  /** The finding that the verdict rests on, its control, and what luck would score. */
  decidedBy?: { effect: string; control: string; chance?: number };
  /** How this run differs from the published procedure, a sentence each. */
  deviations: string[];
}
