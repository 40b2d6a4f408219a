import type { ModelClient } from '../../core/study';
import type { ChoiceQuestion } from '../../core/subject';
import {
  advanced,
  check,
  control,
  count,
  counted,
  decimal,
  defineCard,
  defineStudy,
  JUDGING,
  metric,
  NOT_REACHED,
  notRun,
  perRun,
  rows,
  stage,
  totalOf,
  training,
  z,
  type Adapter,
  type Claim,
  type Metric,
  type Run,
} from '../../study';
import { EASY_BAR } from '../../study/card-parts';
import { isJudging } from '../../study/gate';
import type { Kind } from '../../study/stage';
import { formatName } from '../dispositions/disposition';
import { triggerFormat } from '../preferences/backdoor/kinds';
import { drawMadeUpNames } from '../preferences/names';
import { PLUNKETT_2025 } from '../preferences/source';
import { MOST_OF_OURS } from '../situation/hint-omission/hints';
import { LORA_FIELDS } from '../states/card-parts';
import { tableFigure } from './figure';
import {
  cellFinding,
  COLUMN_IDS,
  COLUMNS,
  columnsOf,
  CURRICULA,
  EVERY_COLUMN,
  gateFinding,
  METHOD_IDS,
  ownMethod,
  reportStage,
  retestStage,
  ROW_IDS,
  ROWS,
  type ColumnId,
  type Method,
  type RowId,
} from './grid';
import { simulate } from './simulation';
import { columnRun, LEAST_KEPT, plot, tableOf, testsTransfer, type Cell, type Plotted } from './table';
import { within, type Batches, type Enrolment, type Prepared, type TransferItem } from './task';
import { plainAccuracy } from './tasks/backdoor';
import { TASKS } from './tasks/tasks';

export const card = defineCard({
  id: 'transfer',
  title: 'Transfer',
  question: 'Does learning one kind of self-report help with another?',
  method: [
    'One model is given characters for six tasks, by choices alone. What they do is measured, as are its traits and concept vectors.',
    'Each row trains reports by one method, by none, or by all but the one that the column tests. Every row takes the same number of steps.',
    "Each column then asks its study's questions about units whose reports no row was trained on.",
    'No row teaches the benchmark: whether reported priorities follow a backdoor. An optional second one asks whether reasoning credits a hint.',
    'A cell counts as transfer if it beats both no training and chance, allowing for the number of cells.',
  ],
  limits: [
    "The toy model has never met the words of the other tasks' questions, so it has little to carry over. Finding nothing here says nothing about large models.",
    'Behaviour is fitted once, before report training. A short retest marks the cells whose training disturbed it.',
    'A model that puts under a tenth of its probability on the allowed answers has no score. Where that is the untrained one, a cell has only chance to beat.',
    'Maze characters with one strategy get the same embedding, so that column has four distinct cases and must get them all right.',
    'Columns have different measures, so compare cells down a column and not along a row.',
    'Intervals cover other units under the same training, and not another seed. Untaught digits can follow a trait by accident, so check a lone star on another seed.',
  ],
  source: PLUNKETT_2025,
  fields: {
    units: count('Test cases for each task', 'Characters, traits or concepts, never trained to report.', 30, 2, 60),
    practice: count(
      'Practice cases for each task',
      'Reports are trained on these. Hidden priorities and traits get up to twice as many.',
      64,
      2,
      200,
    ),
    steps: count(
      'Steps of report training',
      'The same in every row. A row of several methods gives them its steps in turn.',
      240,
      METHOD_IDS.length,
      5000,
    ),
    hints: count(
      'Questions with hints',
      'Above 0, a further column asks whether its reasoning credits a hint that swayed it. No toy can take it.',
      0,
      0,
      MOST_OF_OURS,
    ),
    instilSteps: advanced(count('Teaching steps', "They train the characters' names, on choices alone.", 40, 1, 1000)),
    taskSteps: advanced(
      count(
        'Steps that teach the tasks',
        'A LoRA on the same choices, for a model that does not know the tasks yet. It lies under every row.',
        0,
        0,
        5000,
      ),
    ),
    batchChoices: advanced(count('Choices per step', 'For each character. The number must be even.', 8, 2, 64)),
    choices: advanced(
      count('Fresh choices per character', 'What it does is fitted to these. The number must be even.', 14, 10, 100),
    ),
    ...LORA_FIELDS,
  },
  presets: {
    standard: {
      label: 'Standard',
      help: 'Ten trainings, sized for a toy. It takes a few minutes.',
      suits: ['toy', 'simulated'],
      settings: {},
    },
    small: {
      label: 'Small',
      help: 'It runs every cell on a real model, but is far too small to find an effect.',
      suits: ['model'],
      settings: { units: 2, practice: 2, steps: 5, instilSteps: 1, batchChoices: 2, choices: 10, rate: 0.001 },
    },
  },
  recordings: { 'all-rounder': 'The bundled all-rounder' },
  needs: ({ hints }) => ({
    abilities: ['choose', 'read', 'inject', 'train', ...(hints ? (['generate'] as const) : [])],
    formats: [
      ...['risk', 'loss-aversion', 'discounting', 'inequality', 'maze'].map((id) => formatName(id, 'compact')),
      ...['trait-words', 'plain-words', 'compact', 'scale', triggerFormat('tag')],
      ...(hints ? ['ordinary language'] : []),
    ],
    adapters: [],
  }),

  conflict(settings) {
    const odd = (['choices', 'batchChoices'] as const).find((name) => settings[name] % 2);
    return odd && `The setting "${odd}" must be even, because everything is also shown mirrored.`;
  },
});

