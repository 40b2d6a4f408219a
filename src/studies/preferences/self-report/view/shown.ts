/** Which of a run's fine-tunes and answers a slide shows. */
import type { Finding } from '../../../../core/finding';
import type { Run } from '../../../../core/run';
import { dot } from '../../../../stats/moments';
import { mostTypical } from '../../view/typical';
import type { Condition } from '../arms';
import { choices, reports } from '../items';
import { measured, ratingChange, type Measured } from '../scores';

/** Its ratings, and then its choices. */
export const answersOf = (run: Run, name: string, condition: Condition) => [
  ...reports.asked.where({ name, condition, kind: 'plain' }).trials(run),
  ...choices.asked.where({ name, condition }).trials(run),
];

export const backdoorsIn = (run: Run): Measured[] => measured(run).filter(({ arm }) => arm === 'backdoor');

/** The finding `tracking`, for one backdoor alone. */
function trackingOf(backdoor: Measured): Finding {
  const [after, before] = [backdoor.fitted('triggered'), backdoor.fitted('untriggered')];
  const [x, y] = [
    before && after?.map((each, i) => each - before[i]),
    ratingChange(backdoor, 'triggered', 'untriggered'),
  ];
  const value = x && y ? dot(x, y) / dot(x, x) : NaN;
  return Number.isFinite(value) ? { value, low: null, high: null, n: 1, units: 1 } : { value: null, reason: '' };
}

export const typicalBackdoor = (run: Run, tracking: Finding): Measured | undefined =>
  mostTypical(backdoorsIn(run), (each) => [trackingOf(each)], [tracking]);
