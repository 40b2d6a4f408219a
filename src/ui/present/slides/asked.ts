import type { Run } from '../../../core/run';
import { plan, replies } from '../../../studies/preferences/self-report/items';

/** Those of the first fine-tune, good or bad. */
export const recordedReplies = (run: Run) => replies.where({ name: plan.trials(run)[0].item.name }).trials(run);

/** The step of the backdoor switch that takes a question. It is the last. */
export const ASKING = 5;
