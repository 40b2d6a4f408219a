<!-- @component An analysed run: its answer beside one figure, and all else folded below. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { firstCondition } from '../../core/conditions';
  import { EVIDENCE } from '../../core/verdict';
  import type { Analysed } from '../../runs/browser/analysed';
  import { cardOf } from '../../studies/external';
  import type { StudyView, TrialSelection } from '../../studies/view/contract';
  import Fold from '../controls/Fold.svelte';
  import { counted } from '../quantities';
  import { studyLink } from '../routes';
  import Method from '../studies/Method.svelte';
  import { provenanceOf } from '../subjects';
  import Findings from './Findings.svelte';
  import Record from './Record.svelte';
  import Trainings from './Trainings.svelte';
  import TrialBrowser from './TrialBrowser.svelte';
  import { unitOf } from './unit';
  import Verdict from './Verdict.svelte';

  let { run, analysis, plotted, view, recorded }: Analysed & { view: StudyView; recorded: boolean } = $props();

  const card = $derived(cardOf(run));
  const drawn = $derived(firstCondition(card.fields, run));
  const unit = $derived(unitOf(view, run));
  const provenance = $derived(provenanceOf(run, recorded));
  const hasVerdict = $derived(run.status !== 'unfinished');

  /** All that a view has after its first figure. The style sheet hides the same. */
  const LATER = ':scope :is(figure, :has(figure)) ~ *';
  let hasMore = $state(false);
  let more = $state(false);

  let selection = $state.raw<TrialSelection>();
  let browsing = $state(false);
  let trials: HTMLElement;

  async function showTrials(chosen: TrialSelection) {
    [selection, browsing] = [chosen, true];
    await tick();
    trials.querySelector('summary')!.focus({ preventScroll: true });
    trials.scrollIntoView();
  }
</script>

<div class={['answer', { beside: hasVerdict && !more }]}>
  {#if hasVerdict}
    <Verdict verdict={analysis.verdict} caveat={card.limits[0]} study={run.external ? undefined : card.id} />
  {/if}
  <div class="stack">
    <div class={['stack', { first: !more }]} {@attach (figures) => void (hasMore = !!figures.querySelector(LATER))}>
      <view.Figures run={drawn} findings={analysis.findings} {plotted} {provenance} {showTrials} />
    </div>
    {#if hasMore}
      <p class="small">
        <button aria-expanded={more} onclick={() => (more = !more)}>{more ? 'Fewer figures' : 'More figures'}</button>
      </p>
    {/if}
  </div>
</div>

<div class="folds">
  <Fold title="Numbers and controls" note="Every estimate, beside any published figure">
    <Findings unit={unit?.label.toLowerCase() ?? 'unit'} {card} {run} findings={analysis.findings} {provenance} />
  </Fold>
  <Fold title="Method" note="The steps, the limits, and the record of this run">
    <div class="columns">
      <div class="stack">
        <Method {card} />
        <p>
          <strong>What it can show: {EVIDENCE[analysis.verdict.evidence].label.toLowerCase()}.</strong>
          {EVIDENCE[analysis.verdict.evidence].meaning}
        </p>
        {#if !run.external}<p><a href={studyLink(card.id)}>The study's page</a></p>{/if}
      </div>
      <div class="stack">
        {#if analysis.deviations.length}
          <h3>How this differs from the paper</h3>
          <ul class="prose">
            {#each analysis.deviations as deviation, index (index)}<li>{deviation}</li>{/each}
          </ul>
        {/if}
        <Record {card} {run} />
      </div>
    </div>
  </Fold>
  {#if run.trainings.length || run.priorTraining.length}
    <Fold title="Training" note="What the model was taught, in this run and before it">
      <Trainings {card} {run} {provenance} />
    </Fold>
  {/if}
  <div bind:this={trials}>
    <Fold title="Trials" note="Every prompt and answer, in {counted(run.trials.length, 'trial')}" bind:open={browsing}>
      {#key selection}
        <TrialBrowser {card} trials={(selection ?? run).trials} {unit}>
          {#if selection}
            <p class="row apart selection">
              {selection.label}
              <button class="quiet" onclick={() => (selection = undefined)}>Show all trials</button>
            </p>
          {/if}
        </TrialBrowser>
      {/key}
    </Fold>
  </div>
</div>

<style>
  .answer {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-4) var(--space-5);
  }
  @media (min-width: 60rem) {
    .beside {
      grid-template-columns: minmax(0, 1fr) minmax(0, 1.1fr);
    }
  }
  /* A phone's first screenful is for the answer, so the run's facts and buttons follow it. */
  @media (max-width: 36rem) {
    .answer,
    :global(.page):has(> .answer) {
      gap: var(--space-2);
    }
    :global(.page:has(> .folds) > .compact) {
      display: contents;
    }
    :global(.page:has(> .folds) > .compact > .row) {
      order: 1;
      margin-block: var(--space-2);
    }
    /* So do a figure's controls. */
    .first :global(:not(figure, :has(figure)):has(~ figure, ~ * figure)) {
      order: 1;
    }
    .folds {
      order: 2;
    }
  }
  .first :global(:is(figure, :has(figure)) ~ *) {
    display: none !important;
  }
  .columns {
    gap: var(--space-5) var(--space-6);
  }
  .selection {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-wash);
  }
</style>
