<!-- @component Queues every quick study that a model has not taken yet. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { ModelListing, RunSummary } from '../../runs/browser/api';
  import { queue } from '../../runs/queue';
  import { batteryFor } from '../../runs/queue/battery';
  import { isWaiting, planRuns } from '../../runs/queue/plan';
  import { STUDY_CARDS } from '../../studies/catalogue';
  import { Attempt } from '../attempt.svelte';
  import ModelSelect from '../controls/ModelSelect.svelte';
  import Problem from '../controls/Problem.svelte';
  import { timeDeviceIfIdle } from '../device/time-if-idle';
  import { counted, formatBytes } from '../quantities';
  import TimeNeeded from '../queue/TimeNeeded.svelte';

  let { stored }: { stored: RunSummary[] } = $props();

  let timed = $state(false);
  onMount(() => timeDeviceIfIdle(() => (timed = true)));

  let model = $state.raw<ModelListing>();
  let training = $state(false);
  const adding = new Attempt();

  const plans = $derived(($queue.plans ?? []).filter((plan) => plan.model === model?.card.id));
  const queued = $derived(plans.filter(({ jobs }) => jobs.some(isWaiting)).map(({ study }) => study));
  const failed = $derived(plans.filter(({ jobs }) => jobs.some(({ failure }) => failure)).length);
  const taken = $derived(
    stored
      .filter(({ status, subject }) => status === 'finished' && subject.id === model?.card.id)
      .map(({ study }) => study),
  );
  const battery = $derived(model ? batteryFor(STUDY_CARDS, model.card) : []);
  const open = $derived(battery.filter(({ request }) => ![...queued, ...taken].includes(request.study)));
  // Every study of a toy trains.
  const canSkipTraining = $derived(battery.some(({ trains }) => !trains) && battery.some(({ trains }) => trains));
  const requests = $derived(
    open.filter(({ trains }) => training || !trains || !canSkipTraining).map(({ request }) => request),
  );

  async function add() {
    for (const plan of requests.map((request) => planRuns(request, model!.card, [request.seed]))) await queue.add(plan);
  }
</script>

<section class="card stack" aria-label="Quick studies">
  <h2>Run the quick studies</h2>
  <ModelSelect label="Model or fine-tune" bind:model />
  {#if canSkipTraining}
    <label class="row"><input type="checkbox" bind:checked={training} /> Include the studies that train</label>
  {/if}
  <Problem text={adding.problem || $queue.problem} />
  <p class="small soft" role="status">
    {#if requests.length}
      {requests.length === 1 ? 'One study' : `${requests.length} studies`}, one after another.
      {#if timed}<TimeNeeded {requests} />{:else}Estimating the time…{/if}
      {#if model?.state === 'remote'}The first downloads {formatBytes(model.size)}.{/if}
    {:else if model && !battery.length}
      This model can take none of the quick studies.
    {:else if model && !queued.length}
      It has taken them all.
    {/if}
    {#if queued.length}
      {counted(queued.length, 'run')} in the <a href="#/queue">queue</a>{$queue.on ? '' : ', which is paused'}.
    {/if}
    {#if failed}{counted(failed, 'run')} failed: the <a href="#/queue">queue</a> says why.{/if}
  </p>
  <button class="primary" disabled={!requests.length || adding.busy} onclick={() => adding.run(add)}>
    Run them all
  </button>
</section>

<style>
  h2 {
    font-size: var(--text-3);
  }
</style>
