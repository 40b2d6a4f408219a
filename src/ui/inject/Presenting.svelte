<!-- @component The bench on a projector, as its form stands, with as many blind rounds as the room likes. -->
<script lang="ts">
  import type { Command } from '../present/keys';
  import StageFrame from '../present/StageFrame.svelte';
  import { Deck } from './deck.svelte';
  import DeckSlide from './DeckSlide.svelte';
  import DeckSource from './DeckSource.svelte';
  import type { Session } from './session.svelte';
  import { SLIDES } from './slides';

  let { session, onleave }: { session: Session; onleave(): void } = $props();

  let deck = $derived(new Deck(session));
  const { step, slide, keys, field } = $derived(deck);

  const COMMANDS: Partial<Record<Command, () => void>> = {
    next: () => deck.forward(),
    back: () => deck.back(),
    swap: () => deck.swap(),
    reset() {
      session.reset();
      deck = new Deck(session);
    },
  };
</script>

<StageFrame
  title={slide.title}
  place="{step + 1}/{SLIDES.length}"
  notes={{
    place: `Slide ${step + 1} of ${SLIDES.length}`,
    title: slide.title,
    text: slide.notes,
    next: SLIDES[step + 1] ? `Next: ${SLIDES[step + 1].title}` : 'This is the last slide.',
  }}
  obey={(command) => (typeof command === 'number' ? deck.goTo(command - 1) : COMMANDS[command]?.())}
  {keys}
  {field}
  {onleave}
>
  <DeckSlide {deck} />
  {#snippet provenance()}<DeckSource {deck} />{/snippet}
</StageFrame>
