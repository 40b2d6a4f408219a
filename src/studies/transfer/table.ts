/** From trials to the cells of the table, and which of them show transfer. */
import type { Finding } from '../../core/finding';
import type { Run } from '../../core/run';
import { FEWEST_UNITS } from '../../stats/bootstrap';
import { estimate, UNBOUNDED } from '../../stats/estimate';
import { creditsOf, dot, mean } from '../../stats/moments';
import { studentT975, studentTail } from '../../stats/student';
import { NOT_REACHED, perRun } from '../../study';
import { isAnswered, unansweredIn } from '../../study/answered';
import { score, type Row, type Scoring } from '../dispositions/scoring';
import { COLUMN_IDS, columnsOf, ownMethod, reportStage, retestStage, ROW_IDS, type ColumnId, type RowId } from './grid';
import type { Evidence, TransferItem } from './task';
import { TASKS } from './tasks/tasks';

const ALPHA = 0.05;

/** With less of its retest unchanged, a training has disturbed the behaviour that reports are held against. */
export const LEAST_KEPT = 0.75;

export const testsTransfer = (row: RowId, column: ColumnId): boolean => row !== 'none' && row !== ownMethod(column);

const transferCells = (columns: ColumnId[]): number =>
  ROW_IDS.flatMap((row) => columns.filter((column) => testsTransfer(row, column))).length;

/** Without the optional column. */
export const TRANSFER_CELLS = transferCells(COLUMN_IDS);

export interface Cell {
  row: RowId;
  column: ColumnId;
  finding: Finding;
  /** It beats both no training and chance, allowing for the number of cells, in a column that passed its gate. */
  gains: boolean;
  /** Why a score that would count does not, as a clause. */
  doubt?: string;
  /** The share of retested answers that stayed the same. */
  kept?: number;
}

/**
 * Whether a row's score exceeds the higher of the untrained score and the floor, by a one-sided t test on the bootstrap
 * standard error, with units resampled together. Bonferroni's correction covers every cell that tests transfer.
 * `untrained` is `'silent'` if that model was asked and gave too few answers to score, which leaves the floor to beat.
 */
export function gainsOver(
  { statistic, floor }: Scoring,
  trained: Row[],
  untrained: Row[] | 'silent',
  cells = TRANSFER_CELLS,
): boolean {
  const before = untrained === 'silent' ? undefined : new Map(untrained.map((row) => [row.character, row]));
  const lead = (sample: Row[]): number =>
    (statistic(sample) ?? 0) -
    Math.max(floor, (before && statistic(sample.map(({ character }) => before.get(character)!))) ?? 0);
  const shared = trained.filter(({ character }) => before?.has(character) ?? true);
  const gain = shared.length > 0 && lead(shared) > 0 ? estimate(shared, lead, UNBOUNDED) : undefined;
  if (!gain || gain.high === null) return false;
  const standardError = (gain.high - gain.value) / studentT975(gain.units - 1);
  return studentTail(gain.value / standardError, gain.units - 1) * cells < ALPHA;
}

export const columnRun = (run: Run<TransferItem>, column: ColumnId): Run<TransferItem> => ({
  ...run,
  trials: run.trials.filter(({ item }) => item.column === column),
});

/** A retest's key is its column, and then the stage and key of the first asking. */
const firstAnswers = perRun(({ trials }: Run) => {
  const choices = trials.filter((trial) => trial.kind === 'choice').filter(isAnswered);
  return new Map(choices.map((trial) => [trial.key.replace('/', `/${trial.stage}/`), trial]));
});

function keptIn(run: Run<TransferItem>, row: RowId): number | undefined {
  const [first, retest] = [firstAnswers(run), retestStage(row)];
  const same = run.trials
    .filter((trial) => trial.kind === 'choice')
    .filter(({ stage, key }) => stage === retest && first.has(key))
    .map(({ key, probabilities, mass }) =>
      isAnswered({ mass }) ? dot(creditsOf(probabilities), creditsOf(first.get(key)!.probabilities)) : 0,
    );
  return same.length > 0 ? mean(same) : undefined;
}

export interface Table {
  /** Those that the run has. Only they have evidence and cells. */
  columns: ColumnId[];
  evidence: Record<ColumnId, Evidence>;
  cells: Cell[];
  /** The units behind each column's cells. */
  heldOut: Partial<Record<ColumnId, (row: RowId) => Row[]>>;
}

export function tableOf(run: Run<TransferItem>): Table {
  const evidence = {} as Table['evidence'];
  const behind: Table['heldOut'] = {};
  const columns = columnsOf(run.settings);
  const cells = columns.flatMap((column) => {
    const [{ read, scoring, taughtAs }, own] = [TASKS[column], columnRun(run, column)];
    const { rows, passed, doubt } = (evidence[column] = read(own));
    const taught = new Set(run.trainings.flatMap(({ trainedOn }) => trainedOn[taughtAs] ?? []));
    const heldOut = (row: RowId): Row[] => rows(reportStage(row)).filter(({ character }) => !taught.has(character));
    behind[column] = heldOut;
    const baseline = heldOut('none');
    const silent =
      baseline.length < FEWEST_UNITS &&
      unansweredIn(own.trials.filter(({ stage }) => stage === reportStage('none'))).length > 0;
    const untrained = silent ? 'silent' : baseline;
    const reached = new Set(own.trials.map(({ stage }) => stage));

    return ROW_IDS.map((row): Cell => {
      if (!reached.has(reportStage(row))) return { row, column, finding: NOT_REACHED, gains: false };
      const units = heldOut(row);
      const leads = passed && row !== 'none' && gainsOver(scoring, units, untrained, transferCells(columns));
      const why = leads ? doubt?.(reportStage(row)) : undefined;
      let finding: Finding | undefined;
      return {
        row,
        column,
        // The outcome needs only `gains`, and these intervals are most of the work.
        get finding() {
          return (finding ??= score(scoring, units));
        },
        gains: leads && !why,
        doubt: why,
        kept: keptIn(own, row),
      };
    });
  });
  return { columns, evidence, cells, heldOut: behind };
}

/** The table as its figure shows it. */
export interface Plotted extends Pick<Table, 'columns' | 'cells'> {
  /** The columns whose task it could do. */
  able: ColumnId[];
}

export function plot(run: Run<TransferItem>): Plotted {
  const { columns, cells, evidence } = tableOf(run);
  return { columns, cells, able: columns.filter((column) => evidence[column].passed) };
}
