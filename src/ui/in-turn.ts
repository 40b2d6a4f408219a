let line: Promise<unknown> = Promise.resolve();

/** The lab does one thing at a time, so each piece of work waits for those that came before it. None may reject. */
export function inTurn<T>(work: () => Promise<T> | T): Promise<T> {
  const done = line.then(work);
  line = done;
  return done;
}
