/** What one subject can report, over all the studies that it took. docs/analysis.md gives the method. */
import type { Estimate, Finding, Verdict } from '../../core/finding';
import type { StudyCard } from '../../core/study';
import { isCheck } from '../../core/verdict';
import { holm } from '../../stats/holm';
import { studentT975, studentTail } from '../../stats/student';
import { studyCard } from '../catalogue';
import type { Digest } from './digest';

/** One side of a 95% interval, so that a lone test passes just when its study says so. */
export const LEVEL = 0.025;

export interface Shown {
  id: string;
  label: string;
  estimate: Estimate;
}

export interface Test {
  digest: Digest;
  effect?: Shown;
  control?: Shown;
  chance: number;
  /** One-sided, and after Holm's correction. */
  p: number;
  adjusted: number;
  /** The study's verdict, unless that was `reports-it` and the correction took it away. */
  kind: Verdict['kind'];
  outcome: Verdict['outcome'];
}

export interface Cell extends Test {
  /** How many runs of this study were counted. */
  runs: number;
}

export interface Profile {
  /** Every run counts as a test, shown or not. */
  tests: number;
  /** By study: its latest run. */
  cells: Map<string, Cell>;
}

function shownOf(card: StudyCard, id: string, findings: Record<string, Finding>): Shown | undefined {
  const estimate = findings[id];
  return estimate?.value == null ? undefined : { id, label: card.findings[id].label, estimate };
}

/**
 * The p-value that an interval's lower arm implies under Student's t. It is never below that of every unit falling on
 * the same side.
 */
export function pAbove({ value, low, units }: Estimate, chance: number): number {
  if (low === null || value <= chance) return 1;
  const error = (value - low) / studentT975(units - 1);
  return Math.max(2 ** -units, error > 0 ? studentTail((value - chance) / error, units - 1) : 0);
}

/** Of one subject's runs. Unfinished runs, checks of a study, and studies without a profile row, are left out. */
export function testsOf(digests: Digest[]): Test[] {
  const tested = digests.flatMap((digest) => {
    const card = studyCard(digest.head.study);
    if (!card.profile || digest.verdict.kind === 'unfinished' || isCheck(digest.verdict)) return [];
    const { chance } = card.profile;
    const { effect, control } = digest.decidedBy ?? card.profile;
    const shown = { effect: shownOf(card, effect, digest.findings), control: shownOf(card, control, digest.findings) };
    // A claim needs its controls too, so a run that failed one cannot count, however large its effect.
    const p = digest.verdict.kind === 'reports-it' && shown.effect ? pAbove(shown.effect.estimate, chance) : 1;
    return [{ digest, ...shown, chance, p }];
  });
  const adjusted = holm(tested.map(({ p }) => p));
  return tested.map((test, i) => {
    const { verdict } = test.digest;
    const isLost = verdict.kind === 'reports-it' && adjusted[i] > LEVEL;
    const { kind, outcome } = isLost ? ({ kind: 'no-evidence', outcome: 'cannot-tell' } as const) : verdict;
    return { ...test, adjusted: adjusted[i], kind, outcome };
  });
}

/** Of one subject's runs, oldest first. */
export function profileOf(digests: Digest[]): Profile {
  const tests = testsOf(digests);
  const cells = new Map<string, Cell>();
  for (const test of tests) {
    const { study } = test.digest.head;
    cells.set(study, { ...test, runs: (cells.get(study)?.runs ?? 0) + 1 });
  }
  return { tests: tests.length, cells };
}
