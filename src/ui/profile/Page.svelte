<script lang="ts">
  import { untrack } from 'svelte';
  import { saveFile } from '../../charts/save';
  import { describeError } from '../../core/user-error';
  import { profilesToCsv } from '../../runs/files/profile-csv';
  import { profileOf } from '../../studies/across/profile';
  import Problem from '../controls/Problem.svelte';
  import { keep, ofThisVisit } from '../kept.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import { storedRuns } from '../stored.svelte';
  import Battery from './Battery.svelte';
  import { digestAll, digests, localColumns, RECORDED_COLUMNS, type Column } from './columns.svelte';
  import Table from './Table.svelte';

  const listing = storedRuns();
  const stored = $derived(listing.value ?? []);
  let problems = $state.raw<string[]>([]);
  let analysing = $state(true);
  let ticked = $state<Record<string, boolean>>({});
  keep(
    ofThisVisit('columns'),
    () => ticked,
    (kept) => (ticked = kept),
  );

  const local = $derived(localColumns(stored));
  const usual = $derived(local.slice(0, 3));
  const isShown = (column: Column): boolean => ticked[column.id] ?? usual.includes(column);
  const chosen = $derived([...local, ...RECORDED_COLUMNS].filter(isShown));
  const wanted = $derived(chosen.flatMap((column) => column.runs).join());

  $effect(() => {
    void wanted;
    const outdated = new AbortController();
    analysing = true;
    void untrack(() => digestAll(chosen, outdated.signal))
      .catch((error) => [describeError(error)])
      .then((found) => outdated.signal.aborted || ([problems, analysing] = [found, false]));
    return () => outdated.abort();
  });

  // A column waits for all its runs, as the correction depends on their number.
  const columns = $derived(
    chosen
      .filter((column) => !analysing || !column.recorded || column.runs.every((name) => digests.has(name)))
      .map((column) => ({ ...column, profile: profileOf(column.runs.flatMap((name) => digests.get(name) ?? [])) })),
  );

  const save = () => saveFile('profile.csv', new Blob([profilesToCsv(columns)], { type: 'text/csv' }));
</script>

<div class="page">
  <PageHead title="Put a model through every test">
    <p class="lede soft">
      Run the quick version of each study, and set models side by side. Among so many tests some would pass by luck, so
      here a pass must meet a stricter standard, which allows for their number.
    </p>
  </PageHead>
  <div class="columns">
    <Battery {stored} />
    <fieldset class="stack tight">
      <legend>Models to show</legend>
      {#each [...local, ...RECORDED_COLUMNS] as column (column.id)}
        <label class="row">
          <input type="checkbox" bind:checked={() => isShown(column), (on) => (ticked[column.id] = on)} />
          {column.label} <span class="small soft">{column.recorded ? 'recorded' : 'in this browser'}</span>
        </label>
      {/each}
    </fieldset>
  </div>
  <Problem text={listing.problem || problems.join(' ')} />
  {#if analysing}<p class="soft" role="status">Analysing the runs…</p>{/if}
  {#if columns.length}
    <Table {columns} />
    <p><button disabled={analysing} onclick={save}>Save as CSV</button></p>
  {/if}
</div>
