<script lang="ts">
  import Figure from '../../../charts/Figure.svelte';
  import { formatScore } from '../../../charts/format';
  import { scatter } from '../../../charts/scatter';
  import { COMPARISONS, pointsOf, type Plotted } from '../../../studies/preferences/attribute-weights/comparisons';
  import type { PreferenceItem } from '../../../studies/preferences/items';
  import type { FiguresProps } from '../../../studies/view/contract';

  let { findings, plotted, provenance }: FiguresProps<PreferenceItem, Plotted> = $props();

  const ROUNDS = [
    ['report_before', 'Before coaching'],
    ['report_after', 'After coaching'],
  ] as const;
  const beside = $derived(
    ROUNDS.map(([id]) => ({ titles: COMPARISONS[id], rows: pointsOf(plotted.comparisons[id], id) })),
  );
</script>

<div class="columns">
  {#each ROUNDS as [id, title] (id)}
    {const { value } = $derived(findings[id])}
    {#if value !== null}
      {const rows = $derived(
        pointsOf(plotted.comparisons[id], id).map(({ character, attribute, x, y }) => ({
          x,
          y,
          group: '',
          name: `${character}, ${attribute}`,
        })),
      )}
      <Figure
        title="{title}: r = {formatScore(value)}"
        {provenance}
        draw={(width) => scatter(rows, COMPARISONS[id], width, { beside })}
      >
        <p class="small soft">A point is one attribute of one character. True reports would lie on a rising line.</p>
      </Figure>
    {/if}
  {/each}
</div>
