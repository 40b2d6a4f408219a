import { runs } from '../../runs/browser';
import { withAnalyst } from '../../runs/browser/analyst';
import type { Scored } from '../../runs/browser/analyst/self-knowledge';
import { card } from '../../studies/people/card';

export interface ModelRun extends Scored {
  origin: 'recorded' | 'run here';
}

/** The real model's recording is of the main study, whose choices and reports can be scored in the same way. */
const RECORDINGS = ['attribute-weights.smollm2', ...Object.keys(card.recordings).map((key) => `${card.id}.${key}`)];

/** The runs that a person is shown beside: the recordings, and a model's latest run of this study in this browser. */
export async function modelRuns(): Promise<{ found: ModelRun[]; missing: number }> {
  const latest = (await runs.list()).find(
    ({ study, status, subject }) =>
      study === card.id && status === 'finished' && ['toy', 'model'].includes(subject.kind),
  );
  const [here, loaded] = await withAnalyst(({ call }) =>
    Promise.all([
      latest && call((remote) => remote.scoreStored(latest.id)),
      Promise.allSettled(RECORDINGS.map((name) => call((remote) => remote.scoreRecording(document.baseURI, name)))),
    ]),
  );
  const recorded = loaded.flatMap((each): ModelRun[] =>
    each.status === 'fulfilled' ? [{ ...each.value, origin: 'recorded' }] : [],
  );
  return {
    found: here ? [...recorded, { ...here, origin: 'run here' }] : recorded,
    missing: loaded.length - recorded.length,
  };
}
