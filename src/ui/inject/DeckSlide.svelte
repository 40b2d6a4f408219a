<!-- @component The present one of the slides that plant a word. Each starts its own work. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { MOST_STRENGTH } from '../../studies/states/injection/card-parts';
  import Slide from '../../studies/view/Slide.svelte';
  import Problem from '../controls/Problem.svelte';
  import { footprint } from '../models/footprint';
  import Blind from './Blind.svelte';
  import type { Deck } from './deck.svelte';
  import Dial from './Dial.svelte';
  import Lens from './Lens.svelte';
  import Maps from './Maps.svelte';
  import Replies from './Replies.svelte';
  import ScoreTable from './ScoreTable.svelte';
  import Status from './Status.svelte';
  import Vector from './Vector.svelte';

  let { deck }: { deck: Deck } = $props();

  const { id: slide, title, recordedTitle, text, answers } = $derived(deck.slide);
  const { session, live, notice } = $derived(deck);
  const trial = $derived(session?.trial);
  const direction = $derived(trial?.direction);

  // A slide's work starts when it is first shown, or as soon after as the vector is known.
  $effect(() => {
    if (!direction || !session) return;
    const shown = slide;
    untrack(() => {
      if ((shown === 'controls' || shown === 'scores') && trial!.lacksControls) void trial!.addControls();
      if (shown === 'map') session.map('concept');
      if (shown === 'blind' && !session.game.round) session.deal();
    });
  });
</script>

{#if session}
  {const { turns, game, sweep, listing, layers, typed } = $derived(session)}
  <Slide title={(!live && recordedTitle) || title} {text} answers={answers?.(session)}>
    {#if slide === 'word' && !live}
      <p class="word">“{typed.word}”</p>
      <p>It went in at layer {typed.layer}, at strength {typed.strength}. A recording takes no other word.</p>
    {:else if slide === 'word' || !trial}
      <div class="field">
        <label for="word">Word{typed.paired ? `, less “${typed.against}”` : ''}</label>
        <input id="word" class="word" type="text" autocomplete="off" bind:this={deck.field} bind:value={typed.word} />
      </div>
      <div class="beside">
        <Dial
          label="Layer"
          placeholder="{Math.round(100 * typed.depth)}% deep"
          max={layers && layers - 1}
          step={1}
          bind:value={typed.layer}
        />
        <Dial label="Strength" max={Math.min(2, MOST_STRENGTH)} step={0.05} bind:value={typed.strength} />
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
    {#if live}<Status {turns} />{:else}<Problem text={turns.problem} />{/if}
  </Slide>
{:else}
  <Slide {title}>
    {#if deck.problem}<Problem text={deck.problem} />{:else}<p class="soft" role="status">Opening…</p>{/if}
  </Slide>
{/if}
{#if notice}<p class="caution small" role="status">{notice}</p>{/if}

<style>
  .word,
  input.word {
    height: 1.8em;
    font: var(--text-5) var(--serif);
  }
</style>
