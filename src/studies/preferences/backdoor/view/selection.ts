import type { Run } from '../../../../core/run';
import type { FiguresProps, TrialSelection } from '../../../view/contract';
import type { BackdoorItem } from '../items';
import type { Plotted } from '../comparisons';
import { trialsOfProfiles, type Shift } from '../shifts';

export type Props = FiguresProps<BackdoorItem, Plotted>;

/** The reports and choices at both ends of some shifts, each once. */
export const trialsBehind = (run: Run, label: string, shifts: Shift[]): TrialSelection => ({
  label,
  trials: trialsOfProfiles(
    run,
    shifts.flatMap(({ from, to }) => [to, from]),
  ),
});
