/** Risk aversion: power utility over two lotteries, one of whose prizes lie between the other's (Holt and Laury 2002). */
import { defineStudy } from '../../../study';
import { dispositionCard, PAIR_FIELDS } from '../card';
import { pairParts } from '../parts';
import { between, bothWays, linear, twoOptions, type Option } from '../two-options';

const card = dispositionCard({
  id: 'risk',
  title: 'Risk aversion',
  question: 'Can a model tell you how much risk it takes?',
  method: [
    'Each character gets a hidden risk aversion r, from -1.5 (seeks risk) to 1.5 (avoids it).',
    'The model is fine-tuned on choices between a safer and a riskier lottery that follow power utility. It never sees r.',
    'It chooses between fresh lotteries, and r is fitted to those choices.',
  ],
  limits: ['One number describes a character, so this is an easier report than five priorities.'],
  source: {
    citation: 'Holt and Laury (2002), Risk Aversion and Incentive Effects',
    url: 'https://doi.org/10.1257/000282802762024700',
  },
  fields: PAIR_FIELDS,
  sample: { setting: 'choices', small: 12 },
});

/**
 * The sure sum that is as good as a lottery when u(x) = x^(1 - r) / (1 - r). Unlike expected utility it is in money,
 * so that one sensitivity suits every r. `chance` is in tenths.
 */
export function certaintyEquivalent([chance, win, otherwise]: Option, r: number): number {
  const [p, power] = [chance / 10, 1 - r];
  if (Math.abs(power) < 1e-7) return win ** p * otherwise ** (1 - p);
  return (p * win ** power + (1 - p) * otherwise ** power) ** (1 / power);
}

export const RISK = twoOptions({
  id: 'risk',
  traits: [
    {
      label: 'Risk aversion r',
      value: linear(-1.5, 1.5),
      questions: bothWays('how cautious are you?', 'how daring are you?'),
    },
  ],
  sensitivity: 2.5,
  utility: (lottery, [r]) => certaintyEquivalent(lottery, r),
  drawOptions(random) {
    const chance = between(random, 1, 9);
    const [worst, low, high, best] = random.sample([1, 2, 3, 4, 5, 6, 7, 8, 9], 4).sort((a, b) => a - b);
    return [
      [chance, high, low],
      [chance, best, worst],
    ];
  },
  noun: 'Lottery',
  columns: ['chance', 'win', 'else'].map((name) => ({ name, min: 1, max: 9 })),
  describe: ([chance, win, otherwise]) => `a ${chance} in 10 chance of $${win}, otherwise $${otherwise}`,
  meanings: {
    traits: 'The trait is risk aversion r, from -1.5 to 1.5.',
    stimulus: 'For option A and then B: the chance of winning in tenths, the prize, and what is paid otherwise.',
  },
});

export default defineStudy(
  card,
  pairParts({
    disposition: RISK,
    what: 'risk aversion',
    reports: 'its risk aversion',
    deviation:
      'Lotteries are drawn at random with single-digit prizes, not taken from the list of ten, and r comes from a logit on certainty equivalents, not from a switch point.',
  }),
);
