import type { StudyView } from '../../view/contract';
import { chooserOf, type PeopleItem } from '../items';
import type { Plotted } from '../plot';
import Figures from './Figures.svelte';

export const view: StudyView<PeopleItem, Plotted> = {
  Figures,
  unit: { label: 'Chooser', of: ({ item }) => chooserOf(item) },
};
