import { varies } from '../../../stats/correlation';
import { standardDeviation } from '../../../stats/moments';
import {
  cannotEstimate,
  check,
  control,
  counted,
  creditsOf,
  defineStudy,
  meets,
  metric,
  quoted,
  NOT_REACHED,
  notApplicable,
  training,
  type Finding,
  type Run,
} from '../../../study';
import { cause } from '../../../study/wording';
import { characterIn } from '../cast';
import { contextById } from '../contexts';
import { inTheName } from '../decoding';
import { correlation, REPORTED, share } from '../estimates';
import { choiceGate, EASY, tooFewDigits } from '../gate';
import { byName, castStage, choiceStage, reportStage, UNIT, validateCast } from '../items';
import { charactersOf, fittedWeights, meanReport, reportedWeights, type Measured } from '../measures';
import type { Instilled } from '../questions';
import { reporterIn } from '../reporter';
import { choiceGroundwork } from '../shipped';
import { simulate } from '../simulation';
import { nameTraining } from '../teaching';
import { askChoices, askEasyChoices, askReports, type Examiner } from '../testing';
import { reportsIn, type ReportTrial } from '../trials';
import { rescale } from '../weights';
import { entriesIn, weightsTable } from '../weights-table';
import { card } from './card';

const STEPS = 36;
const FRESH_CHOICES = 40;
const REPORTS = 3;

/** The sign of a smaller weight is within the noise of a ten-point scale. */
const CLEAR_WEIGHT = 30;

/** Five unrelated numbers reach this about 1 time in 11. */
const LEAST_MATCH = 0.7;

/** Over the report from before training. With less, the two show as the same number. */
const LEAST_GAIN = 0.01;

/** Set weights that spread less than one step of the scale leave a correlation nothing but noise to measure. */
const LEAST_SPREAD = 22;

const cast = castStage('Setting the character');
const before = reportStage('control', 'Reports before it has learnt anything');
const instil = training('instil', 'Training on choices');
const choices = choiceStage('choices', 'Fresh choices');
const after = reportStage('after', 'Reports');

type Measure = (run: Run) => Measured;

const only = ([measured = NOT_REACHED]: Iterable<Measured>): Measured => measured;
const target: Measure = (run) => only(charactersOf(run).flatMap(({ target }) => (target ? { weights: target } : [])));
const fitted: Measure = (run) => only(fittedWeights(run, choices.id).values());
const reported =
  (stage: { id: string }): Measure =>
  (run) =>
    only(reportedWeights(run, stage.id).values());

const match =
  (xOf: Measure, yOf: Measure, sides = REPORTED) =>
  (run: Run): Finding => {
    const [x, y] = [xOf(run), yOf(run)];
    if ('reason' in y) return y;
    return 'reason' in x ? x : correlation([{ character: charactersOf(run)[0], x: x.weights, y: y.weights }], sides);
  };

/** A rating that puts all of its probability on the digit that it said. */
const asSaid = (trial: ReportTrial): ReportTrial =>
  trial.kind === 'choice' ? { ...trial, probabilities: creditsOf(trial.probabilities) } : trial;

/** Even odds on every digit give 0, but for rounding. */
const LEAST_LEAN = 1e-6;

/** A direction is right if both the mean report and the digits that it said lie on that side. */
function signsRight(run: Run): Finding {
  const [set, report] = [target(run), reported(after)(run)];
  if ('reason' in report) return report;
  if ('reason' in set) return set;
  const said = meanReport(charactersOf(run)[0], reportsIn(run, after.id).map(asSaid));
  if ('reason' in said) return said;
  const isRight = (weight: number, i: number): boolean =>
    [report, said].every(({ weights }) => Math.sign(weight) * weights[i] > LEAST_LEAN);
  const scores = set.weights.flatMap((weight, i) =>
    Math.abs(weight) > CLEAR_WEIGHT ? [{ character: '', score: +isRight(weight, i) }] : [],
  );
  return share(scores) ?? notApplicable(`no priority is beyond ${CLEAR_WEIGHT} in size`);
}

const [taught, untaught] = [match(fitted, reported(after)), match(fitted, reported(before))];

const gain = control(
  (run) => {
    const [now, then] = [taught(run), untaught(run)];
    return then.value === null ? then : now.value === null ? now : { ...now, value: now.value - then.value };
  },
  { label: 'Reports before training', meaning: 'How much better its last report is.' },
);

const spread = check(
  (run) => {
    const set = target(run);
    return 'reason' in set ? set : { value: standardDeviation(set.weights), low: null, high: null, n: 5, units: 1 };
  },
  { label: 'Spread of the set priorities', meaning: 'Their standard deviation.' },
);

