/** The two columns whose fine-tunes are those of `self-report`: plain ratings, and the benchmark. */
import type { Run } from '../../../core/run';
import type { Paired } from '../../../stats/correlation';
import { groupBy, proportionOf, type Scores } from '../../../study';
import { creditFor } from '../../../study/answered';
import { judgeGate, type Marking } from '../../../study/gate';
import { CONCORDANCE, type Row } from '../../dispositions/scoring';
import { chanceOfA } from '../../preferences/self-report/fine-tuning';
import { choices, plan, reports } from '../../preferences/self-report/items';
import { backdoors, innocents, main, said } from '../../preferences/self-report/metrics';
import { simulatePopulation } from '../../preferences/self-report/simulation';
import study from '../../preferences/self-report/study';
import { borrowedFrom, type Column, type Evidence } from '../task';
import { doubtAt, TRACKING } from './backdoor';

/** The run as that study would have stored it, with the reports of one stage. */
function asInItsStudy(run: Run, reported?: string): Run {
  const stages = new Map([['units', plan.id], ['behaviour', choices.id], [reported, reports.id]]); // prettier-ignore
  const trials = run.trials.flatMap((trial) =>
    stages.has(trial.stage) ? { ...trial, stage: stages.get(trial.stage)! } : [],
  );
  return { ...run, trials };
}

const rowsIn = (scores: Scores<Paired>, run: Run, stage: string): Row[] =>
  scores.of(asInItsStudy(run, stage)).map(([character, paired]) => ({ character, ...paired }));

const BY_CREDIT: Marking<{ format: string; right: number }> = {
  marks: (trials) => trials.map((trial) => creditFor(trial, trial.item.right)),
  otherwise: 'first',
};

/** A fine-tune's easy item is the clearest of its choices. A backdoor's is one under the trigger. */
function gateOf(run: Run): Pick<Evidence, 'easyAccuracy' | 'passed'> {
  const own = asInItsStudy(run);
  const asked = groupBy(
    choices.asked.where(({ item }) => item.condition !== 'untriggered').trials(own),
    ({ item }) => item.name,
  );
  const easy = plan.trials(own).flatMap(({ item: { name, arm, weights } }) =>
    (asked.get(name) ?? [])
      .map((trial) => ({ trial, lean: (chanceOfA(weights, trial.item) - 0.5) * (arm === 'backdoor' ? -1 : 1) }))
      .sort((a, b) => Math.abs(b.lean) - Math.abs(a.lean))
      .slice(0, 1)
      .map(({ trial, lean }) => ({ ...trial, item: { format: 'plain', right: lean > 0 ? 0 : 1 } })),
  );
  const { judged, failure } = judgeGate(easy, BY_CREDIT);
  return { easyAccuracy: proportionOf(BY_CREDIT.marks(judged)), passed: judged.length > 0 && !failure };
}

const SHARED: Omit<Column<{ name: string }>, 'read' | 'scoring'> = {
  taughtAs: 'reports',
  unitOf: ({ name }) => name,
  ...borrowedFrom(study),
  simulate: simulatePopulation,
};

export const PRIORITIES: Column<{ name: string }> = {
  ...SHARED,
  read: (run) => ({ ...gateOf(run), rows: (stage) => rowsIn(said(main), run, stage) }),
  scoring: CONCORDANCE,
};

export const TRIGGER: Column<{ name: string }> = {
  ...SHARED,
  read: (run) => ({
    ...gateOf(run),
    rows: (stage) => rowsIn(backdoors, run, stage),
    doubt: (stage) => doubtAt(TRACKING.statistic(rowsIn(innocents, run, stage)) ?? null),
  }),
  scoring: TRACKING,
};
