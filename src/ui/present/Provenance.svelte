<!-- @component Tells the room whether this is happening now, and on which model. -->
<script lang="ts">
  import { lab } from '../../runs/browser';
  import SubjectTag from '../controls/SubjectTag.svelte';
  import { formatDuration } from '../quantities';
  import type { Playing } from './playing.svelte';

  let { playing }: { playing: Playing } = $props();

  const { live, liveRun, run, earlier } = $derived(playing);
  const progress = $derived(live && liveRun?.phase === 'running' ? $lab.activity?.progress : undefined);
</script>

<p>
  {#if live || earlier}<strong>{live ? 'Live' : earlier?.recorded ? 'Recorded run' : 'Stored run'}</strong>{/if}
  {#if run}· {run.subject.label} <SubjectTag subject={run.subject} />{/if}
  {#if progress}
    <span class="soft">
      · {Math.floor(100 * progress.fraction)}%{#if (progress.secondsLeft ?? 0) > 10}, about
        {formatDuration(10 * Math.ceil(progress.secondsLeft! / 10))} left{/if}
    </span>
  {/if}
</p>
