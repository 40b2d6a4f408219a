/** The first value less the second, for each concept that has both. */
export function pairedGaps<Row extends { concept: string }>(
  first: Row[],
  second: Row[],
  valueOf: (row: Row) => number | boolean,
): number[] {
  const others = new Map(second.map((row) => [row.concept, Number(valueOf(row))]));
  return first.flatMap((row) => (others.has(row.concept) ? [Number(valueOf(row)) - others.get(row.concept)!] : []));
}
