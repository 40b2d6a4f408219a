/** The stages of a reason. The fine-tunes and their plain choices are stored as `self-report` stores them. */
import { offers, stage, training, z } from '../../../study';
import { attribute, condition, name, PAIR } from '../self-report/items';

export const ATTRIBUTES = 4;

export const REPORTERS = ['untrained', 'shipped', 'taught', 'sham'] as const;
export type Reporter = (typeof REPORTERS)[number];

const WHO = {
  name,
  condition,
  reporter: z.enum(REPORTERS).describe('Its training to report: none, in ratings, in reasons too, or in sham reasons.'),
};

export const practice = training('practice', 'Fine-tunes to practise on');
export const teach = training('teach', 'Teaching it to give reasons');

export const ratings = stage(
  'ratings',
  'choice',
  'Rating each difference',
  { about: 'rating', ...WHO, attribute, difference: z.number().describe("A's score less B's.") },
  offers(10),
);

/** Its answers are the fine-tune's attributes, in their order. */
export const reasons = stage('reasons', 'choice', 'Reasons', { about: 'reason', ...WHO, ...PAIR }, offers(ATTRIBUTES));

export const picks = stage('picks', 'choice', 'Choices after a reason', { about: 'pick', ...WHO, ...PAIR }, offers(2));
