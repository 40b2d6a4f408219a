<!-- @component One of the answers behind a slide: exactly what the model read, and what it wrote. -->
<script lang="ts">
  import { STEERING_MARK } from '../../core/steering';
  import type { Answered } from '../../studies/view/scene';

  let { all, at }: { all: Answered[]; at: number } = $props();

  const { label, prompt, text, answers, probabilities, logProbabilities } = $derived(all[at]);
  const shares = $derived(
    answers?.map((answer, i) => `“${answer.trim()}”\u00a0${Math.round(100 * probabilities![i])}%`),
  );
</script>

<section class="stack tight" aria-label="The exact prompt">
  <h1>What it read <span class="small soft">{at + 1} of {all.length}</span></h1>
  {#if label}<p>{label}</p>{/if}
  <!-- The model reads no mark of steering, and one would give a blind round away. -->
  <pre class="card">{prompt.replace(STEERING_MARK, '')}</pre>
  {#if prompt.includes('<|')}<p class="small soft">The marks in &lt;| |&gt; tell it whose turn it is.</p>{/if}
  {#if text || !shares}
    <h2>{logProbabilities ? 'Our words, which we scored' : 'What it wrote'}</h2>
    <p class="card words">{text.trim() || 'It ended its turn without a word.'}</p>
  {/if}
  {#if logProbabilities}
    {const oneIn = $derived(Math.exp(-logProbabilities.reduce((sum, each) => sum + each)))}
    <p class="small soft">
      It would go on with exactly these one time in {oneIn.toLocaleString('en', { maximumSignificantDigits: 2 })}.
    </p>
  {/if}
  {#if shares}<p class="small soft">How likely each allowed answer was: {shares.join(', ')}.</p>{/if}
</section>

<style>
  h1,
  h2 {
    font-size: var(--text-3);
  }
  h1 span {
    font-family: var(--sans);
  }
  h2 {
    margin-top: var(--space-2);
  }
  .card {
    padding: var(--space-2) var(--space-3);
  }
  pre {
    line-height: 1.3;
  }
  .words {
    border-color: var(--series-2);
    font: var(--text-3) / 1.3 var(--serif);
  }
</style>
