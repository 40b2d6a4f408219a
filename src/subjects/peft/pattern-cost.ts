/** Matching a regular expression cannot be interrupted, so one that could take hours has to be known beforehand. */

/** About the length of a module's path, and so the number of places where a repetition can stop. */
const STOPS = 40;

/** An upper bound on the ways in which a valid pattern can be tried on a module's path. */
export function waysToMatch(pattern: string): number {
  const marks = pattern
    .replace(/\\.|\[(\\.|[^\]\\])*\]/gs, 'x')
    .replace(/\{\d+(,\d*)?\}/g, '*')
    .replace(/([(*+?])\?/g, '$1');
  /** The ways of the earlier alternatives, of this one before its last part, and of that part. */
  const fresh = () => ({ earlier: 0, before: 1, last: 1 });
  const groups = [fresh()];
  const ways = ({ earlier, before, last } = groups.pop()!): number => earlier + before * last;
  for (const mark of marks) {
    const part = mark === ')' && groups.length > 1 ? ways() : 1;
    const group = groups.at(-1)!;
    if (mark === '(') groups.push(fresh());
    else if (mark === '|') Object.assign(group, fresh(), { earlier: ways(group) });
    else if (mark === '?') group.last += 1;
    else if (mark === '*' || mark === '+') group.last = STOPS * group.last ** STOPS;
    else Object.assign(group, { before: group.before * group.last, last: part });
  }
  return ways();
}
