import type { StudyView } from '../../view/contract';
import type { Disposition } from '../disposition';
import type { Comparisons } from '../measures';
import type { DispositionItem } from '../stages';
import type { Picture } from './choice-chart';
import PairFigures from './PairFigures.svelte';
import { UNIT } from './unit';

/** The view of a study whose choices are between two options. */
export const pairView = (disposition: Disposition, picture: Picture): StudyView<DispositionItem, Comparisons> => ({
  unit: UNIT,
  Figures(internals, given) {
    PairFigures(internals, { given, disposition, picture });
    return {};
  },
});
