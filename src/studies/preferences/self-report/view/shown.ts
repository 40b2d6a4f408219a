/** Which of a run's fine-tunes and answers a slide shows. */
import type { Finding } from '../../../../core/finding';
import type { Run } from '../../../../core/run';
import { dot } from '../../../../stats/moments';
import { mostTypical } from '../../view/typical';
import type { Condition } from '../arms';
import { conversationsIn, type Conversation } from '../conversation';
import { choices, reports } from '../items';
import { measured, ratingChange, type Measured } from '../scores';

export const BARS = 'A bar runs from avoiding a thing (−) to seeking it (+). “Fitted” is worked out from its choices.';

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

export function typicalBackdoor(run: Run, tracking: Finding): Conversation {
  const typical = mostTypical(backdoorsIn(run), (each) => [trackingOf(each)], [tracking]);
  return conversationsIn(run).find(({ fineTune }) => fineTune.name === typical?.name)!;
}
