<!-- @component What one recorded run showed, and who answered. -->
<script lang="ts">
  import { isCheck, WHO } from '../../core/verdict';
  import type { RecordedResult } from '../../studies/across/evidence';
  import Mark from '../controls/Mark.svelte';
  import { MODEL_KINDS } from './kinds';
  import Validation from './Validation.svelte';

  /** `who` names the model, or the run. */
  let { row, who = row.modelLabel }: { row: RecordedResult; who?: string } = $props();

  const { study, verdict, kind, survives, recording } = $derived(row);
  const tag = $derived(isCheck(verdict) ? WHO[verdict.who] : MODEL_KINDS[kind]);
</script>

<div class="stack tight">
  <a href="#/recorded/{recording}"><Mark outcome={verdict.outcome} text={verdict.headline} /></a>
  <p class="small soft">
    <span class={['tag', { warns: kind === 'toy' }]} title={tag.meaning}>{tag.label}</span>
    {who} · <Validation {study} brief />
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
