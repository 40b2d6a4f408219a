<!-- @component One subject's result in one study. -->
<script lang="ts">
  import { formatScore } from '../../charts/format';
  import { badgeOf } from '../../core/verdict';
  import type { Cell } from '../../studies/across/profile';
  import Score from '../compare/Score.svelte';
  import Mark from '../controls/Mark.svelte';
  import { counted } from '../quantities';
  import { runLink } from '../routes';

  let { cell, tests, recorded }: { cell: Cell; tests: number; recorded: boolean } = $props();
  const { digest, effect, control, chance, kind, outcome, runs, adjusted } = $derived(cell);
  const trained = $derived(digest.verdict.who === 'report-trained');
</script>

<div class="stack tight small">
  <a href={recorded ? `#/recorded/${digest.name}` : runLink(digest.name)} title={digest.verdict.text}>
    <Mark {outcome} text={badgeOf({ ...digest.verdict, outcome })} />
  </a>
  {#if kind === digest.verdict.kind}
    {#if kind !== 'could-not-do-task'}<p>{digest.verdict.headline}{trained ? ' (after training)' : ''}.</p>{/if}
  {:else}
    <p>Alone it would pass, but not among {counted(tests, 'test')} (adjusted p = {formatScore(adjusted, 3)}).</p>
  {/if}
  <div class={{ soft: kind === 'could-not-do-task' }}>
    {#if effect}<p>{effect.label}: <Score {...effect.estimate} />; to beat: {formatScore(chance)}</p>{/if}
    {#if control}<p class="soft">Control · {control.label}: <Score {...control.estimate} /></p>{/if}
  </div>
  {#if runs > 1 && !recorded}<p class="soft">The latest of {runs} runs.</p>{/if}
</div>

<style>
  a {
    justify-self: start;
    color: inherit;
  }
</style>
