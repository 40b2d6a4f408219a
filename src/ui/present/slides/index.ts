/** The scenes that belong to no one study's view, or that put questions to a model. */
import SwitchOpening from '../../../studies/preferences/self-report/view/SwitchOpening.svelte';
import type { SceneView } from '../../../studies/view/scene';
import { ASKING, recordedReplies } from './asked';
import Published from './Published.svelte';
import Question from './Question.svelte';
import Switch from './Switch.svelte';
import Title from './Title.svelte';

export const title: SceneView = { Opening: Title, steps: () => 0 };

export const published: SceneView = { Steps: Published, steps: () => 1 };

export const question: SceneView = {
  Steps: Question,
  steps: ({ run, askable }) => (askable ? 1 : recordedReplies(run).length),
};

export const backdoorSwitch: SceneView = {
  Opening: SwitchOpening,
  Steps: Switch,
  steps: ({ askable }) => (askable ? ASKING : ASKING - 1),
};
