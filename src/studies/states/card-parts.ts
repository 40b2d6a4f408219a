/** What the cards of this family have in common. */
import { learningRate, loraRank } from '../../study/card';

export const LORA_FIELDS = {
  rate: {
    ...learningRate(0.012, 0.1),
    help: 'How large a step training takes, at its peak. A real model needs about .001.',
  },
  rank: loraRank(64),
};
