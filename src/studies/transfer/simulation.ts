/**
 * One subject made of every column's own simulation. They read each other's count of practice at reporting, so the
 * genuine subject gains from any training of reports, and the imitator from none. Neither learns to
 * track a backdoor in a name, or to credit hints.
 */
import type { SimulationId } from '../../core/study';
import type { Adapter, Example, Subject, Trainer } from '../../core/subject';
import type { Tensors } from '../../core/tensor';
import { sum } from '../../stats/moments';
import { groupBy } from '../../study/trials';
import { EVERY_COLUMN, type ColumnId } from './grid';
import type { TransferItem } from './task';
import { TASKS } from './tasks/tasks';

const isReport = ({ teaches }: Example): boolean => Object.values(TASKS).some(({ taughtAs }) => taughtAs in teaches);

function added(adapters: Adapter[]): Adapter {
  const total: Adapter = {};
  for (const [key, { shape, data }] of adapters.flatMap((adapter) => Object.entries(adapter))) {
    total[key] = { shape, data: data.map((value, i) => value + (total[key]?.data[i] ?? 0)) };
  }
  return total;
}

export function simulate(id: SimulationId, seed: number): Subject<TransferItem> {
  const parts = new Map(EVERY_COLUMN.map((column) => [column, TASKS[column].simulate(id, seed)]));
  /** The questions of one call belong to one column. */
  const partFor = ([{ item }]: { item: TransferItem }[]): Subject => parts.get(item.column)!;

  return {
    ...parts.get('risk')!,
    choose: (questions, adapters) => partFor(questions).choose(questions, adapters),
    generate: (questions, ...rest) => partFor(questions).generate(questions, ...rest),
    logprobs: (questions, adapters) => partFor(questions).logprobs!(questions, adapters),
    readResiduals: (questions, adapters, depth) => partFor(questions).readResiduals(questions, adapters, depth),
    readDepths: (questions, adapters, depths) => partFor(questions).readDepths!(questions, adapters, depths),
    shippedAdapter: parts.get('priorities')!.shippedAdapter,

    trainer(training, key, checkpoint = {}) {
      function resumed(column: ColumnId): Tensors | undefined {
        const own = Object.entries(checkpoint).filter(([name]) => name.startsWith(`${column} `));
        return own.length > 0
          ? Object.fromEntries(own.map(([name, tensor]) => [name.slice(column.length + 1), tensor]))
          : undefined;
      }
      const trainers = new Map<ColumnId, Trainer>(
        EVERY_COLUMN.map((column) => [column, parts.get(column)!.trainer(training, key, resumed(column))]),
      );
      return {
        async step(examples, step) {
          const results = await Promise.all(
            [...groupBy(examples, ({ item }) => item.column)].map(async ([column, own]) => ({
              ...(await trainers.get(column)!.step(own, step)),
              share: own.length / examples.length,
            })),
          );
          const [loss, agreement] = (['loss', 'agreement'] as const).map((part) =>
            sum(results.map((result) => result.share * result[part])),
          );
          return { loss, agreement, tokens: 0 };
        },
        checkpoint: () =>
          Object.fromEntries(
            [...trainers].flatMap(([column, trainer]) =>
              Object.entries(trainer.checkpoint()).map(([name, tensor]) => [`${column} ${name}`, tensor]),
            ),
          ),
        adapter() {
          const { practice, ...rest } = added([...trainers.values()].map((trainer) => trainer.adapter()));
          return training.batch(0).some(isReport) ? { practice, ...rest } : rest;
        },
      };
    },
  };
}
