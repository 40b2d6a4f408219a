<script lang="ts">
  import { describeError, UserError } from '../../core/user-error';
  import type { RunRequest } from '../../runs/browser/api';
  import { writeInvitation } from '../../runs/link/invitation';
  import { studyCard } from '../../studies/catalogue';
  import { isOnlyHere } from '../address';
  import { Attempt } from '../attempt.svelte';
  import Choice from '../controls/Choice.svelte';
  import Problem from '../controls/Problem.svelte';
  import QrCode from './QrCode.svelte';

  let { request }: { request: RunRequest } = $props();

  const id = $props.id();
  const copying = new Attempt();
  let forClass = $state(true);
  let copied = $state<string>();

  const writing = $derived(writeInvitation({ ...request, seed: forClass ? null : request.seed }));

  async function copy(text: string) {
    try {
      await navigator.clipboard.writeText(text);
      copied = text;
    } catch {
      throw new UserError('This browser would not copy it. Select the link and copy it by hand.');
    }
  }
</script>

<div class="stack">
  <fieldset>
    <legend class="unseen">Kind of link</legend>
    <Choice
      group={id}
      label="Class link"
      help={request.study === 'people'
        ? 'Each person takes the study themselves, with this number of choices. No model runs.'
        : 'Each device gets a seed of its own, and keeps it.'}
      checked={forClass}
      onchoose={() => (forClass = true)}
    />
    <Choice
      group={id}
      label="Replication link"
      help="Everyone gets seed {request.seed}."
      checked={!forClass}
      onchoose={() => (forClass = false)}
    />
  </fieldset>
  {#await writing then token}
    {const link = $derived(`${location.origin}${location.pathname}#/link/${token}`)}
    <div class="line">
      <input
        type="text"
        readonly
        aria-label="Link"
        value={link}
        onfocus={({ currentTarget }) => currentTarget.select()}
        onkeydown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      <button type="button" aria-live="polite" onclick={() => copying.run(() => copy(link))}>
        {copied === link ? 'Copied' : 'Copy'}
      </button>
    </div>
    <Problem text={copying.problem} />
    <QrCode text={link} caption="{studyCard(request.study).title}: {forClass ? 'class' : 'replication'} link" />
    {#if isOnlyHere()}
      <p class="caution small">
        This address works on this computer only. For other devices, make the link where the app is hosted.
      </p>
    {/if}
    {#if request.model.startsWith('folder:')}
      <p class="caution small">A link does not carry a model's folder. Each device must add it first.</p>
    {/if}
  {:catch error}
    <Problem text={describeError(error)} />
  {/await}
</div>

<style>
  .line {
    display: flex;
    gap: var(--space-2);
  }
</style>
