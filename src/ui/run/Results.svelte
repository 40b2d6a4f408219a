<!-- @component Everything that a run shows once it has stopped. -->
<script lang="ts">
  import { describeError } from '../../core/user-error';
  import type { Run } from '../../core/run';
  import { analysed } from '../../runs/browser/analysed';
  import { viewOf } from '../../studies/view/registry';
  import Problem from '../controls/Problem.svelte';
  import Sections from './Sections.svelte';

  let { run, recorded = false }: { run: Run; recorded?: boolean } = $props();

  const loading = $derived(Promise.all([analysed(run), viewOf(run)]));
</script>

{#await loading}
  <p class="soft" role="status">Analysing…</p>
{:then [result, view]}
  {#key result}<Sections {...result} {view} {recorded} />{/key}
{:catch error}
  <Problem text={describeError(error)} />
{/await}
