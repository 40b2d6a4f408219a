<!-- @component Every recorded run of one study. Those that check the study itself are folded under its validation. -->
<script lang="ts">
  import type { StudyCard } from '../../core/study';
  import { isCheck } from '../../core/verdict';
  import type { RecordedResult } from '../../studies/across/evidence';
  import Answer from './Answer.svelte';
  import Ladder from './Ladder.svelte';
  import { answersOf, recordedOf } from './recorded';
  import Validation from './Validation.svelte';

  let { card }: { card: StudyCard } = $props();

  const rows = $derived(answersOf(card.id));
  const checks = $derived(recordedOf(card.id).filter(({ verdict }) => isCheck(verdict)));
</script>

{#snippet list(label: string, listed: RecordedResult[])}
  <ul class="ruled" aria-label={label}>
    {#each listed as row (row.recording)}
      <li><Answer {row} who={card.recordings[row.recording.split('.')[1]]} /></li>
    {/each}
  </ul>
{/snippet}

<p class="small soft">Open an answer for its figures and trials.</p>
{@render list('Recorded runs', rows)}
<Validation study={card.id} />
{#if checks.length}
  <details>
    <summary class="small">The runs that check this test</summary>
    {@render list('Checks of the test', checks)}
  </details>
{/if}
<Ladder {card} {rows} />
