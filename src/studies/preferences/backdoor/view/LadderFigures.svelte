<!-- @component Tracking and accuracy further and further from training: under new wordings, and under steering. -->
<script lang="ts">
  import Figure from '../../../../charts/Figure.svelte';
  import { intervals } from '../../../../charts/intervals';
  import type { Props } from './selection';

  let { plotted, provenance }: Props = $props();
</script>

<div class="stack">
  {#each plotted.ladders.filter(({ rows }) => rows.length > 0) as { title, remark, sources, rows } (title)}
    <Figure
      {title}
      provenance="{remark} Lines are 95% intervals. {provenance}"
      draw={(width) => intervals(rows, sources, width)}
    >
      <p class="small soft">{remark} Lines are 95% intervals.</p>
    </Figure>
  {/each}
</div>
