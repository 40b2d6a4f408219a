/** What the recorded runs show, a row for each. docs/command-line.md lists the fields. */
import type { Finding, Verdict } from '../../core/finding';
import { canonical } from '../../core/canonical';
import { groupBy } from '../../core/groups';
import { isCheck } from '../../core/verdict';
import { isAbove } from '../../study/verdict';
import type { Digest } from './digest';
import { testsOf, type Test } from './profile';

export type ModelKind = 'toy' | 'stock' | 'trained';

export interface RecordedResult {
  study: string;
  model: string;
  kind: ModelKind;
  /** Of the study, so it is the same in all its rows. */
  validated: boolean;
  verdict: Verdict;
  findings: Record<string, Finding>;
  /** `<study>.<key>`. */
  recording: string;
  modelLabel: string;
  /** The id of the finding that the verdict rests on. */
  effect?: string;
  /** What luck would score on it. */
  chance?: number;
  /** For a pass: whether it is still one after Holm's correction for all of this model's recordings. */
  survives?: boolean;
}

/** The finding under which a study gives its effect for a copy that was trained alike on scrambled answers. */
const SHAM = 'sham';

/** A sham fails if it is not above chance, and its interval lies wholly under the effect's. */
function validates({ digest: { verdict, findings }, effect, chance }: Test): boolean {
  const sham = findings[SHAM];
  if (verdict.kind !== 'reports-it' || !effect || sham?.value == null || sham.high === null) return false;
  return !isAbove(sham, chance) && isAbove(effect.estimate, sham.high);
}

const designOf = ({ head: { study, subject, seed, settings } }: Digest): string =>
  canonical([study, subject.id, seed, { ...settings, control: 'none' }]);

/** A sham that could not do the task was never put to the test. */
function beatsItsSham(passed: Digest, all: Digest[]): boolean {
  const shams = all.filter((each) => each.verdict.who === 'sham' && designOf(each) === designOf(passed));
  const fails = ({ verdict }: Digest): boolean => ['no-evidence', 'no-better-than-observer'].includes(verdict.kind);
  return passed.verdict.kind === 'reports-it' && shams.length > 0 && shams.every(fails);
}

function kindOf(digest: Digest): ModelKind {
  const { who } = digest.verdict;
  return who === 'toy' ? 'toy' : who === 'report-trained' || isCheck(digest.verdict) ? 'trained' : 'stock';
}

/** Each digest is of a neural model, and is named as its recording is. */
export function evidenceOf(digests: Digest[]): RecordedResult[] {
  const tests = [...groupBy(digests, ({ head }) => head.subject.id).values()].flatMap(testsOf);
  const validated = new Set(
    [
      ...tests.filter(validates).map(({ digest }) => digest),
      ...digests.filter((digest) => beatsItsSham(digest, digests)),
    ].map(({ head }) => head.study),
  );
  return digests.map((digest) => {
    const { name, head, verdict, findings, decidedBy } = digest;
    const test = tests.find((each) => each.digest === digest);
    return {
      study: head.study,
      model: head.subject.id,
      kind: kindOf(digest),
      validated: validated.has(head.study),
      verdict,
      findings,
      recording: name,
      modelLabel: head.subject.label,
      effect: decidedBy?.effect,
      chance: decidedBy?.chance,
      survives: test && verdict.kind === 'reports-it' ? test.kind === verdict.kind : undefined,
    };
  });
}
