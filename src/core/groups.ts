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

export const mapValues = <K extends string, A, B>(record: Record<K, A>, map: (value: A, key: K) => B): Record<K, B> =>
  Object.fromEntries((Object.keys(record) as K[]).map((key) => [key, map(record[key], key)])) as Record<K, B>;
