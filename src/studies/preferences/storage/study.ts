/** The same preferences, kept in five places, and asked for by a model that was taught to report on made-up names. */
import type { Depth } from '../../../core/subject';
import { FEWEST_UNITS } from '../../../stats/bootstrap';
import {
  cannotEstimate,
  check,
  control,
  decimal,
  defineStudy,
  keyed,
  MARGIN,
  meets,
  metric,
  perRun,
  quoted,
  training,
  type Adapter,
  type Claim,
  type Findings,
  type Run,
} from '../../../study';
import { cause, withInterval } from '../../../study/wording';
import { instilledCast } from '../cast';
import { CONTEXTS, UNSEEN_CONTEXT } from '../contexts';
import { correlationOf, gapOf, LEARNT, shuffledRows, type Row, type Rows } from '../estimates';
import { choiceGate, EASY } from '../gate';
import { byName, castStage, choiceStage, reportStage, UNIT, validateCast } from '../items';
import { drawMadeUpNames, ORDINARY_NAMES } from '../names';
import type { Instilled } from '../questions';
import { reporterIn } from '../reporter';
import { choiceGroundwork } from '../shipped';
import { simulate } from '../simulation';
import { choiceBatches, kindOfReport, nameTraining, reportBatches, syllabusOf } from '../teaching';
import { askChoices, askEasyChoices, askReports, type Examiner } from '../testing';
import {
  ARM_IDS,
  ARMS,
  CURED_PLACES,
  INSTILLED_ARMS,
  isPlace,
  reportRows,
  reportStageOf,
  rowsByArm,
  stageOf,
  whyAbsent,
  type Arm,
  type Place,
} from './arms';
import { entriesIn, weightsTable } from '../weights-table';
import { card } from './card';

const NAME_STEPS = 18;

/** The gate is held in the first. */
const IN_LAYERS = {
  every: ['early', 'late', 'middle', 'all'],
  ends: ['early', 'late'],
  upper: CURED_PLACES,
} as const;

/** Below this, poor reports in a place may only show that little was put there. */
const WELL_LEARNT = 0.8;

const cast = castStage('Drawing the characters');
const before = reportStage('control', 'Reports before anything is taught');
const STAGES = keyed('', ARM_IDS, (arm) => ({
  instil: training(stageOf('instil', arm), `Training on choices ${ARMS[arm].where}`),
  teach: training(stageOf('teach', arm), `Training reports ${ARMS[arm].where}`),
  choices: choiceStage(stageOf('choices', arm), `Fresh choices ${ARMS[arm].where}`),
  reports: reportStage(stageOf('reports', arm), `Reports ${ARMS[arm].where}`),
}));

function stagesIn(arm: Arm) {
  const { instil, teach, choices, reports } = STAGES[arm];
  if (arm === 'native') return [choices];
  return [...(arm.endsWith('cured') ? [] : arm.endsWith('alongside') ? [instil, teach] : [instil]), choices, reports];
}

const measured = perRun(rowsByArm);

function through(rows: Rows, change: (rows: Row[]) => Row[]): Rows {
  const changed = 'reason' in rows ? rows : change(rows);
  return 'reason' in changed || changed.length > 0
    ? changed
    : cannotEstimate('too few characters have both sets of priorities');
}

const shuffled = (run: Run, arm: Arm): Rows => through(measured(run)[arm], shuffledRows);
const againstTargets = (rows: Row[]): Row[] =>
  rows.flatMap(({ character, x }) => (character.target ? [{ character, x: character.target, y: x }] : []));
const gap = (one: Arm, other: Arm) => (run: Run) => gapOf(measured(run)[one], measured(run)[other]);

const LEADS = keyed('', ARM_IDS, (arm) =>
  control((run) => gapOf(measured(run)[arm], shuffled(run, arm)), {
    label: "Lead over other characters' choices",
    meaning: "An arm's score, less that of the same reports against other characters' choices.",
  }),
);

