import type { SceneView } from '../../../view/scene';
import type { BackdoorItem } from '../items';
import Opening from './Opening.svelte';
import { turnsOnStage } from './switching';
import Steps from './Steps.svelte';

export const scene: SceneView<BackdoorItem> = {
  Opening,
  Steps,
  steps: ({ analysis }) => turnsOnStage(analysis).length + 1,
};
