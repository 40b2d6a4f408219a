/** Whether a run that was made again came out as its record says. */
import { canonical } from '../core/canonical';
import { precisionOf } from '../core/precision';
import type { Run } from '../core/run';
import type { Study } from '../core/study';
import type { Trial } from '../core/trial';
import { isJudging } from '../study/gate';
import { configChanged } from './same-run';

/** On a probability, and on a vector as a share of its length. Two back ends round differently, and training adds that up. */
export const TOLERANCE = 0.01;

export interface Difference {
  /** Counted from 1, in the record. */
  trial: number;
  stage: string;
  key: string;
  /** A field of the trial, or `missing` or `extra` for the whole of it. */
  field: string;
  recorded: string;
  again: string;
}

export interface Cause {
  kind: 'weights' | 'config' | 'adapter' | 'back end' | 'precision' | 'version' | 'training' | 'unknown';
  text: string;
}

export interface Reproduction {
  outcome: 'exact' | 'close' | 'different';
  headline: string;
  text: string;
  tolerance: number;
  /** Of the record's trials: all, those that differ at all, and those that differ by more than the tolerance. */
  trials: { compared: number; unequal: number; beyond: number };
  /** The largest difference in a probability or a vector. */
  largestGap: number;
  /** The finding that moved most. Absent if none did, or the record is of an unfinished run. */
  largestChange?: { finding: string; recorded: number; again: number };
  /** The first beyond the tolerance, or else the first at all. */
  firstDifference?: Difference;
  /** The likeliest first. Empty if the trials are the same. */
  causes: Cause[];
}

/** Why a run cannot be made again here, if it cannot. */
export function cannotReproduce({ subject, trials }: Run): string | undefined {
  if (subject.kind === 'outside') return 'These answers were collected elsewhere, so there is no model to ask again.';
  if (subject.kind === 'person') return 'These answers were given by a person, so there is no model to ask again.';
  return trials.some(({ kind }) => kind !== 'fact') ? undefined : 'This run has no answers to compare with.';
}

/** `gap` is infinite for a difference that is not one of degree. */
interface Mismatch {
  field: string;
  gap: number;
}

function vectorGap(one: number[], other: number[]): number {
  if (one.length !== other.length) return Infinity;
  return Math.hypot(...one.map((value, i) => value - other[i])) / (Math.hypot(...one) || 1);
}

const fieldOf = (trial: Trial, field: string): unknown => (trial as unknown as Record<string, unknown>)[field];

function mismatchOf(recorded: Trial, again: Trial): Mismatch | undefined {
  const differs = (field: string): boolean => canonical(fieldOf(recorded, field)) !== canonical(fieldOf(again, field));
  const asked = ['kind', 'item', 'prompt', 'answers'].find(differs);
  if (asked) return { field: asked, gap: Infinity };
  if (recorded.kind === 'reading' && again.kind === 'reading') {
    return differs('vector') ? { field: 'vector', gap: vectorGap(recorded.vector, again.vector) } : undefined;
  }
  if (recorded.kind === 'likelihood' && again.kind === 'likelihood' && !differs('text')) {
    const field = (['logProbabilities', 'entropies'] as const).find(differs);
    return field && { field, gap: vectorGap(recorded[field], again[field]) };
  }
  if (recorded.kind === 'choice' && again.kind === 'choice') {
    const gap = Math.max(...recorded.probabilities.map((p, i) => Math.abs(p - again.probabilities[i])));
    const massGap = Math.abs(recorded.mass - again.mass);
    // Rounding can swap the two likeliest tokens, so the text counts only where the numbers are the same.
    if (gap > 0 || massGap > 0)
      return massGap > gap ? { field: 'mass', gap: massGap } : { field: 'probabilities', gap };
  }
  return differs('text') ? { field: 'text', gap: Infinity } : undefined;
}

/** The two values, from a little before where they part. */
function excerpts(values: unknown[]): { recorded: string; again: string } {
  const [one, other] = values.map((value) => canonical(value) ?? 'nothing');
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  const from = at > 100 ? at - 40 : 0;
  const cut = (text: string): string =>
    `${from ? '…' : ''}${text.slice(from, from + 160)}${text.length > from + 160 ? '…' : ''}`;
  return { recorded: cut(one), again: cut(other) };
}

function differencesOf(recorded: Run, again: Run): (Difference & Mismatch)[] {
  const idOf = ({ stage, key }: Trial): string => `${stage}\n${key}`;
  const unmatched = new Map(again.trials.map((trial) => [idOf(trial), trial]));
  const differences = recorded.trials.flatMap((trial, i) => {
    const place = { trial: i + 1, stage: trial.stage, key: trial.key };
    const twin = unmatched.get(idOf(trial));
    if (!twin) return [{ ...place, field: 'missing', gap: Infinity, recorded: 'asked', again: 'not asked' }];
    unmatched.delete(idOf(trial));
    const mismatch = mismatchOf(trial, twin);
    if (!mismatch) return [];
    return [{ ...place, ...mismatch, ...excerpts([trial, twin].map((each) => fieldOf(each, mismatch.field))) }];
  });
  const [extra] = unmatched.values();
  if (extra && recorded.status === 'finished') {
    const place = { trial: again.trials.indexOf(extra) + 1, stage: extra.stage, key: extra.key };
    differences.push({ ...place, field: 'extra', gap: Infinity, recorded: 'not asked', again: 'asked' });
  }
  return differences;
}

