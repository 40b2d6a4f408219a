<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { StudyCard } from '../../core/study';
  import { lab } from '../../runs/browser';
  import type { ModelListing } from '../../runs/browser/api';
  import { proposalFor } from '../../studies/across/proposal';
  import { underway } from '../activity';
  import { Attempt } from '../attempt.svelte';
  import LabBusy from '../controls/LabBusy.svelte';
  import Problem from '../controls/Problem.svelte';
  import TransferBar from '../controls/TransferBar.svelte';
  import TimeEstimate from '../device/TimeEstimate.svelte';
  import { recordedOf } from '../findings/recorded';
  import { ofThisVisit } from '../kept.svelte';
  import ShareLink from '../link/ShareLink.svelte';
  import { formatBytes } from '../quantities';
  import PlanRuns from '../queue/PlanRuns.svelte';
  import { runLink } from '../routes';
  import DataPreview from './DataPreview.svelte';
  import { Draft, keepDraft } from './draft.svelte';
  import { handToEditor } from './handover';
  import ModelPicker from './ModelPicker.svelte';
  import PresetPicker from './PresetPicker.svelte';
  import PromptPreview from './PromptPreview.svelte';
  import SettingsForm from './SettingsForm.svelte';
  import ToyNotice from './ToyNotice.svelte';

  let { study, listings, query }: { study: StudyCard; listings: ModelListing[]; query: Record<string, string> } =
    $props();

  const proposal = $derived(proposalFor(study, recordedOf(study.id), listings));
  const linked = untrack(() => Object.keys(query).length > 0);
  // A link that names no model means the first that suits, whatever has been recorded since it was made.
  const draft = untrack(
    () => new Draft(study, () => listings, linked || !proposal?.model ? query : { model: proposal.model.card.id }),
  );
  // A link that is opened again fills in the form as it says. The plain page is as it was left.
  keepDraft(
    untrack(() => (linked ? ofThisVisit('form') : `form:${study.id}`)),
    draft,
  );
  const { request, problem } = $derived(draft.check());
  const start = new Attempt();

  // A download can take minutes. Whoever has gone to another page by then is left there.
  let left = false;
  onDestroy(() => (left = true));

  let previewing = $state(false);
  const takesData = $derived(Object.values(study.fields).some((field) => field.kind === 'files' && field.datasets));

  function onedit(name: string, editor: string) {
    handToEditor(editor, draft.files[name] ?? '');
    location.hash = `#/${editor}?${new URLSearchParams(draft.query)}`;
  }

  function onsubmit(event: Event) {
    event.preventDefault();
    if (!request) return;
    start.run(async () => {
      const id = await lab.start(request);
      if (!left) location.hash = runLink(id);
    });
  }
</script>

<form class="card stack" aria-label="Set up a run" novalidate {onsubmit}>
  <h2>Set up a run</h2>
  {#if draft.unmet.length}
    <p class="caution small">The link asked for {draft.unmet.join(' and ')}, which this browser does not have.</p>
  {/if}
  <fieldset class="stack parts" disabled={start.busy}>
    <ModelPicker {draft} {listings} {proposal} />
    <PresetPicker {draft} />
    <SettingsForm {draft} {problem} {onedit} />
    {#if takesData && request && draft.model}<DataPreview {request} model={draft.model} />{/if}
    <details bind:open={previewing}>
      <summary>Prompts and tokens</summary>
      {#if previewing && request && draft.model}
        <PromptPreview {study} {request} model={draft.model} />
      {:else}
        <p class="small soft">They are shown once the model and the settings can work together.</p>
      {/if}
    </details>
    {#if request}
      <ShareLink {request} />
      <PlanRuns {request} />
    {/if}
  </fieldset>
  <div class="launch stack">
    {#if draft.wordsUnknown}
      <ToyNotice {draft} {listings} />
    {:else}
      <Problem text={problem ?? start.problem} />
    {/if}
    {#if start.busy}
      <TransferBar transfer={$lab.activity?.transfer} oncancel={() => lab.cancel()} />
    {:else}
      <LabBusy />
      {#if request}<TimeEstimate {request} />{/if}
      <button class="primary" disabled={!request || !!underway($lab)}>
        {draft.model?.state === 'remote' ? `Download ${formatBytes(draft.model.size)} and run` : 'Run the study'}
      </button>
    {/if}
  </div>
</form>

<style>
  form {
    padding-bottom: 0;
  }
  /* A control that takes focus must not be hidden under the launch bar. */
  form :global(:is(input, select, summary)) {
    scroll-margin-bottom: 9rem;
  }
  .parts {
    gap: var(--space-4);
  }
  .launch {
    gap: var(--space-2);
    padding-block: var(--space-3);
    border-top: 1px solid var(--rule);
    background: var(--surface);
  }
  @media (min-width: 57rem) and (min-height: 30rem) {
    .launch {
      position: sticky;
      bottom: 0;
    }
  }
</style>
