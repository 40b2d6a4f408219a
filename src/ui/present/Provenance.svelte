<!-- @component Tells the room whether this is happening now, and on which model. -->
<script lang="ts">
  import SubjectTag from '../controls/SubjectTag.svelte';
  import LiveProgress from './LiveProgress.svelte';
  import type { Playing } from './playing.svelte';

  let { playing }: { playing: Playing } = $props();

  const { live, liveRun, run, earlier } = $derived(playing);
</script>

<p>
  {#if live || earlier}<strong>{live ? 'Live' : earlier?.recorded ? 'Recorded run' : 'Stored run'}</strong>{/if}
  {#if run}· {run.subject.label} <SubjectTag subject={run.subject} />{/if}
  {#if live && liveRun?.phase === 'running'}<LiveProgress />{/if}
</p>
