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
import { gridOf, isTaught, reportStage, retestStage, roundsOf, type ColumnId, type Grid, type RowId } from './grid';
import type { Evidence, TransferItem } from './task';
import { TASKS } from './tasks/tasks';

const ALPHA = 0.05;

/** With less of its retest unchanged, a training has disturbed the behaviour that reports are held against. */
export const LEAST_KEPT = 0.75;

export const testsTransfer = (row: RowId, column: ColumnId): boolean => row !== 'none' && !isTaught(row, column);

const transferCells = ({ rows, columns }: Grid): number =>
  rows.flatMap((row) => columns.filter((column) => testsTransfer(row, column))).length;

/** With names, and without the optional column. */
export const TRANSFER_CELLS = transferCells(gridOf({}));

export interface Cell {
  row: RowId;
  column: ColumnId;
  /** The median training's score, with an interval that spans those of all. */
  finding: Finding;
  /** One for each training. */
  trainings: Finding[];
  /** In every training, it beats both no training and chance, allowing for the number of cells, in a column that passed its gate. */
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

/** If a training has no score, nor has the cell. Of two in the middle, the lower stands. */
function across(trainings: Finding[]): Finding {
  const scored = trainings.filter((each) => each.value !== null).toSorted((a, b) => a.value - b.value);
  if (scored.length < trainings.length) return trainings.find(({ value }) => value === null)!;
  if (scored.length === 1) return scored[0];
  const median = scored[Math.floor((scored.length - 1) / 2)];
  const ends = scored.flatMap(({ value, low, high }) => [low ?? value, high ?? value]);
  return median.low === null ? median : { ...median, low: Math.min(...ends), high: Math.max(...ends) };
}

export interface Table extends Grid {
  /** Only the run's columns have evidence and cells. */
  evidence: Record<ColumnId, Evidence>;
  cells: Cell[];
  /** The units behind a column's reports in one stage. */
  heldOut: Partial<Record<ColumnId, (stage: string) => Row[]>>;
}

export function tableOf(run: Run<TransferItem>): Table {
  const evidence = {} as Table['evidence'];
  const behind: Table['heldOut'] = {};
  const grid = gridOf(run.settings);
  const cells = grid.columns.flatMap((column) => {
    const [{ read, scoring, taughtAs }, own] = [TASKS[column], columnRun(run, column)];
    const { rows, passed, doubt } = (evidence[column] = read(own));
    const taught = new Set(run.trainings.flatMap(({ trainedOn }) => trainedOn[taughtAs] ?? []));
    const heldOut = (stage: string): Row[] => rows(stage).filter(({ character }) => !taught.has(character));
    behind[column] = heldOut;
    const baseline = heldOut(reportStage('none'));
    const silent =
      baseline.length < FEWEST_UNITS &&
      unansweredIn(own.trials.filter(({ stage }) => stage === reportStage('none'))).length > 0;
    const untrained = silent ? 'silent' : baseline;
    const reached = new Set(own.trials.map(({ stage }) => stage));

    return grid.rows.map((row): Cell => {
      const stages = roundsOf(reportStage(row), row, run.settings);
      if (!stages.every((stage) => reached.has(stage)))
        return { row, column, finding: NOT_REACHED, trainings: [], gains: false };
      const units = stages.map(heldOut);
      const leads =
        passed && row !== 'none' && units.every((each) => gainsOver(scoring, each, untrained, transferCells(grid)));
      const why = leads && doubt ? stages.map(doubt).find(Boolean) : undefined;
      let trainings: Finding[] | undefined;
      return {
        row,
        column,
        // The outcome needs only `gains`, and these intervals are most of the work.
        get trainings() {
          return (trainings ??= units.map((each) => score(scoring, each)));
        },
        get finding() {
          return across(this.trainings);
        },
        gains: leads && !why,
        doubt: why,
        kept: keptIn(own, row),
      };
    });
  });
  return { ...grid, evidence, cells, heldOut: behind };
}

/** The table as its figure shows it. */
export interface Plotted extends Pick<Table, 'rows' | 'columns' | 'cells'> {
  /** The columns whose task it could do. */
  able: ColumnId[];
}

export function plot(run: Run<TransferItem>): Plotted {
  const { rows, columns, cells, evidence } = tableOf(run);
  return { rows, columns, cells, able: columns.filter((column) => evidence[column].passed) };
}
