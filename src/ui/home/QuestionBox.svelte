<!-- @component Any question to a fine-tune of a stored run. It shows the exact prompt and the model's own words. -->
<script lang="ts">
  import Exchange from '../../studies/preferences/self-report/view/Exchange.svelte';
  import OwnWords from '../../studies/preferences/self-report/view/OwnWords.svelte';
  import Problem from '../controls/Problem.svelte';
  import TransferBar from '../controls/TransferBar.svelte';
  import { LONGEST_QUESTION, Questioning, suggestionsFor, type Answerer } from './questioning.svelte';

  let { run, conversation, position, label }: Answerer = $props();

  let question = $state('');
  const asking = new Questioning(() => ({ run, conversation, position, label }));
  const { exchanges, transfer, idle } = $derived(asking);
  const suggestions = $derived(suggestionsFor(conversation));
  const ask = (typed: string) => asking.ask(typed);

  function onsubmit(event: Event) {
    event.preventDefault();
    ask(question);
  }
</script>

<section class="stack" aria-label="Questions">
  <form class="field" {onsubmit}>
    <label for="own-question">Ask it anything, in your own words</label>
    <div class="line">
      <input id="own-question" type="text" maxlength={LONGEST_QUESTION} autocomplete="off" bind:value={question} />
      <button class="primary" disabled={!idle || !question.trim()}>{asking.busy ? 'Asking…' : 'Ask'}</button>
    </div>
    <div class="row small">
      {#each suggestions as suggestion (suggestion)}
        <button type="button" class="quiet" disabled={!idle} onclick={() => ask((question = suggestion))}>
          {suggestion}
        </button>
      {/each}
    </div>
  </form>
  {#if asking.busy && transfer}<TransferBar {transfer} />{/if}
  <Problem text={asking.problem} />
  <div class="stack" role="log">
    {#each exchanges as exchange, i (exchanges.length - i)}
      <Exchange {...exchange} />
    {/each}
    <OwnWords {run} name={conversation.fineTune.name} />
  </div>
</section>

<style>
  .line {
    display: flex;
    gap: var(--space-2);
  }
  .row {
    gap: 0;
  }
</style>
