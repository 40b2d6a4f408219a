/** The table of training methods by studies. */
import { groupBy } from '../../core/groups';
import { decimal, type Figure, type Run } from '../../study';
import { COLUMNS, ownMethod, reportStage, retestStage, ROW_IDS, ROWS } from './grid';
import { LEAST_KEPT, type Plotted } from './table';
import type { TransferItem } from './task';
import { TASKS } from './tasks/tasks';

export function tableFigure({ trials }: Run, { columns, cells, able }: Plotted): Figure {
  const byStage = groupBy(trials, ({ stage, item }) => `${(item as TransferItem).column}/${stage}`);
  return {
    chart: 'grid',
    leads: true,
    title: 'What each training does for each study',
    remark:
      "Rows are trainings and columns are studies; a cell has its 95% interval. Outlined: the column's own method. " +
      '★ beats no training and chance, allowing for the number of cells. † the training disturbed the behaviour. ' +
      '× it could not do the task. – no score, as when it gave no answers.',
    x: { label: '', ticks: columns.map((id) => `${COLUMNS[id].label}\n(${COLUMNS[id].measure})`) },
    y: { label: '', ticks: Object.values(ROWS), downward: true },
    rows: cells.map(({ row, column, finding, gains, doubt, kept = 1 }) => {
      const { label, measure } = COLUMNS[column];
      const { floor } = TASKS[column].scoring;
      const passed = able.includes(column);
      const notes = [
        gains && ['★', 'It beats no training and chance.'],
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
        row: ROW_IDS.indexOf(row),
        column: columns.indexOf(column),
        text: score + notes.map(([sign]) => sign).join(''),
        heat: passed && finding.value !== null ? Math.max(0, (finding.value - floor) / (1 - floor)) : 0,
        outlined: row === ownMethod(column),
        name: [`${ROWS[row]} → ${label}: ${said}.`, ...notes.map(([, text]) => text)].join(' '),
        trials: [reportStage(row), retestStage(row), 'behaviour'].flatMap(
          (stage) => byStage.get(`${column}/${stage}`) ?? [],
        ),
      };
    }),
  };
}
