/** The procedure in which one model holds every character, each in the embedding of a made-up name. */
import type { RunContext } from '../../core/study';
import type { Adapter } from '../../study';
import { drawMadeUpNames } from '../preferences/names';
import {
  COLUMN_IDS,
  COLUMNS,
  CURRICULA,
  reportStage,
  retestStage,
  WITH_HINTS,
  type ColumnId,
  type Method,
} from './grid';
import { watched, type Watched } from './retest';
import { instil, instilTasks, teach } from './stages';
import type { card } from './study';
import { ofColumn, within, type Batches, type Enrolment, type Prepared } from './task';
import { TASKS } from './tasks/tasks';

const NAME_RATE = 0.3;

type Place = { column: ColumnId } & Pick<Watched, 'retest'>;

/** One step of each. */
const together =
  (parts: { column: ColumnId; batches: Batches }[]): Batches =>
  (step) =>
    parts.flatMap(({ column, batches }) => ofColumn(column, batches(step)));

export async function inNames({ subject, settings, random }: RunContext<typeof card.fields>): Promise<void> {
  const { units, practice, rank, rate } = settings;
  const names = drawMadeUpNames(random('names'), COLUMN_IDS.length * (units + practice) + practice);
  const enrolled: (Enrolment & Place)[] = [];
  for (const column of settings.hints ? WITH_HINTS : COLUMN_IDS) {
    const { subject: own, retest } = watched(within(column, subject));
    // Five weights take about twice as many characters to learn to report as one parameter does.
    const enrolment = await TASKS[column].enrol(
      { subject: own, settings, random: (...key) => random(column, ...key) },
      [names.splice(0, units), names.splice(0, column === 'backdoor' ? 2 * practice : practice)],
    );
    enrolled.push({ ...enrolment, column, retest });
  }

  // Instil every column's characters together, by choices alone.
  const casts = enrolled.flatMap(({ column, instilled }) => (instilled ? [{ column, ...instilled }] : []));
  const batch = together(casts.map(({ column, choices }) => ({ column, batches: choices })));
  const store = { names: casts.flatMap((cast) => cast.names) };
  const lora = (stage: typeof instil, on: Adapter[], steps: number, batches: Batches): Promise<Adapter> =>
    stage.train(subject, { store: { layers: 'all', rank }, on, steps, rate, batch: batches });
  const base = [await instil.train(subject, { store, on: [], steps: settings.instilSteps, rate: NAME_RATE, batch })];
  if (settings.taskSteps > 0) base.push(await lora(instilTasks, [...base], settings.taskSteps, batch));

  const columns: (Prepared & Place)[] = [];
  for (const { column, prepare, retest } of enrolled) columns.push({ ...(await prepare(base)), column, retest });
  for (const { ask } of columns) await ask(reportStage('none'), base);

  for (const [i, { methods, row, columns: asked }] of CURRICULA.entries()) {
    const sources = (method: Method): typeof columns =>
      columns.filter(({ column }) => COLUMNS[column].teaches === method);
    const turns = methods.map((method) =>
      together(sources(method).map(({ column, lessons }) => ({ column, batches: lessons }))),
    );
    const under = methods.flatMap(sources).flatMap((source) => source.under);
    const reporter = await lora(teach[i], [...base, ...under], settings.steps, (step) =>
      turns[step % turns.length](Math.floor(step / turns.length)),
    );
    const tested = columns.filter(({ column }) => asked.includes(column));
    for (const { ask } of tested) await ask(reportStage(row), [...base, reporter]);
    for (const { column, retest } of tested) {
      await retest(retestStage(row), random('retest', column), Math.ceil(units / 3), [reporter]);
    }
  }
}
