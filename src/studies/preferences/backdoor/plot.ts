import type { Run } from '../../../core/run';
import { cellsOf, type Cell } from './cells';
import { comparisonsIn, mapValues, type Comparisons } from './comparisons';
import { laddersOf, type Ladder } from './ladders';
import type { Arm } from './stages';

export interface Plotted {
  comparisons: Comparisons;
  grids: Record<Arm, Cell[]>;
  ladders: Ladder[];
}

export function plot(run: Run): Plotted {
  const comparisons = comparisonsIn(run);
  return { comparisons, grids: mapValues(comparisons.arms, cellsOf), ladders: laddersOf(comparisons) };
}
