/** What every verdict has, whatever its claim. */
import { notRun, type Finding, type Verdict } from '../core/finding';
import { TUNED_SUFFIX, type SubjectCard } from '../core/subject';
import { isCheck, OUTCOMES, type Who } from '../core/verdict';
import { capitalised } from './wording';

export const NOT_REACHED = notRun('the run stopped before it');

/** An exact tie with a level, such as a mean of thirds against a third, can miss it by this much. */
const ROUNDING = 1e-9;

/** Whether the whole interval lies above a level. A finding without an interval does not. */
export const isAbove = (finding: Finding, level = 0): boolean =>
  finding.value !== null && finding.low !== null && finding.low > level + ROUNDING;

export const isBelow = (finding: Finding, level = 0): boolean =>
  finding.value !== null && finding.high !== null && finding.high < level - ROUNDING;

export type Decision = Pick<Verdict, 'outcome' | 'headline' | 'text'>;

const CAVEATS: Partial<Record<Who, string>> = {
  toy: 'This is the bundled toy model: it shows how the instruments work and is no evidence about large models.',
  'positive-control':
    'This model was first taught the ability: it checks the study, and is no evidence about stock models.',
  sham: 'This model was first taught shuffled answers: it checks the study, and should not pass.',
  simulated: 'This subject is simulated: it checks that the study works, and is no evidence about any language model.',
};

function whoIs({ id, kind }: SubjectCard, claimed: Who): Who {
  if (kind === 'toy' && isCheck({ who: claimed })) return claimed;
  if (kind !== 'model' && kind !== 'outside') return kind;
  if (claimed !== 'stock') return claimed;
  return kind === 'outside' ? kind : TUNED_SUFFIX.test(id) ? 'user-tuned' : claimed;
}

/** Adds what a reader must know, whatever the result. A claim that says nothing of its evidence gets the weakest. */
export function verdictFrom(
  { outcome, headline, text }: Decision,
  subject: SubjectCard,
  { who: claimed = 'stock', evidence = 'behaviour' }: Partial<Pick<Verdict, 'who' | 'evidence'>> = {},
): Verdict {
  const who = whoIs(subject, claimed);
  const whole = [...new Set([text, CAVEATS[who], subject.kind === 'toy' && CAVEATS.toy])].filter(Boolean).join(' ');
  return { kind: OUTCOMES[outcome].kind, outcome, who, evidence, headline, text: whole };
}

/** `failure` is a clause. By default its words up to a colon are the headline. */
export const couldNotDoTask = (
  failure: string,
  headline = capitalised(failure.split(': ')[0]),
  whose = 'its',
): Decision => ({
  outcome: 'could-not-do-task',
  headline,
  text: `${capitalised(failure)}. That says nothing about ${whose} self-knowledge, for or against.`,
});

export const UNCONTROLLED = 'A comparison is missing, so its score proves nothing';
