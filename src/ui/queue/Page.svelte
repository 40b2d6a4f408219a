<script lang="ts">
  import { lab } from '../../runs/browser';
  import { queue } from '../../runs/queue';
  import { isWaiting, requestOf } from '../../runs/queue/plan';
  import { underway } from '../activity';
  import Problem from '../controls/Problem.svelte';
  import TransferBar from '../controls/TransferBar.svelte';
  import { counted } from '../quantities';
  import PageHead from '../shell/PageHead.svelte';
  import { storedRuns } from '../stored.svelte';
  import PlanCard from './PlanCard.svelte';
  import TimeNeeded from './TimeNeeded.svelte';

  const { plans, on, here, problem } = $derived($queue);
  const waiting = $derived(
    plans?.flatMap((plan) => plan.jobs.filter(isWaiting).map((job) => requestOf(plan, job))) ?? [],
  );
  // Without Web Locks a reload leaves the queue on, with no tab at work.
  const working = $derived(on && (here || !!navigator.locks));
  const stored = storedRuns();
  const activity = $derived(underway($lab));
</script>

<div class="page">
  <PageHead title="Queue">
    <p class="lede">
      Runs go one after another while you use other pages. Keep a tab open and the laptop awake. After a reload or a
      restart, the queue goes on when you open the app.
    </p>
  </PageHead>
  <Problem text={problem} />
  {#if plans?.length}
    <div class="card stack">
      <div class="row apart">
        <p>
          <strong role="status">
            {#if !waiting.length}
              Nothing is left to run.
            {:else}
              {working ? (here ? 'Working' : 'Working in another tab') : 'Paused'}, with {counted(
                waiting.length,
                'run',
              )} to go.
            {/if}
          </strong>
          {#if waiting.length}<TimeNeeded requests={waiting} />{/if}
        </p>
        {#if waiting.length && working}
          <button onclick={queue.pause}>Pause the queue</button>
        {:else if waiting.length}
          <button class="primary" onclick={queue.start}>Resume the queue</button>
        {/if}
      </div>
      {#if activity?.transfer}<TransferBar transfer={activity.transfer} />{/if}
    </div>
    {#each plans as plan (plan.id)}<PlanCard {plan} stored={stored.value} />{/each}
  {:else if plans}
    <p class="lede soft">
      The queue is empty. Open a <a href="#/studies">study</a>, and choose “Queue many runs” in its form.
    </p>
  {/if}
</div>
