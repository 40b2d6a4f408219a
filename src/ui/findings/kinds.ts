import { OUTCOMES, WHO, type Outcome } from '../../core/verdict';
import type { ModelKind } from '../../studies/across/evidence';

export const MODEL_KINDS: Record<ModelKind, { label: string; meaning: string }> = {
  trained: { label: 'Report-trained', meaning: WHO['report-trained'].meaning },
  stock: { label: 'Stock', meaning: WHO.stock.meaning },
  toy: { label: 'Toy', meaning: WHO.toy.meaning },
};

export const ANSWERS = (Object.keys(OUTCOMES) as Outcome[]).filter((outcome) => outcome !== 'unfinished');
