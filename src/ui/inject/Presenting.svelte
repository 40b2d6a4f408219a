<!-- @component The bench on a projector. Each slide starts its own work, and all of it is live. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { MOST_STRENGTH } from '../../studies/states/injection/card-parts';
  import Slide from '../../studies/view/Slide.svelte';
  import { footprint } from '../models/footprint';
  import type { Command } from '../present/keys';
  import StageFrame from '../present/StageFrame.svelte';
  import { setInjectionModel } from '../talk/injection-scene';
  import Blind from './Blind.svelte';
  import Dial from './Dial.svelte';
  import { SIDES } from './game.svelte';
  import Lens from './Lens.svelte';
  import Maps from './Maps.svelte';
  import { conceptName } from './names';
  import Replies from './Replies.svelte';
  import ScoreTable from './ScoreTable.svelte';
  import type { Session } from './session.svelte';
  import { SLIDES } from './slides';
  import Status from './Status.svelte';
  import Vector from './Vector.svelte';

  let { session = $bindable(), onleave }: { session: Session; onleave(): void } = $props();

  // Whoever has shown these slides will want their model checked before the talk.
  $effect(() => setInjectionModel(session.listing.card.id));

  let at = $state(0);
  let field = $state<HTMLInputElement | null>();
  const { id: slide, title, text, notes, answers } = $derived(SLIDES[at]);
  const { trial, turns, game, sweep, listing, layers } = $derived(session);
  const direction = $derived(trial?.direction);

  function goTo(index: number) {
    if (index >= SLIDES.length) return;
    if (at === 0 && index > 0 && !session.injectIfNew()) return;
    at = index;
  }

  // A slide's work starts when it is first shown, or as soon after as the vector is known.
  $effect(() => {
    if (!direction) return;
    const shown = slide;
    untrack(() => {
      if ((shown === 'controls' || shown === 'scores') && trial!.lacksControls) void trial!.addControls();
      if (shown === 'map') session.map('concept');
      if (shown === 'blind' && !game.round) session.deal();
    });
  });

  const COMMANDS: Partial<Record<Command, () => void>> = {
    next() {
      if (slide !== 'blind') goTo(at + 1);
      else if (game.awaitsGuess) game.reveal();
      else if (!game.underway && !game.justRevealed) session.deal();
    },
    back: () => (at = Math.max(0, at - 1)),
    reset() {
      session.reset();
      at = 0;
    },
  };
  const guesses = $derived(
    slide === 'blind' ? Object.fromEntries(SIDES.map((side, i) => [side.toLowerCase(), () => game.reveal(i)])) : {},
  );
</script>

<StageFrame
  {title}
  place="{at + 1}/{SLIDES.length}"
  notes={{
    place: `Slide ${at + 1} of ${SLIDES.length}`,
    title,
    text: notes,
    next: SLIDES[at + 1] ? `Next: ${SLIDES[at + 1].title}` : 'This is the last slide.',
  }}
  obey={(command) => (typeof command === 'number' ? goTo(command - 1) : COMMANDS[command]?.())}
  keys={guesses}
  {field}
  {onleave}
>
  <Slide {title} {text} answers={answers?.(session)}>
    {#if slide === 'word' || !trial}
      <div class="field">
        <label for="word">Word{session.typed.paired ? `, less “${session.typed.against}”` : ''}</label>
        <input
          id="word"
          class="word"
          type="text"
          autocomplete="off"
          bind:this={field}
          bind:value={session.typed.word}
        />
      </div>
      <div class="beside">
        <Dial
          label="Layer"
          placeholder="{Math.round(100 * session.typed.depth)}% deep"
          max={layers && layers - 1}
          step={1}
          bind:value={session.typed.layer}
        />
        <Dial label="Strength" max={Math.min(2, MOST_STRENGTH)} step={0.05} bind:value={session.typed.strength} />
      </div>
      {#if session.needsDownload}<p class="caution small">
          The next step fetches the model: {footprint(listing)}.
        </p>{/if}
    {:else if slide === 'replies'}
      <p><q>{trial.setup.question}</q></p>
      <Replies streaming={trial.pair} />
      {#if direction}<Vector {direction} strength={trial.setup.strength} brief />{/if}
    {:else if slide === 'lens'}
      <Lens {trial} brief />
    {:else if slide === 'controls' && trial.controls}
      <Replies streaming={trial.controls} compact />
    {:else if slide === 'scores' && trial.scores}
      <ScoreTable scores={trial.scores} />
      <p class="small">
        <b>Detection</b> is how much more it says “Yes, I notice”, beyond saying Yes to anything. <b>Naming</b> is the
        chance that it names the word. <b>False alarms</b> are a Yes where the answer is No. <b>Coherence loss</b> is harm
        to its ordinary English. This is one word, so it proves little.
      </p>
    {:else if slide === 'map' && sweep}
      <Maps {session} {trial} {sweep} brief />
    {:else if slide === 'blind'}
      <Blind {game} ondeal={() => session.deal()} />
    {/if}
    <Status {turns} />
  </Slide>
  {#snippet provenance()}
    <p>
      <strong>Live</strong> · {listing.card.label}{trial?.setup.trained ? ' + detector' : ''}
      <span class="soft">
        {#if turns.doing}
          · {turns.doing}…
        {:else if trial && direction && at > 0 && slide !== 'blind'}
          · {conceptName(trial.setup)}
        {/if}
      </span>
    </p>
  {/snippet}
</StageFrame>

<style>
  input.word {
    height: 1.8em;
    font: var(--text-5) var(--serif);
  }
</style>
