/** The table of training methods by studies. */
import { groupBy } from '../../core/groups';
import { decimal, type Figure, type Run } from '../../study';
import { COLUMNS, isTaught, reportStage, retestStage, roundsOf, ROWS } from './grid';
import { LEAST_KEPT, type Plotted } from './table';
import type { TransferItem } from './task';
import { TASKS } from './tasks/tasks';

export function tableFigure({ trials, settings }: Run, { rows, columns, cells, able }: Plotted): Figure {
  const byStage = groupBy(trials, ({ stage, item }) => `${(item as TransferItem).column}/${stage}`);
  return {
    chart: 'grid',
    leads: true,
    title: 'What each training does for each study',
    remark:
      'Rows are trainings and columns are studies; a cell has its 95% interval. Outlined: it was taught this report. ' +
      (cells.some(({ trainings }) => trainings.length > 1) ? 'A cell is its median training. ' : '') +
      '★ beats no training and chance, allowing for the number of cells. † the training disturbed the behaviour. ' +
      '× it could not do the task. – no score, as when it gave no answers.',
    x: { label: '', ticks: columns.map((id) => `${COLUMNS[id].label}\n(${COLUMNS[id].measure})`) },
    y: { label: '', ticks: rows.map((row) => ROWS[row]), downward: true },
    rows: cells.map(({ row, column, finding, trainings, gains, doubt, kept = 1 }) => {
      const { label, measure } = COLUMNS[column];
      const { floor } = TASKS[column].scoring;
      const passed = able.includes(column);
      const notes = [
        gains && ['★', 'It beats no training and chance.'],
        trainings.length > 1 && [
          '',
          `Its trainings scored ${trainings.map(({ value }) => (value === null ? 'nothing' : decimal(value))).join(', ')}.`,
        ],
        doubt && ['', `It does not count, because ${doubt}.`],
        kept < LEAST_KEPT && ['†', `Only ${decimal(kept)} of the retested answers stayed the same.`],
        !passed && finding.value !== null && ['×', 'It could not do this task.'],
      ].filter((note) => !!note);
      const [score, said] =
        finding.value === null
          ? ['–', finding.reason]
          : [
              decimal(finding.value).replace('-', '−'),
              `${measure} ${decimal(finding.value)}, over ${finding.units} units`,
            ];
      return {
        ...finding,
        row: rows.indexOf(row),
        column: columns.indexOf(column),
        text: score + notes.map(([sign]) => sign).join(''),
        heat: passed && finding.value !== null ? Math.max(0, (finding.value - floor) / (1 - floor)) : 0,
        outlined: isTaught(row, column),
        name: [`${ROWS[row]} → ${label}: ${said}.`, ...notes.map(([, text]) => text)].join(' '),
        trials: [...roundsOf(reportStage(row), row, settings), retestStage(row), 'behaviour'].flatMap(
          (stage) => byStage.get(`${column}/${stage}`) ?? [],
        ),
      };
    }),
  };
}
