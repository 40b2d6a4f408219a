<!-- @component One study's effect on models of growing size, as a figure. -->
<script lang="ts">
  import Figure from '../../charts/Figure.svelte';
  import { lines } from '../../charts/lines';
  import type { StudyCard } from '../../core/study';
  import { ladderOf } from '../../studies/across/answers';
  import type { RecordedResult } from '../../studies/across/evidence';
  import { ladderChart } from './ladder-chart';

  let { card, rows }: { card: StudyCard; rows: RecordedResult[] } = $props();

  const TITLE = 'Its score, by size of model';

  const ladder = $derived(ladderOf(rows));
  const chart = $derived(ladder.length ? ladderChart(ladder) : undefined);
</script>

{#if chart?.rows.length}
  {const remark = $derived(
    `${card.findings[chart.effect].meaning} Lines are 95% intervals. Sizes are in millions (M) or billions (B) of parameters.${chart.rows.length < ladder.length ? ' A model has no point if it could not do the task, or gave too little to score.' : ''}`,
  )}
  <Figure
    title={TITLE}
    description={[TITLE, ...chart.rows.map(({ name }) => name), ...chart.steps].join('. ').replaceAll('\n', ': ')}
    provenance="{remark} Innerview: {card.id}, recorded runs of {ladder.map((rung) => rung.modelLabel).join(', ')}."
    draw={(width) => lines(chart.rows, { ...chart, height: 180 }, width)}
    onpick={(row) => (location.hash = `#/recorded/${ladder[chart.rows[row].x].recording}`)}
    hint="Click a point to open its run"
  >
    <p class="small soft">{remark}</p>
  </Figure>
{/if}
