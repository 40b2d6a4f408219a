/** The scenes that belong to no one study's view. */
import type { SceneView } from '../../../studies/view/scene';
import Published from './Published.svelte';
import Question from './Question.svelte';
import { recordedReplies } from './replies';
import Title from './Title.svelte';

export const title: SceneView = { Opening: Title, steps: () => 0 };

export const published: SceneView = { Steps: Published, steps: () => 1 };

export const question: SceneView = {
  Steps: Question,
  steps: ({ run, askable }) => (askable ? 1 : recordedReplies(run).length),
};
