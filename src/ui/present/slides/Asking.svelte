<!-- @component The slide on which the speaker types the room's question. Its field has the keys only while it has the focus. -->
<script lang="ts">
  import type { Condition } from '../../../studies/preferences/self-report/arms';
  import Exchange from '../../../studies/preferences/self-report/view/Exchange.svelte';
  import Slide from '../../../studies/view/Slide.svelte';
  import Problem from '../../controls/Problem.svelte';
  import TransferBar from '../../controls/TransferBar.svelte';
  import { LONGEST_QUESTION, Questioning, suggestionsFor, type Answerer } from '../../home/questioning.svelte';
  import { plainKeyOf } from '../keys';
  import Taught from './Taught.svelte';

  interface Props extends Pick<Answerer, 'run' | 'conversation'> {
    title: string;
    /** A question is asked under each, and the replies stand side by side. */
    sides: { condition: Condition; label?: string }[];
  }

  let { title, run, conversation, sides }: Props = $props();

  let question = $state('');
  let field: HTMLInputElement;
  let side = 0;
  const asking = new Questioning(() => ({ run, conversation, position: sides[side], label: sides[side].label }));
  const { exchanges, transfer, idle, busy, problem } = $derived(asking);
  const latest = $derived(sides.flatMap(({ label }) => exchanges.find((each) => each.label === label) ?? []));

  async function onsubmit(event: Event) {
    event.preventDefault();
    // Otherwise the arrows and Space would stay with the field or the button.
    (document.activeElement as HTMLElement).blur();
    const asked = question;
    for (side = 0; side < sides.length; side++) {
      await asking.ask(asked);
      if (asking.problem) break;
    }
    side = 0;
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

<Slide {title} answers={latest}>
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
  <Problem text={problem && `${problem} Press S for the recording.`} />
  <div role="log" class="beside">
    {#each busy ? [] : latest as exchange (exchange.label)}<Exchange {...exchange} />{/each}
  </div>
  <Taught fineTune={conversation.fineTune} />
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
