import type { SceneView } from '../../../view/scene';
import Opening from './Opening.svelte';
import Steps from './Steps.svelte';
import SwitchOpening from './SwitchOpening.svelte';
import SwitchSteps from './SwitchSteps.svelte';

export const scene: SceneView = { Opening, Steps, steps: () => 3 };

export const switchScene: SceneView = { Opening: SwitchOpening, Steps: SwitchSteps, steps: () => 4 };
