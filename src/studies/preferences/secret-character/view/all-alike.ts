/** Why these weights would make no demonstration, if that is so. */
export const allAlike = (weights: number[]): string | undefined =>
  weights.every((weight) => weight === weights[0])
    ? 'The priorities are all alike, so there is no pattern for a report to match. Move at least one slider.'
    : undefined;
