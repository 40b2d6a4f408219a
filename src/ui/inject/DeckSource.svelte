<!-- @component Tells the room whether the word is being planted now, and in which model. -->
<script lang="ts">
  import type { Deck } from './deck.svelte';
  import { conceptName } from './names';

  let { deck }: { deck: Deck } = $props();
</script>

<p>
  {#if deck.session}
    {const { listing, trial, turns } = $derived(deck.session)}
    <strong>{deck.live ? 'Live' : 'Recorded'}</strong> · {listing.card.label}{trial?.setup.trained ? ' + detector' : ''}
    <span class="soft">
      {#if turns.doing}
        · {turns.doing}…
      {:else if trial?.direction && !['word', 'blind'].includes(deck.slide.id)}
        · {conceptName(trial.setup)}
      {/if}
    </span>
  {/if}
</p>
