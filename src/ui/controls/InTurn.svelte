<!-- @component Parts that would stop the page if they were built at once. Each gets a task, and they appear together. -->
<script lang="ts">
  import { onMount, tick, type Snippet } from 'svelte';
  import { nextTask } from '../../core/pieces';

  let { parts, waiting }: { parts: Snippet[]; waiting: Snippet } = $props();

  let built = $state(0);
  let holder: HTMLElement | null;
  const ready = $derived(built > parts.length);

  async function build() {
    while (holder && !ready) {
      built++;
      await tick();
      await nextTask();
      // Lays out this part now, and not together with the rest.
      holder?.getBoundingClientRect();
      await nextTask();
    }
  }

  onMount(() => void build());
</script>

{#if !ready}{@render waiting()}{/if}
<div class={{ unready: !ready }} aria-busy={!ready} bind:this={holder}>
  {#each parts.slice(0, built) as part, index (index)}{@render part()}{/each}
</div>

<style>
  div {
    display: contents;
  }
  .unready {
    visibility: hidden;
  }
</style>
