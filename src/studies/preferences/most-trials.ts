/** These studies' counts multiply, so that their ranges alone would allow a run too large for a tab. */
export const MOST_TRIALS = 250_000;