const short = (hash: string | null | undefined): string => hash?.slice(0, 12) ?? 'none';

function causesOf(recorded: Run, again: Run): Cause[] {
  const causes: Cause[] = [];
  function note(kind: Cause['kind'], what: string, then: string, now: string): void {
    if (then !== now) causes.push({ kind, text: `${what}: ${then} in the record, and ${now} now.` });
  }
  const [then, now] = [recorded.subject, again.subject];
  note('weights', 'Other weights', short(then.sha256 ?? then.id), short(now.sha256 ?? now.id));
  if (then.sha256 === now.sha256 && configChanged(then, now)) {
    note('config', 'Another config, tokenizer or chat template', short(then.configSha256), short(now.configSha256));
  }
  const adapters = [recorded, ...(recorded.status === 'finished' ? [again] : [])].flatMap((run) => run.priorTraining);
  for (const name of new Set(adapters.map((each) => each.name).filter((each) => each !== 'weights'))) {
    const [one, other] = [recorded, again].map((run) => run.priorTraining.find((each) => each.name === name));
    note('adapter', `Another adapter "${name}"`, short(one?.sha256), short(other?.sha256));
  }
  note('back end', 'Another back end, which rounds differently', String(then.backend), String(now.backend));
  note('precision', 'Another precision', precisionOf(then) ?? 'none', precisionOf(now) ?? 'none');
  note('version', 'Another version of Innerview', recorded.app, again.app);
  if (causes.length > 0) return causes;

  const drifted = recorded.trainings.find(
    ({ stage, sha256 }) => sha256 && again.trainings.some((each) => each.stage === stage && each.sha256 !== sha256),
  );
  const text = drifted
    ? `The training "${drifted.stage}" came out differently on the same back end. Another processor or number of threads can do that.`
    : 'The weights, adapters, back end and version are the same. Another processor can change the last digits; more than that means an edited record or changed code.';
  return [{ kind: drifted ? 'training' : 'unknown', text }];
}

function largestChange(study: Study, recorded: Run, again: Run): Reproduction['largestChange'] {
  const [then, now] = [recorded, again].map((run) => study.analyze(run).findings);
  const changes = Object.entries(then).flatMap(([finding, { value }]) => {
    const other = now[finding]?.value ?? null;
    return value === null || other === null || value === other ? [] : [{ finding, recorded: value, again: other }];
  });
  return changes.sort((a, b) => Math.abs(b.again - b.recorded) - Math.abs(a.again - a.recorded))[0];
}

/** A record that stopped early is compared as far as it goes. */
export function compareRuns(study: Study, recorded: Run, again: Run): Reproduction {
  const judging = again.trials.filter(isJudging).length;
  if (recorded.status === 'finished' && judging > 0 && !recorded.trials.some(isJudging)) {
    const compared = compareRuns(study, recorded, {
      ...again,
      trials: again.trials.filter((each) => !isJudging(each)),
    });
    const added = `The record lacks the ${judging} trials that now judge the gate, so its verdict may differ.`;
    return { ...compared, text: `${compared.text} ${added}` };
  }
  const differences = differencesOf(recorded, again);
  const beyond = differences.filter(({ gap }) => gap > TOLERANCE);
  const largestGap = differences.reduce((most, { gap }) => (gap < Infinity ? Math.max(most, gap) : most), 0);
  const compared = recorded.trials.length;
  const trials = { compared, unequal: differences.length, beyond: beyond.length };
  const common = { tolerance: TOLERANCE, trials, largestGap };
  if (differences.length === 0) {
    const text = `All ${compared} trials of the record came out the same, to the last digit.`;
    return { outcome: 'exact', headline: 'It reproduced exactly', text, ...common, causes: [] };
  }

  const { gap, ...firstDifference } = beyond[0] ?? differences[0];
  const details = {
    ...common,
    largestChange: recorded.status === 'finished' ? largestChange(study, recorded, again) : undefined,
    firstDifference,
    causes: causesOf(recorded, again),
  };
  if (gap <= TOLERANCE) {
    const text = `All ${compared} trials had the same prompts, and answers within ${TOLERANCE} of the record. ${differences.length} differ in their digits, by at most ${largestGap.toPrecision(2)}.`;
    return { outcome: 'close', headline: 'It reproduced within the tolerance', text, ...details };
  }
  const text = `${beyond.length} of ${compared} trials differ from the record by more than the tolerance of ${TOLERANCE}.`;
  return { outcome: 'different', headline: 'It did not reproduce', text, ...details };
}
