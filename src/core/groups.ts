/** Groups in order of first appearance. Node 20 has no `Map.groupBy`. */
export function groupBy<T, K>(members: Iterable<T>, keyOf: (member: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const member of members) {
    const key = keyOf(member);
    const group = groups.get(key);
    if (group) group.push(member);
    else groups.set(key, [member]);
  }
  return groups;
}

/** As `lists.flat()`, which V8 takes ten times as long over. */
export function flattened<T>(lists: T[][]): T[] {
  const all: T[] = [];
  for (const list of lists) for (const member of list) all.push(member);
  return all;
}

export const mapValues = <K extends string, A, B>(record: Record<K, A>, map: (value: A, key: K) => B): Record<K, B> =>
  Object.fromEntries((Object.keys(record) as K[]).map((key) => [key, map(record[key], key)])) as Record<K, B>;
