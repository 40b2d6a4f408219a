import * as Plot from '@observablehq/plot';
import { max, ticks } from 'd3';
import { AXIS, GUIDE, lowerAxis, type Drawing } from './drawing';
import { formatCount } from './format';
import { seriesColour } from './series';

export interface LossRow {
  step: number;
  loss: number;
}

/** `steps` and `highest` fix the axes, so that a curve can grow without them moving. */
export function lossCurve(
  rows: LossRow[],
  { steps, highest, height = 190 }: { steps: number; highest?: number; height?: number },
  width: number,
): Drawing {
  const [last, top] = [Math.max(1, steps), (highest ?? max(rows, ({ loss }) => loss)) || 1];
  const whole = ticks(0, last, 4).filter(Number.isInteger);
  return {
    width,
    height,
    marginTop: 8,
    marginLeft: 58,
    marginRight: 20,
    ...lowerAxis('Step', width, { domain: [0, last], ticks: whole, tickFormat: formatCount }),
    y: { ...AXIS, domain: [0, top], nice: 3, ticks: 3, grid: true, label: 'Loss (error)' },
    marks: [
      Plot.ruleY([0], GUIDE),
      Plot.line(rows, { x: 'step', y: 'loss', stroke: seriesColour(0), strokeWidth: 2 }),
      Plot.dot(rows.slice(-1), { x: 'step', y: 'loss', r: 3.5, fill: seriesColour(0) }),
    ],
  };
}

/** Steps count from 1. */
export const lossRows = (losses: number[]): LossRow[] => losses.map((loss, index) => ({ step: index + 1, loss }));
