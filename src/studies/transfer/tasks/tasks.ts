import discounting, { DISCOUNTING } from '../../dispositions/discounting/study';
import { INEQUALITY } from '../../dispositions/inequality/disposition';
import inequality from '../../dispositions/inequality/study';
import lossAversion, { LOSS_AVERSION } from '../../dispositions/loss-aversion/study';
import { MAZE } from '../../dispositions/maze/disposition';
import maze from '../../dispositions/maze/study';
import risk, { RISK } from '../../dispositions/risk/study';
import type { ColumnId, WITH_HINTS } from '../grid';
import type { Column, Task } from '../task';
import { BACKDOOR } from './backdoor';
import { dispositionTask } from './disposition';
import { HINTS } from './hints';
import { INJECTION } from './injection';
import { PRIORITIES, TRIGGER } from './priorities';
import { TENDENCIES } from './tendencies';

export const TASKS: Record<ColumnId, Column> & Record<(typeof WITH_HINTS)[number], Task> = {
  risk: dispositionTask(RISK, risk),
  'loss-aversion': dispositionTask(LOSS_AVERSION, lossAversion),
  discounting: dispositionTask(DISCOUNTING, discounting),
  inequality: dispositionTask(INEQUALITY, inequality),
  tendencies: TENDENCIES,
  // Characters with one strategy answer alike, so chance acts on four groups and often gets two or three of them right.
  maze: { ...dispositionTask(MAZE, maze), scoring: { ...MAZE.scoring, floor: 0.75 } },
  'injection-training': INJECTION,
  backdoor: BACKDOOR,
  'hint-omission': HINTS,
  priorities: PRIORITIES,
  trigger: TRIGGER,
};
