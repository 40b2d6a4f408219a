<!-- @component What one recorded run showed, and who answered. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { isCheck, WHO } from '../../core/verdict';
  import type { RecordedResult } from '../../studies/across/evidence';
  import Mark from '../controls/Mark.svelte';
  import { MODEL_KINDS } from './kinds';

  /** `who` names the model, or the run, and `children` follow it. */
  let { row, who = row.modelLabel, children }: { row: RecordedResult; who?: string; children?: Snippet } = $props();

  const { verdict, kind, survives, recording } = $derived(row);
  const tag = $derived(isCheck(verdict) ? WHO[verdict.who] : MODEL_KINDS[kind]);
</script>

<div class="stack tight">
  <a href="#/recorded/{recording}"><Mark outcome={verdict.outcome} text={verdict.headline} /></a>
  <p class="small soft">
    <span class={['tag', { warns: kind === 'toy' }]} title={tag.meaning}>{tag.label}</span>
    {who}
    {@render children?.()}
    {#if survives === false}· could be luck, among so many tests{/if}
  </p>
</div>

<style>
  a {
    justify-self: start;
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    text-decoration: underline;
  }
</style>
