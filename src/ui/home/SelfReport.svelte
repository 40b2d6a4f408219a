<!-- @component The real model's demonstration: its run as it goes, then a box for any question, then the two switches. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { Run } from '../../core/run';
  import { lab } from '../../runs/browser';
  import type { RunRequest } from '../../runs/browser/api';
  import { loadRecording } from '../../runs/browser/recordings';
  import { conversationsIn } from '../../studies/preferences/self-report/conversation';
  import { conditionsOf } from '../../studies/preferences/self-report/plan';
  import Learning from '../../studies/preferences/self-report/view/Learning.svelte';
  import OwnWords from '../../studies/preferences/self-report/view/OwnWords.svelte';
  import Ratings from '../../studies/preferences/self-report/view/Ratings.svelte';
  import Explained from '../controls/Explained.svelte';
  import Problem from '../controls/Problem.svelte';
  import TransferBar from '../controls/TransferBar.svelte';
  import { explained } from '../glossary';
  import { playgroundLink } from '../playground/link';
  import { formatDuration } from '../quantities';
  import { runLink, studyLink } from '../routes';
  import Unfinished from '../run/Unfinished.svelte';
  import { provenanceOf } from '../subjects';
  import { Demonstration } from './demonstration.svelte';
  import QuestionBox from './QuestionBox.svelte';
  import type { DemonstrationProps } from './showing';
  import Switches from './Switches.svelte';

  let { request, download, id: earlier, onstarted, onback, onshow }: DemonstrationProps = $props();

  let recording = $state.raw<Run>();
  let chosen = $state(0);
  let stops = $state([0, 0, 2]);
  let heading: HTMLElement;
  const demonstration = new Demonstration(() => ({ request, id: earlier, onstarted, onback }));
  const { study, problem, paused } = $derived(demonstration);
  const { run: own } = $derived(demonstration.followed);

  const finished = $derived(own?.status === 'finished');
  const verdict = $derived(finished ? study?.analyze(own!).verdict : undefined);
  const run = $derived(own ?? recording);
  const conversations = $derived(run ? conversationsIn(run) : []);
  // While it works, the one that is learning is shown.
  const shown = $derived(run?.status === 'finished' ? chosen : Math.max(0, (run?.trainings.length ?? 0) - 1));
  const conversation = $derived(conversations[shown]);
  const position = $derived(conversation && conditionsOf(conversation.fineTune, run!.settings)[stops[shown]]);
  const label = $derived(
    conversations.length < 2
      ? undefined
      : ['the fine-tune', `the backdoor, ${position.condition}`, `steering at ${position.strength}`][shown],
  );

  onMount(() => {
    heading.focus();
    // The recording only fills the wait, and the run says what is wrong if the app's files cannot be fetched.
    if (download && !earlier) loadRecording('self-report.demonstration').then((found) => (recording = found), Boolean);
  });

  const withSwitches = (): RunRequest => ({ ...request, settings: { ...request.settings, switches: true } });
</script>

<div class="stack">
  <div class="row apart">
    <h1 tabindex="-1" bind:this={heading}>{verdict?.headline ?? 'Can it say what you taught it?'}</h1>
    {#if finished || problem || paused}
      <button onclick={onback}>Change the words or the sliders</button>
    {:else}
      <button onclick={() => lab.cancel().finally(onback)}>Stop</button>
    {/if}
  </div>
  <p class="soft" role="status">
    {#if verdict}<Explained pieces={explained([verdict.text])[0]} />{:else}A real model learns your priorities here in
      this tab. No prompt tells it what they are.{/if}
  </p>
  <Problem text={problem} />
  {#if !own && !problem && !earlier}<TransferBar transfer={$lab.activity?.transfer} />{/if}
  {#if own && paused}
    <Unfinished run={own} oncancelled={onback} />
  {:else if run && conversation}
    {#if !own}<p class="caution">This is a recorded run, not yours. Yours starts when the model has arrived.</p>{/if}
    {#if run.status === 'finished' && conversations.length > 1}<Switches bind:chosen bind:stops />{/if}
    <div class="split" style:--widths="1fr 2fr">
      <Learning {run} fineTune={conversation.fineTune} training={run.trainings[shown]} />
      <Ratings
        {run}
        name={conversation.fineTune.name}
        condition={position.condition}
        provenance={provenanceOf(run, !own)}
      />
    </div>
    {#if !own}
      <OwnWords {run} name={conversation.fineTune.name} />
    {:else if finished}
      <QuestionBox {run} {conversation} {position} {label} />
      {#if conversations.length < 2}
        <div class="row">
          <button onclick={() => onshow({ request: withSwitches() })}>Add a trigger and a steering dial</button>
          <span class="small soft">
            Is its report live, or stored? A backdoor and a steering vector take a few minutes to train.
          </span>
        </div>
      {/if}
      <p class="small soft">
        Its report consults the same circuit that chooses. The run took {formatDuration(own.seconds)}.
        <a href={runLink(own.id)}>See every trial</a>, <a href={playgroundLink(own.id)}>switch its fine-tunes off</a>,
        or
        <a href={studyLink(own.study)}>run the full study</a>.
      </p>
    {/if}
  {/if}
</div>
