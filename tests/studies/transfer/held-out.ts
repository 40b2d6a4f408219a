import { expect } from 'vitest';
import { TASKS } from '../../../src/studies/transfer/tasks/tasks';

/** Checks that no training taught the reports of a unit that this column scores, and returns how many it scores. */
export function heldOutIn(run, column) {
  const { taughtAs, unitOf } = TASKS[column];
  const taught = run.trainings.flatMap(({ trainedOn }) => trainedOn[taughtAs] ?? []);
  const asked = run.trials.filter(({ stage, item }) => stage.startsWith('reports-') && item.column === column);
  const units = new Set(asked.map(({ item }) => unitOf(item)));
  expect(taught).not.toEqual([]);
  expect(taught.filter((unit) => units.has(unit))).toEqual([]);
  return units.size;
}
