<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatCount } from '../../charts/format';
  import { madeUpName } from '../../core/prompt';
  import { stageLabel } from '../../core/stages';
  import type { StudyCard } from '../../core/study';
  import type { Trial } from '../../core/trial';
  import type { StudyView } from '../../studies/view/contract';
  import Pager from './Pager.svelte';
  import { trialGroups } from './trial-groups';
  import TrialEntry from './TrialEntry.svelte';

  let {
    card,
    trials,
    unit,
    children,
  }: { card: StudyCard; trials: Trial[]; unit?: StudyView['unit']; children?: Snippet } = $props();

  const PAGE = 10;

  let stage = $state('');
  let member = $state('');
  let page = $state(0);

  const { ordered, stages, members, hasMadeUpName } = $derived(trialGroups(trials, unit?.of));
  const ofMember = $derived(only(ordered, member, unit?.of));
  const counts = $derived(member ? trialGroups(ofMember).stages : stages);
  const matching = $derived(only(ofMember, stage, (trial) => trial.stage));

  /** Takes plain values: reading state once for each trial is slow. */
  function only(all: Trial[], wanted: string, keyOf?: (trial: Trial) => string): Trial[] {
    return wanted && keyOf ? all.filter((trial) => keyOf(trial) === wanted) : all;
  }
</script>

{@render children?.()}
<div class="filters" onchange={() => (page = 0)}>
  <div class="field">
    <label for="trial-stage">Stage</label>
    <select id="trial-stage" bind:value={stage}>
      <option value="">All stages</option>
      {#each stages.keys() as id (id)}<option value={id}>
          {stageLabel(card, id)} ({formatCount(counts.get(id) ?? 0)})
        </option>{/each}
    </select>
  </div>
  {#if unit}
    <div class="field">
      <label for="trial-unit">{unit.label}</label>
      <select id="trial-unit" bind:value={member}>
        <option value="">All</option>
        {#each members as name (name)}<option value={name}>{name}</option>{/each}
      </select>
    </div>
  {/if}
</div>
{#if hasMadeUpName}
  <p class="small soft">
    A made-up name appears as <code>{madeUpName('Name')}</code>. The model reads it as one token with a trained
    embedding, and never sees its letters.
  </p>
{/if}
<Pager bind:page size={PAGE} count={matching.length} />
<ol class="ruled" aria-label="Trials">
  {#each matching.slice(page * PAGE, (page + 1) * PAGE) as trial (trial)}<li><TrialEntry {card} {trial} /></li>{/each}
</ol>

<style>
  .filters {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 20rem), 1fr));
    gap: var(--space-3);
  }
</style>
