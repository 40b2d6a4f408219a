<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    eyebrow?: string;
    /** Leaves the first screenful to what follows. */
    compact?: boolean;
    children?: Snippet;
  }

  let { title, eyebrow, compact = false, children }: Props = $props();
</script>

<svelte:head><title>{title} · Innerview</title></svelte:head>

<div class={['stack', { compact }]}>
  <div class="stack tight">
    {#if eyebrow}<p class="eyebrow">{eyebrow}</p>{/if}
    <h1>{title}</h1>
  </div>
  {@render children?.()}
</div>

<style>
  .compact {
    gap: var(--space-1);
  }
  .compact h1 {
    font-size: var(--text-4);
  }
  @media (max-width: 36rem) {
    .compact h1 {
      font-size: var(--text-2);
      line-height: 1.25;
      text-wrap: pretty;
    }
    .compact .eyebrow {
      font-weight: 400;
      letter-spacing: 0;
      line-height: 1.3;
      text-transform: none;
    }
  }
</style>
