/** The view of a study that declares its figures as data. */
import { confusion } from '../../charts/confusion';
import type { Drawing } from '../../charts/drawing';
import { forest } from '../../charts/forest';
import { formatScore } from '../../charts/format';
import { heatGrid } from '../../charts/heat-grid';
import { lines } from '../../charts/lines';
import { scatter } from '../../charts/scatter';
import { strips } from '../../charts/strips';
import type { DefinedStudy, Figure } from '../../study';
import type { Chart } from '../../study/figure';
import { panelView, type Panel } from './panels';

const SHARES = { ticks: [0, 0.2, 0.4, 0.6, 0.8, 1], tickFormat: (tick: number) => formatScore(tick, 1) };

/** It shares an axis with those of `all` that are of its kind and measure the same. */
export function draw(figure: Chart, width: number, all: Figure[] = []): Drawing {
  switch (figure.chart) {
    case 'forest':
      return forest(figure.rows, figure.axis, width, {
        ...figure,
        beside: all.flatMap((other) => (other.chart === 'forest' && other.axis === figure.axis ? other.rows : [])),
      });
    case 'scatter':
      return scatter(figure.rows, figure.titles, width, { beside: all.filter((other) => other.chart === 'scatter') });
    case 'strips':
      return strips(figure.rows, figure.bands, figure.axis, width);
    case 'lines':
      return lines(
        figure.rows,
        {
          ...figure,
          beside: all.flatMap((other) =>
            other.chart === 'lines' && other.titles.y === figure.titles.y ? other.rows : [],
          ),
        },
        width,
      );
    case 'rates':
      return scatter(figure.rows, figure.titles, width, SHARES);
    case 'grid':
      return heatGrid(figure.rows, figure.y, figure.x, width);
    case 'confusion':
      return confusion(figure, width);
  }
}

export const panelOf = (figure: Chart, all: Figure[]): Panel => ({
  title: figure.title,
  remark: figure.remark,
  draw: (width) => draw(figure, width, all),
  wide: figure.chart === 'grid' && figure.x.ticks.length > 6,
});

export const defaultView = ({ unit, figures }: DefinedStudy) =>
  panelView(unit, (run, findings, plotted) =>
    figures(run, findings, plotted).map((figure, _, all) => {
      if (figure.chart === 'table') return figure;
      const rows = figure.chart === 'confusion' ? [] : figure.rows;
      function pick(row: number) {
        const { name, unit: label = name, trials } = rows[row];
        return { label, trials: trials ?? run.trials.filter((trial) => unit.of(trial) === label) };
      }
      return { ...panelOf(figure, all), pick: rows[0]?.unit || rows[0]?.trials ? pick : undefined };
    }),
  );
