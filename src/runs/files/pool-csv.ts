/** Pooled and compared results as tidy tables. docs/formats.md lists the columns. */
import { gapBetween } from '../../studies/across/contrast';
import type { Pool } from '../../studies/across/pool';
import { toCsv } from './csv';

const ESTIMATE = ['finding', 'value', 'low', 'high', 'n', 'units', 'reason'];

const findingRows = ({ findings }: Pick<Pool, 'findings'>) =>
  Object.entries(findings).map(([finding, estimate]) => ({ finding, ...estimate }));

/** For each pool: a row for each pooled finding, for each finding of each run, and for each run that was left out. */
export function poolsToCsv(pools: Pool[]): string {
  const rows = pools.flatMap((pool, index) => {
    const { study, subject } = pool.head;
    const shared = { group: index + 1, study, subject: subject.id, differs: pool.differs.join('; ') };
    return [
      ...findingRows(pool).map((row) => ({ row: 'pooled', ...row })),
      ...pool.counted.flatMap(({ name, head, verdict, findings }) =>
        findingRows({ findings }).map((row) => ({
          row: 'run',
          file: name,
          run: head.id,
          seed: head.seed,
          verdict: verdict.kind,
          outcome: verdict.outcome,
          ...row,
        })),
      ),
      ...pool.leftOut.map(({ name, why }) => ({ row: 'left out', file: name, reason: why })),
    ].map((row) => ({ ...shared, ...row }));
  });
  return toCsv(
    ['group', 'study', 'subject', 'differs', 'row', 'file', 'run', 'seed', 'verdict', ...ESTIMATE, 'outcome'],
    rows,
  );
}

/** A row for each finding of each side, with its difference from the baseline. */
export function sidesToCsv(sides: Pool[], labels: string[], baseline: Pool): string {
  const rows = sides.flatMap((side, index) =>
    findingRows(side).map((row) => {
      const gap = side === baseline ? undefined : gapBetween(side, baseline, row.finding);
      return {
        side: labels[index],
        study: side.head.study,
        subject: side.head.subject.id,
        runs: side.counted.map(({ head }) => head.id).join(' '),
        ...row,
        difference: gap?.value,
        difference_low: gap?.low,
        difference_high: gap?.high,
        method: gap?.method,
      };
    }),
  );
  const gap = ['difference', 'difference_low', 'difference_high', 'method'];
  return toCsv(['side', 'study', 'subject', 'runs', ...ESTIMATE, ...gap], rows);
}
