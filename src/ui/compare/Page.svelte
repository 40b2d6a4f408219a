<script lang="ts">
  import type { PageProps } from '../routes';
  import PageHead from '../shell/PageHead.svelte';
  import Comparison from './Comparison.svelte';
  import RunPicker from './RunPicker.svelte';

  let { query }: PageProps = $props();

  const picked = $derived((query.runs ?? '').split(',').filter((run, i, all) => run && all.indexOf(run) === i));
</script>

<div class="page">
  <PageHead title="Compare runs">
    {#if picked.length < 2}
      <p class="lede">
        Pick two or more runs of one study. Repeats, which differ only in their random seed, can be pooled as one side.
      </p>
    {/if}
  </PageHead>
  {#if picked.length < 2}
    <RunPicker {picked} />
  {:else}
    <Comparison {picked} />
    <details>
      <summary>Change the runs</summary>
      <RunPicker {picked} />
    </details>
  {/if}
</div>
