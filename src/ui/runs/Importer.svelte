<script lang="ts">
  import { runs } from '../../runs/browser';
  import type { ImportOutcome } from '../../runs/browser/api';
  import { Attempt } from '../attempt.svelte';
  import Notes from '../controls/Notes.svelte';
  import Problem from '../controls/Problem.svelte';
  import { counted } from '../quantities';
  import { compareLink, runLink } from '../routes';
  import DropZone from './DropZone.svelte';

  let outcome = $state.raw<ImportOutcome>();
  const reading = new Attempt();

  function onfiles(files: File[]) {
    outcome = undefined;
    reading.run(async () => (outcome = await runs.import(files)));
  }
</script>

<div class="stack">
  <DropZone label="Import files" busy={reading.busy} {onfiles}>
    {#if reading.busy}
      Reading…
    {:else if outcome?.runs.length}
      Imported {counted(outcome.runs.length, 'run')}.
      {#if outcome.runs.length === 1}
        <a href={runLink(outcome.runs[0])}>Open it</a>
      {:else}
        <a href={compareLink(outcome.runs)}>Compare them</a>
      {/if}
    {:else}
      <span class="small soft">or drop them here: exported runs, or a paper's data.</span>
    {/if}
  </DropZone>
  <Notes lines={outcome?.notes ?? []} />
  <Problem text={reading.problem} />
  {#each outcome?.problems ?? [] as text, index (index)}<Problem {text} />{/each}
</div>
