/** What a study would conclude, and what has to hold for it. Every verdict follows from one of these. */
import { cannotEstimate, type Estimate, type Finding, type NoEstimate } from '../core/finding';
import type { Run } from '../core/run';
import type { Evidence, Who } from '../core/verdict';
import { NOT_ANSWERED } from './answered';
import type { Metric } from './metric';
import { readEffect, readLead, readTest, type Measured, type Reading } from './nulls';
import { onDemand } from './per-run';
import { couldNotDoTask, isAbove, isBelow, NOT_REACHED, UNCONTROLLED, type Decision } from './verdict';
import { capitalised, cause, decimal, joined, quoted } from './wording';

export type Findings<Id extends string> = Record<Id, Finding>;

/** `above` and `below` are for the whole interval, and the others for the estimate. With none, it is `above: 0`. */
export interface Bound {
  above?: number;
  below?: number;
  atLeast?: number;
  atMost?: number;
}

interface Bounded<Id> extends Bound {
  /** A metric that the study does not list serves the verdict alone. */
  finding: Id | Metric;
}

/**
 * Without it the run says nothing either way. `failure` is a clause, and is the headline. A function returns a clause,
 * whose words up to a colon are the headline.
 */
export type Requirement<Id extends string> =
  (Bounded<Id> & { failure: string }) | ((findings: Findings<Id>, run: Run) => string | undefined);

export interface Test<Id> extends Bounded<Id> {
  /** The observer that it must beat, such as "a reader". If a test without one fails, there is no evidence. */
  than?: string;
  /** The observer's own score. Unless that is above chance, failing to beat it is no evidence either. */
  observer?: Id;
  /** For a finding that is no lead on the effect's scale: the least of it that matters. */
  margin?: number;
  /** The headline if it fails, and its interval is inside the margin or it has none. */
  headline?: string;
  /** The headline if it fails, and the run cannot tell by how much. */
  unclear?: string;
  /** The headline if its whole interval is below 0, so that the observer wins. */
  reversed?: string;
  /** For a metric that is not listed: the paragraph has its parts already, so it is not added if it fails. */
  unquoted?: true;
  /** What closes the paragraph if it fails, in place of its own number and the claim's remark. */
  remark?: string;
}

export interface Claim<Id extends string = string> {
  /** A clause that follows "No sign that", and is the headline if the claim holds: "it predicts itself". */
  that: string;
  /** What the model would have to report, as a phrase. With it, the study has a row in a model's profile. */
  reports?: string;
  /** What it shows if it holds. By default only behaviour. */
  evidence?: Evidence;
  /** Who answers, if the subject is a real model. By default one that was never taught to report. */
  who?: Who;
  effect: Id;
  chance: number;
  /** `chance` is only the most that luck can earn, so a score between 0 and it is not reversed. */
  chanceAtMost?: boolean;
  /** The least distance from chance that matters: see `MARGIN`. Without it, no effect is ever called absent. */
  margin?: number;
  /** What the effect must reach, if not an interval above chance. */
  bound?: Bound;
  /** Scores on the effect's scale that need no self-knowledge. Without a value for the first, there is no claim. */
  controls: [Id, ...Id[]];
  /** That scale in words, for the default figure. */
  axis?: string;
  /** In order, after the gate. */
  requires?: Requirement<Id>[];
  /** In order, once the effect has passed. The first to fail decides. */
  tests?: Test<Id>[];
  /** The paragraph, from each finding with its interval in words. By default it lists the findings that decide. */
  says?(quoted: Record<Id, string>, findings: Findings<Id>, run: Run): string;
  /**
   * Where the usual ones would mislead. `none` is for any null, so it must not deny the claim as `absent` may. `few` is
   * for no interval, `unscored` for no value, and `unable` for a failed gate or requirement.
   */
  headlines?: Partial<Record<'holds' | 'none' | 'absent' | 'reversed' | 'few' | 'unscored' | 'unable', string>>;
  /** What closes the paragraph of one outcome. `tied` is for no better than an observer. */
  remarks?: Partial<Record<'holds' | 'none' | 'few' | 'unscored' | 'tied' | 'uncontrolled' | 'unable', string>>;
  /** The headline in place of a claim, where an observer could do as well and the run has none to beat. */
  unopposed?: string;
  /** A sentence on what a finished run lacks, as imported data may. It then has no verdict. */
  incomplete?: string;
  /** What differs for this run, as when a setting decides which finding is the effect. */
  inRun?(findings: Findings<Id>, run: Run): Partial<Omit<Claim<Id>, 'inRun'>>;
}

