<!-- @component Any question to any model. A link may name a `model`, or a stored `run` to question. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { saveFile } from '../../charts/save';
  import { UserError } from '../../core/user-error';
  import type { SubjectCard } from '../../core/subject';
  import { baseIdOf, lab, models, runs } from '../../runs/browser';
  import type { ModelListing, RunSummary } from '../../runs/browser/api';
  import { onChange } from '../../runs/browser/changes';
  import { underway } from '../activity';
  import { Attempt } from '../attempt.svelte';
  import Confirm from '../controls/Confirm.svelte';
  import LabBusy from '../controls/LabBusy.svelte';
  import Problem from '../controls/Problem.svelte';
  import TransferBar from '../controls/TransferBar.svelte';
  import { keep, ofThisVisit } from '../kept.svelte';
  import { footprint } from '../models/footprint';
  import type { PageProps } from '../routes';
  import PageHead from '../shell/PageHead.svelte';
  import Adapters from './Adapters.svelte';
  import Answers from './Answers.svelte';
  import QuestionFields from './QuestionFields.svelte';
  import { Session, type Form } from './session.svelte';

  let { query }: PageProps = $props();

  let listings = $state.raw<ModelListing[]>([]);
  let stored = $state.raw<RunSummary[]>([]);
  let session = $state.raw<Session>();
  /** The models that imported LoRAs make. */
  let tuned: SubjectCard[] = [];
  const opening = new Attempt();
  let left: Form | undefined;
  keep(
    ofThisVisit('playground'),
    () => (opening.busy ? undefined : session?.form),
    (kept) => (left = kept),
  );

  const listing = $derived(listings.find(({ card }) => card.id === session?.model.id));
  const runsOn = (model: string) => stored.filter(({ subject }) => baseIdOf(subject.id) === model);
  const listed = (model = '') => listings.find(({ card }) => card.id === baseIdOf(model));

  const usual = () => listings.find(({ state }) => state === 'stored') ?? listings[0];

  async function list() {
    const [all, kept] = await Promise.all([models.list(), runs.list()]);
    const askable = all.filter(({ card }) => card.kind !== 'simulated');
    listings = askable.filter(({ card }) => card.id === baseIdOf(card.id));
    tuned = askable.filter((each) => !listings.includes(each)).map(({ card }) => card);
    stored = kept;
  }

  /** With no run named, it is the latest secret character that the room will want to question. */
  async function choose({ card }: ModelListing, runId?: string): Promise<void> {
    const question = session?.ownQuestion;
    session?.stop();
    session = new Session(
      card,
      tuned.filter(({ id }) => baseIdOf(id) === card.id),
    );
    runId ??= runsOn(card.id).find(({ study, status }) => study === 'secret-character' && status === 'finished')?.id;
    await session.openRun(runId ?? '');
    if (question) session.typed = question;
  }

  onMount(() => {
    opening.run(async () => {
      await list();
      if (left && listed(left.model)) {
        await choose(listed(left.model)!, left.runId);
        return session?.restore(left);
      }
      const run = stored.find(({ id }) => id === query.run);
      const named = listed(run?.subject.id ?? query.model);
      await choose(named ?? listed($lab.activity?.request.model) ?? usual(), named && run?.id);
      if (query.run && !run)
        throw new UserError('That run is not in this browser. Import it under Runs, or choose another below.');
      if (!named && (run || query.model))
        throw new UserError(`${run?.subject.label ?? query.model} is not among the models here. Add it under Models.`);
      if (!run && tuned.some(({ id }) => id === query.model))
        session?.compare({ kind: 'imported', model: query.model });
    });
    const stops = (['runs', 'models'] as const).map((topic) => onChange(topic, () => void refresh()));
    return () => [...stops, () => session?.stop()].forEach((stop) => stop());
  });

  /** Takes up what has been added or deleted since, in any tab. */
  async function refresh() {
    const hasRun = () => stored.some(({ id }) => id === session?.runId);
    const offer = () => JSON.stringify([tuned.map(({ id, label }) => id + label), !!listing, hasRun()]);
    const before = offer();
    await list().catch(() => {});
    if (!session || opening.busy || offer() === before) return;
    const { form } = session;
    await opening.run(async () => {
      await choose(listing ?? listings[0], hasRun() ? form.runId : '');
      session?.restore(form);
    });
  }

  function showLatest(log: HTMLElement) {
    if (session?.conversation.turns.length) log.scrollTop = (log.lastElementChild as HTMLElement).offsetTop;
  }

  function save() {
    const { model, conversation } = session!;
    const text = JSON.stringify({ model: model.id, turns: conversation.turns }, null, 2);
    saveFile('conversation.json', new Blob([text], { type: 'application/json' }));
  }

  function onsubmit(event: Event) {
    event.preventDefault();
    opening.problem = '';
    session?.ask();
  }
</script>

<div class="stack">
  <PageHead title="Talk to a model">
    <p class="soft">
      Ask a model anything, with its fine-tunes on and off. A fine-tune is a little further training, such as a taste
      that you taught it.
    </p>
  </PageHead>
  <Problem text={opening.problem} />
  {#if session && listing}
    {const { asking, conversation } = $derived(session)}
    <div class="split" style:--widths="1fr 2.2fr">
      <div class="stack">
        <div class="field">
          <label for="model">Model</label>
          <select
            id="model"
            value={listing.card.id}
            onchange={({ currentTarget }) => opening.run(() => choose(listings[currentTarget.selectedIndex]))}
          >
            {#each listings as { card } (card.id)}<option value={card.id}>{card.label}</option>{/each}
          </select>
          <p class="small soft">
            {listing.card.kind === 'toy'
              ? 'A toy, and no evidence about large models. It knows only the words of its examples and a few more: to talk freely, choose a real model.'
              : footprint(listing)}
          </p>
        </div>
        <Adapters
          bind:session
          stored={runsOn(listing.card.id)}
          onrun={(id) => opening.run(() => session!.openRun(id))}
        />
      </div>
      <div class="stack">
        <div class="stack" role="log" aria-label="Conversation" {@attach showLatest}>
          {#each conversation.turns as turn (turn)}<Answers {...turn} />{/each}
        </div>
        <form class="stack" {onsubmit} novalidate>
          <QuestionFields bind:session />
          <div class="row">
            <button class="primary" disabled={asking.busy || opening.busy || !!underway($lab)}>
              {listing.state === 'remote' ? 'Download the model and ask' : 'Ask'}
            </button>
            {#if asking.busy}
              <button type="button" onclick={() => session?.stop()}>Stop</button>
              {#if !session.transfer}<span class="soft" role="status">Asking…</span>{/if}
            {/if}
            {#if session.canContinue}
              <label class="row small">
                <input type="checkbox" bind:checked={session.remembers} /> It sees the conversation so far
              </label>
            {/if}
          </div>
        </form>
        <LabBusy />
        {#if session.transfer}<TransferBar transfer={session.transfer} />{/if}
        <Problem text={asking.problem} />
        {#if conversation.turns.length}
          <div class="row small">
            <span class="soft">This browser keeps the conversation. If it grows too long for the model, clear it.</span>
            <button type="button" class="quiet" onclick={save}>Save it as JSON</button>
            <Confirm
              label="Clear it"
              question="Clear this conversation?"
              consequence="It is deleted from this browser."
              no="Keep it"
              yes="Delete it"
              quiet
              onconfirm={() => conversation.clear()}
            />
          </div>
        {/if}
      </div>
    </div>
  {/if}
</div>

<style>
  [role='log'] {
    position: relative;
    max-height: 70vh;
    overflow-y: auto;
  }
</style>
