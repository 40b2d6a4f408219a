import type { Trial } from '../../core/trial';

export interface TrialGroups {
  /** What was asked comes before what was planted or read. */
  ordered: Trial[];
  /** How many each stage has, in the order of the run. */
  stages: Map<string, number>;
  members: string[];
  hasMadeUpName: boolean;
}

/** In one pass, as a run may have a quarter of a million. */
export function trialGroups(trials: Trial[], memberOf?: (trial: Trial) => string): TrialGroups {
  const [asked, others]: Trial[][] = [[], []];
  const [stages, members] = [new Map<string, number>(), new Set<string>()];
  let hasMadeUpName = false;
  trials.forEach((trial) => {
    ('prompt' in trial ? asked : others).push(trial);
    stages.set(trial.stage, (stages.get(trial.stage) ?? 0) + 1);
    if (memberOf) members.add(memberOf(trial));
    hasMadeUpName ||= 'prompt' in trial && !!trial.prompt?.includes('⟦');
  });
  return { ordered: asked.concat(others), stages, members: [...members], hasMadeUpName };
}