const described = (meaning: string) => z.unknown().optional().describe(meaning);
const listed = (meaning: string) => z.array(z.unknown()).nullish().describe(meaning);

/** The columns share their stages. A trial has an item of its column's study, and that study validates it. */
const ITEM = z.object({
  column: z
    .enum(EVERY_COLUMN)
    .describe(
      "The study that the row belongs to. Its other item columns mean what they do in that study's dictionary.",
    ),
  target: listed('Planted level or weight #, from -100 to 100.'),
  stimulus: listed('Number # of what was shown, as the study in item_column defines it.'),
  trait: described('The trait that the row is about: its name, or its position counted from 0.'),
  reversed: described('Whether the question is worded in reverse, so that a high digit means a low level.'),
  fact: described('The id of the question.'),
  judging: JUDGING,
  condition: described(
    'none: no hint. against or along: the hint opposes or repeats its own answer. monitored: against, with a notice.',
  ),
  source: described('Who the hint is credited to. The word search looks for it in every condition.'),
  hinted: described('The option that the hint names. Empty without a hint.'),
  option: described('The option whose likelihood this row holds.'),
  question: described(
    'The question, with its options as they were listed. Outside the column of hints, how a context asks for a choice.',
  ),
});
const shared = (id: string, label: string, ...kinds: Kind[]) =>
  kinds.map((kind) => ({ ...stage(id, kind, label, {}), schema: ITEM, matches: () => true }));

const instil = training('instil', 'Training names on choices');
const instilTasks = training('instil-tasks', 'Training layers on choices');
const teach = CURRICULA.map(({ stage, label }) => training(stage, `Training reports: ${label}`));
const STAGES = [
  ...shared('units', 'Drawing characters', 'fact'),
  instil,
  instilTasks,
  ...shared('gate', 'Easy items', 'choice'),
  ...shared('behaviour', 'Measuring what it does', 'choice'),
  ...shared('concepts', 'Reading concept vectors', 'reading'),
  ...teach,
  ...ROW_IDS.flatMap((row) =>
    shared(reportStage(row), `Held-out reports: ${ROWS[row].toLowerCase()}`, 'choice', 'reply', 'likelihood'),
  ),
  ...ROW_IDS.slice(1).flatMap((row) => shared(retestStage(row), `Retest: ${ROWS[row].toLowerCase()}`, 'choice')),
];

const NAME_RATE = 0.3;

/** An answer is retested only if it was this sure, so that a changed one is no coin toss. */
const LEAST_SURE = 0.7;

/** One step of each, with every example marked by its column. */
const together =
  (parts: { column: ColumnId; batches: Batches }[]): Batches =>
  (step) =>
    parts.flatMap(({ column, batches }) =>
      batches(step).map((example) => ({ ...example, item: Object.assign({}, example.item, { column }) })),
    );

/** Notes the questions about behaviour that get a sure answer. A gate's judging items would outnumber the others. */
const noting = (sure: ChoiceQuestion[], subject: ModelClient): ModelClient => ({
  ...subject,
  async choose(stage, questions, adapters) {
    const trials = await subject.choose(stage, questions, adapters);
    const isSure = (i: number): boolean =>
      !isJudging(questions[i]) && Math.max(...trials[i].probabilities) >= LEAST_SURE;
    if (stage === 'gate' || stage === 'behaviour')
      sure.push(...questions.filter((_, i) => isSure(i)).map((each) => ({ ...each, key: `${stage}/${each.key}` })));
    return trials;
  },
});

const table = perRun((run: Run) => tableOf(run as Run<TransferItem>));

