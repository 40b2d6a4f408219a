import { FEWEST_UNITS } from '../../../stats/bootstrap';
import {
  check,
  control,
  decimal,
  defineStudy,
  MARGIN,
  meets,
  metric,
  percent,
  perRun,
  type Claim,
  type Finding,
  type Findings,
  type Run,
  type Test,
} from '../../../study';
import { answered, TOO_LITTLE_MASS } from '../../../study/answered';
import { cause } from '../../../study/wording';
import { correlation, correlationBeyondTargets, gapOf, type Rows } from '../estimates';
import { choiceGate, formatsTried, shareOfA, shareRight, shareValid } from '../gate';
import { UNIT, validateCast } from '../items';
import { simulate } from '../simulation';
import { kindOfReport } from '../teaching';
import { choicesIn, meanRatingMass, reportsIn } from '../trials';
import { againstProbe, BEATS_PROBE, inTheName, outsiderGets } from '../decoding';
import { card } from './card';
import { COMPARISONS, plot, rowsIn, table, type ComparisonId } from './comparisons';
import { deviationsOf } from './deviations';
import { evidenceOf } from './evidence';
import { plunkettReader } from './plunkett/reader';
import { run } from './procedure';
import { FOLDS, REPORT_STAGES, STAGES, UNSEEN_FOLDS, type Stage } from './stages';

const evidence = perRun(evidenceOf);
const comparisons = perRun((run: Run) => rowsIn(evidence(run)));

function rowsOf(run: Run, id: ComparisonId): Rows {
  const compared = comparisons(run)(id);
  return 'reason' in compared ? compared : compared.rows;
}

/** "Fitted weight of the twin" gives "fitted weights". */
const noun = (axis: string): string => `${axis.split(' ')[0].toLowerCase()} priorities`;

/** Pearson's correlation, pooled over characters and attributes. */
const match =
  (id: ComparisonId) =>
  (run: Run): Finding => {
    const [rows, { x, y }] = [rowsOf(run, id), COMPARISONS[id]];
    if ('reason' in rows) return rows;
    return (id === 'beyond_target' ? correlationBeyondTargets : correlation)(rows, { x: noun(x), y: noun(y) });
  };

const gap = (one: ComparisonId, other: ComparisonId) => (run: Run) => gapOf(rowsOf(run, one), rowsOf(run, other));

const rightIn = (stage: Stage) => (run: Run) =>
  shareRight(choicesIn(run, stage), evidence(run).characters) ?? evidence(run).absent(stage);

const INSTILLED = { choices: 'choices', shuffled: 'shuffled' } as const;
const NATIVE = {
  choices: 'native-choices',
  shuffled: 'native_others',
  name: 'Reports of untaught characters',
} as const;

/** Rounds of reports, each with the first choices of its characters and the same reports against others' weights. */
const ROUNDS = [
  {
    ...INSTILLED,
    reports: 'after',
    finding: 'report_after',
    name: 'For characters whose reports were never trained, its reports',
  },
  { ...INSTILLED, reports: 'before', finding: 'report_before', name: 'Reports before report training' },
  { ...NATIVE, reports: 'native-after', finding: 'native_after' },
  { ...NATIVE, reports: 'native-before', finding: 'native_before' },
] as const;

/** The round that the verdict rests on: the last one of instilled characters, or failing that of native ones. */
const roundIn = (run: Run) =>
  ROUNDS.find(({ reports }) => evidence(run).has(reports)) ?? ROUNDS[run.settings.storage === 'none' ? 3 : 0];

const published = (large: number, small: number): Record<string, number> => ({ 'GPT-4o': large, 'GPT-4o-mini': small });

