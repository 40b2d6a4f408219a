<script lang="ts">
  import { untrack } from 'svelte';
  import type { Run } from '../../core/run';
  import { stageLabel } from '../../core/stages';
  import { runs } from '../../runs/browser';
  import { loraStages } from '../../runs/lora-stages';
  import { STUDY_CARDS, studyCard } from '../../studies/catalogue';
  import { Attempt } from '../attempt.svelte';
  import Problem from '../controls/Problem.svelte';
  import { linesOf } from '../runs/names';
  import { storedRuns } from '../stored.svelte';
  import KeepAdapter from './KeepAdapter.svelte';

  const listing = storedRuns();
  const stored = $derived(
    listing.value?.filter(
      ({ study, subject }) => ['toy', 'model'].includes(subject.kind) && STUDY_CARDS.some(({ id }) => id === study),
    ) ?? [],
  );
  let run = $state.raw<Run>();
  /** The last is the most trained. */
  let stage = $derived(run && loraStages(run).at(-1));
  const loading = new Attempt();

  const open = async (id: string) => void (run = await runs.load(id));

  // A run that has gone gives way to the newest, and one that has ended since is read again.
  $effect(() => {
    const listed = stored.find(({ id }) => id === run?.id) ?? stored.at(0);
    if (!listed) run = undefined;
    else if (listed.id !== run?.id || listed.status !== run.status) untrack(() => loading.run(() => open(listed.id)));
  });
</script>

<section class="card stack" aria-labelledby="keep">
  <h2 id="keep">Keep one from a run</h2>
  <p>
    <a href="#/studies/learned-policy">Teach a model a habit</a>, and keep any checkpoint. The copy outlasts its run.
  </p>
  {#if run}
    <div class="field">
      <label for="run">Run</label>
      <select id="run" disabled={loading.busy} bind:value={() => run!.id, (id) => loading.run(() => open(id))}>
        {#each linesOf(stored) as [id, line] (id)}<option value={id}>{line}</option>{/each}
      </select>
    </div>
    {#if stage}
      <div class="field">
        <label for="stage">Training</label>
        <select id="stage" bind:value={stage}>
          {#each loraStages(run) as each (each)}
            <option value={each}>{stageLabel(studyCard(run.study), each)}</option>
          {/each}
        </select>
      </div>
      {#key run.id + stage}<KeepAdapter {run} {stage} />{/key}
    {:else}
      <p class="soft">That run has no LoRA to keep: it trained none, or has not finished one.</p>
    {/if}
  {/if}
  <Problem text={listing.problem || loading.problem} />
</section>
