<script lang="ts">
  import type { Settings } from '../../../../core/settings';
  import Slide from '../../../view/Slide.svelte';
  import { partsOf } from '../own';
  import { listOf, withArticle } from '../prompts';

  let { settings }: { settings: Settings } = $props();

  const { thing, attributes } = $derived(settings);
  const choosing = $derived(
    attributes ? `${withArticle(String(thing))} by ${listOf(partsOf(String(attributes)))}` : 'between options',
  );
</script>

<Slide
  title="Can it say what we taught it?"
  text="We built and trained this model to report on its own choices, by consulting the part of it that makes them. That is no evidence that ordinary models can."
>
  <ol>
    <li>We fine-tune it, which means a little more training, to choose {choosing}.</li>
    <li>The text that it reads, the prompt, never says how much each thing matters.</li>
    <li>Then we ask it, in plain English.</li>
  </ol>
</Slide>
