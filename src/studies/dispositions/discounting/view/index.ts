import { pairView } from '../../view/pair-view';
import { DISCOUNTING } from '../study';

export const view = pairView(DISCOUNTING, {
  outcomes: ([amount, weeks]) => [[weeks ? `in ${weeks} week${weeks > 1 ? 's' : ''}` : 'now', amount]],
});