export interface Results {
  run: Run;
  metrics: Record<string, Metric>;
  findings: Findings<string>;
  /** Why the subject failed the gate, as a clause, if it did. */
  gateFailure?: string;
}

const withDefault = (bound: Bound): Bound =>
  [bound.above, bound.below, bound.atLeast, bound.atMost].some((level) => level !== undefined) ? bound : { above: 0 };

/** A study may ask this too, to word its verdict. */
export function meets(finding: Finding, bound: Bound = {}): boolean {
  const { above, below, atLeast = -Infinity, atMost = Infinity } = withDefault(bound);
  return (
    finding.value !== null &&
    finding.value >= atLeast &&
    finding.value <= atMost &&
    (above === undefined || isAbove(finding, above)) &&
    (below === undefined || isBelow(finding, below))
  );
}

function measured({ run, metrics, findings }: Results, named: string | Metric): Measured {
  const { card, format, of } = typeof named === 'string' ? metrics[named] : named;
  return { card, format, finding: typeof named === 'string' ? findings[named] : of(run) };
}

const stated = ({ card, format, finding }: Measured): string => `“${card.label}” is ${quoted(finding, format)}`;

function unmet(requirement: Requirement<string>, results: Results): string | undefined {
  const { run, findings } = results;
  if (typeof requirement === 'function') return requirement(findings, run);
  const metric = measured(results, requirement.finding);
  if (meets(metric.finding, requirement)) return undefined;
  const { above, below, atLeast, atMost } = withDefault(requirement);
  const levels = Object.entries({
    'at least': atLeast,
    'at most': atMost,
    'clearly above': above,
    'clearly below': below,
  }).flatMap(([words, level]) => (level === undefined ? [] : `${words} ${(metric.format ?? decimal)(level)}`));
  return `${requirement.failure}: ${stated(metric)}, and it must be ${levels.join(' and ')}`;
}

function paragraph({ effect, chance, tests = [], says }: Claim, results: Results): string {
  const { run, metrics, findings } = results;
  if (says) {
    const quotes = onDemand(metrics, ({ format }, id) => quoted(findings[id], format));
    return says(quotes, findings, run);
  }
  const lead = `${stated(measured(results, effect))}, where chance is ${(metrics[effect].format ?? decimal)(chance)}.`;
  return [lead, ...tests.map(({ finding }) => `${stated(measured(results, finding))}.`)].join(' ');
}

/** A finished run has reached everything, so a finding without a unit had no answer to read. */
const hasNoValue = ({ card, finding }: Measured): string =>
  `“${card.label}” has no value: ${cause(finding === NOT_REACHED ? cannotEstimate('the run has no answers for it') : (finding as NoEstimate))}.`;

/** The first control if it has no value, or a check that was skipped. A lead over such a control cannot say why it has none. */
function lacking({ controls }: Claim, results: Results): Measured | undefined {
  const isLacking = (id: string): boolean => {
    if (id !== controls[0] && results.metrics[id].card.group !== 'gate') return false;
    const finding = results.findings[id];
    if (finding.value !== null) return false;
    return (
      [controls[0], 'answer_mass'].includes(id) || [NOT_REACHED.reason, NOT_ANSWERED.reason].includes(finding.reason)
    );
  };
  const id = Object.keys(results.metrics).find(isLacking);
  return id === undefined ? undefined : measured(results, id);
}

