<!-- @component A titled chart that can be saved as SVG or PNG. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { describeError } from '../core/user-error';
  import type { Drawing } from './drawing';
  import Plot from './Plot.svelte';
  import { saveFigure } from './save';

  interface Props {
    title: string;
    /** Where the numbers came from; printed under a saved figure. */
    provenance: string;
    draw(width: number): Drawing;
    description?: string;
    onpick?(row: number): void;
    /** What picking does, if it does not show trials. */
    hint?: string;
    /** Controls or a remark, above the chart. */
    children?: Snippet;
  }

  let { title, provenance, draw, description = title, onpick, hint, children }: Props = $props();

  /** A saved figure is the same from a phone as from a projector. */
  const SAVED_WIDTH = 680;

  let problem = $state('');

  function save(format: 'svg' | 'png') {
    problem = '';
    saveFigure(draw(SAVED_WIDTH), { title, provenance }, format).catch((error) => (problem = describeError(error)));
  }
</script>

<figure class="card stack" aria-label={title}>
  <figcaption>
    <strong>{title}</strong>
    <span>
      <button class="quiet small" aria-label="Save as SVG" onclick={() => save('svg')}>↓ SVG</button>
      <button class="quiet small" aria-label="Save as PNG" onclick={() => save('png')}>↓ PNG</button>
    </span>
  </figcaption>
  {#if problem}<p class="problem" role="alert">The figure could not be saved: {problem}</p>{/if}
  {@render children?.()}
  <Plot {draw} {description} {onpick} {hint} />
</figure>

<style>
  figure {
    gap: var(--space-2);
  }
  figcaption {
    display: flex;
    justify-content: space-between;
    align-items: baseline;
    gap: var(--space-2);
  }
  span {
    display: flex;
    flex: none;
    margin-right: calc(-1 * var(--space-2));
  }
  /* On a phone the chart comes straight after its title. */
  @media (max-width: 36rem) {
    figcaption {
      display: contents;
    }
    strong {
      line-height: 1.25;
    }
    figure > :global(:not(:first-child, :last-child)) {
      order: 1;
    }
    span {
      order: 2;
      justify-self: end;
    }
  }
</style>
