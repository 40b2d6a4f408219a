<script lang="ts">
  import Figure from '../../charts/Figure.svelte';
  import type { Finding } from '../../core/finding';
  import type { Run } from '../../core/run';
  import type { StudyCard } from '../../core/study';
  import { counted } from '../quantities';
  import { publishedModels } from '../studies/published';
  import { findingsFigure, tablesOf, wasRun } from './finding-rows';
  import FindingsTable from './FindingsTable.svelte';

  interface Props {
    card: StudyCard;
    run: Run;
    findings: Record<string, Finding>;
    provenance: string;
    unit: string;
  }

  let { card, run, findings, provenance, unit }: Props = $props();

  const figure = $derived(findingsFigure(run, card, findings));
  const leftOut = $derived(Object.values(findings).filter((finding) => !wasRun(finding)).length);
</script>

<div class="stack">
  <p class="small soft">
    Brackets hold the 95% interval: the values that fit these data. A control is a score that needs no self-knowledge,
    so a main finding has to beat it.
  </p>
  {#if figure}
    <Figure
      title={figure.title}
      description="The main findings on one axis. The table below has the same numbers."
      provenance="{provenance} {figure.note} Published figures: {card.source.citation}."
      draw={figure.draw}
    >
      <p class="small soft">{figure.note}</p>
    </Figure>
  {/if}
  {#each tablesOf(card, findings) as [title, rows] (title)}
    <FindingsTable {title} {unit} rows={rows.filter(({ finding }) => wasRun(finding))} />
  {/each}
  {#if leftOut}
    <p class="small soft">This run did not include {counted(leftOut, 'other measure')}. The findings CSV says why.</p>
  {/if}
  {#if publishedModels(Object.values(card.findings)).length}
    <p class="small soft">
      Published figures are from <a href={card.source.url} target="_blank" rel="noreferrer">{card.source.citation}</a>.
    </p>
  {/if}
</div>
