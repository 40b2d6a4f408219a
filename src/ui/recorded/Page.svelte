<!-- @component A run that ships with the app. It is analysed here, from its trials, like any other. -->
<script lang="ts">
  import { describeError } from '../../core/user-error';
  import { loadRecording } from '../../runs/browser/recordings';
  import { STUDY_CARDS } from '../../studies/catalogue';
  import Problem from '../controls/Problem.svelte';
  import type { PageProps } from '../routes';
  import Missing from '../shell/Missing.svelte';
  import Results from '../run/Results.svelte';
  import RunHead from '../run/RunHead.svelte';

  let { id = '' }: PageProps = $props();

  const [study, key] = $derived(id.split('.'));
  const card = $derived(STUDY_CARDS.find((each) => each.id === study && Object.hasOwn(each.recordings, key)));
</script>

{#if card}
  {#await loadRecording(`${study}.${key}`)}
    <p class="soft" role="status">Opening the recorded run…</p>
  {:then run}
    <div class="page">
      <RunHead eyebrow="Recorded run" recording="{study}.{key}" {card} {run} />
      <Results {run} recorded />
    </div>
  {:catch error}
    <Problem text={describeError(error)} />
  {/await}
{:else}
  <Missing what="recorded run" />
{/if}
