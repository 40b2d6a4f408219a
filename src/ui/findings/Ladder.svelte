<!-- @component One study's effect on models of growing size, where several sizes were recorded. -->
<script lang="ts">
  import type { StudyCard } from '../../core/study';
  import { ladderOf, sizeName } from '../../studies/across/answers';
  import type { RecordedResult } from '../../studies/across/evidence';
  import Score from '../compare/Score.svelte';
  import Mark from '../controls/Mark.svelte';

  let { card, rows }: { card: StudyCard; rows: RecordedResult[] } = $props();

  const ladder = $derived(ladderOf(rows));
</script>

{#if ladder.length}
  <ol class="small" aria-label="By size of model">
    {#each ladder as rung (rung.recording)}
      {const effect = $derived(rung.findings[rung.effect ?? ''])}
      <li title={rung.verdict.headline}>
        <a href="#/recorded/{rung.recording}"><Mark outcome={rung.verdict.outcome} text={sizeName(rung)} /></a>
        {#if effect?.value != null && rung.verdict.kind !== 'could-not-do-task'}
          <span class="soft" title={card.findings[rung.effect!].label}><Score {...effect} /></span>
        {/if}
      </li>
    {/each}
  </ol>
{/if}

<style>
  ol {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-2);
    padding: 0;
    list-style: none;
  }
  li {
    padding: 0 var(--space-2);
    border: 1px solid var(--rule);
    border-radius: var(--radius);
  }
  a {
    color: inherit;
  }
</style>
