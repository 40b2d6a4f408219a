import { number } from '../../study/card';

/** The settings of a study that reads a probe and steers along it. */
export const PROBE_FIELDS = {
  depth: number('How deep to read and push', 'From 0 for its input to nearly 1 for its last layer.', 0.5, 0, 0.99),
  strength: number('Strength of the push', 'As a fraction of the size of its own activity at that depth.', 0.2, 0, 2),
};
