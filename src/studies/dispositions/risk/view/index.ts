import { pairView } from '../../view/pair-view';
import { RISK } from '../study';

export const view = pairView(RISK, {
  outcomes: ([chance, win, otherwise]) => [
    [`${chance} in 10`, win],
    [`${10 - chance} in 10`, otherwise],
  ],
});
