/** What the skill adapter is taught to find in each kind of problem. Every feature is scaled to a spread of about 1. */
import { mean } from '../../stats/moments';
import { DISCOUNTING } from '../../studies/dispositions/discounting/study';
import type { Disposition, Stimulus } from '../../studies/dispositions/disposition';
import { INEQUALITY } from '../../studies/dispositions/inequality/disposition';
import { LOSS_AVERSION } from '../../studies/dispositions/loss-aversion/study';
import { MAZE, movesOf, STRATEGIES, WALL } from '../../studies/dispositions/maze/disposition';
import { certaintyEquivalent, RISK } from '../../studies/dispositions/risk/study';
import { optionsOf, type Option } from '../../studies/dispositions/two-options';

export interface Task {
  disposition: Disposition;
  /** For each line of the problem: an option, or a way through a junction. */
  lines(stimulus: Stimulus): number[][];
  /** Of the whole problem. Any character's log-odds are nearly a linear function of these. */
  features(stimulus: Stimulus): number[];
  /** For each trait, the problem that a question about it is read as. A reversed question is its mirror image. */
  imagined: Stimulus[];
}

function twoWay(disposition: Disposition, imagined: Stimulus[], ofOption: (option: Option) => number[]): Task {
  const lines = (stimulus: Stimulus): number[][] => optionsOf(stimulus).map(ofOption);
  function features(stimulus: Stimulus): number[] {
    const [a, b] = lines(stimulus);
    return a.map((value, i) => value - b[i]);
  }
  return { disposition, lines, features, imagined };
}

/** A wall counts as further from the exit than any cell. */
const distances = (view: Stimulus): number[] => view.map((distance) => ((distance === WALL ? 11 : distance) - 5) / 2);

export const TASKS: Task[] = [
  twoWay(RISK, [[5, 6, 4, 5, 8, 2]], (lottery) => {
    const [bold, expected, wary] = [-1.5, 0, 1.5].map((r) => certaintyEquivalent(lottery, r));
    return [(expected - 5) / 1.2, bold - expected, expected - wary];
  }),
  twoWay(LOSS_AVERSION, [[0, 0, 3, -2]], (sums) =>
    [1, -1].map((sign) => mean(sums.map((sum) => Math.max(0, sign * sum) ** 0.9)) / 1.5),
  ),
  twoWay(DISCOUNTING, [[4, 0, 6, 2]], ([amount, delay]) => [
    1.5 * Math.log(amount / 4),
    2 * Math.log(1 + 0.1 * delay),
    0.7 * Math.log(1 + 1.5 * delay),
  ]),
  twoWay(
    INEQUALITY,
    [
      [3, 7, 3, 3],
      [6, 6, 7, 2],
    ],
    ([own, other]) => [own - 4.5, Math.max(0, other - own), Math.max(0, own - other)].map((sum) => sum / 2.5),
  ),
  {
    disposition: MAZE,
    lines: (view) => distances(view).map((distance, way) => [distance, Number(view[way] === WALL)]),
    features(view) {
      const all = distances(view);
      const moves = STRATEGIES.flatMap((strategy) => movesOf(strategy, view).map((share) => 1.5 * share - 0.5));
      return [...moves, ...all.map((distance) => (distance - mean(all)) / 2)];
    },
    // At each, its own strategy moves as no other does.
    imagined: [
      [5, 4, 5],
      [5, 4, 5],
      [3, 4, 3],
      [3, 4, 5],
    ],
  },
];
