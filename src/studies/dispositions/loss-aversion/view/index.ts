import { pairView } from '../../view/pair-view';
import { LOSS_AVERSION } from '../study';

/** A coin toss as a gain above the line and a loss below it, beside a sure sum. */
export const view = pairView(LOSS_AVERSION, {
  outcomes: ([heads, tails]) => (heads === tails ? [['for sure', heads]] : Object.entries({ heads, tails })),
  least: -9,
});
