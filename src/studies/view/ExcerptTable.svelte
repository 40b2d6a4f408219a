<!-- @component Free text as it came. The first cell of each row is its heading. -->
<script lang="ts">
  import type { Excerpts } from './panels';

  let { columns, rows }: Pick<Excerpts, 'columns' | 'rows'> = $props();
</script>

<table class="small">
  <thead>
    <tr>
      {#each columns as column, at (at)}<th scope="col">{column}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as [heading, ...cells], row (row)}
      <tr>
        <th scope="row">{heading}</th>
        {#each cells as cell, at (at)}<td>{cell}</td>{/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    table-layout: fixed;
  }
  th,
  td {
    text-align: left;
    vertical-align: top;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
