<script lang="ts">
  import { onDestroy } from 'svelte';
  import { lab } from '../../runs/browser';
  import { underway } from '../activity';
  import { Attempt } from '../attempt.svelte';
  import LabBusy from '../controls/LabBusy.svelte';
  import Problem from '../controls/Problem.svelte';
  import { Checking } from '../device/checking.svelte';
  import Checklist from '../device/Checklist.svelte';
  import { footprint, isModel } from '../models/footprint';
  import PageHead from '../shell/PageHead.svelte';
  import { storedModels } from '../stored.svelte';
  import { needsOf } from '../talk/story';
  import { getReady, lastReadiness } from './get-ready';
  import { offline } from './offline.svelte';
  import Standing from './Standing.svelte';

  const story = needsOf();
  const earlier = lastReadiness();

  let readiness = $state.raw(earlier);
  const listing = storedModels();
  const listings = $derived(listing.value?.filter(isModel) ?? []);
  let extras = $state(earlier?.models ?? []);
  let inFull = $state(false);
  let list = $state.raw<Checking>();

  const attempt = new Attempt();

  const isChosen = (id: string) => story.models.includes(id) || extras.includes(id);
  const toggle = (id: string) =>
    (extras = extras.includes(id) ? extras.filter((each) => each !== id) : [...extras, id]);

  function onsubmit(event: Event) {
    event.preventDefault();
    const chosen = [...new Set([...story.models, ...listings.map(({ card }) => card.id).filter(isChosen)])];
    attempt.run(async () => (readiness = await getReady((list = new Checking()), chosen, inFull)));
  }

  onDestroy(() => list?.cancel());
</script>

<div class="page">
  <PageHead title="Check your talk offline">
    <p class="lede">
      Do this once while you have a network, in the browser that you will present from. It saves the app and your
      models, rehearses each model, and says what it checked.
    </p>
  </PageHead>

  {#if attempt.busy && list}
    <div class="stack">
      <div class="row">
        <button onclick={list.cancel}>Stop</button>
        <span class="soft" role="status">Getting ready. Stay on this page.</span>
      </div>
      <Checklist checks={list.checks} current={list.current} />
    </div>
  {:else}
    {#if readiness}
      <div class="stack">
        {#key listings}<Standing {readiness} />{/key}
        <Checklist checks={readiness.checks} />
      </div>
    {/if}

    <form class="card stack" aria-label="What to take" {onsubmit}>
      <fieldset class="stack tight">
        <legend>Models to take</legend>
        {#each listings as each (each.card.id)}
          {const { id, label } = $derived(each.card)}
          <label class="option">
            <input
              type="checkbox"
              checked={isChosen(id)}
              disabled={story.models.includes(id)}
              onchange={() => toggle(id)}
            />
            <span>
              <span>{label}</span>
              <span class="small soft">{footprint(each)}{story.models.includes(id) ? ' · in your talk' : ''}</span>
            </span>
          </label>
        {/each}
        <p class="small soft">The bundled models are always saved. Tick one to rehearse it too.</p>
      </fieldset>
      {#if story.live.length}
        <label class="option">
          <input type="checkbox" bind:checked={inFull} />
          <span>Also run my talk's live scenes in full, to learn how long they take</span>
        </label>
      {/if}
      <Problem text={listing.problem || attempt.problem} />
      <LabBusy />
      <div class="row">
        <button class="primary" disabled={!!underway($lab)}>{readiness ? 'Get ready again' : 'Get ready'}</button>
        {#if offline.install}<button type="button" onclick={offline.install}>Install as an app</button>{/if}
        <a href="#/talk">Change my talk</a>
      </div>
    </form>
  {/if}
</div>

<style>
  form {
    max-width: var(--measure);
  }
  .option {
    display: flex;
    gap: var(--space-2);
    padding-block: var(--space-1);
  }
  .option > span {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    column-gap: var(--space-2);
  }
  input {
    margin-top: 0.2em;
  }
</style>
