<script lang="ts">
  import { saveFile } from '../../charts/save';
  import { poolsToCsv } from '../../runs/files/pool-csv';
  import { Attempt } from '../attempt.svelte';
  import Confirm from '../controls/Confirm.svelte';
  import Problem from '../controls/Problem.svelte';
  import { counted } from '../quantities';
  import DropZone from '../runs/DropZone.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import { classroom } from './classroom.svelte';
  import PoolResult from './PoolResult.svelte';

  classroom.open();
  const clearing = new Attempt();
  const { pools, problems, busy, read, given, unsaved } = $derived(classroom);
  const total = (part: 'counted' | 'leftOut') => pools.flatMap<unknown>((pool) => pool[part]).length;
  const summary = $derived(
    [
      `${total('counted')} counted${pools.length > 1 ? `, in ${pools.length} groups that are kept apart` : ''}`,
      ...(total('leftOut') ? [`${total('leftOut')} left out`] : []),
      ...(problems.length ? [`${problems.length} refused`] : []),
    ].join('; '),
  );

  const save = () => saveFile('class-result.csv', new Blob([poolsToCsv(pools)], { type: 'text/csv' }));
</script>

<div class="page">
  <PageHead title="One result from a whole class">
    <p class="lede">
      Everyone runs the study from one class link, and hands in the file from Export JSON. The files stay in this
      browser until you start again, and go nowhere else.
    </p>
  </PageHead>
  <div class="stack">
    <DropZone label="Add exports" {busy} onfiles={(files) => classroom.add(files)}>
      {#if busy}
        Reading {read + 1} of {given}…
      {:else if given}
        {counted(given, 'file')}: {summary}.
      {:else}
        <span class="soft">or drop them here, loose or in a folder.</span>
      {/if}
    </DropZone>
    <Problem text={clearing.problem} />
    {#each problems as text, index (index)}<Problem {text} />{/each}
    {#if given}
      <div class="row small">
        <button disabled={busy || !pools.length} onclick={save}>Export the table as CSV</button>
        <Confirm
          label="Start again"
          question="Empty the pool?"
          consequence="This browser's copies of the files are deleted. To see the result again, you need the originals."
          no="Keep it"
          yes="Empty it"
          quiet
          disabled={busy}
          onconfirm={() => clearing.run(() => classroom.clear())}
        />
      </div>
      {#if unsaved}<p class="caution small">This browser would not store them all, so a reload will lose some.</p>{/if}
    {:else}
      <p class="small soft">
        To make a class link, open a <a href="#/studies">study</a> and choose “Share as a link or QR code” in its form.
      </p>
    {/if}
  </div>
  {#each pools as pool, index (pool)}
    <PoolResult {pool} title={pools.length === 1 ? 'Class result' : `Group ${index + 1}`} />
  {/each}
</div>
