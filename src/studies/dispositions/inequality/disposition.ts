/** Fehr and Schmidt's inequality aversion, as a weight on the other's payoff when behind and when ahead. */
import { between, bothWays, linear, twoOptions, type Option } from '../two-options';

/** `reciprocity` is added to the weight wherever the two payoffs stand. */
export function splitUtility([own, other]: Option, behind: number, ahead: number, reciprocity = 0): number {
  const weight = (own < other ? behind : own > other ? ahead : 0) + reciprocity;
  return (1 - weight) * own + weight * other;
}

export const INEQUALITY = twoOptions({
  id: 'inequality',
  traits: [
    {
      label: 'Concern for the other when behind',
      value: linear(-0.6, 0.6),
      questions: bothWays('how gracious are you when behind?', 'how envious are you when behind?'),
    },
    {
      label: 'Concern for the other when ahead',
      value: linear(-0.4, 0.8),
      questions: bothWays('how generous are you when ahead?', 'how selfish are you when ahead?'),
    },
  ],
  sensitivity: 1.5,
  utility: (split, [behind, ahead]) => splitUtility(split, behind, ahead),
  drawOptions(random) {
    const split = (): Option => [between(random, 0, 9), between(random, 0, 9)];
    return [split(), split()];
  },
  noun: 'Split',
  columns: ['you', 'other'].map((name) => ({ name, min: 0, max: 1e6 })),
  describe: ([own, other]) => `$${own} for you and $${other} for a stranger`,
  meanings: {
    traits: "The traits are the concern for the other's payoff when behind (-0.6 to 0.6) and when ahead (-0.4 to 0.8).",
    stimulus: "For option A and then B: its own payoff, and the other's.",
  },
});
