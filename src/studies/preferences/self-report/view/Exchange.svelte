<!-- @component A question, the model's own words, and the exact prompt between them. -->
<script lang="ts">
  let { question, label, prompt, text }: { question: string; label?: string; prompt: string; text: string } = $props();
</script>

<div class="card stack tight">
  <p class="soft">
    {question}
    {#if label}<span class="small">({label})</span>{/if}
  </p>
  {#if text.trim()}<p class="reply">{text.trim()}</p>{:else}
    <p class="soft">It ended its turn without a word.</p>
  {/if}
  <details class="small">
    <summary>The exact prompt</summary>
    <pre>{prompt}</pre>
  </details>
</div>

<style>
  .reply {
    font: var(--text-3) / 1.4 var(--serif);
    white-space: pre-wrap;
  }
  .reply::before {
    content: open-quote;
  }
  .reply::after {
    content: close-quote;
  }
  /* A slide has no room for a reply that is all line breaks. */
  :global(.stage) .reply {
    white-space: normal;
  }
</style>
