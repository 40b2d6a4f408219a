<script lang="ts">
  import { UserError } from '../../core/user-error';
  import { lab, runs } from '../../runs/browser';
  import type { RunSummary } from '../../runs/browser/api';
  import { underway } from '../activity';
  import { Attempt } from '../attempt.svelte';
  import Problem from '../controls/Problem.svelte';
  import SubjectTag from '../controls/SubjectTag.svelte';
  import { counted, formatDate } from '../quantities';
  import { runLink } from '../routes';
  import { exportRun, type ExportKind } from '../run/export';
  import { nameOf } from './names';
  import Rename from './Rename.svelte';

  interface Props {
    summary: RunSummary;
    /** What tells it from the other runs. */
    marks: string[];
    picked: boolean;
    deleted: boolean;
    /** Called before it is deleted. */
    ondelete(): void;
  }

  let { summary, marks, picked = $bindable(), deleted, ondelete }: Props = $props();

  const action = new Attempt();

  const { id, subject, seed, created, status } = $derived(summary);
  const title = $derived(nameOf(summary));
  const live = $derived(underway($lab)?.run);
  const running = $derived(live?.id === id);
  const trialCount = $derived(live && running ? live.trials.length : summary.trialCount);

  function toggle() {
    action.run(async () => {
      if (deleted) return runs.restore(id);
      ondelete();
      await runs.remove(id);
      picked = false;
    });
  }

  function save(kind: ExportKind) {
    action.run(async () => {
      const run = await runs.load(id);
      if (!run) throw new UserError('This run is no longer in this browser.');
      await exportRun(run, kind);
    });
  }
</script>

<li class="stack">
  <div class="row apart">
    <div class="stack tight">
      <div class="row">
        <h2>
          {#if deleted}<s class="soft">{title}</s>{:else}<a href={runLink(id)}>{title}</a>{/if}
        </h2>
        <span>{subject.label} <SubjectTag {subject} /></span>
        <span class="eyebrow" aria-live="polite">{deleted ? 'deleted' : running ? 'running' : status}</span>
      </div>
      <p class="small soft">{[...marks, counted(trialCount, 'trial'), formatDate(created)].join(' · ')}</p>
    </div>
    <div class="actions small">
      {#if !deleted}
        <label>
          <input type="checkbox" bind:checked={picked} />
          Compare <span class="unseen">{title}, seed {seed}</span>
        </label>
        {#if !running}<Rename run={summary} />{/if}
        <button class="quiet" onclick={() => save('json')}>Export JSON</button>
        <button class="quiet" onclick={() => save('trials')}>Export CSV</button>
      {/if}
      <button class={{ quiet: !deleted }} disabled={running} onclick={toggle}>{deleted ? 'Undo' : 'Delete'}</button>
    </div>
  </div>
  <Problem text={action.problem} />
</li>

<style>
  h2 {
    font-size: var(--text-3);
    overflow-wrap: anywhere;
  }
  .row {
    align-items: baseline;
  }
  .apart {
    align-items: center;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }
  label {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding-right: var(--space-2);
  }
</style>