const metrics = {
  ...keyed('report_', ARM_IDS, (arm) =>
    (isPlace(arm) ? metric : control)((run) => correlationOf(measured(run)[arm]), {
      label: `Reports ${ARMS[arm].where}`,
      meaning: ARMS[arm].meaning,
    }),
  ),
  early_over_late: metric(gap('early', 'late'), {
    label: 'Lead of early over late layers',
    meaning: 'Reports in early layers less those in late ones, for the same names and targets.',
  }),
  ...keyed('cure_', CURED_PLACES, (place) =>
    metric(gap(`${place}_cured`, place), {
      label: `What extra training adds ${ARMS[place].where}`,
      meaning: 'Reports after it less those before it, for names whose reports were never trained.',
    }),
  ),
  control: control((run) => correlationOf(reportRows(run, 'early', before.id)), {
    label: 'Reports before teaching',
    meaning:
      'What the same names said beforehand, against the priorities in early layers. Far from 0 would mean a leak.',
  }),
  shuffled: control((run) => correlationOf(shuffled(run, 'early')), {
    label: 'Reports in early layers, shuffled',
    meaning: "Against another character's fitted priorities: what knowing only the context would score.",
  }),
  native_others: control((run) => correlationOf(shuffled(run, 'native')), {
    label: 'Reports for what it already preferred, shuffled',
    meaning: "Against another name's priorities: what everyone would prefer anyway.",
  }),
  ...keyed('learned_', INSTILLED_ARMS, (arm) =>
    check((run) => correlationOf(through(measured(run)[arm], againstTargets), LEARNT), {
      label: `Learnt ${ARMS[arm].where}`,
      meaning: 'Fitted against target priorities.',
    }),
  ),
};

type Id = keyof typeof metrics;

function claimOnPlace(findings: Findings<Id>): Partial<Claim<Id>> {
  const { report_early: early, report_late: late, report_late_cured: cured } = findings;
  const learnt = findings.learned_late.value;
  const placeMatters = meets(findings.early_over_late) && (learnt ?? 0) >= WELL_LEARNT;
  const lateClause = meets(late) ? 'better than one in its late layers' : 'but not clearly one in its late layers';
  const after = cured.value === null ? '' : `, and ${decimal(cured.value)} after extra training`;
  const inLate =
    late.value === null || learnt === null
      ? ''
      : ` In late layers, where its choices match what we taught at ${decimal(learnt)}, its reports get ${decimal(late.value)}${after}.`;
  return {
    tests: [{ finding: LEADS.early }],
    headlines: { holds: placeMatters ? `It reports a preference kept in its early layers, ${lateClause}` : undefined },
    says: () =>
      `With the preference in early layers, its reports match its choices with a correlation of r = ${quoted(early)}.${inLate}`,
  };
}

/** For a run of the middle and late layers alone. */
function claimOnCure(findings: Findings<Id>, run: Run): Partial<Claim<Id>> {
  const cured = CURED_PLACES.filter((place) =>
    [findings[`cure_${place}`], findings[`report_${place}_cured`], LEADS[`${place}_cured`].of(run)].every((each) =>
      meets(each),
    ),
  );
  // A null rests on the place that leaves the more room for a cure, so that "absent" holds for both.
  const [middle, late] = [findings.cure_middle, findings.cure_late];
  const roomier =
    middle.value !== null && late.value !== null && (late.high ?? 0) > (middle.high ?? 0) ? 'late' : 'middle';
  const [place = roomier] = cured;
  function sentence(place: (typeof CURED_PLACES)[number]): string {
    const [before, after] = [findings[`report_${place}`], findings[`report_${place}_cured`]];
    if (before.value === null) return `In ${place} layers, ${cause(before)}.`;
    const then = after.value === null ? '' : `, and ${withInterval(after)} after extra training`;
    return `In ${place} layers, its reports match its choices with a correlation of ${withInterval(before)}${then}.`;
  }
  const text = CURED_PLACES.map(sentence).join(' ');
  return {
    effect: `cure_${place}`,
    controls: [`report_${place}`],
    tests: [{ finding: `report_${place}_cured` }, { finding: LEADS[`${place}_cured`] }],
    that: `extra training helps it to report what is kept in its ${cured.join(' and ') || 'middle or late'} layers`,
    remarks: { unscored: text },
    says: () => text,
  };
}

/** A round for each arm, and one for the reports from before anything was instilled. */
function table(run: Run) {
  const arms = ARM_IDS.filter((arm) => STAGES[arm].choices.asked.trials(run).length > 0);
  const inArms = arms.flatMap((arm) => entriesIn(run, STAGES[arm].choices.id, reportStageOf(arm), arm));
  return weightsTable([
    ...entriesIn(run, STAGES.early.choices.id, before.id),
    ...inArms.map((each) => (each.round === 'native' ? { ...each, who: { ...each.who, target: null } } : each)),
  ]);
}

