<!-- @component Which vector goes in, where and how strongly, and what is asked meanwhile. -->
<script lang="ts">
  import { examplesFor } from '../../studies/states/injection/bench/questions';
  import { hasDetector, reworded, USUAL, withDetector, wordsOf } from '../../studies/states/injection/bench/setup';
  import { MOST_STRENGTH } from '../../studies/states/injection/card-parts';
  import Dial from './Dial.svelte';
  import type { Session } from './session.svelte';

  /** Blind mode draws its own questions. */
  let { session = $bindable(), blind }: { session: Session; blind: boolean } = $props();

  const { typed, layers, listing } = $derived(session);
  const toggled = (place: number) =>
    typed.words.includes(place) ? typed.words.filter((each) => each !== place) : [...typed.words, place];
</script>

<div class="field">
  <label for="word">Word</label>
  <input id="word" type="text" autocomplete="off" autocapitalize="none" bind:value={session.typed.word} />
  <label class="tick">
    <input type="checkbox" bind:checked={session.typed.paired} /> Contrast it with a second word
  </label>
  {#if typed.paired}
    <input aria-label="Second word" type="text" autocapitalize="none" bind:value={session.typed.against} />
  {/if}
</div>
<div class="two">
  <Dial
    label="Layer"
    help={layers ? `0 to ${layers - 1}` : '0 is the first'}
    placeholder="{Math.round(100 * typed.depth)}% deep"
    max={layers && layers - 1}
    step={1}
    bind:value={session.typed.layer}
  />
  <Dial
    label="Strength"
    help="× its usual activity"
    max={Math.min(2, MOST_STRENGTH)}
    step={0.05}
    bind:value={session.typed.strength}
  />
</div>
{#if !blind}
  <div class="field">
    <label for="question">Question</label>
    <textarea id="question" rows="2" bind:value={session.typed.question}></textarea>
    <div class="chips" role="group" aria-label="Example questions">
      {#each Object.entries(examplesFor(typed.trained)) as [label, prompt] (label)}
        <button type="button" class="quiet small" onclick={() => (session.typed = reworded(typed, prompt))}>
          {label}
        </button>
      {/each}
    </div>
  </div>
  <div class="field">
    <label for="opening">Its reply begins</label>
    <input id="opening" type="text" bind:value={session.typed.opening} />
  </div>
{/if}
<fieldset>
  <legend>Inject at</legend>
  <div class="chips">
    {#if blind}
      {@render chip('the question', typed.words.length > 0, () => {
        session.typed.words = typed.words.length ? [] : wordsOf(typed.question).map((_, place) => place);
      })}
    {:else}
      {#each wordsOf(typed.question) as word, place (place)}
        {@render chip(word, typed.words.includes(place), () => (session.typed.words = toggled(place)))}
      {/each}
    {/if}
    {@render chip('the whole reply', typed.reply, () => (session.typed.reply = !typed.reply))}
  </div>
</fieldset>
<div class="field">
  <label for="tokens">Tokens in a reply</label>
  <input id="tokens" type="text" inputmode="numeric" bind:value={session.typed.maxTokens} />
  <p class="small soft">A token is a word, or a piece of one.</p>
</div>
{#if hasDetector(listing.card) || typed.trained}
  <label class="tick">
    <input
      type="checkbox"
      checked={typed.trained}
      onchange={() =>
        (session.typed = typed.trained ? { ...typed, trained: false, depth: USUAL.depth } : withDetector(typed))}
    />
    <span>
      With the trained detector.
      <span class="soft">It sets the question, layer and strength that it was taught with.</span>
    </span>
  </label>
{/if}

{#snippet chip(text: string, on: boolean, onclick: () => void)}
  <button type="button" class="chip small" aria-pressed={on} {onclick}>{text}</button>
{/snippet}

<style>
  .two {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-3);
  }
  label.tick {
    display: flex;
    gap: var(--space-2);
    font-size: var(--text-1);
    font-weight: 400;
  }
  .tick input {
    margin-top: 0.2em;
  }
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
  }
  .chip {
    min-width: 2em;
    min-height: 2em;
    padding: 0 var(--space-2);
    overflow-wrap: anywhere;
  }
  .chip[aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
