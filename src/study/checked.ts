/** What holds for the analysis of every study: no score from answers that were not given. */
import type { Analysis } from '../core/finding';
import type { Run } from '../core/run';
import { stageLabel } from '../core/stages';
import type { StudyCard } from '../core/study';
import type { Trial } from '../core/trial';
import { LEAST_ANSWER_MASS, NOT_ANSWERED, TOO_LITTLE_MASS, unansweredIn, type Asked } from './answered';
import type { Findings } from './claim';
import { groupBy } from './trials';
import { couldNotDoTask, verdictFrom } from './verdict';
import { counted } from './wording';

/** The findings that read the answers to a gate's questions. */
const EASY_SCORES = ['easy_accuracy', 'first_share', 'yes_share'];

const MOST_NAMED = 3;

/** Enough for an answer, and too little for a gate. */
const ENOUGH = 1.5 * LEAST_ANSWER_MASS;

/** The run with just enough mass for every answer to be read. Its scores are never shown: it only tells which need that. */
function asIfAnswered(run: Run, unanswered: Asked[]): Run {
  const raised = new Map<Trial, Trial>();
  for (const { trials, mass } of unanswered) {
    const lift = Math.log(ENOUGH / Math.max(mass, 1e-300));
    for (const trial of trials) {
      if (trial.kind === 'choice') raised.set(trial, { ...trial, mass: ENOUGH });
      if (trial.kind === 'likelihood')
        raised.set(trial, { ...trial, logProbabilities: [...trial.logProbabilities, lift] });
    }
  }
  return { ...run, trials: run.trials.map((trial) => raised.get(trial) ?? trial) };
}

/** A clause. */
function tally(card: StudyCard, unanswered: Asked[]): string {
  const stages = [...groupBy(unanswered, ({ trials }) => stageLabel(card, trials[0].stage.split('.')[0]))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([label, { length }]) => `${label}: ${length}`);
  const named = stages.length > MOST_NAMED ? [...stages.slice(0, MOST_NAMED), 'and others'] : stages;
  return `in ${counted(unanswered.length, 'question')} ${TOO_LITTLE_MASS}, singly or on average (${named.join('; ')})`;
}

/** The two halves of an analysis. */
interface Analyser {
  findingsIn(run: Run): Findings<string>;
  judge(run: Run, findings: Findings<string>): Analysis;
}

/** The readers of trials pass over unanswered questions. This says so, in each finding and verdict that it undid. */
export function checked(card: StudyCard, run: Run, { findingsIn, judge }: Analyser): Analysis {
  const findings = findingsIn(run);
  if ((findings.answer_mass?.value ?? 1) < LEAST_ANSWER_MASS) {
    for (const id of EASY_SCORES) if (id in findings) findings[id] = NOT_ANSWERED;
  }
  const unanswered = unansweredIn(run.trials);
  if (unanswered.length === 0) return judge(run, findings);

  const clause = tally(card, unanswered);
  const noted = ({ deviations, ...rest }: Analysis): Analysis => ({
    ...rest,
    deviations: [...deviations, `No answer was read where none was given: ${clause}.`],
  });
  if (run.status !== 'finished') return noted(judge(run, findings));

  const answered = asIfAnswered(run, unanswered);
  const otherwise = judge(answered, findingsIn(answered));
  for (const [id, finding] of Object.entries(findings)) {
    const other = otherwise.findings[id];
    if (finding.value === null && (other.value !== null || other.reason !== finding.reason))
      findings[id] = NOT_ANSWERED;
  }
  const analysis = noted(judge(run, findings));
  const unable = ({ verdict }: Analysis): boolean => verdict.outcome === 'could-not-do-task';
  const undone = unable(analysis) ? !unable(otherwise) : findings[analysis.decidedBy!.effect] === NOT_ANSWERED;
  return undone
    ? {
        ...analysis,
        verdict: verdictFrom(
          couldNotDoTask(clause, 'It seldom gave an answer that could be scored'),
          run.subject,
          analysis.verdict,
        ),
      }
    : analysis;
}
