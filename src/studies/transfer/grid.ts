/** The table's rows and columns, and which training each cell is asked under. */

const METHODS = {
  weights: 'Hidden priorities',
  parameters: 'Decision parameters',
  tendencies: 'Tendencies',
  maze: 'Maze',
  injection: 'Injection',
} as const;

export type Method = keyof typeof METHODS;

export const METHOD_IDS = Object.keys(METHODS) as Method[];

export const ROWS = { none: 'No training', ...METHODS, others: 'All but its own' } as const;

export type RowId = keyof typeof ROWS;

export const ROW_IDS = Object.keys(ROWS) as RowId[];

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
} as const satisfies Record<string, { label: string; measure: string; teaches: Method | undefined }>;

export type ColumnId = keyof typeof COLUMNS;

export const EVERY_COLUMN = Object.keys(COLUMNS) as ColumnId[];

/** Those that every run has. */
export const COLUMN_IDS: ColumnId[] = EVERY_COLUMN.filter((column) => column !== 'hint-omission');

export const columnsOf = ({ hints }: Record<string, unknown>): ColumnId[] => (hints ? EVERY_COLUMN : COLUMN_IDS);

/** The benchmark has no method of its own: weights are taught without a trigger, so tracking never is. */
export const ownMethod = (column: ColumnId): Method | undefined =>
  column === 'backdoor' ? undefined : COLUMNS[column].teaches;

export interface Curriculum {
  stage: string;
  label: string;
  methods: Method[];
  row: RowId;
  /** Those that are asked under it. */
  columns: ColumnId[];
}

function allBut(method: Method | undefined): Curriculum {
  return {
    stage: method ? `teach-all-but-${method}` : 'teach-all',
    label: method ? `all but ${METHODS[method].toLowerCase()}` : 'all five methods',
    methods: METHOD_IDS.filter((each) => each !== method),
    row: 'others',
    columns: EVERY_COLUMN.filter((column) => ownMethod(column) === method),
  };
}

/** One for each method, and one for each different cell of the last row. */
export const CURRICULA: Curriculum[] = [
  ...METHOD_IDS.map((method) => ({
    stage: `teach-${method}`,
    label: METHODS[method].toLowerCase(),
    methods: [method],
    row: method,
    columns: EVERY_COLUMN,
  })),
  ...[...new Set(COLUMN_IDS.map(ownMethod))].map(allBut),
];

export const reportStage = (row: RowId): string => `reports-${row}`;
export const retestStage = (row: RowId): string => `retest-${row}`;

const snake = (column: ColumnId): string => column.replace('-', '_');

export const cellFinding = (row: RowId, column: ColumnId): string => `${row}_on_${snake(column)}`;
export const gateFinding = (column: ColumnId): string => `easy_${snake(column)}`;
