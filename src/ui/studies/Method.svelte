<script lang="ts">
  import type { StudyCard } from '../../core/study';
  import Explained from '../controls/Explained.svelte';
  import { explained } from '../glossary';
  import Criteria from '../run/Criteria.svelte';

  let { card }: { card: StudyCard } = $props();

  const texts = $derived(explained([...card.method, ...card.limits]));
</script>

<ol class="prose">
  {#each texts.slice(0, card.method.length) as pieces, index (index)}<li><Explained {pieces} /></li>{/each}
</ol>
<h3>Limits</h3>
<ul class="prose">
  {#each texts.slice(card.method.length) as pieces, index (index)}<li><Explained {pieces} /></li>{/each}
</ul>
<Criteria {card} />
