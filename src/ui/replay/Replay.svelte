<!-- @component A run's stages, curves and trials as they came, and then its results. -->
<script lang="ts">
  import { formatCount } from '../../charts/format';
  import { stageLabel } from '../../core/stages';
  import type { StudyCard } from '../../core/study';
  import SubjectTag from '../controls/SubjectTag.svelte';
  import { counted, formatDate, formatDuration } from '../quantities';
  import LossFigure from '../run/LossFigure.svelte';
  import Results from '../run/Results.svelte';
  import TrialEntry from '../run/TrialEntry.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import { provenanceOf } from '../subjects';
  import Player from './Player.svelte';
  import type { Earlier } from './source';
  import { momentAt, type Passage } from './timeline';

  let { run, recorded, card, timeline }: Earlier & { card: StudyCard; timeline: Passage[] } = $props();

  let position = $state(0);

  const moment = $derived(position < 1 && timeline.length ? momentAt(timeline, position) : undefined);
  const labelOf = ({ stage }: Passage) => stageLabel(card, stage);
  const doing = $derived(moment ? labelOf(timeline[moment.index]) : 'Results');
  /** Some runs have a hundred passages. */
  const NEARBY = 5;
</script>

<div class="stack">
  <PageHead eyebrow="Replay of a {recorded ? 'recorded' : 'stored'} run" title="Replay: {card.title}">
    <p class="soft">
      {run.subject.label}
      <SubjectTag subject={run.subject} /> · {formatDate(run.created)}.
      {#if run.seconds}It took {formatDuration(run.seconds)}.{/if}
      Nothing is running now. Things come in the order in which they happened, but not at their own pace.
    </p>
  </PageHead>
  <Player bind:position seconds={run.seconds} {doing} />
  {#if moment}
    {const passage = $derived(timeline[moment.index])}
    {const trial = $derived(run.trials[moment.trials - 1])}
    {const first = $derived(Math.max(0, Math.min(moment.index - 2, timeline.length - NEARBY)))}
    <div class="row apart">
      <h2>{doing}</h2>
      <p class="soft count">
        {passage.training ? 'Step' : 'Trial'}
        {formatCount(moment.done)} of {formatCount(passage.count)} · {counted(moment.trials, 'trial')} so far
      </p>
    </div>
    <div class="columns">
      <div class="stack">
        <ol class="prose small" start={first + 1} aria-label="Stages">
          {#each timeline.slice(first, first + NEARBY) as each (each.from)}
            <li class={{ soft: each !== passage }} aria-current={each === passage ? 'step' : undefined}>
              {labelOf(each)}
            </li>
          {/each}
        </ol>
        {#if moment.training}
          <LossFigure {card} training={moment.training} provenance="Replay. {provenanceOf(run, recorded)}" />
        {/if}
      </div>
      {#if trial}
        <section class="card stack" aria-label="Latest trial">
          <strong>Latest trial</strong>
          <TrialEntry {card} {trial} />
        </section>
      {/if}
    </div>
  {:else}
    <div class="page">
      {#if run.status === 'unfinished'}<p class="caution">The run stopped here, unfinished.</p>{/if}
      <Results {run} {recorded} />
    </div>
  {/if}
</div>

<style>
  .count {
    font-variant-numeric: tabular-nums;
  }
  ol {
    padding-left: 2.2em;
  }
  [aria-current] {
    font-weight: 600;
  }
</style>
