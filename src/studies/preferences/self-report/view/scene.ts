import type { SceneView } from '../../../view/scene';
import Opening from './Opening.svelte';
import Steps from './Steps.svelte';

export const scene: SceneView = { Opening, Steps, steps: () => 3 };
