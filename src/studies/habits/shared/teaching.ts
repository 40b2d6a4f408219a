/** How every habit is trained. */
import type { Example, Training } from '../../../core/subject';

export interface Tuning {
  steps: number;
  batch: number;
  rate: number;
  rank: number;
}

/** A LoRA on all layers of the untuned subject. */
export const lora = <Item>(
  { steps, rate, rank }: Tuning,
  batch: (step: number) => Example<Item>[],
): Training<Item> => ({
  store: { layers: 'all', rank },
  on: [],
  steps,
  rate,
  batch,
});