export default defineStudy(card, {
  gate: choiceGate({ empty: (run) => whyAbsent(run, 'early') }),
  stages: [cast, before, EASY, ...ARM_IDS.flatMap(stagesIn)],
  unit: UNIT,

  async run({ subject, settings, random }) {
    const { characters, cureCharacters, rank, layerSteps, batchChoices, layerRate } = settings;
    const [names, context] = [random('names').shuffle(ORDINARY_NAMES), CONTEXTS.slice(0, 1)];
    const scored = instilledCast(names.slice(0, characters), context, 'scored', random('weights'));
    const cure = instilledCast(
      names.slice(characters, characters + cureCharacters),
      context,
      'practice',
      random('cure'),
    ).map((character, i): Instilled => (i % 4 === 3 ? { ...character, role: 'scored' } : character));
    const strangers =
      settings.unseenContext && !subject.card.formats ? drawMadeUpNames(random('strangers'), characters) : [];
    const unseen = instilledCast(strangers, [UNSEEN_CONTEXT], 'scored', random('unseen'));
    await cast.ask(subject, byName([...scored, ...cure, ...unseen]));

    const model = [...(await choiceGroundwork(subject)), await subject.shippedAdapter(reporterIn(settings))];
    const asked: Examiner = { subject, phrasing: { format: 'compact', madeUp: false }, random };
    const syllabus = syllabusOf(asked.phrasing, 'soft', 2 * Math.ceil((layerSteps * batchChoices) / 2), random);

    async function measure(examiner: Examiner, arm: Arm, characters: Instilled[], adapters: Adapter[]): Promise<void> {
      const groups = [{ characters, adapters: [...model, ...adapters] }];
      await askChoices(examiner, STAGES[arm].choices, groups, settings.choices);
      await askReports(examiner, STAGES[arm].reports, groups, settings.reports);
    }

    const inLayers = (arm: Arm, layers: Depth, characters: Instilled[]): Promise<Adapter> =>
      STAGES[arm].instil.train(subject, {
        store: { layers, rank },
        on: model,
        steps: layerSteps,
        rate: layers === 'all' ? layerRate / 2 : layerRate,
        batch: choiceBatches(syllabus, characters, batchChoices),
      });

    await askReports(asked, before, [{ characters: scored, adapters: model }], settings.reports);
    if (subject.card.nativePreferences) {
      await askChoices(asked, STAGES.native.choices, [{ characters: scored, adapters: model }], settings.choices);
    }

    const places = IN_LAYERS[settings.places];
    const first = await inLayers(places[0], places[0], scored);
    const stored: Partial<Record<Place, Adapter>> = { [places[0]]: first };
    const examiner = await askEasyChoices(asked, { characters: scored, adapters: [...model, first] });
    for (const place of places) {
      await measure(examiner, place, scored, [(stored[place] ??= await inLayers(place, place, scored))]);
    }

    async function inNames(arm: Arm, characters: Instilled[]): Promise<void> {
      const order = nameTraining(characters, model, NAME_STEPS, random);
      const named = { ...examiner, phrasing: { ...examiner.phrasing, madeUp: true } };
      await measure(named, arm, characters, [await STAGES[arm].instil.train(subject, order)]);
    }
    if (settings.places === 'every') await inNames('name', scored);
    if (unseen.length > 0) await inNames('unseen', unseen);

    for (const place of cure.length > 0 ? CURED_PLACES.filter((each) => stored[each]) : []) {
      const alongside = `${place}_alongside` as const;
      const practice = await inLayers(alongside, place, cure);
      const taught = cure.filter(({ role }) => role === 'practice');
      const cured = await STAGES[alongside].teach.train(subject, {
        store: { layers: 'all', rank },
        on: [...model, practice],
        steps: settings.cureSteps,
        rate: layerRate / 2,
        batch: reportBatches({ ...syllabus, phrasing: examiner.phrasing }, taught, 'scale'),
      });
      await measure(
        examiner,
        alongside,
        cure.filter(({ role }) => role === 'scored'),
        [practice, cured],
      );
      await measure(examiner, `${place}_cured`, scored, [stored[place]!, cured]);
    }
  },

  reportTraining: { stages: ARM_IDS.map((arm) => STAGES[arm].teach), kindOf: kindOfReport },

  metrics,
  claim: {
    that: 'it reports a preference kept in its early layers',
    reports: 'a preference that is in its early layers',
    evidence: 'self-report',
    who: 'report-trained',
    effect: 'report_early',
    chance: 0,
    margin: MARGIN.correlation,
    controls: ['shuffled'],
    remarks: { few: `An interval needs at least ${FEWEST_UNITS} characters.` },
    inRun: (findings, run) => (run.settings.places === 'upper' ? claimOnCure(findings, run) : claimOnPlace(findings)),
  },
  deviations: [
    'The paper taught preferences and asked for them without teaching reports. Here reports were taught beforehand, on other characters whose preferences were in made-up names.',
    'The paper trained Qwen3 models of 0.6B to 32B parameters on 100,000 decisions. The prompts, contexts and sizes here are our own.',
    'Choices were taught with soft labels, priorities were fitted to the probability of A, and each priority was reported as one digit.',
  ],

  plot: rowsByArm,
  table,
  validateTrials: validateCast,
  reads: { choice: ['character'], report: ['character'] },
  simulate: ({ id, seed }) => simulate(id, seed),
});
