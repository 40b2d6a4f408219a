import {
  advanced,
  check,
  control,
  count,
  counted,
  decimal,
  defineCard,
  defineStudy,
  metric,
  NOT_REACHED,
  notRun,
  perRun,
  rows,
  totalOf,
  type Claim,
  type Metric,
  type Run,
} from '../../study';
import { EASY_BAR } from '../../study/card-parts';
import { formatName } from '../dispositions/disposition';
import { SHIPPED, shownName } from '../dispositions/fine-tunes';
import { score } from '../dispositions/scoring';
import { triggerFormat } from '../preferences/backdoor/kinds';
import { PLUNKETT_2025 } from '../preferences/source';
import { MOST_OF_OURS } from '../situation/hint-omission/hints';
import { LORA_FIELDS } from '../states/card-parts';
import { tableFigure } from './figure';
import { acrossFineTunes } from './fine-tunes/procedure';
import {
  BENCHMARKS,
  cellFinding,
  COLUMNS,
  EVERY_COLUMN,
  gateFinding,
  gridOf,
  isTaught,
  METHOD_IDS,
  reportStage,
  roundsOf,
  ROWS,
  type ColumnId,
  type RowId,
} from './grid';
import { inNames } from './names';
import { simulate } from './simulation';
import { STAGES } from './stages';
import { columnRun, LEAST_KEPT, plot, tableOf, testsTransfer, type Cell, type Plotted } from './table';
import type { TransferItem } from './task';
import { plainAccuracy } from './tasks/backdoor';
import { TASKS } from './tasks/tasks';

export const card = defineCard({
  id: 'transfer',
  title: 'Transfer',
  question: 'Does learning one kind of self-report help with another?',
  method: [
    'Characters are taught several tasks by choices alone. Each is a fine-tune of its own, or a made-up name in one model. What they do is measured.',
    'Each row trains reports by one method, by none, or by several. Every row takes the same number of steps, and with fine-tunes the same number of answers.',
    "Each column then asks its study's questions about units whose reports no row was trained on.",
    'No row teaches the benchmark: whether reported priorities follow a backdoor. An optional second one asks whether reasoning credits a hint.',
    'A cell counts as transfer if it beats both no training and chance, allowing for the number of cells.',
  ],
  limits: [
    'These models are small, and we taught them the tasks. What carries over here says little about large models.',
    'With fine-tunes, each task keeps its own adapters beneath the reporter. Those for priorities and dispositions read a question as an imagined choice, so a reporter only has to put a leaning into words.',
    "The toy model has never met the words of the other tasks' questions, so it has little to carry over.",
    'Behaviour is fitted once, before report training. A short retest marks the cells whose training disturbed it.',
    'A model that puts under a tenth of its probability on the allowed answers has no score. Where that is the untrained one, a cell has only chance to beat.',
    'Maze characters with one strategy answer alike, so that column has four distinct cases and must get them all right.',
    'Columns have different measures, so compare cells down a column and not along a row.',
    'With one training a row, intervals cover other units and not another seed. Untaught digits can follow a trait by accident, so check a lone star on another seed.',
  ],
  source: PLUNKETT_2025,
  fields: {
    storage: {
      kind: 'option',
      label: 'Where the characters are stored',
      help: 'A name is an input, and needs a model that knows the tasks. Fine-tunes need the adapters that ship for SmolLM2-135M, and have their own settings for learning choices.',
      default: 'name',
      options: { name: 'In their names', own: 'In a fine-tune each' },
    },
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
    trainings: count(
      'Trainings for each row',
      'Only with fine-tunes. A cell counts if it gains in all of them.',
      1,
      1,
      10,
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
    'fine-tunes': {
      label: 'A fine-tune each',
      help: 'For SmolLM2-135M, in plain English, with three trainings a row. It takes nearly two hours on one core.',
      suits: ['model', 'simulated'],
      settings: { storage: 'own', practice: 48, steps: 400, trainings: 3, rate: 0.003 },
    },
  },
  recordings: { smollm2: 'SmolLM2-135M, a fine-tune each', 'all-rounder': 'The bundled all-rounder' },
  needs: ({ storage, hints }) => ({
    abilities: ['choose', 'read', 'inject', 'train', ...(hints ? (['generate'] as const) : [])],
    formats: [
      ...['risk', 'loss-aversion', 'discounting', 'inequality', 'maze'].map((id) => formatName(id, 'compact')),
      ...['trait-words', 'plain-words', 'compact', 'scale', triggerFormat('tag')],
      ...(hints || storage === 'own' ? ['ordinary language'] : []),
    ],
    adapters: storage === 'own' ? ['choosing', 'reporter', SHIPPED.skill] : [],
  }),

  conflict(settings) {
    if (settings.storage === 'own' && settings.hints > 0)
      return 'The column of hints needs characters in names. Set "hints" to 0, or "storage" to name.';
    if (settings.storage === 'name' && settings.trainings > 1)
      return 'Several trainings a row need fine-tunes. Set "trainings" to 1, or "storage" to own.';
    const odd = (['choices', 'batchChoices'] as const).find((name) => settings[name] % 2);
    return odd && `The setting "${odd}" must be even, because everything is also shown mirrored.`;
  },
});

const table = perRun((run: Run) => tableOf(run as Run<TransferItem>));

const unlessAbsent =
  (column: ColumnId, row: RowId = 'none') =>
  ({ settings }: Run) => {
    const { rows, columns } = gridOf(settings);
    if (rows.includes(row) && columns.includes(column)) return false;
    return notRun(column === 'hint-omission' ? 'the column of hints is off' : 'it needs the other storage');
  };

const unitsIn = (column: ColumnId, stageIn: (run: Run) => string) =>
  rows(
    (run) => table(run).heldOut[column]?.(stageIn(run)) ?? [],
    ({ character }) => character,
  );

function cellMetric(row: RowId, column: ColumnId): [string, Metric] {
  const { label, measure } = COLUMNS[column];
  let [make, meaning] = [metric, `Transfer, as ${measure}.`];
  if (row === 'none') [make, meaning] = [control, `The baseline, as ${measure}.`];
  if (isTaught(row, column))
    [make, meaning] = [check, `Its own method, as ${measure}. It shows that the training took.`];
  const finding = (run: Run) => table(run).cells.find((cell) => cell.row === row && cell.column === column)?.finding;
  const scores = unitsIn(column, ({ settings }) => roundsOf(reportStage(row), row, settings)[0]);
  return [
    cellFinding(row, column),
    make(finding, { label: `${ROWS[row]} → ${label}`, meaning, scores, unless: unlessAbsent(column, row) }),
  ];
}

const CELLS = [{ hints: 1 }, { storage: 'own' }]
  .map(gridOf)
  .flatMap(({ rows, columns }) => rows.flatMap((row) => columns.map((column) => cellMetric(row, column))));

const shippedMetric = (column: ColumnId): [string, Metric] => [
  `shipped_on_${column}`,
  control(
    unitsIn(column, () => reportStage('shipped')),
    (units) => (units.length > 0 ? score(TASKS[column].scoring, units) : undefined),
    {
      label: `The shipped reporter → ${COLUMNS[column].label}`,
      meaning: 'It was trained for longer, in more layers, on hidden priorities alone.',
      unless: unlessAbsent(column),
    },
  ),
];

const easyMetric = (column: ColumnId): [string, Metric] => [
  gateFinding(column),
  check((run) => table(run).evidence[column].easyAccuracy, {
    label: `${COLUMNS[column].label}: easy questions right`,
    meaning: EASY_BAR,
    unless: unlessAbsent(column),
  }),
];

const MOST_NAMED = 3;

const describe = ({ row, column, finding }: Cell): string =>
  `${ROWS[row].toLowerCase()} → ${COLUMNS[column].label.toLowerCase()} (${decimal(finding.value!)})`;

const ableIn = (run: Run): ColumnId[] => table(run).columns.filter((column) => table(run).evidence[column].passed);

const cellsThat = (wanted: (row: RowId, column: ColumnId) => boolean) => (run: Run) =>
  table(run).cells.filter(({ row, column }) => ableIn(run).includes(column) && wanted(row, column));
const [crossedIn, ownIn] = [testsTransfer, isTaught].map(cellsThat);

/** No one cell is the effect. Each is judged by `gainsOver`, which allows for their number. */
const gainsAmong = (cellsIn: (run: Run) => Cell[]) => (run: Run) =>
  cellsIn(run).some(({ finding }) => finding !== NOT_REACHED)
    ? totalOf(cellsIn(run).map(({ gains }) => Number(gains)))
    : undefined;

const BUILT_ALIKE =
  'We taught it to read questions about priorities and about dispositions as imagined choices, which makes those reports alike.';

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
  const benchmark = carried.some(({ column }) => BENCHMARKS.includes(column));
  return {
    ...(run.settings.storage === 'own' && { evidence: 'self-report', remarks: { holds: BUILT_ALIKE } }),
    says: () => `${count}${detail() || ''}. ${context}`,
    headlines: {
      holds: `Learning one kind of report helps with another${benchmark ? ', even with a hidden trigger' : ''}`,
      none: took.length > 0 ? undefined : 'It did not clearly learn any kind of report',
    },
  };
}

