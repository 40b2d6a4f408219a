<script lang="ts">
  import { onDestroy } from 'svelte';
  import { lab } from '../../runs/browser';
  import { underway } from '../activity';
  import { Attempt } from '../attempt.svelte';
  import LabBusy from '../controls/LabBusy.svelte';
  import Problem from '../controls/Problem.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import { checkDevice } from './check-device';
  import { Checking, checksAsText } from './checking.svelte';
  import Checklist from './Checklist.svelte';
  import CopyReport from './CopyReport.svelte';
  import { outlookFor, type Prospect } from './outlook';

  let list = $state.raw<Checking>();
  let outlook = $state.raw<Record<string, Prospect[]>>({});
  const attempt = new Attempt();

  async function check() {
    outlook = {};
    const room = await checkDevice((list = new Checking()));
    if (room) outlook = await outlookFor(room, list.signal);
  }

  onDestroy(() => list?.cancel());

  const report = $derived(
    [
      `Innerview device check\n${navigator.userAgent}\nLogical cores: ${navigator.hardwareConcurrency || 'unknown'}`,
      checksAsText(list?.checks ?? []),
      ...Object.entries(outlook).map(([title, rows]) =>
        [title, ...rows.map(({ name, work, time, verdict }) => `${name}: ${verdict} (${work}, ${time})`)].join('\n'),
      ),
    ].join('\n\n'),
  );
</script>

<div class="page">
  <PageHead title="What can this device run?">
    <p class="lede">
      A check of about half a minute. It times scoring, generating and training on small models, on each back end that
      this browser has. No real model is downloaded, and nothing is sent anywhere.
    </p>
    {#if attempt.busy}
      <div class="row">
        <button onclick={list?.cancel}>Stop</button>
        <span class="soft" role="status">{list?.current ? 'Checking…' : 'Working out what is practical…'}</span>
      </div>
    {:else}
      <LabBusy />
      <div>
        <button class="primary" disabled={!!underway($lab)} onclick={() => attempt.run(check)}>
          {list ? 'Check again' : 'Check this device'}
        </button>
      </div>
    {/if}
    <Problem text={attempt.problem} />
  </PageHead>

  {#if list}<Checklist checks={list.checks} current={list.current} />{/if}

  {#each Object.entries(outlook) as [title, rows] (title)}
    <section class="stack" aria-label={title}>
      <h2>{title}</h2>
      <table>
        <thead>
          <tr><th scope="col">Name</th><th scope="col">Estimated time</th><th scope="col">On this device</th></tr>
        </thead>
        <tbody>
          {#each rows as { name, work, time, verdict }, i (i)}
            <tr>
              <th scope="row">{name}</th>
              <td>{time} <span class="small soft">({work})</span></td>
              <td>{verdict}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </section>
  {/each}

  {#if list && !attempt.busy && !list.signal.aborted}
    <div class="stack">
      {#if outlook.Models}
        <p class="small soft">
          Times can be out by a factor of two, and leave out downloading and loading. Practical means ten minutes at
          most, and slow means two hours at most.
        </p>
      {/if}
      <CopyReport text={report} />
    </div>
  {/if}
</div>

<style>
  table {
    table-layout: fixed;
  }
</style>
