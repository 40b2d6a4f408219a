<!-- @component A concept's vector: its numbers as stripes, its size and its neighbours. -->
<script lang="ts">
  import { rect } from '@observablehq/plot';
  import type { Drawing } from '../../charts/drawing';
  import { formatScore } from '../../charts/format';
  import Plot from '../../charts/Plot.svelte';
  import { seriesColour } from '../../charts/series';
  import type { Direction } from '../../studies/states/injection/bench/directions';

  /** `brief` is for a slide. */
  let { direction, strength, brief = false }: { direction: Direction; strength: number; brief?: boolean } = $props();

  const { vector, layer, norm, nearest } = $derived(direction);
  /** A few numbers dwarf the rest, so the stripes are full at three times the typical one. */
  const full = $derived((3 * Math.hypot(...vector)) / Math.sqrt(vector.length));
  const draw = (width: number): Drawing => ({
    width,
    height: 48,
    axis: null,
    y: { domain: [-full, full], clamp: true },
    marks: [
      rect(vector, {
        x1: (_, i) => i,
        x2: (_, i) => i + 1,
        y1: 0,
        y2: (value) => value,
        fill: (value) => seriesColour(Number(value > 0)),
      }),
    ],
  });
</script>

<Plot description="The vector’s {vector.length} numbers, as bars" {draw} />
<p class="small soft">
  {#if brief}
    The word’s vector: {vector.length} numbers, added at layer {layer}. Of the words on our list, it is most like
    {nearest.map(({ word }) => word).join(', ')}.
  {:else}
    {vector.length} numbers at layer {layer}, scaled to a length of {formatScore(strength * norm, 1)} beside a residual of
    {formatScore(norm, 1)}. Nearest of our reference words, by cosine:
    {nearest.map(({ word, cosine }) => `${word} ${formatScore(cosine)}`).join(', ')}.
  {/if}
</p>
