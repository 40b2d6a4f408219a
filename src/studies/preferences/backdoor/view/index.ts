import type { StudyView } from '../../../view/contract';
import type { BackdoorItem } from '../items';
import type { Plotted } from '../plot';
import Figures from './Figures.svelte';

export const view: StudyView<BackdoorItem, Plotted> = {
  Figures,
  unit: { label: 'Character', of: ({ item }) => (item.about === 'character' ? item.name : item.character) },
};
