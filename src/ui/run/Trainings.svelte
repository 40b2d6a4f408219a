<script lang="ts">
  import type { Run } from '../../core/run';
  import { stageLabel } from '../../core/stages';
  import type { StudyCard } from '../../core/study';
  import { loraStages } from '../../runs/lora-stages';
  import { Attempt } from '../attempt.svelte';
  import KeepAdapter from '../beyond/KeepAdapter.svelte';
  import Problem from '../controls/Problem.svelte';
  import { fileStem, saveFolder } from './export';
  import FactList from './FactList.svelte';
  import LossFigure from './LossFigure.svelte';
  import { priorFacts, trainingFacts } from './record-facts';
  import TrainedOn from './TrainedOn.svelte';

  let { card, run, provenance }: { card: StudyCard; run: Run; provenance: string } = $props();

  let chosen = $state(0);
  const training = $derived(run.trainings[chosen]);
  const saving = new Attempt();

  async function saveLora() {
    const { stage } = training;
    const { runAdapterFiles } = await import('../../runs/browser/adapter-library');
    await saveFolder(`${fileStem(run)}-${stage}`, await runAdapterFiles(run, stage));
  }
</script>

<div class="stack">
  {#if training}
    <div class="columns">
      <div class="stack">
        <div class="field">
          <label for="training">In this run</label>
          <select id="training" bind:value={chosen}>
            {#each run.trainings as { stage }, index (index)}<option value={index}>
                {stageLabel(card, stage)}
              </option>{/each}
          </select>
        </div>
        <FactList facts={trainingFacts(run, training)}><TrainedOn trainedOn={training.trainedOn} /></FactList>
        {#if run.subject.kind === 'outside'}
          <p class="small soft">It was trained elsewhere, so the record has neither its losses nor its hash.</p>
        {:else if loraStages(run).includes(training.stage)}
          <div class="row small">
            <button disabled={saving.busy} onclick={() => saving.run(saveLora)}>Export for PEFT</button>
            <span class="soft">With every adapter that lay under it.</span>
          </div>
          <Problem text={saving.problem} />
          {#key training.stage}<KeepAdapter {run} stage={training.stage} />{/key}
        {/if}
      </div>
      {#if run.subject.kind !== 'outside'}<LossFigure {card} {training} {provenance} />{/if}
    </div>
  {/if}
  {#if run.priorTraining.length}
    <div class="columns">
      {#each run.priorTraining as prior, index (index)}
        <div class="stack tight">
          <h3>Before this run: {prior.name}</h3>
          <p>{prior.description}</p>
          <FactList facts={priorFacts(prior)}><TrainedOn trainedOn={prior.trainedOn} /></FactList>
        </div>
      {/each}
    </div>
  {/if}
</div>
