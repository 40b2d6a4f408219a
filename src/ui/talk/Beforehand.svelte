<!-- @component Makes a slow scene's run now, so that the room need not wait for it. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { lab } from '../../runs/browser';
  import type { RunRequest } from '../../runs/browser/api';
  import { underway } from '../activity';
  import Problem from '../controls/Problem.svelte';
  import TransferBar from '../controls/TransferBar.svelte';
  import { LiveRun } from '../present/live-run.svelte';
  import LiveProgress from '../present/LiveProgress.svelte';

  let { request, onmade }: { request: RunRequest; onmade(run: string): void } = $props();

  let making = $state.raw<LiveRun>();

  async function make() {
    const made = (making = new LiveRun(request));
    await made.begin();
    if (made.run?.status === 'finished') onmade(made.run.id);
  }

  function stop() {
    making?.end();
    making = undefined;
  }

  onDestroy(() => making?.end());
</script>

<div class="stack tight">
  {#if making && making.phase !== 'over'}
    <div class="row small">
      <button onclick={stop}>Stop</button>
      <span>Training. Stay on this page <LiveProgress /></span>
    </div>
    {#if $lab.activity?.transfer}<TransferBar transfer={$lab.activity.transfer} />{/if}
  {:else}
    <p class="small">
      Without a GPU, the room may wait a minute or two for this to train. Set your priorities and train it now: on stage
      it still answers new questions.
    </p>
    <p><button class="small" disabled={!!underway($lab)} onclick={make}>Train it beforehand</button></p>
    <Problem text={making?.failure} />
  {/if}
</div>
