<script lang="ts">
  import PageHead from './PageHead.svelte';

  let { what = 'page' }: { what?: string } = $props();
</script>

<PageHead title="There is no such {what}">
  <p>See the <a href="#/studies">findings</a>, or the <a href="#/runs">runs that this browser keeps</a>.</p>
</PageHead>
