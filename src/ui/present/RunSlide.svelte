<!-- @component A scene that shows a run, at its present step. -->
<script lang="ts">
  import { lab } from '../../runs/browser';
  import Slide from '../../studies/view/Slide.svelte';
  import Problem from '../controls/Problem.svelte';
  import TransferBar from '../controls/TransferBar.svelte';
  import { provenanceOf } from '../subjects';
  import type { Playing } from './playing.svelte';

  let { playing }: { playing: Playing } = $props();

  const { scene, view, step, settings, run, analysis, live, liveRun, earlier, askable, notice } = $derived(playing);
</script>

{#if view?.Opening && settings && step === 0}
  <view.Opening {settings} />
{:else if view?.Steps && step > 0 && run?.trials.length && analysis}
  {#key run.id}
    <view.Steps {run} {analysis} {step} {askable} provenance={provenanceOf(run, !live && earlier?.recorded)} />
  {/key}
{:else}
  <Slide title={scene.title}>
    {#if live && liveRun?.phase === 'running'}
      <TransferBar transfer={$lab.activity?.transfer} />
    {:else if live && liveRun?.phase === 'waiting'}
      <p class="soft" role="status">The model is still busy with another scene.</p>
    {:else if playing.problem}
      <Problem text={playing.problem} />
    {:else}
      <p class="soft" role="status">Opening…</p>
    {/if}
  </Slide>
{/if}
{#if notice && step <= (liveRun ? 1 : playing.first)}<p class="caution small" role="status">{notice}</p>{/if}