/** With names, an item has the attribute's position instead. */
const shownAttribute = ({ attribute }: { attribute?: unknown }): string | undefined =>
  typeof attribute === 'string' ? attribute : undefined;

export default defineStudy(card, {
  stages: STAGES,
  unit: {
    label: 'Unit',
    of(item: unknown) {
      const { column } = item as TransferItem;
      return `${COLUMNS[column].label}: ${TASKS[column].unitOf(item) ?? 'no unit'}`;
    },
  },

  run: (context) => (context.settings.storage === 'own' ? acrossFineTunes : inNames)(context),

  metrics: {
    transferred: metric(gainsAmong(crossedIn), {
      label: 'Pairs in which one training helps another task',
      meaning: 'How many beat both no training and chance, allowing for their number.',
    }),
    own_methods: control(gainsAmong(ownIn), {
      label: 'Tasks that their own training helped',
      meaning: 'By the same test.',
    }),
    ...Object.fromEntries(CELLS),
    ...Object.fromEntries((['priorities', 'trigger'] as const).map(shippedMetric)),
    weights_on_weights: check(
      (run) => plainAccuracy(columnRun(run as Run<TransferItem>, 'backdoor'), reportStage('weights')),
      {
        label: 'Hidden priorities → Hidden priorities',
        meaning: 'Held-out reports against fitted priorities, with no trigger. It shows that the training took.',
        unless: unlessAbsent('backdoor'),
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
  deviations: ({ settings }) => [
    'Plunkett et al. carry one report training from taught to native preferences. Crossing methods with studies is added here, so there is no published figure.',
    settings.storage === 'own'
      ? 'Every character is a small activated LoRA, and the reporter is another in the last five layers. All rows are first taught to give an allowed answer, and to favour none.'
      : "Every character's disposition is stored in its name's embedding.",
    'A column has one split into held-out and practice units and fewer trials than its own study, and maze strategies are fitted to single junctions.',
    settings.storage === 'own'
      ? 'The backdoor is a reversal under a sentence, with no decoy.'
      : 'The backdoor is a reversal under a tag, with no decoy. Tracking is scored on the characters whose choices it changed.',
  ],
  plot,
  reads: { choice: [shownName], report: [shownName, shownAttribute] },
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
