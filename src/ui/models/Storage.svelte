<script lang="ts">
  import { runs } from '../../runs/browser';
  import type { Topic } from '../../runs/browser/changes';
  import { formatBytes } from '../quantities';
  import { Stored } from '../stored.svelte';

  /** It is measured again whenever that changes. */
  let { follows }: { follows: Topic } = $props();

  // svelte-ignore state_referenced_locally
  const storage = new Stored(follows, runs.usage);
  const usage = $derived(storage.value);
</script>

{#if usage}
  <p class="small soft">
    Storage: runs and models use {formatBytes(usage.used)} of {formatBytes(usage.quota)}.
    {usage.persistent
      ? 'The browser has agreed to keep them.'
      : 'The browser may clear them when space is short, so export the runs that matter.'}
  </p>
{/if}
