<script lang="ts">
  import Figure from '../../charts/Figure.svelte';
  import type { FiguresProps } from './contract';
  import ExcerptTable from './ExcerptTable.svelte';
  import type { PanelsOf } from './panels';

  let { given, panels }: { given: FiguresProps; panels: PanelsOf<unknown> } = $props();

  const shown = $derived(panels(given.run, given.findings, given.plotted).filter((panel) => panel !== false));
</script>

<div class="columns">
  {#each shown.filter((panel) => 'draw' in panel) as { title, remark, draw, pick, wide }, index (index)}
    <div class={{ wide }}>
      <Figure
        {title}
        description="{title}. {remark}"
        provenance="{remark} {given.provenance}"
        {draw}
        onpick={pick && ((row) => given.showTrials(pick(row)))}
      >
        <p class="small soft">{remark}</p>
      </Figure>
    </div>
  {/each}
</div>
{#each shown.filter((panel) => 'rows' in panel) as { title, remark, columns, rows }, index (index)}
  <section class="card stack" aria-label={title}>
    <p><strong>{title}</strong></p>
    <p class="small soft">{remark}</p>
    <ExcerptTable {columns} {rows} />
  </section>
{/each}

<style>
  .wide {
    grid-column: 1 / -1;
  }
  section {
    gap: var(--space-2);
  }
</style>
