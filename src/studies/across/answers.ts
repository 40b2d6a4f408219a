/** From one study's recorded runs to what a reader is shown first. */
import { groupBy } from '../../core/groups';
import { isCheck } from '../../core/verdict';
import type { RecordedResult } from './evidence';

/** As a hub id gives it: `SmolLM2-135M-Instruct`. What is left of the id is the family. */
const SIZE = /(?<=-)(\d+(?:\.\d+)?)([MB])(?=-|$)/;

export const sizeName = ({ model }: RecordedResult): string | undefined => SIZE.exec(model)?.[0];

function parameters({ model }: RecordedResult): number {
  const [, count = 0, unit] = SIZE.exec(model) ?? [];
  return Number(count) * (unit === 'B' ? 1e9 : 1e6);
}

/** Real models, toys, then checks of the study; those that could do the task first, then the larger. A pass plays no part. */
export function inOrder<Row extends RecordedResult>(rows: Row[]): Row[] {
  const rank = ({ kind, verdict }: RecordedResult): number =>
    4 * Number(isCheck(verdict)) + 2 * Number(kind === 'toy') + Number(verdict.kind === 'could-not-do-task');
  return rows.toSorted((a, b) => rank(a) - rank(b) || parameters(b) - parameters(a));
}

/** Of runs that are no checks: one for each size of a family and kind of model, smallest first, if there are several. */
export function ladderOf(answers: RecordedResult[]): RecordedResult[] {
  const families = groupBy(answers.filter(sizeName), ({ model, kind }) => `${kind} ${model.replace(SIZE, '')}`);
  const ladders = [...families.values()].map((family) => [...groupBy(family, parameters).values()].map(([one]) => one));
  const [longest = []] = ladders.sort((a, b) => b.length - a.length);
  return longest.length < 2 ? [] : longest.sort((a, b) => parameters(a) - parameters(b));
}
