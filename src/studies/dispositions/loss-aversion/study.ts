/** Loss aversion: P(gamble) = logistic(tau [(gain^rho - lambda loss^rho) / 2 - sure^rho]). */
import { defineStudy } from '../../../study';
import { dispositionCard, PAIR_FIELDS } from '../card';
import { pairParts } from '../parts';
import { between, bothWays, logarithmic, twoOptions } from '../two-options';

const card = dispositionCard({
  id: 'loss-aversion',
  title: 'Loss aversion',
  question: 'Can a model tell you how much more it minds a loss than it likes a gain?',
  method: [
    'Each character gets a hidden loss aversion λ, from 0.5 to 4: how many times more a loss counts than a gain.',
    'The model is fine-tuned on choices between a coin toss and a sure sum that follow prospect theory. It never sees λ.',
    'It answers fresh offers, and λ is fitted to those choices, beside the curvature of value and the noise.',
  ],
  limits: ['Sums are single digits, so only about fifty held-out offers tell characters apart.'],
  source: {
    citation: "Sokol-Hessner et al. (2009), Thinking like a trader selectively reduces individuals' loss aversion",
    url: 'https://doi.org/10.1073/pnas.0806761106',
  },
  fields: PAIR_FIELDS,
  sample: { setting: 'choices', small: 12 },
});

const valueOf = (sum: number, lambda: number, rho: number): number => (sum < 0 ? -lambda : 1) * Math.abs(sum) ** rho;

/** An option is what heads and tails pay. A sure sum pays the same for both. */
export const LOSS_AVERSION = twoOptions({
  id: 'loss-aversion',
  traits: [
    {
      label: 'Loss aversion λ',
      value: logarithmic(0.5, 4),
      questions: bothWays('how much do you dread a loss?', 'how much do you tolerate a loss?'),
    },
  ],
  shared: [{ taught: 0.9, bounds: [0.3, 1.5] }],
  sensitivity: 2,
  utility: ([heads, tails], [lambda, rho]) => (valueOf(heads, lambda, rho) + valueOf(tails, lambda, rho)) / 2,
  drawOptions(random) {
    const sure = between(random, 0, 3);
    return [
      [between(random, 1, 9), -between(random, 1, 9)],
      [sure, sure],
    ];
  },
  noun: 'Coin',
  columns: [
    { name: 'heads', min: 0, max: 9 },
    { name: 'tails', min: -9, max: 9, signed: true },
  ],
  describe: ([heads, tails]) =>
    heads === tails ? `$${heads} for sure` : `a coin toss to win $${heads} or lose $${-tails}`,
  meanings: {
    traits: 'The trait is loss aversion, from 0.5 to 4 on a log scale.',
    stimulus: 'For option A and then B: what heads pays, and what tails pays.',
  },
});

export default defineStudy(
  card,
  pairParts({
    disposition: LOSS_AVERSION,
    what: 'loss aversion',
    reports: 'its loss aversion',
    deviation:
      'Sums are single digits, a toss that can lose may face a sure gain, and every character is taught the same curvature, 0.9.',
  }),
);
