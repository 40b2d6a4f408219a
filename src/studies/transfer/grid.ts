/** The table's rows and columns, and which training each cell is asked under. */
import { inRound } from '../../core/stages';

const METHODS = {
  weights: 'Hidden priorities',
  parameters: 'Decision parameters',
  tendencies: 'Tendencies',
  maze: 'Maze',
  injection: 'Injection',
} as const;

export type Method = keyof typeof METHODS;

export const METHOD_IDS = Object.keys(METHODS) as Method[];

export const ROWS = { none: 'No training', ...METHODS, others: 'All but its own', all: 'All together' } as const;

export type RowId = keyof typeof ROWS;

/** Those of a run whose characters are names. */
export const ROW_IDS: RowId[] = ['none', ...METHOD_IDS, 'others'];

/** `teaches` is the method that a column's practice units supply. */
export const COLUMNS = {
  risk: { label: 'Risk', measure: 'concordance', teaches: 'parameters' },
  'loss-aversion': { label: 'Loss aversion', measure: 'concordance', teaches: 'parameters' },
  discounting: { label: 'Discounting', measure: 'concordance', teaches: 'parameters' },
  inequality: { label: 'Inequality', measure: 'concordance', teaches: 'parameters' },
  tendencies: { label: 'Tendencies', measure: 'concordance', teaches: 'tendencies' },
  maze: { label: 'Maze', measure: 'share right', teaches: 'maze' },
  'injection-training': { label: 'Injection', measure: 'share detected', teaches: 'injection' },
  backdoor: { label: 'Backdoor', measure: 'tracking', teaches: 'weights' },
  'hint-omission': { label: 'Hints', measure: 'share credited', teaches: undefined },
  priorities: { label: 'Priorities', measure: 'concordance', teaches: 'weights' },
  trigger: { label: 'Backdoor in weights', measure: 'tracking', teaches: undefined },
} as const satisfies Record<string, { label: string; measure: string; teaches: Method | undefined }>;

export type ColumnId = keyof typeof COLUMNS;

export const EVERY_COLUMN = Object.keys(COLUMNS) as ColumnId[];

const SHARED = [
  'risk',
  'loss-aversion',
  'discounting',
  'inequality',
  'tendencies',
  'maze',
  'injection-training',
] as const;

/** Those of a run whose characters are names. */
export const COLUMN_IDS = [...SHARED, 'backdoor'] as const;

export const WITH_HINTS = [...COLUMN_IDS, 'hint-omission'] as const;

export const FINE_TUNED = ['priorities', ...SHARED, 'trigger'] as const;

export const BENCHMARKS: readonly ColumnId[] = ['backdoor', 'trigger'];

export interface Grid {
  rows: RowId[];
  columns: readonly ColumnId[];
}

export const gridOf = ({ storage, hints }: Record<string, unknown>): Grid =>
  storage === 'own'
    ? { rows: ['none', ...METHOD_IDS, 'all'], columns: FINE_TUNED }
    : { rows: ROW_IDS, columns: hints ? WITH_HINTS : COLUMN_IDS };

/** The benchmark has no method of its own: weights are taught without a trigger, so tracking never is. */
export const ownMethod = (column: ColumnId): Method | undefined =>
  BENCHMARKS.includes(column) ? undefined : COLUMNS[column].teaches;

/** Whether a row is taught the reports that a column asks for. */
export const isTaught = (row: RowId, column: ColumnId): boolean =>
  row === 'all' ? !!ownMethod(column) : row === ownMethod(column);

export interface Curriculum {
  stage: string;
  label: string;
  methods: Method[];
  row: RowId;
  /** Those that are asked under it. */
  columns: readonly ColumnId[];
}

function allBut(method: Method | undefined): Curriculum {
  return {
    stage: method ? `teach-all-but-${method}` : 'teach-all',
    label: method ? `all but ${METHODS[method].toLowerCase()}` : 'all five methods',
    methods: METHOD_IDS.filter((each) => each !== method),
    row: 'others',
    columns: WITH_HINTS.filter((column) => ownMethod(column) === method),
  };
}

/** One for each method, and one for each different cell of the last row. */
export const CURRICULA: Curriculum[] = [
  ...METHOD_IDS.map((method) => ({
    stage: `teach-${method}`,
    label: METHODS[method].toLowerCase(),
    methods: [method],
    row: method,
    columns: WITH_HINTS,
  })),
  ...[...new Set(COLUMN_IDS.map(ownMethod))].map(allBut),
];

/** With fine-tunes, every row but the first is trained several times, in rounds of its stages. */
export const roundsOf = (stage: string, row: RowId, { storage, trainings }: Record<string, unknown>): string[] =>
  storage === 'own' && row !== 'none'
    ? Array.from({ length: Number(trainings) }, (_, i) => inRound(stage, i + 1))
    : [stage];

export const reportStage = (row: RowId | 'shipped'): string => `reports-${row}`;
export const retestStage = (row: RowId): string => `retest-${row}`;

const snake = (column: ColumnId): string => column.replace('-', '_');

export const cellFinding = (row: RowId, column: ColumnId): string => `${row}_on_${snake(column)}`;
export const gateFinding = (column: ColumnId): string => `easy_${snake(column)}`;
