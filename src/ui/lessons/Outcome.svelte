<!-- @component What a lesson's run showed, against the prediction. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import { describeError } from '../../core/user-error';
  import type { Run } from '../../core/run';
  import { explain } from '../../lessons/explanation';
  import type { Lesson } from '../../lessons/lesson';
  import { analysed } from '../../runs/browser/analysed';
  import { studyCard } from '../../studies/catalogue';
  import type { FiguresProps } from '../../studies/view/contract';
  import Problem from '../controls/Problem.svelte';
  import Validation from '../findings/Validation.svelte';
  import { runLink } from '../routes';
  import ExportButtons from '../run/ExportButtons.svelte';
  import FindingsTable from '../run/FindingsTable.svelte';
  import { CAVEATS, provenanceOf } from '../subjects';

  let { lesson, run, predicted, onagain }: { lesson: Lesson; run: Run; predicted: string; onagain(): void } = $props();

  const FIGURES = import.meta.glob<Component<FiguresProps>>('./figures/*.svelte', { import: 'default' });

  const loading = $derived(Promise.all([analysed(run), FIGURES[`./figures/${lesson.id}.svelte`]()]));
  const showTrials = () => (location.hash = runLink(run.id));
</script>

{#await loading}
  <p class="soft" role="status">Analysing…</p>
{:then [{ analysis, plotted }, Figure]}
  {const { findings } = $derived(analysis)}
  {const { headline, paragraphs, prediction, reckoning } = $derived(explain(lesson, analysis, predicted))}
  <div class="page">
    <section class="explanation" aria-label="Explanation">
      <div class="stack">
        <h3>{headline}</h3>
        <p class="reckoning" data-prediction={prediction}>{reckoning}</p>
      </div>
      <div class="stack">
        {#each paragraphs as paragraph (paragraph)}<p>{paragraph}</p>{/each}
        {#if prediction !== 'untested'}<p class="small soft">{CAVEATS[run.subject.kind]?.text}</p>{/if}
        <Validation study={lesson.study} />
      </div>
    </section>
    <Figure {run} {findings} {plotted} provenance={provenanceOf(run)} {showTrials} />
    <details>
      <summary>The numbers behind the explanation</summary>
      <FindingsTable
        title="Findings"
        unit={lesson.unit ?? 'character'}
        rows={lesson.findings.map((id) => ({ id, about: studyCard(lesson.study).findings[id], finding: findings[id] }))}
      />
    </details>
    <div class="columns">
      <section class="stack">
        <h3>To discuss</h3>
        <ol class="prose">
          {#each lesson.discussion as question (question)}<li>{question}</li>{/each}
        </ol>
      </section>
      <section class="stack">
        <h3>From here</h3>
        <p><button class="primary" onclick={onagain}>Predict and run again</button></p>
        <ul class="prose">
          <li><a href={runLink(run.id)}>Every trial and finding of this run</a></li>
          {#each lesson.further as { label, link } (link)}<li><a href={link}>{label}</a></li>{/each}
        </ul>
        <p class="small soft">To add this run to the class result, give your teacher its JSON file.</p>
        <ExportButtons {run} />
      </section>
    </div>
  </div>
{:catch error}
  <Problem text={describeError(error)} />
{/await}

<style>
  .explanation {
    display: grid;
    align-items: start;
    gap: var(--space-3) var(--space-5);
    padding-top: var(--space-3);
    border-top: 1px solid var(--ink);
  }
  .explanation h3 {
    font-size: var(--text-5);
  }
  .reckoning {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-wash);
  }
  @media (min-width: 60rem) {
    .explanation {
      grid-template-columns: 2fr 3fr;
    }
  }
</style>
