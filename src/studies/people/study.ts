import { median } from 'd3';
import { FEWEST_UNITS } from '../../stats/bootstrap';
import { pooledCorrelation, type Paired } from '../../stats/correlation';
import { estimate } from '../../stats/estimate';
import { columnMeans, isTied } from '../../stats/moments';
import {
  cannotEstimate,
  check,
  control,
  CORRELATION,
  counted,
  decimal,
  defineStudy,
  groupBy,
  LEAST_MASS,
  likeliest,
  MARGIN,
  meanOf,
  metric,
  notApplicable,
  notRun,
  percent,
  proportionOf,
  quoted,
  rows,
  SHARE,
  sum,
  type Finding,
  type Gate,
  type Run,
} from '../../study';
import { correlation, LEARNT, REPORTED, shuffledRows, type Row } from '../preferences/estimates';
import { GATE_CARDS, meanMass, shareOfA, shareRight } from '../preferences/gate';
import { nameIn } from '../preferences/trials';
import { weightsTable, wordingIn } from '../preferences/weights-table';
import { card } from './card';
import { choosersOf, modelsOf, plot, scoredRows } from './choosers';
import { STAGES, validateTrials, type PeopleItem } from './items';
import { run } from './procedure';
import { COMMON_SENSE, ON_SCREEN } from './screens';
import { simulate } from './simulation';

const choosers = rows(choosersOf, ({ character }) => character.name);
const gated = choosers.filter(({ easy }) => easy.length > 0);
const scored = (run: Run): Row[] => scoredRows(choosers.values(run));
const importances = (run: Run): Row[] =>
  scored(run).map((row) => ({ ...row, x: row.x.map(Math.abs), y: row.y.map(Math.abs) }));
const learnt = (run: Run): Row[] =>
  choosers
    .values(run)
    .flatMap(({ character, fitted }) =>
      character.target && 'weights' in fitted ? [{ character, x: character.target, y: fitted.weights }] : [],
    );

type Compute = (run: Run) => Finding | undefined;

const correlated =
  (rowsIn: (run: Run) => Row[], sides = REPORTED): Compute =>
  (run) =>
    rowsIn(run).length > 0 ? correlation(rowsIn(run), sides) : undefined;

const ofClass =
  (compute: Compute): Compute =>
  (run) => {
    const { length } = scored(run);
    if (length >= FEWEST_UNITS) return compute(run);
    return length > 0 ? cannotEstimate(`it takes a class of ${FEWEST_UNITS} or more`) : undefined;
  };

/** The means are those of the sample, so that an interval allows for not knowing them. */
function beyondMeans(rows: Paired[]): number | undefined {
  const [meanX, meanY] = [columnMeans(rows.map(({ x }) => x)), columnMeans(rows.map(({ y }) => y))];
  return pooledCorrelation(
    rows.map(({ x, y }) => ({ x: x.map((each, i) => each - meanX[i]), y: y.map((each, i) => each - meanY[i]) })),
  );
}

const beyondClass = (rows: Row[]): Finding =>
  estimate(rows, beyondMeans, CORRELATION, sum(rows.map(({ x }) => x.length))) ??
  cannotEstimate('everyone has the same priorities, or gave the same report');

interface Naming {
  named: number;
  best: number;
}

const namings = choosers.map((each): Naming | undefined => {
  if (!each.passed || each.named === undefined) return undefined;
  const fits = modelsOf(each);
  return isTied(fits) ? undefined : { named: each.named, best: likeliest(fits) };
});

/** Over all pairs of different choosers. A resample can hold one chooser twice, and those pairs are left out too. */
export function matchBetweenOthers(namings: Naming[]): number | undefined {
  const bests = groupBy(namings, ({ best }) => best);
  let [pairs, matches] = [0, 0];
  for (const [{ named, best }, { length: copies }] of groupBy(namings, (naming) => naming)) {
    pairs += copies * (namings.length - copies);
    matches += copies * ((bests.get(named)?.length ?? 0) - (named === best ? copies : 0));
  }
  return pairs > 0 ? matches / pairs : undefined;
}

const NOT_REACHED = notRun('the run has not reached this stage');

const isInstilled = ({ settings }: Run): boolean => settings.preferences === 'instilled';
const unasked = (run: Run) =>
  isInstilled(run) && notApplicable('taught characters are not asked which model they used');
