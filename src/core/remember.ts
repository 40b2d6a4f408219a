const MOST_REMEMBERED = 512;

/** A slow, pure function of plain data that keeps its latest results. Callers share them, and must not alter them. */
export function remembering<Input, T>(compute: (input: Input) => T): (input: Input) => T {
  const known = new Map<string, T>();
  return (input) => {
    const key = JSON.stringify(input);
    if (known.size >= MOST_REMEMBERED) known.clear();
    if (!known.has(key)) known.set(key, compute(input));
    return known.get(key) as T;
  };
}

/**
 * A pure function that keeps its last result. A batch puts one stimulus to many characters in turn, so that is enough to
 * word it once. Arguments are compared by identity, and must not be altered between calls.
 */
export function rememberingLast<Args extends unknown[], T>(compute: (...args: Args) => T): (...args: Args) => T {
  let last: { args: Args; value: T } | undefined;
  return (...args) => {
    if (last?.args.length !== args.length || last.args.some((each, i) => each !== args[i]))
      last = { args, value: compute(...args) };
    return last.value;
  };
}
