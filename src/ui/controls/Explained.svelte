<!-- @component Running text whose technical terms open their meaning in place. -->
<script lang="ts">
  import type { Piece } from '../glossary';

  let { pieces }: { pieces: Piece[] } = $props();

  const open = $state<Record<number, boolean>>({});
</script>

<!-- prettier-ignore -->
{#each pieces as { text, meaning }, i (i)}{#if meaning}<button type="button" title={meaning} aria-expanded={!!open[i]} onclick={() => (open[i] = !open[i])}>{text}</button>{#if open[i]}<span>&nbsp;({meaning})</span>{/if}{:else}{text}{/if}{/each}

<style>
  button,
  button:hover {
    display: inline;
    min-height: 0;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    text-decoration: underline dotted;
    text-underline-offset: 0.2em;
    cursor: help;
  }
  span {
    color: var(--accent);
  }
</style>