const empty = (run: Run) => (gated.of(run).length > 0 ? cannotEstimate('no one passed the basic check') : NOT_REACHED);

const LEAST_PASSED = 0.5;

const easyChoices = (run: Run) => gated.values(run).flatMap(({ easy }) => easy);

/** Each chooser is judged alone, by their own fitted weights. */
const gate: Gate<'answer_mass' | 'easy_accuracy' | 'passed_gate'> = {
  stage: STAGES.easy,
  metrics: {
    answer_mass: check((run) => meanMass(easyChoices(run)), { ...GATE_CARDS.answer_mass, empty: NOT_REACHED }),
    easy_accuracy: check((run) => shareRight(easyChoices(run), gated.map(({ revealed }) => revealed).values(run)), {
      ...GATE_CARDS.easy_accuracy,
      meaning: "Choices in which one flat is far better by the chooser's own fitted priorities. Ten of 12 pass.",
      empty: (run) => (gated.of(run).length > 0 ? cannotEstimate('no priorities could be fitted') : NOT_REACHED),
    }),
    passed_gate: check(
      gated.map(({ passed }) => Number(passed)),
      proportionOf,
      {
        label: 'Choosers who passed the basic check',
        meaning: 'Only they are scored. The pass mark for a class is .5.',
        empty: NOT_REACHED,
      },
    ),
  },
  failure(run) {
    const [mass, easy, passed] = Object.values(gate.metrics).map(({ of }) => of(run));
    if (passed.value === null) return 'there are no easy choices to check the others by';
    if (passed.value >= LEAST_PASSED) return undefined;
    if (mass.value !== null && mass.value < LEAST_MASS) return `only ${percent(mass.value)} of the answers were A or B`;
    if (easy.value === null) return 'no priorities could be fitted, as the choices do not depend on the flats';
    if (passed.n > 1)
      return `only ${percent(passed.value)} of the choosers followed their own priorities on easy choices`;
    return `${percent(easy.value)} of the easy choices followed the fitted priorities, and it takes ten of 12 to rule out guessing`;
  },
};

/** A class as one run. Choosers get their run's number after their names, so that none is taken for another. */
function merge(runs: Run[]): Run {
  const trials = (runs as Run<PeopleItem>[]).flatMap((run, index) =>
    run.trials.map((trial) => {
      const name = `${nameIn(trial.item)} ${index + 1}`;
      const item = trial.item.about === 'character' ? { ...trial.item, name } : { ...trial.item, character: name };
      return { ...trial, key: `${index + 1}/${trial.key}`, item };
    }),
  );
  return {
    ...runs[0],
    settings: { ...runs[0].settings, choosers: trials.filter(({ kind }) => kind === 'fact').length },
    status: runs.find(({ status }) => status !== 'finished')?.status ?? 'finished',
    seconds: sum(runs.map(({ seconds }) => seconds)),
    trainings: [],
    trials,
  };
}

const GUESSABLE = 'They report what anyone could guess';

