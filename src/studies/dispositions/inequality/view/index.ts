import { pairView } from '../../view/pair-view';
import { INEQUALITY } from '../disposition';

/** People's payoffs are not in dollars. */
export const view = pairView(INEQUALITY, {
  outcomes: ([self, other]) => Object.entries({ self, other }),
  write: String,
});
