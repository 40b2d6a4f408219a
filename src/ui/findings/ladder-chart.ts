import { formatScore } from '../../charts/format';
import type { LineOptions, LineRow } from '../../charts/rows';
import { OUTCOMES } from '../../core/verdict';
import { sizeName } from '../../studies/across/answers';
import type { RecordedResult } from '../../studies/across/evidence';

interface LadderChart extends LineOptions {
  /** The id of the finding that is drawn. */
  effect: string;
  rows: LineRow[];
  steps: string[];
}

/** The largest model's effect at each size. A model that could not do the task has no point, as its score says nothing. */
export function ladderChart(ladder: RecordedResult[]): LadderChart {
  const { effect = '', chance } = ladder.at(-1)!;
  return {
    effect,
    rows: ladder.flatMap((rung, x) => {
      const found = rung.findings[effect];
      if (found?.value == null || rung.verdict.kind === 'could-not-do-task') return [];
      const { value: y, low, high } = found;
      const interval = low === null || high === null ? '' : ` (${formatScore(low)} to ${formatScore(high)})`;
      return [{ series: 0, x, y, low, high, name: `${sizeName(rung)}: ${formatScore(y)}${interval}` }];
    }),
    steps: ladder.map((rung) => `${sizeName(rung)}\n${OUTCOMES[rung.verdict.outcome].label}`),
    titles: { x: '', y: '' },
    series: [effect],
    level: chance === undefined ? undefined : { y: chance, label: 'Chance' },
    // A line would pass over a size that has no point.
    joined: false,
  };
}
