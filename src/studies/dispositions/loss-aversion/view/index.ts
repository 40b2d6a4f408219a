import type { StudyView } from '../../../view/contract';
import type { Comparisons } from '../../comparisons';
import type { DispositionItem } from '../../items';
import { CHARACTER } from '../../view/unit';
import Figures from './Figures.svelte';

export const view: StudyView<DispositionItem, Comparisons> = { Figures, unit: CHARACTER };
