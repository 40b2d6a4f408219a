import { centred } from '../../../stats/correlation';
import { columnMeans } from '../../../stats/moments';

/** Batches change a log probability by less than this. */
const TIE = 1e-4;

/** From [injection, answer] probabilities. What an answer gets under every injection does not count. */
export function liftCredits(probabilities: number[][]): number[][] {
  const logs = probabilities.map((row) => centred(row.map((each) => Math.log(Math.max(each, 1e-12)))));
  const likings = columnMeans(logs);
  return logs.map((row) => {
    const lifts = row.map((each, answer) => each - likings[answer]);
    const best = lifts.map((lift) => Number(lift > Math.max(...lifts) - TIE));
    return best.map((isBest) => isBest / best.filter(Boolean).length);
  });
}
