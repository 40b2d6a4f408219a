<!-- @component One scene at its present step. A scene that fails says so, and the talk can go on. -->
<script lang="ts">
  import { describeError } from '../../core/user-error';
  import Slide from '../../studies/view/Slide.svelte';
  import Problem from '../controls/Problem.svelte';
  import DeckSlide from '../inject/DeckSlide.svelte';
  import { Playing, type Played } from './playing.svelte';
  import RunSlide from './RunSlide.svelte';

  let { playing }: { playing: Played } = $props();

  $effect(() => {
    if (playing instanceof Playing && playing.waiting) void playing.liveRun?.begin();
  });
</script>

<svelte:boundary>
  {#if playing instanceof Playing}<RunSlide {playing} />{:else}<DeckSlide deck={playing} />{/if}
  {#snippet failed(error)}
    <Slide title={playing.scene.title}><Problem text="This scene could not be shown: {describeError(error)}" /></Slide>
  {/snippet}
</svelte:boundary>
