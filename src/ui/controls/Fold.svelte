<!-- @component A part of a page that unfolds under its heading. It is built only once it is open. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** Beside the title: what is inside. */
    note: string | Snippet;
    open?: boolean;
    children: Snippet;
  }

  let { title, note, open = $bindable(false), children }: Props = $props();
</script>

<section aria-label={title}>
  <details bind:open>
    <summary>
      <h2>{title}</h2>
      <span class="small soft">
        {#if typeof note === 'string'}{note}{:else}{@render note()}{/if}
      </span>
    </summary>
    {#if open}<div class="stack">{@render children()}</div>{/if}
  </details>
</section>

<style>
  section {
    border-top: 1px solid var(--rule);
  }
  summary,
  details[open] > summary {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: var(--space-1) var(--space-4);
    margin: 0;
    padding: var(--space-3) 0 var(--space-3) var(--space-4);
    color: var(--ink);
    list-style: none;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  summary::before {
    content: '';
    position: absolute;
    top: 1.45rem;
    left: 0.15rem;
    width: 0.5rem;
    height: 0.5rem;
    border: solid var(--accent);
    border-width: 0 2px 2px 0;
    rotate: -45deg;
    transition: rotate 0.12s;
  }
  details[open] > summary::before {
    rotate: 45deg;
  }
  summary:hover h2 {
    color: var(--accent);
  }
  h2 {
    font-size: var(--text-3);
  }
  div {
    padding-bottom: var(--space-4);
  }
</style>