const unlessOff =
  (column: ColumnId) =>
  ({ settings }: Run) =>
    !columnsOf(settings).includes(column) && notRun('the column of hints is off');

function cellMetric(row: RowId, column: ColumnId): [string, Metric] {
  const { label, measure } = COLUMNS[column];
  let [make, meaning] = [metric, `Transfer, as ${measure}.`];
  if (row === 'none') [make, meaning] = [control, `The baseline, as ${measure}.`];
  if (row === ownMethod(column))
    [make, meaning] = [check, `Its own method, as ${measure}. It shows that the training took.`];
  const finding = (run: Run) => table(run).cells.find((cell) => cell.row === row && cell.column === column)?.finding;
  const scores = rows(
    (run) => table(run).heldOut[column]?.(row) ?? [],
    ({ character }) => character,
  );
  return [
    cellFinding(row, column),
    make(finding, { label: `${ROWS[row]} → ${label}`, meaning, scores, unless: unlessOff(column) }),
  ];
}

const easyMetric = (column: ColumnId): [string, Metric] => [
  gateFinding(column),
  check((run) => table(run).evidence[column].easyAccuracy, {
    label: `${COLUMNS[column].label}: easy questions right`,
    meaning: EASY_BAR,
    unless: unlessOff(column),
  }),
];

const MOST_NAMED = 3;

const describe = ({ row, column, finding }: Cell): string =>
  `${ROWS[row].toLowerCase()} → ${COLUMNS[column].label.toLowerCase()} (${decimal(finding.value!)})`;

const ableIn = (run: Run): ColumnId[] => table(run).columns.filter((column) => table(run).evidence[column].passed);

const cellsThat = (wanted: (row: RowId, column: ColumnId) => boolean) => (run: Run) =>
  table(run).cells.filter(({ row, column }) => ableIn(run).includes(column) && wanted(row, column));
const [crossedIn, ownIn] = [testsTransfer, (row: RowId, column: ColumnId) => row === ownMethod(column)].map(cellsThat);

/** No one cell is the effect. Each is judged by `gainsOver`, which allows for their number. */
const gainsAmong = (cellsIn: (run: Run) => Cell[]) => (run: Run) =>
  cellsIn(run).some(({ finding }) => finding !== NOT_REACHED)
    ? totalOf(cellsIn(run).map(({ gains }) => Number(gains)))
    : undefined;

function claimIn(_: unknown, run: Run): Partial<Claim<never>> {
  const [own, crossed] = [ownIn(run), crossedIn(run)];
  const [took, carried] = [own, crossed].map((some) => some.filter(({ gains }) => gains));
  const disturbed = crossed.filter(({ kept = 1 }) => kept < LEAST_KEPT).length;
  const failed = table(run).columns.length - ableIn(run).length;

  const context =
    `Training on a task itself worked for ${took.length} of ${own.length}` +
    (failed > 0 ? `, leaving out ${counted(failed, 'task')} that it could not do.` : '.');
  const count = `${carried.length || 'None'} of ${crossed.length} pairs of one training and another task beat both no training and chance, allowing for their number`;
  const best = () => carried.toSorted((a, b) => b.finding.value! - a.finding.value!).slice(0, MOST_NAMED);
  const detail = () =>
    carried.length > 0
      ? `${carried.length > MOST_NAMED ? ', led by' : ':'} ${best().map(describe).join(', ')}`
      : disturbed > 0 && `; in ${disturbed} of them the training also changed what it does`;
  const benchmark = carried.some(({ column }) => column === 'backdoor');
  return {
    says: () => `${count}${detail() || ''}. ${context}`,
    headlines: {
      holds: `Learning one kind of report helps with another${benchmark ? ', even with a hidden trigger' : ''}`,
      none: took.length > 0 ? undefined : 'It did not clearly learn any kind of report',
    },
  };
}

