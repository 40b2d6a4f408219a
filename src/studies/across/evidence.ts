/** What the recorded runs show, a row for each. docs/command-line.md lists the fields. */
import type { Finding, Verdict } from '../../core/finding';
import { canonical } from '../../core/canonical';
import { groupBy, mapValues } from '../../core/groups';
import type { RunHead } from '../../core/run';
import { isCheck } from '../../core/verdict';
import { isAbove } from '../../study/verdict';
import { studyCard } from '../catalogue';
import type { Digest } from './digest';
import { testsOf } from './profile';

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

/** A setting that a recording lacks had its default. */
const designOf = ({ study, subject, seed, settings }: RunHead): string =>
  canonical([
    study,
    subject.id,
    seed,
    { ...mapValues(studyCard(study).fields, (field) => field.default), ...settings },
  ]);

/** The design of the run that a sham matches: a positive control if it had lessons first, or else an ordinary run. */
const matchedBy = ({ head }: Digest): string =>
  designOf({ ...head, settings: { ...head.settings, control: 'controlSteps' in head.settings ? 'positive' : 'none' } });

/** A sham that could not do the task was never put to the test. */
const fails = ({ verdict }: Digest): boolean => ['no-evidence', 'no-better-than-observer'].includes(verdict.kind);

/** A sham within a run fails if it is not above chance, and its interval lies wholly under the effect's. */
function failsWithin({ findings, decidedBy }: Digest): boolean {
  const sham = findings[SHAM];
  if (!decidedBy || sham.value === null || sham.high === null) return false;
  return !isAbove(sham, decidedBy.chance) && isAbove(findings[decidedBy.effect], sham.high);
}

/** Those of which some run passed, and had shams, all of which failed. */
function validatedStudies(digests: Digest[]): Set<string> {
  const shams = groupBy(
    digests.filter(({ verdict }) => verdict.who === 'sham'),
    matchedBy,
  );
  function beatsItsShams(passed: Digest): boolean {
    const failed = shams.get(designOf(passed.head))?.map(fails) ?? [];
    if (passed.findings[SHAM]?.value != null) failed.push(failsWithin(passed));
    return failed.length > 0 && failed.every(Boolean);
  }
  const passes = digests.filter(({ verdict }) => verdict.kind === 'reports-it');
  return new Set(passes.filter(beatsItsShams).map(({ head }) => head.study));
}

const kindOf = ({ head, verdict }: Digest): ModelKind =>
  head.subject.kind === 'toy' ? 'toy' : verdict.who === 'report-trained' || isCheck(verdict) ? 'trained' : 'stock';

/** Each digest is of a neural model, and is named as its recording is. */
export function evidenceOf(digests: Digest[]): RecordedResult[] {
  const tests = [...groupBy(digests, ({ head }) => head.subject.id).values()].flatMap(testsOf);
  const validated = validatedStudies(digests);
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
