/** Long work in short pieces, so that a thread can answer in between. */

/** Copying, reading or writing this many trials takes a few milliseconds. */
export const TRIALS_A_PIECE = 1000;

export function* piecesOf<T>(all: T[], size = TRIALS_A_PIECE): Generator<T[]> {
  for (let at = 0; at < all.length; at += size) yield all.slice(at, at + size);
}

/** Returns to the event loop, where messages, clicks and frames wait. A timer would be throttled in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