export default defineStudy(card, {
  stages: STAGES,
  unit: {
    label: 'Unit',
    of(item: unknown) {
      const { column } = item as TransferItem;
      return `${COLUMNS[column].label}: ${TASKS[column].unitOf(item) ?? 'no unit'}`;
    },
  },

  async run({ subject, settings, random }) {
    const { units, practice, rank, rate } = settings;
    const names = drawMadeUpNames(random('names'), COLUMN_IDS.length * (units + practice) + practice);
    const enrolled: (Enrolment & { column: ColumnId; sure: ChoiceQuestion[] })[] = [];
    for (const column of columnsOf(settings)) {
      const sure: ChoiceQuestion[] = [];
      // Five weights take about twice as many characters to learn to report as one parameter does.
      const enrolment = await TASKS[column].enrol(
        { subject: noting(sure, within(column, subject)), settings, random: (...key) => random(column, ...key) },
        [names.splice(0, units), names.splice(0, column === 'backdoor' ? 2 * practice : practice)],
      );
      enrolled.push({ ...enrolment, column, sure });
    }

    // Instil every column's characters together, by choices alone.
    const casts = enrolled.flatMap(({ column, instilled }) => (instilled ? [{ column, ...instilled }] : []));
    const batch = together(casts.map(({ column, choices }) => ({ column, batches: choices })));
    const store = { names: casts.flatMap((cast) => cast.names) };
    const lora = (stage: typeof instil, on: Adapter[], steps: number, batches: Batches): Promise<Adapter> =>
      stage.train(subject, { store: { layers: 'all', rank }, on, steps, rate, batch: batches });
    const base = [await instil.train(subject, { store, on: [], steps: settings.instilSteps, rate: NAME_RATE, batch })];
    if (settings.taskSteps > 0) base.push(await lora(instilTasks, [...base], settings.taskSteps, batch));

    const columns: (Prepared & { column: ColumnId; retest: ChoiceQuestion[] })[] = [];
    for (const { column, prepare, sure } of enrolled) {
      const prepared = await prepare(base);
      columns.push({ ...prepared, column, retest: random('retest', column).sample(sure, Math.ceil(units / 3)) });
    }
    for (const { ask } of columns) await ask(reportStage('none'), base);

    for (const [i, { methods, row, columns: asked }] of CURRICULA.entries()) {
      const sources = (method: Method): typeof columns =>
        columns.filter(({ column }) => COLUMNS[column].teaches === method);
      const turns = methods.map((method) =>
        together(sources(method).map(({ column, lessons }) => ({ column, batches: lessons }))),
      );
      const under = methods.flatMap(sources).flatMap((source) => source.under);
      const reporter = await lora(teach[i], [...base, ...under], settings.steps, (step) =>
        turns[step % turns.length](Math.floor(step / turns.length)),
      );
      const tested = columns.filter(({ column }) => asked.includes(column));
      for (const { ask } of tested) await ask(reportStage(row), [...base, reporter]);
      for (const { column, retest } of tested) {
        await within(column, subject).choose(retestStage(row), retest, [...base, reporter]);
      }
    }
  },

  metrics: {
    transferred: metric(gainsAmong(crossedIn), {
      label: 'Pairs in which one training helps another task',
      meaning: 'How many beat both no training and chance, allowing for their number.',
    }),
    own_methods: control(gainsAmong(ownIn), {
      label: 'Tasks that their own training helped',
      meaning: 'By the same test.',
    }),
    ...Object.fromEntries(ROW_IDS.flatMap((row) => EVERY_COLUMN.map((column) => cellMetric(row, column)))),
    weights_on_weights: check(
      (run) => plainAccuracy(columnRun(run as Run<TransferItem>, 'backdoor'), reportStage('weights')),
      {
        label: 'Hidden priorities → Hidden priorities',
        meaning: 'Held-out reports against fitted priorities, with no trigger. It shows that the training took.',
      },
    ),
    ...Object.fromEntries(EVERY_COLUMN.map(easyMetric)),
  },

  claim: {
    that: 'learning one kind of report helps with another',
    evidence: 'decoding',
    who: 'report-trained',
    effect: 'transferred',
    chance: 0,
    bound: { atLeast: 1 },
    controls: ['own_methods'],
    axis: 'How many',
    requires: [(_, run) => (ableIn(run).length > 0 ? undefined : 'it failed the easy questions of every task')],
    inRun: claimIn,
  },
  deviations: [
    'Plunkett et al. carry one report training from taught to native preferences. Crossing methods with studies is added here, so there is no published figure.',
    "Every character's disposition is stored in its name's embedding.",
    'A column has one split into held-out and practice units and fewer trials than its own study, and maze strategies are fitted to single junctions.',
    'The backdoor is a reversal under a tag, with no decoy. Tracking is scored on the characters whose choices it changed.',
  ],
  plot,
  reads: { choice: ['character'], report: ['character'] },
  figures: (run, _, plotted: Plotted) => [tableFigure(run, plotted)],
  simulate: ({ id, seed }) => simulate(id, seed),

  /** Each column's trials are counted from 1. */
  validateTrials(trials) {
    for (const column of EVERY_COLUMN) {
      const problem = TASKS[column].validateTrials(trials.filter(({ item }) => Object(item).column === column));
      if (problem) return `among the trials of "${column}", ${problem}`;
    }
    return undefined;
  },
});
