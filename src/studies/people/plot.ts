import type { Run } from '../../core/run';
import type { Row } from '../preferences/estimates';
import { scoredRows } from './analysis';
import { choosersOf, modelsOf, type Chooser } from './choosers';
import { chooserOf, type PeopleItem } from './items';

export interface Plotted {
  choosers: Omit<Chooser, 'choices' | 'easy'>[];
  rows: Row[];
  /** The probabilities of the choice models for the first chooser. Those of a whole class would take seconds. */
  firstModels?: number[];
}

export function plot(run: Run<PeopleItem>): Plotted {
  const all = choosersOf(run);
  const choosers = all.map(({ choices, easy, ...fits }) => fits);
  return { choosers, rows: scoredRows(all), firstModels: all[0]?.passed ? modelsOf(all[0]) : undefined };
}

/** Of one chooser who passed the gate. */
export function modelsFor(run: Run<PeopleItem>, name: string): number[] {
  return modelsOf(choosersOf({ ...run, trials: run.trials.filter(({ item }) => chooserOf(item) === name) })[0]);
}
