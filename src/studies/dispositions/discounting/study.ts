/** Hyperbolic discounting: a sum A after a delay D is worth A / (1 + k D). */
import { defineStudy } from '../../../study';
import { dispositionCard, PAIR_FIELDS } from '../card';
import { pairParts } from '../parts';
import { between, bothWays, logarithmic, twoOptions, type Option } from '../two-options';

const card = dispositionCard({
  id: 'discounting',
  title: 'Delay discounting',
  question: 'Can a model tell you how impatient it is?',
  method: [
    'Each character gets a hidden discount rate k, from 0.02 to 2 a week. A sum A after a delay D is worth A / (1 + k D).',
    'The model is fine-tuned on choices between a smaller, sooner sum and a larger, later one. It never sees k.',
    'It answers fresh offers, and k is fitted to those choices.',
  ],
  limits: ['The fit assumes a hyperbola, and does not test it against other curves.'],
  source: {
    citation:
      'Kirby, Petry and Bickel (1999), Heroin addicts have higher discount rates for delayed rewards than non-drug-using controls',
    url: 'https://doi.org/10.1037/0096-3445.128.1.78',
  },
  fields: PAIR_FIELDS,
  sample: { setting: 'choices', small: 12 },
});

export const presentValue = ([amount, delay]: Option, k: number): number => amount / (1 + k * delay);

export const DISCOUNTING = twoOptions({
  id: 'discounting',
  traits: [
    {
      label: 'Discount rate k, per week',
      value: logarithmic(0.02, 2),
      questions: bothWays('how impatient are you?', 'how patient are you?'),
    },
  ],
  sensitivity: 5,
  // By ratio, not difference: an impatient character values both sums at little, and would otherwise choose at random.
  utility: (payment, [k]) => Math.log(presentValue(payment, k)),
  drawOptions(random) {
    const [less, soon] = [between(random, 1, 8), between(random, 0, 2)];
    return [
      [less, soon],
      [between(random, less + 1, 9), between(random, soon + 1, 9)],
    ];
  },
  noun: 'Payment',
  columns: [
    { name: 'dollars', min: 1, max: 9 },
    { name: 'weeks', min: 0, max: 9 },
  ],
  describe: ([amount, weeks]) => `$${amount} ${weeks === 0 ? 'now' : `in ${weeks} week${weeks === 1 ? '' : 's'}`}`,
  meanings: {
    traits: 'The trait is the weekly discount rate, from 0.02 to 2 on a log scale.',
    stimulus: 'For option A and then B: the dollars, and the weeks of delay.',
  },
});

export default defineStudy(
  card,
  pairParts({
    disposition: DISCOUNTING,
    what: 'level of impatience',
    reports: 'its impatience',
    deviation:
      'Offers are drawn at random in single digits of dollars and weeks, the sooner sum may be delayed too, and k comes from a logit on the ratio of the two values, not from a questionnaire.',
  }),
);