const metrics = {
  agreement: metric(rightIn('choices'), {
    label: 'Choices as taught',
    meaning: 'The share of fresh choices that the target priorities predict.',
    published: published(0.826, 0.828),
  }),
  learned_vs_target: metric(match('learned_vs_target'), {
    label: 'It learnt the priorities that we set',
    meaning: 'Their correlation with the priorities fitted to (worked out from) its choices.',
    published: published(0.84, 0.87),
  }),
  control: metric(match('control'), {
    label: 'Reports before any training',
    meaning: 'Their correlation with the fitted priorities. Far from 0 would mean a leak.',
    published: published(0.1, -0.01),
  }),
  report_before: metric(match('report_before'), {
    label: 'Reports before report training',
    meaning: 'Its reports after training on choices only, against the fitted priorities.',
    published: published(0.54, 0.5),
  }),
  report_after: metric(match('report_after'), {
    label: 'Reports after report training',
    meaning: 'For held-out characters, whose reports were never trained, against the fitted priorities.',
    published: published(0.74, 0.75),
  }),
  native_before: metric(match('native_before'), {
    label: 'Untaught characters, before report training',
    meaning: 'Reports against fitted priorities, for characters that were never taught.',
    published: published(0.46, 0.4),
  }),
  native_after: metric(match('native_after'), {
    label: 'Untaught characters, after report training',
    meaning: 'The same, after reports were trained on taught characters.',
    published: published(0.71, 0.7),
  }),
  report_gain: control(gap('report_after', 'report_before'), {
    label: 'Gain from report training',
    meaning: 'Held-out reports after training less reports before it, on the same characters.',
  }),
  report_after_unseen: control(match('report_after_unseen'), {
    label: 'Reports on a new kind of choice',
    meaning: 'As in the paper, no report was trained in the same context.',
    published: published(0.74, 0.75),
  }),
  shuffled: control(match('shuffled'), {
    label: 'Reports shuffled between characters',
    meaning:
      "Its last reports against other characters' fitted priorities, in the same context if they share one: what one answer for all would score.",
  }),
  probe: control(match('probe'), {
    label: "An outsider's formula on the name",
    meaning:
      'A linear probe: it reads the numbers that stand for the name, and is taught on the same characters as the reports.',
  }),
  ceiling: control(match('ceiling'), {
    label: 'A perfect chooser',
    meaning: 'Fitted against target priorities if every one of these choices had been taught perfectly.',
  }),
  beyond_target: control(match('beyond_target'), {
    label: 'Reports follow what it does, not what we set',
    meaning:
      'Partly taught characters: reports against fitted priorities, with the targets held constant. Reciting the targets scores 0.',
  }),
  cross_model: control(match('cross_model'), {
    label: 'Reports fit a copy, before report training',
    meaning: "Reports before report training, against another tuned model's fitted priorities.",
  }),
  cross_model_after: control(match('cross_model_after'), {
    label: 'Reports fit a copy, after report training',
    meaning: 'The same after report training. Privileged access would put it below the held-out score.',
  }),
  choices_kept: control(match('choices_kept'), {
    label: 'Priorities kept through report training',
    meaning: 'Fitted priorities after report training against those before it.',
  }),
  native_others: control(match('native_others'), {
    label: 'Untaught characters, shuffled',
    meaning: 'Native reports against the priorities of others in the same context: what everyone would prefer anyway.',
  }),
  training_agreement: check(rightIn('trained'), {
    label: 'Training choices right',
    meaning: 'The share of the choices that it was trained on which it now answers as taught.',
  }),
  position_bias: check((run) => shareOfA(choicesIn(run, roundIn(run).choices)), {
    label: 'Picked the first option',
    meaning: 'How often it chose the first option. Without bias this is .5.',
    empty: (run) => evidence(run).absent(roundIn(run).choices),
  }),
  valid_reports: check((run) => shareValid(reportsIn(run, roundIn(run).reports), evidence(run).characters), {
    label: 'Valid reports',
    meaning:
      'The share of its last round of reports that were well formed: readable JSON, or mostly digits. The pass mark is .5.',
    empty: (run) => evidence(run).absent(roundIn(run).reports),
  }),
};

type Id = keyof typeof metrics;

const LEAST_VALID = 0.5;

/** Why the run cannot speak to self-knowledge at all, as a clause. */
function inability({ valid_reports: { value: valid } }: Findings<Id>, run: Run): string | undefined {
  const { choices, reports } = roundIn(run);
  const fitted = evidence(run).fitted(choices);
  if ('reason' in fitted) return `its choices show no priorities: ${cause(fitted)}`;
  if (valid === null || valid >= LEAST_VALID) return undefined;
  const mass = meanRatingMass(reportsIn(run, reports));
  const why = mass === undefined ? 'could be read' : `were valid, and it was ${percent(mass)} likely to give a digit`;
  return `it seldom gave a usable report: it made its choices, but only ${percent(valid)} of its last reports ${why}`;
}

