<!-- @component Tells the room whether this is happening now, and on which model. -->
<script lang="ts">
  import SubjectTag from '../controls/SubjectTag.svelte';
  import DeckSource from '../inject/DeckSource.svelte';
  import LiveProgress from './LiveProgress.svelte';
  import { Playing, type Played } from './playing.svelte';

  let { playing }: { playing: Played } = $props();
</script>

{#if playing instanceof Playing}
  {const { live, liveRun, run, earlier } = $derived(playing)}
  <p>
    {#if live || earlier}<strong>{live ? 'Live' : earlier?.recorded ? 'Recorded run' : 'Stored run'}</strong>{/if}
    {#if run}· {run.subject.label} <SubjectTag subject={run.subject} />{/if}
    {#if live && liveRun?.phase === 'running'}<LiveProgress />{/if}
  </p>
{:else}
  <DeckSource deck={playing} />
{/if}