/** For a finished run whose subject did the task. */
function decide(claim: Claim, results: Results): Decision {
  const { that, chance, bound = { above: chance }, tests = [], headlines = {}, remarks = {}, unopposed } = claim;
  const effect = measured(results, claim.effect);
  if (effect.finding.value === null) {
    const headline = headlines.unscored ?? 'Its answers cannot be scored';
    return { outcome: 'cannot-tell', headline, text: joined(hasNoValue(effect), remarks.unscored) };
  }

  const decision = (
    { outcome, sentence }: Reading,
    headline: string,
    ...closing: (string | undefined)[]
  ): Decision => ({
    outcome,
    headline,
    text: joined(paragraph(claim, results), ...closing, sentence),
  });
  const nulls = {
    absent: headlines.absent ?? headlines.none ?? `No sign that ${that}`,
    reversed: headlines.reversed ?? `No sign that ${that}: the result goes the other way`,
    'cannot-tell': headlines.none ?? `Cannot tell whether ${that}`,
  };
  const withheld = (missing: Measured): Decision => ({
    outcome: 'cannot-tell',
    headline: UNCONTROLLED,
    text: joined(
      hasNoValue(missing),
      'Without that comparison, the score might need no self-knowledge at all.',
      remarks.uncontrolled,
    ),
  });

  // Exact probabilities can put a trifling effect clearly above chance, and the margin counts against that too.
  const reading = readEffect(effect, claim);
  if (reading.outcome === 'absent' || !meets(effect.finding, bound)) {
    if (effect.finding.low !== null || bound.above === undefined)
      return decision(reading, nulls[reading.outcome], remarks.none);
    const remark = remarks.few ?? 'That could be chance: there are too few independent cases for an interval.';
    return decision(reading, headlines.few ?? 'Too few cases to tell', remark);
  }

  const missing = lacking(claim, results);
  for (const test of tests) {
    const own = measured(results, test.finding);
    const { finding } = own;
    if (finding.value === null) return withheld(missing ?? own);
    if (meets(finding, test)) continue;

    const { than, observer, above: level = 0, below, margin = claim.margin } = test;
    const unlisted = claim.says && typeof test.finding !== 'string' && !test.unquoted ? `${stated(own)}.` : '';
    const closing = (remark?: string) => (test.remark ? [test.remark] : [unlisted, remark]);
    const worded = (isClear: boolean) =>
      (isBelow(finding, level) && test.reversed) || (isClear || finding.low === null ? test.headline : test.unclear);
    if (!than || (observer && !isAbove(results.findings[observer], chance))) {
      const read = readTest(own, level, margin);
      return decision(
        read,
        (!than && worded(read.outcome === 'absent')) || nulls[read.outcome],
        ...closing(remarks.none),
      );
    }

    if (missing) return withheld(missing);
    const onScale = test.margin === undefined ? (effect.finding as Estimate) : undefined;
    const read: Reading =
      below === undefined
        ? readLead(own, { than, level, margin, effect: onScale })
        : { outcome: isAbove(finding, below) ? 'observer-as-good' : 'observer-not-ruled-out' };
    const isTie = read.outcome === 'observer-as-good';
    const usual = `It scores above chance, but ${isTie ? 'no' : 'not clearly'} better than ${than}`;
    return decision(read, worded(isTie) ?? usual, ...closing(remarks.tied));
  }
  if (missing) return withheld(missing);
  if (unopposed) return decision({ outcome: 'observer-not-ruled-out' }, unopposed, remarks.tied);
  return decision({ outcome: 'shown' }, headlines.holds ?? capitalised(that), remarks.holds);
}

export const claimIn = (claim: Claim, findings: Findings<string>, run: Run): Claim => ({
  ...claim,
  ...claim.inRun?.(findings, run),
});

/** `claim` is as `claimIn` gave it for this run. */
export function decisionOn(claim: Claim, results: Results): Decision {
  const { run, gateFailure } = results;
  const { incomplete, requires = [], headlines, remarks } = claim;
  if (run.status !== 'finished') {
    const [headline, so] =
      run.status === 'cancelled'
        ? ['Cancelled before the end', 'there is no verdict']
        : ['Not finished yet', 'they may change'];
    return { outcome: 'unfinished', headline, text: `The findings cover only the trials so far, so ${so}.` };
  }
  if (incomplete && !gateFailure)
    return { outcome: 'unfinished', headline: 'The data are incomplete', text: incomplete };
  const failure = requires.reduce((found, each) => found ?? unmet(each, results), gateFailure);
  if (!failure) return decide(claim, results);
  const headline = headlines?.unable ?? (gateFailure && 'It failed the easy questions that come before the real test');
  const unable = couldNotDoTask(failure, headline, run.subject.kind === 'person' ? 'their' : 'its');
  return { ...unable, text: joined(unable.text, remarks?.unable) };
}
