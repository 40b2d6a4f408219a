<script lang="ts">
  import type { RunSummary } from '../../runs/browser/api';
  import Problem from '../controls/Problem.svelte';
  import { keep, ofThisVisit } from '../kept.svelte';
  import Storage from '../models/Storage.svelte';
  import { counted } from '../quantities';
  import { compareLink } from '../routes';
  import PageHead from '../shell/PageHead.svelte';
  import { storedRuns } from '../stored.svelte';
  import Importer from './Importer.svelte';
  import { marksOf } from './names';
  import NewRun from './NewRun.svelte';
  import RunRow from './RunRow.svelte';

  const listing = storedRuns();
  // A deleted run keeps its place in the list until the page is left, so that Undo is where Delete was.
  let deleted = $state.raw<RunSummary[]>([]);
  const isStored = (id: string) => !!listing.value?.some((each) => each.id === id);
  const summaries = $derived(
    listing.value
      ?.concat(deleted.filter(({ id }) => !isStored(id)))
      .sort((a, b) => Date.parse(b.created) - Date.parse(a.created) || a.id.localeCompare(b.id)),
  );
  const holdPlace = (run: RunSummary) => (deleted = [...deleted.filter(({ id }) => id !== run.id), run]);

  /** In the order of picking: the first is the baseline. */
  let ticked = $state.raw<string[]>([]);
  keep(
    ofThisVisit('ticked-runs'),
    () => ticked,
    (kept) => (ticked = kept),
  );
  const picked = $derived(ticked.filter(isStored));

  const pick = (id: string, on: boolean) => (ticked = on ? [...picked, id] : picked.filter((each) => each !== id));
  const marks = $derived(marksOf(summaries ?? []));
</script>

<div class="page">
  <PageHead title="Your runs">
    <p class="soft">
      A run is one study, done once on one model. Each is stored in this browser as it goes. Many people's runs can be
      <a href="#/class">pooled as a class</a>.
    </p>
  </PageHead>
  <div class="columns">
    <NewRun />
    <Importer />
  </div>
  <Problem text={listing.problem} />
  {#if summaries?.length}
    <ul class="ruled" aria-label="Runs">
      {#each summaries as summary (summary.id)}
        <RunRow
          {summary}
          deleted={!isStored(summary.id)}
          ondelete={() => holdPlace(summary)}
          marks={marks.get(summary.id)!}
          bind:picked={() => picked.includes(summary.id), (on) => pick(summary.id, on)}
        />
      {/each}
    </ul>
    {#if picked.length}
      <p class="picked">
        <a class="button primary" href={compareLink(picked)}>Compare {counted(picked.length, 'run')}</a>
      </p>
    {/if}
  {:else if summaries}
    <p class="lede soft">No runs yet. Try the <a href="#/">demonstration</a>, or start one above.</p>
  {/if}
  <Storage follows="runs" />
</div>

<style>
  .picked {
    position: sticky;
    bottom: var(--space-3);
    justify-self: start;
  }
</style>
