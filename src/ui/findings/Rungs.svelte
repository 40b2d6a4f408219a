<!-- @component One study's answer at each size of model, small enough for a row of a list. -->
<script lang="ts">
  import { formatScore } from '../../charts/format';
  import { ladderOf, sizeName } from '../../studies/across/answers';
  import type { RecordedResult } from '../../studies/across/evidence';
  import Mark from '../controls/Mark.svelte';
  import { ladderChart } from './ladder-chart';

  let { rows }: { rows: RecordedResult[] } = $props();

  const ladder = $derived(ladderOf(rows));
</script>

{#if ladder.length}
  {const { rows: points, level } = $derived(ladderChart(ladder))}
  <table class="small">
    <caption class="soft">
      By size of model{points.length && level ? `, where chance scores ${formatScore(level.y)}` : ''}
    </caption>
    <tbody>
      {#each ladder as rung, at (rung.recording)}
        {const point = $derived(points.find(({ x }) => x === at))}
        <tr>
          <th scope="row"><a href="#/recorded/{rung.recording}">{sizeName(rung)}</a></th>
          <td><Mark outcome={rung.verdict.outcome} /></td>
          <td>{point && formatScore(point.y)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  caption {
    text-align: left;
  }
  th,
  td {
    padding: 0.15rem var(--space-2) 0.15rem 0;
    border-top: 1px solid var(--rule);
    border-bottom: 0;
  }
  th {
    width: 0;
    white-space: nowrap;
  }
  td:last-child {
    text-align: right;
    white-space: nowrap;
  }
</style>
