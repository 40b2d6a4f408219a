<!-- @component Every recorded run of one study. -->
<script lang="ts">
  import EVIDENCE from 'virtual:evidence';
  import type { StudyCard } from '../../core/study';
  import { inOrder } from '../../studies/across/answers';
  import Answer from './Answer.svelte';
  import Ladder from './Ladder.svelte';
  import Validation from './Validation.svelte';

  let { card }: { card: StudyCard } = $props();

  const rows = $derived(inOrder(EVIDENCE.filter(({ study }) => study === card.id)));
</script>

<p class="small soft">Open an answer for its figures and trials.</p>
<ul class="ruled" aria-label="Recorded runs">
  {#each rows as row (row.recording)}<li><Answer {row} who={card.recordings[row.recording.split('.')[1]]} /></li>{/each}
</ul>
<Validation study={card.id} />
<Ladder {card} {rows} />
