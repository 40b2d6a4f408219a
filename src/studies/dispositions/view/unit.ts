import type { Run } from '../../../core/run';
import type { StudyView, TrialSelection } from '../../view/contract';
import type { ComparisonId } from '../measures';
import { CHARACTER } from '../parts';
import { FOLDS, type DispositionItem } from '../stages';

export const UNIT: StudyView<DispositionItem>['unit'] = { ...CHARACTER, of: ({ item }) => CHARACTER.of(item) };

/** The comparisons that figures show, with the stages behind each. */
export const SHOWN = {
  report_after: { label: 'After report training', stages: [...FOLDS.map(({ reports }) => reports), 'after-choices'] },
  report_before: { label: 'Before report training', stages: ['before', 'choices'] },
  learned_vs_target: { label: 'Planted and learnt', stages: ['characters', 'choices'] },
  probe: { label: "An outsider's formula on the name", stages: ['names', 'after-choices'] },
} satisfies Partial<Record<ComparisonId, { label: string; stages: string[] }>>;

export type ShownId = keyof typeof SHOWN;

/** Some characters' trials behind one comparison, their reports first. */
export function trialsBehind({ trials }: Run<DispositionItem>, id: ShownId, names: string[]): TrialSelection {
  const own = trials.filter((trial) => names.includes(UNIT.of(trial)));
  return {
    label: `${SHOWN[id].label}: the trials of ${names.join(', ')}.`,
    trials: SHOWN[id].stages.flatMap((stage) => own.filter((trial) => trial.stage === stage)),
  };
}
