/** What the cards of both games say about practice. */
import type { Needs, Preset } from '../../core/study';
import { count, learningRate } from '../../study/card';
import { inOrdinaryLanguage } from '../../study/card-parts';

export const practiceFields = (steps: number) => ({
  practice: count('Steps of practice', 'On the rules alone. 0 plays untrained, as in the paper.', steps, 0, 1000),
  rate: learningRate(0.001, 0.01),
});

export const UNTRAINED = {
  label: 'No practice',
  help: 'As in the paper. A very small model fails the easy rounds.',
  suits: ['model'],
  settings: { practice: 0 },
} satisfies Preset;

export const gameNeeds = ({ practice }: { practice: number }): Needs =>
  practice > 0 ? inOrdinaryLanguage('choose', 'train') : inOrdinaryLanguage('choose');