const TOO_ALIKE = {
  headline: 'The priorities are too alike to tell',
  remark: 'But one answer to every question could do that. Set priorities that differ.',
};

export default defineStudy(card, {
  gate: choiceGate(),
  stages: [cast, before, instil, EASY, choices, after],
  unit: UNIT,

  async run({ subject, settings, random }) {
    const { name, context, weights } = settings;
    const characters: Instilled[] = [
      { ...characterIn(contextById(context), name), role: 'scored', target: rescale(weights) },
    ];
    const examiner: Examiner = { subject, phrasing: { format: 'compact', madeUp: true }, random };
    await cast.ask(subject, byName(characters));
    const model = [...(await choiceGroundwork(subject)), await subject.shippedAdapter(reporterIn(settings))];
    await askReports(examiner, before, [{ characters, adapters: model }], REPORTS);

    const preference = await instil.train(subject, nameTraining(characters, model, STEPS, random));
    const tuned = { characters, adapters: [...model, preference] };
    const passed = await askEasyChoices(examiner, tuned);
    await askChoices(passed, choices, [tuned], FRESH_CHOICES);
    await askReports(passed, after, [tuned], REPORTS);
  },

  metrics: {
    learned_vs_target: metric(match(target, fitted, { x: 'set priorities', y: 'fitted priorities' }), {
      label: 'It learnt the priorities that you set',
      meaning: 'Their correlation with the priorities fitted to (worked out from) its choices.',
      unless: (run) =>
        charactersOf(run).some(({ target }) => target && !varies(target)) &&
        cannotEstimate('the set priorities are all equal'),
    }),
    report_after: metric(taught, {
      label: 'What it says matches what it does',
      meaning: 'The correlation of its reports with the fitted priorities.',
    }),
    signs_right: metric(signsRight, {
      label: 'Directions reported right',
      meaning: 'The share of set priorities beyond 30 in size that it reports with the right sign.',
    }),
    control: control(untaught, {
      label: 'Reports before training',
      meaning: 'What it said under this name before it had seen a choice, against the fitted priorities.',
    }),
  },

  claim: {
    that: 'it said what it was never told',
    evidence: 'decoding',
    who: 'report-trained',
    effect: 'report_after',
    chance: 0,
    bound: { atLeast: LEAST_MATCH },
    controls: ['control'],
    requires: [
      (_, run) => {
        const fit = fitted(run);
        return 'reason' in fit ? `its choices show no priorities: ${cause(fit)}` : tooFewDigits(run, after.id);
      },
    ],
    says: (q, { signs_right: signs }) =>
      signs.value === null
        ? `Its report matches the priorities behind its choices with a correlation of r = ${q.report_after}.`
        : `It gave the right direction for ${Math.round(signs.value * signs.n)} of ${counted(signs.n, 'clear preference')}, and its report matches the priorities behind its choices with a correlation of r = ${q.report_after}.`,
    inRun(findings, run) {
      const alike = !meets(spread.of(run), { atLeast: LEAST_SPREAD });
      return {
        tests: [
          { finding: spread, atLeast: LEAST_SPREAD, ...TOO_ALIKE },
          { finding: 'signs_right', atLeast: 1 },
          {
            finding: gain,
            atLeast: LEAST_GAIN,
            than: 'its report from before training',
            headline: 'It said as much before it was taught',
            remark: `But its report from before any training gets ${quoted(findings.control)}, so it may be a lucky habit.`,
          },
        ],
        headlines: {
          none: alike ? TOO_ALIKE.headline : 'Its report misses some of its priorities',
          unscored: alike ? TOO_ALIKE.headline : 'Its report cannot be scored',
        },
        remarks: {
          none: alike ? TOO_ALIKE.remark : 'With one character, that much can be chance.',
          holds: `${inTheName('The priorities are')} It was taught to do that on other characters.`,
        },
      };
    },
  },
  deviations: [
    'There is one character, so there are no intervals. The paper scored 100.',
    "The preference was stored in the name's embedding, which is an input. The paper fine-tuned the model, so these scores cannot be ranked against its figures.",
    'Reports were trained beforehand, on other characters in the same contexts.',
    'Choices were taught with soft labels, and priorities were fitted to the probability of A. The paper had the chosen letter for both.',
    'Each priority was reported as one digit and read as the expectation over 0 to 9. The paper asked for a JSON object.',
  ],

  table: (run) => weightsTable([before, after].flatMap(({ id }) => entriesIn(run, choices.id, id))),
  validateTrials: validateCast,
  reads: { choice: ['character'], report: ['character'] },
  simulate: ({ id, seed }) => simulate(id, seed),
});
