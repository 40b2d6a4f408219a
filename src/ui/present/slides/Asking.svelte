<!-- @component The slide on which the speaker types the room's question. Its field has the keys only while it has the focus. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Exchange from '../../../studies/preferences/self-report/view/Exchange.svelte';
  import Slide from '../../../studies/view/Slide.svelte';
  import Problem from '../../controls/Problem.svelte';
  import TransferBar from '../../controls/TransferBar.svelte';
  import { LONGEST_QUESTION, Questioning, suggestionsFor, type Answerer } from '../../home/questioning.svelte';
  import { plainKeyOf } from '../keys';

  let { run, conversation, children }: Pick<Answerer, 'run' | 'conversation'> & { children: Snippet } = $props();

  let question = $state('');
  let field: HTMLInputElement;
  const asking = new Questioning(() => ({ run, conversation, position: { condition: 'plain' } }));
  const { exchanges, transfer, idle, busy, problem } = $derived(asking);

  function onsubmit(event: Event) {
    event.preventDefault();
    // Otherwise the arrows and Space would stay with the field or the button.
    (document.activeElement as HTMLElement).blur();
    asking.ask(question);
  }

  function whileTyping(event: KeyboardEvent) {
    if (event.key === 'Enter' || event.key === 'Escape') event.stopPropagation();
    if (event.key === 'Escape') field.blur();
  }

  function onkeydown(event: KeyboardEvent) {
    if (plainKeyOf(event) !== 'q') return;
    event.preventDefault();
    field.focus();
    field.select();
  }
</script>

<svelte:window {onkeydown} />

<Slide title="What would you ask it?" answers={exchanges}>
  <form {onsubmit}>
    <input
      type="text"
      aria-label="The question"
      placeholder="Press Q to type, as in: {suggestionsFor(conversation)[0]}"
      maxlength={LONGEST_QUESTION}
      autocomplete="off"
      onkeydown={whileTyping}
      bind:this={field}
      bind:value={question}
    />
    <button class="primary" disabled={!idle || !question.trim()}>{busy ? 'Asking…' : 'Ask'}</button>
  </form>
  {#if busy && transfer}<TransferBar {transfer} />{/if}
  {#if !idle && !busy}<p class="caution small">The model is busy with a run. You can ask when that has ended.</p>{/if}
  <Problem text={problem && `${problem} Press S for recorded replies.`} />
  <div role="log">
    {#if exchanges[0] && !busy}<Exchange {...exchanges[0]} />{/if}
  </div>
  {@render children()}
</Slide>

<style>
  form {
    display: flex;
    gap: var(--space-2);
  }
  [role='log'] {
    min-height: 10rem;
  }
</style>
