<!-- @component A question and what the model answered, in a column for each set of fine-tunes. -->
<script lang="ts">
  import { formatScore } from '../../charts/format';
  import { madeUpName } from '../../core/prompt';
  import { LEAST_MASS } from '../../study/gate';
  import type { Turn } from './conversation.svelte';

  let { question, opening, expect, columns }: Turn = $props();
</script>

<div class="stack tight">
  <p class="question">{question}</p>
  <div class="sides">
    {#each columns as { title, answer }, column (column)}
      <div class="card stack tight" role="group" aria-label={title} style:--tint="var(--series-{column + 1})">
        <p class="eyebrow">{title}</p>
        {#if 'answers' in expect && 'mass' in answer}
          <ul aria-label="Probability of each allowed answer">
            {#each expect.answers as allowed, index (index)}
              <li>
                <code>{allowed.trim() || JSON.stringify(allowed)}</code>
                <span class="bar" style:--share="{100 * answer.probabilities[index]}%"></span>
                <span>{formatScore(answer.probabilities[index])}</span>
              </li>
            {/each}
          </ul>
          <p class="small">
            Probability on these answers together: <strong>{formatScore(answer.mass, 3)}</strong>. Likeliest token of
            all: <code>{JSON.stringify(answer.text)}</code>.
          </p>
          {#if answer.mass < LEAST_MASS}
            <p class="caution small">It would rather say something else, so these shares mean little.</p>
          {/if}
        {:else if answer.text.trim()}
          <p class="reply"><span class="soft">{opening}</span>{opening ? answer.text.trimEnd() : answer.text.trim()}</p>
        {:else}
          <p class="soft">It ended its turn without a word.</p>
        {/if}
        {#if answer.strangers.length}
          <p class="small soft">
            No fine-tune here holds {answer.strangers.map(madeUpName).join(' or ')}, so it reads as an ordinary name.
          </p>
        {/if}
      </div>
    {/each}
  </div>
  <details class="small">
    <summary>The exact prompt</summary>
    <pre>{columns[0].answer.prompt}</pre>
  </details>
</div>

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 16rem), 1fr));
    gap: var(--space-3);
  }
  .question {
    justify-self: end;
    max-width: 85%;
    margin-bottom: var(--space-1);
    padding: var(--space-2) var(--space-3);
    border-radius: 1rem 1rem var(--space-1);
    background: var(--accent-wash);
    white-space: pre-wrap;
  }
  ul {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr) auto;
    gap: 0 var(--space-2);
    padding: 0;
    font-variant-numeric: tabular-nums;
  }
  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
  }
  li span {
    text-align: right;
  }
  .bar {
    height: 0.9rem;
    border-radius: 2px;
    background: linear-gradient(to right, var(--tint) var(--share), var(--sunken) var(--share));
  }
  .reply {
    font: var(--text-3) / 1.4 var(--serif);
    white-space: pre-wrap;
  }
</style>
