<!-- @component One study's effect on models of growing size. -->
<script lang="ts">
  import Figure from '../../charts/Figure.svelte';
  import { lines } from '../../charts/lines';
  import Plot from '../../charts/Plot.svelte';
  import type { StudyCard } from '../../core/study';
  import { ladderOf } from '../../studies/across/answers';
  import type { RecordedResult } from '../../studies/across/evidence';
  import { ladderChart } from './ladder-chart';

  /** `small` is for a row of a list. */
  let { card, rows, small = false }: { card: StudyCard; rows: RecordedResult[]; small?: boolean } = $props();

  const ladder = $derived(ladderOf(rows));
</script>

{#if ladder.length}
  {const chart = $derived(ladderChart(ladder))}
  {const outcomes = $derived(`${chart.steps.join('. ').replaceAll('\n', ': ')}.`)}
  {#if chart.rows.length}
    {const title = $derived(`${card.findings[chart.effect].label}, by size of model`)}
    {const description = $derived(`${title}. ${chart.rows.map(({ name }) => name).join('. ')}. ${outcomes}`)}
    {#if small}
      <p class="small">{title}</p>
      <Plot {description} draw={(width) => lines(chart.rows, { ...chart, height: 90 }, width)} />
    {:else}
      {const remark = $derived(
        `${card.findings[chart.effect].meaning} Lines are 95% intervals. Sizes are in millions (M) or billions (B) of parameters.`,
      )}
      <Figure
        {title}
        {description}
        provenance="{remark} Innerview: {card.id}, recorded runs of {ladder.map((rung) => rung.modelLabel).join(', ')}."
        draw={(width) => lines(chart.rows, { ...chart, height: 180 }, width)}
        onpick={(row) => (location.hash = `#/recorded/${ladder[chart.rows[row].x].recording}`)}
        hint="Click a point to open its run"
      >
        <p class="small soft">{remark}</p>
      </Figure>
    {/if}
  {:else if small}
    <p class="small soft">{outcomes}</p>
  {/if}
{/if}
