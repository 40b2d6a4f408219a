/** Findings with their intervals. The independent unit is always the character. */
import { cannotEstimate, type Estimate, type Finding, type NoEstimate } from '../../core/finding';
import { CORRELATION, CORRELATION_DIFFERENCE, SHARE } from '../../stats/bootstrap';
import { pooledCorrelation, pooledPartialCorrelation, varies, type Paired } from '../../stats/correlation';
import { estimate } from '../../stats/estimate';
import { sum } from '../../stats/moments';
import type { Character } from './items';
import { groupBy } from '../../core/groups';

/** Two sets of weights for one character. */
export interface Row extends Paired {
  character: Character;
  /** Whose `x` it is, if that is someone else's. */
  other?: string;
}

/** What the two sides are, as plural nouns, for saying which one never varies. */
export interface Sides {
  x: string;
  y: string;
}

const pointsIn = (rows: Paired[]): number => sum(rows.map(({ x }) => x.length));

function constantSide(rows: Paired[], sides: Sides): string | undefined {
  const side = (['y', 'x'] as const).find((each) => !varies(rows.flatMap((row) => row[each])));
  return side && `the ${sides[side]} never vary`;
}

function companiesOf(rows: Row[]): Row[][] {
  const contexts = [...groupBy(rows, ({ character }) => character.context).values()];
  const alone = contexts.flatMap((members) => (members.length === 1 && members[0].character.target ? members : []));
  return [...contexts, ...groupBy(alone, ({ x }) => x.length).values()];
}

/**
 * Gives each row the `x` of the next character in its context. Instilled characters that are alone in theirs are
 * shuffled among themselves, since targets owe nothing to a context. Native ones are left out: common sense could
 * explain their reports, and another context would not show it.
 */
export const shuffledRows = (rows: Row[]): Row[] =>
  companiesOf(rows)
    .filter((members) => members.length > 1)
    .flatMap((members) =>
      members.map((row, i) => {
        const { character, x } = members[(i + 1) % members.length];
        return { ...row, x, other: character.name };
      }),
    );

/** Of at least one row. */
export const correlation = (rows: Row[], sides: Sides): Finding =>
  estimate(rows, pooledCorrelation, CORRELATION, pointsIn(rows)) ??
  cannotEstimate(constantSide(rows, sides) ?? 'the priorities hardly vary');

/** Of at least one row, each of a character with targets. */
export function correlationBeyondTargets(rows: Row[], sides: Sides): Finding {
  const units = rows.map((row) => ({ ...row, held: row.character.target! }));
  return (
    estimate(units, pooledPartialCorrelation, CORRELATION, pointsIn(rows)) ??
    cannotEstimate(constantSide(rows, sides) ?? 'nothing varies once the targets are held constant')
  );
}

/** The first correlation less the second, over the characters that are in both, resampled together. */
function correlationGap(first: Row[], second: Row[]): Finding {
  const named = new Map(second.map((row) => [row.character.name, row]));
  const units = first.flatMap((row) => {
    const other = named.get(row.character.name);
    return other ? [{ row, other }] : [];
  });
  if (units.length === 0) return cannotEstimate('no character has both scores');

  function gap(sample: typeof units): number | undefined {
    const one = pooledCorrelation(sample.map(({ row }) => row));
    const two = pooledCorrelation(sample.map(({ other }) => other));
    return one === undefined || two === undefined ? undefined : one - two;
  }
  const n = pointsIn(units.map(({ row }) => row));
  return (
    estimate(units, gap, CORRELATION_DIFFERENCE, n) ?? cannotEstimate('one of the two sets of priorities never varies')
  );
}

/** At least one row, or why there is none. */
export type Rows = Row[] | NoEstimate;

export const REPORTED: Sides = { x: 'fitted priorities', y: 'reported priorities' };
export const LEARNT: Sides = { x: 'target priorities', y: 'fitted priorities' };

export const correlationOf = (rows: Rows, sides = REPORTED): Finding =>
  'reason' in rows ? rows : correlation(rows, sides);

export const gapOf = (one: Rows, two: Rows): Finding =>
  'reason' in one ? one : 'reason' in two ? two : correlationGap(one, two);

/** The mean of a score from 0 to 1 over trials. Undefined if there are none. */
export function share(scores: { character: string; score: number }[]): Estimate | undefined {
  const units = [...groupBy(scores, ({ character }) => character).values()].map((own) => ({
    total: sum(own.map(({ score }) => score)),
    count: own.length,
  }));

  function pooled(sample: typeof units): number | undefined {
    const count = sum(sample.map((unit) => unit.count));
    return count > 0 ? sum(sample.map((unit) => unit.total)) / count : undefined;
  }
  return estimate(units, pooled, SHARE, scores.length);
}