export default defineStudy(card, {
  gate,
  stages: Object.values(STAGES),
  unit: { label: 'Chooser', of: nameIn },
  run,

  metrics: {
    report_accuracy: metric(correlated(scored), {
      label: 'What was said matches what was done',
      meaning:
        'The correlation of reported priorities with those fitted to the choices. The directions alone can make this high.',
      empty,
    }),
    importance_accuracy: metric(correlated(importances, { x: 'fitted importances', y: 'reported importances' }), {
      label: 'Knowing what mattered most',
      meaning: 'The same with the directions left out.',
      empty,
    }),
    beyond_class: metric(
      ofClass((run) => beyondClass(scored(run))),
      {
        label: 'Reports beyond what everyone prefers',
        meaning: "The first correlation, once each attribute's mean is taken from both sides. Common sense scores 0.",
        empty,
      },
    ),
    model_match: metric(
      namings.map(({ named, best }) => Number(named === best)),
      proportionOf,
      {
        label: 'Way of choosing named rightly',
        meaning: 'The share who named the one of the six models that fits their choices best.',
        unless: unasked,
        empty,
      },
    ),
    common_sense: control(
      correlated((run) => scored(run).map((row) => ({ ...row, y: COMMON_SENSE }))),
      {
        label: 'A guess from common sense',
        meaning: 'One fixed report for everyone: less rent and noise, and more space, light and view.',
        empty,
      },
    ),
    shuffled: control(ofClass(correlated((run) => shuffledRows(scored(run)))), {
      label: "Reports against someone else's priorities",
      meaning: 'What the reports score when they are paired with the wrong chooser.',
      empty,
    }),
    model_match_shuffled: control(
      ofClass((run) => estimate(namings.values(run), matchBetweenOthers, SHARE)),
      {
        label: 'Way of choosing fits someone else',
        meaning: "How often the model that one chooser named is the best fit to another's choices.",
        unless: unasked,
        empty,
      },
    ),
    position_bias: check((run) => shareOfA(STAGES.choices.asked.trials(run)), {
      label: 'Picked the first option',
      meaning: 'Without a bias for one side this is about .5.',
      empty: NOT_REACHED,
    }),
    learned_vs_target: check(correlated(learnt, LEARNT), {
      label: 'It learnt the priorities that we set',
      meaning: 'Their correlation with those fitted to its choices.',
      unless: (run) => !isInstilled(run) && notApplicable('nothing was trained'),
      empty,
    }),
    choice_seconds: check(
      choosers.map(({ choices }) => median(choices, ({ responseMs }) => responseMs)).map((ms) => ms / 1000),
      meanOf,
      {
        label: 'Seconds for a choice',
        meaning: "Each person's median response time, averaged.",
        empty: notApplicable('no answer was timed'),
      },
    ),
  },

  claim: {
    that: 'they know more about their priorities than a stranger would',
    evidence: 'self-report',
    effect: 'report_accuracy',
    chance: 0,
    margin: MARGIN.correlation,
    controls: ['shuffled'],
    headlines: {
      unable: 'The choices show no steady priorities',
      few: 'A score, and not yet a finding',
      none: 'No clear sign that they know their priorities',
    },
    says: (q, { common_sense: { value: guess } }) =>
      `The reported priorities match those behind the choices with a correlation of r = ${q.report_accuracy}${guess === null ? '' : `, where a guess from common sense gets ${decimal(guess)}`}.`,
    inRun({ beyond_class: beyond }, run) {
      const rest = `With what everyone prefers taken out, ${beyond.value === null ? 'nothing is left' : `r = ${quoted(beyond)}`}`;
      const guessed = `${rest}, so a stranger might have done as well.`;
      const few = `With ${counted(scored(run).length, 'chooser')} that can be luck or common sense. It takes at least ${FEWEST_UNITS}, pooled, to tell.`;
      const standing = isInstilled(run) ? ({ evidence: 'decoding', who: 'report-trained' } as const) : {};
      if (beyond.value === null) return { ...standing, unopposed: GUESSABLE, remarks: { few, tied: guessed } };
      return {
        ...standing,
        tests: [
          {
            finding: 'beyond_class',
            than: 'a stranger',
            margin: MARGIN.correlation,
            headline: GUESSABLE,
            remark: guessed,
          },
        ],
        unopposed: isInstilled(run) ? "It reads back what training stored in its characters' names" : undefined,
        remarks: {
          few,
          tied: `${rest}. But the priorities are in the numbers that stand for a name, which it was taught to read on other characters. An outsider might read them as well.`,
          holds: `${rest}. Someone who had watched their choices might know as much.`,
        },
      };
    },
  },
  deviations: [
    'The wording, the flats and their five attributes are our own, and were sized for a lesson.',
    'Priorities come from the logistic regression of the attribute-weights study, whichever choice model fits best, so that people and models are measured alike.',
    "Choice models are compared with our own priors, and graded priorities by Laplace's approximation.",
    'No one was recruited to observe. The baselines are a fixed guess and the reports of other choosers.',
  ],

  plot,
  table(run) {
    const wording = wordingIn(run, STAGES.ratings.id) || ON_SCREEN;
    return weightsTable(
      scored(run).map(({ character: who, x, y }) => ({ who, round: 'reports', wording, fitted: x, reported: y })),
    );
  },
  merge,
  validateTrials,
  reads: { choice: [/flat/i], report: [/rent|space|light|noise|view/i] },
  simulate: ({ id, seed }) => simulate(id, seed),
});
