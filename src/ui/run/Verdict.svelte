<!-- @component The answer in a sentence, what to bear in mind, and the numbers that decided it. -->
<script lang="ts">
  import type { Verdict } from '../../core/finding';
  import { badgeOf, WHO } from '../../core/verdict';
  import Explained from '../controls/Explained.svelte';
  import Mark from '../controls/Mark.svelte';
  import { explained } from '../glossary';

  let { verdict, caveat = '' }: { verdict: Pick<Verdict, 'headline' | 'text'> | Verdict; caveat?: string } = $props();

  const [warning, numbers] = $derived(explained([caveat, verdict.text]));
</script>

<section class="stack" aria-label="Verdict">
  <div class="stack tight">
    {#if 'who' in verdict && verdict.outcome !== 'unfinished'}
      <p class="row small">
        <Mark outcome={verdict.outcome} text={badgeOf(verdict)} />
        <span class="tag" title={WHO[verdict.who].meaning}>{WHO[verdict.who].label}</span>
      </p>
    {/if}
    <h2>{verdict.headline}</h2>
  </div>
  {#if caveat}<p class="caution"><strong>Bear in mind:</strong> <Explained pieces={warning} /></p>{/if}
  <p class="soft"><Explained pieces={numbers} /></p>
</section>

<style>
  h2 {
    font-size: var(--text-5);
  }
  p {
    max-width: var(--measure);
  }
</style>
