import type { StudyView } from '../../view/contract';
import { COLUMNS } from '../grid';
import type { Plotted } from '../table';
import type { TransferItem } from '../task';
import { TASKS } from '../tasks/tasks';
import Figures from './Figures.svelte';

export const view: StudyView<TransferItem, Plotted> = {
  Figures,
  unit: {
    label: 'Unit',
    of: ({ item }) => `${COLUMNS[item.column].label}: ${TASKS[item.column].unitOf(item) ?? 'no unit'}`,
  },
};