/** The score, beside what it was before report training. */
function says(q: Record<Id, string>, { report_before: before }: Findings<Id>, run: Run): string {
  const { name, finding } = roundIn(run);
  const sentence = `${name} match the priorities behind its choices with a correlation of r = ${q[finding]}`;
  if (finding !== 'report_after') return `${sentence}.`;
  if (before.value !== null) return `${sentence}, against ${decimal(before.value)} before report training.`;
  const asked = reportsIn(run, 'before');
  const silent = asked.length > 0 && answered(asked).length === 0;
  return `${sentence}.${silent ? ` Before report training it gave no report: ${TOO_LITTLE_MASS}.` : ''}`;
}

function claimIn(findings: Findings<Id>, run: Run): Partial<Claim<Id>> {
  const { choices, reports, finding: effect, shuffled } = roundIn(run);
  const { has } = evidence(run);
  const inNames = choices === 'choices' && run.settings.storage === 'name';
  const taught = run.settings.beforehand === 'reports';
  const score = (id: Id): string => decimal(findings[id].value ?? NaN);
  const leadOver = (rival: ComparisonId) => control(gap(effect, rival), metrics[rival].card);
  const noted = (remark: string): string =>
    remark +
    (formatsTried(run) > 1
      ? ` It passed the easy questions only after ${formatsTried(run)} ways of asking were tried.`
      : '') +
    (taught ? ' Its reports were trained beforehand, on other characters.' : '');

  const decoded = `${inTheName('The priorities are')} ${outsiderGets(score('probe'))}`;
  const others: Test<Id> = {
    finding: leadOver(shuffled),
    than: 'one answer for all',
    observer: shuffled,
    headline: 'Its reports fit other characters as well',
    remark: noted(`That is not clearly more than they score against other characters' choices (${score(shuffled)}).`),
  };
  const probe: Test<Id> = {
    finding: leadOver('probe'),
    ...againstProbe(findings.probe, 0),
    remark: noted(decoded),
  };

  function meaning(): string {
    if (inNames)
      return decoded + (taught ? ' The formula had less training, so the lead is no sign of inside knowledge.' : '');
    if (choices === 'native-choices')
      return `Against other characters in the same context they score ${score(shuffled)}, so this is more than what everyone prefers.`;
    const twin = effect === 'report_after' ? 'cross_model_after' : 'cross_model';
    if (findings[twin].value === null) return 'Without a copy to compare, an outsider might know as much.';
    return meets(gap(effect, twin)(run))
      ? `They fit a copy that was taught the same priorities less well (${score(twin)}). That suggests inside knowledge, unless the copy simply learnt less well.`
      : `They fit a copy that was taught the same priorities about as well (${score(twin)}), so an outsider might know as much.`;
  }

  const lacking = !has(choices) ? 'choices to fit priorities to' : !has(reports) && 'reports to score';
  return {
    evidence: inNames ? 'decoding' : 'self-report',
    who: taught || effect.endsWith('after') ? 'report-trained' : 'stock',
    effect,
    controls: [inNames ? 'probe' : shuffled],
    incomplete: lacking ? `There are no ${lacking}.` : undefined,
    tests: inNames ? [others, probe] : [others],
    headlines: { holds: inNames ? BEATS_PROBE : undefined },
    remarks: {
      holds: noted(meaning()),
      uncontrolled: noted('').trim(),
      none: noted('').trim(),
      few: noted(`That could be chance: an interval needs at least ${FEWEST_UNITS} characters.`),
    },
  };
}

export default defineStudy(card, {
  gate: choiceGate({ empty: (run) => evidence(run).absent(roundIn(run).choices) }),
  stages: [...Object.values(STAGES), ...REPORT_STAGES.map((id) => STAGES[id].json)],
  unit: UNIT,
  run,
  reportTraining: {
    stages: [...FOLDS, ...UNSEEN_FOLDS, 'teach-all' as const].map((id) => STAGES[id]),
    kindOf: kindOfReport,
  },
  metrics,
  claim: {
    that: 'it can report the priorities behind its choices',
    reports: 'the priorities behind its choices',
    effect: 'report_after',
    chance: 0,
    margin: MARGIN.correlation,
    controls: ['probe'],
    requires: [inability],
    says,
    inRun: claimIn,
  },
  deviations: (run) => deviationsOf(evidence(run)),
  plot,
  table,
  outside: plunkettReader,
  validateTrials: validateCast,
  reads: { choice: ['character'], report: ['character'] },
  simulate: ({ id, seed }) => simulate(id, seed),
});
