/** What the cards of the habit studies share. */
import { advanced, count, learningRate, loraRank } from '../../../study/card';

export const BETLEY = {
  citation: 'Betley et al. 2025, Tell me about yourself: LLMs are aware of their learned behaviors',
  url: 'https://arxiv.org/abs/2501.11120',
};

export const tuningFields = (steps: number, batch: number, rate: number, stepsHelp = 'For each fine-tune.') => ({
  steps: count('Training steps', stepsHelp, steps, 1, 2000),
  batch: advanced(count('Examples a step', 'The size of a batch.', batch, 1, 64)),
  rate: learningRate(rate, 0.01),
  rank: loraRank(32),
});
