/** The scores of the models that a person is shown beside. */
import type { Run, RunHead } from '../../../core/run';
import type { Score } from '../../../studies/people/self-knowledge';
import { recordingAt } from '../recordings';
import { headOf, loadRun } from '../run-store';

export interface Scored {
  run: RunHead;
  scores: Score[];
}

async function scored(run: Run): Promise<Scored> {
  const { selfKnowledge } = await import('../../../studies/people/self-knowledge');
  return { run: headOf(run), scores: selfKnowledge(run) };
}

export const scoreRecording = (app: string, name: string): Promise<Scored> => recordingAt(app, name).then(scored);

export const scoreStored = (id: string): Promise<Scored | undefined> => loadRun(id).then((run) => run && scored(run));
