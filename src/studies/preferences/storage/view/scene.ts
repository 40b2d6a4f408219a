import type { SceneView } from '../../../view/scene';
import type { PreferenceItem } from '../../items';
import Opening from './Opening.svelte';
import { placesOnStage } from './places';
import Steps from './Steps.svelte';

export const scene: SceneView<PreferenceItem> = {
  Opening,
  Steps,
  steps: ({ analysis }) => placesOnStage(analysis).length + 1,
};
