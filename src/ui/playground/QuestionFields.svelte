<script lang="ts">
  import Chips from '../../studies/view/Chips.svelte';
  import type { Example } from './examples';
  import { REPLY_TOKENS, type Typed } from './question';
  import type { Session } from './session.svelte';

  let { session = $bindable() }: { session: Session } = $props();

  const ROLES = { system: 'System message', user: 'Question', assistant: 'Its earlier answer' };
  const KINDS = [
    { value: 'choice', label: 'A choice' },
    { value: 'reply', label: 'A free reply' },
  ];
</script>

{#snippet examples(legend: string, list: Example[])}
  <div class="row small examples" role="group" aria-label={legend}>
    <span class="soft">{legend}:</span>
    {#each list as example, index (index)}
      <button type="button" class="quiet" onclick={() => session.take(example)}>{example.label}</button>
    {/each}
  </div>
{/snippet}

<div>
  {@render examples('Examples', session.examples)}
  {#if session.fromRun?.examples.length}{@render examples('As this run asked', session.fromRun.examples)}{/if}
</div>
{#each session.typed.messages as message, index (index)}
  {#snippet field()}
    <div class="field">
      <label for="message-{index}">{ROLES[message.role]}</label>
      <textarea id="message-{index}" rows="3" spellcheck="false" bind:value={message.content}></textarea>
    </div>
  {/snippet}
  {#if message.role === 'system'}
    <!-- A toy's chat template drops it. -->
    {#if session.model.kind !== 'toy'}
      <details class="small">
        <summary>Before the question</summary>
        {@render field()}
      </details>
    {/if}
  {:else}
    {@render field()}
  {/if}
{/each}
<div class="three">
  <div class="field">
    <label for="opening">Its answer begins</label>
    <input id="opening" type="text" autocomplete="off" aria-describedby="names" bind:value={session.typed.opening} />
    <p class="small soft" id="names">Type [[Quill]] for ⟦Quill⟧, a made-up name that a fine-tune holds.</p>
  </div>
  <Chips
    legend="It gives"
    options={KINDS}
    bind:value={() => session.typed.kind, (kind) => (session.typed.kind = kind as Typed['kind'])}
  />
  <div class="field">
    {#if session.typed.kind === 'choice'}
      <label for="answers">Allowed answers</label>
      <input id="answers" type="text" autocomplete="off" aria-describedby="tokens" bind:value={session.typed.answers} />
      <p class="small soft" id="tokens">
        With commas between them. Each must be one token: a short word, a letter or a digit.
      </p>
    {:else}
      <label for="length">{REPLY_TOKENS.label}</label>
      <input
        id="length"
        type="number"
        min={REPLY_TOKENS.min}
        max={REPLY_TOKENS.max}
        bind:value={session.typed.maxTokens}
      />
    {/if}
  </div>
</div>

<style>
  .examples {
    gap: 0 var(--space-1);
  }
  .three {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 13rem), 1fr));
    align-items: start;
    gap: var(--space-3);
  }
</style>
