<!-- @component The injection bench. A link holds its form, its `model` and its `mode`, and starts nothing. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { UserError } from '../../core/user-error';
  import { lab, models } from '../../runs/browser';
  import type { ModelListing } from '../../runs/browser/api';
  import { onChange } from '../../runs/browser/changes';
  import { queryOf, typedFrom } from '../../studies/states/injection/bench/link';
  import { atSameDepth, hasDetector, suitsBench, type Typed } from '../../studies/states/injection/bench/setup';
  import { underway } from '../activity';
  import { Attempt } from '../attempt.svelte';
  import Problem from '../controls/Problem.svelte';
  import { keep, ofThisVisit } from '../kept.svelte';
  import { footprint } from '../models/footprint';
  import { enterFullScreen } from '../present/full-screen';
  import type { PageProps } from '../routes';
  import PageHead from '../shell/PageHead.svelte';
  import Blind from './Blind.svelte';
  import Fields from './Fields.svelte';
  import Presenting from './Presenting.svelte';
  import Results from './Results.svelte';
  import { Session } from './session.svelte';
  import Status from './Status.svelte';

  let { query }: PageProps = $props();

  let listings = $state.raw<ModelListing[]>([]);
  let session = $state.raw<Session>();
  let blind = $state(untrack(() => query.mode === 'blind'));
  let presenting = $state(untrack(() => query.mode === 'present'));
  let results = $state<HTMLElement>();
  const opening = new Attempt();
  let left: { model: string; typed: Typed } | undefined;
  keep(
    ofThisVisit('bench'),
    () => session && { model: session.listing.card.id, typed: session.typed },
    (kept) => (left = kept),
  );

  function choose(listing: ModelListing) {
    const { typed, turns, layers } = session!;
    turns.stop();
    opening.problem = '';
    const trained = typed.trained && hasDetector(listing.card);
    session = new Session(listing, { ...atSameDepth(typed, layers), trained });
  }

  const list = async () => (listings = (await models.list()).filter(({ card }) => suitsBench(card)));
  const usual = () => listings.find(({ state }) => state === 'stored') ?? listings[0];

  /** Takes up the models that have been added or deleted since, in any tab. */
  async function refresh() {
    await list().catch(() => {});
    if (!session) return;
    const same = listings.find(({ card }) => card.id === session!.listing.card.id);
    if (same) session.listing = same;
    else choose(usual());
  }

  onMount(() => {
    opening.run(async () => {
      await list();
      const named = listings.find(({ card }) => card.id === (left?.model ?? query.model));
      session = new Session(named ?? usual(), left?.typed ?? typedFrom(query));
      if (named || !query.model) return;
      presenting = false;
      throw new UserError(
        `Steering needs a real model that can be read from inside. ${query.model} is not one here, so choose one below.`,
      );
    });
    return () => session?.turns.stop();
  });
  onMount(() => onChange('models', refresh));

  // The address follows each injection and not each keystroke, because browsers limit how often it may change.
  $effect(() => {
    if (!session) return;
    const mode = presenting ? 'present' : blind ? 'blind' : '';
    const used = [session.trial, session.game.round].some(Boolean);
    if (!used && mode === (query.mode ?? '') && !history.state?.bench) return;
    const form = { model: session.listing.card.id, ...untrack(() => queryOf(session!.typed)), ...(mode && { mode }) };
    history.replaceState({ ...history.state, bench: true }, '', `#/inject?${new URLSearchParams(form)}`);
  });

  // On a phone the results are below the form, and a cell of the map is far below the replies.
  $effect(() => {
    if (![blind ? session?.game.round : session?.trial, session?.turns.problem].some(Boolean)) return;
    const { top = 0 } = results?.getBoundingClientRect() ?? {};
    if (top < 0 || top > innerHeight / 2) results?.scrollIntoView();
  });

  function onsubmit(event: Event) {
    event.preventDefault();
    if (blind) session!.deal();
    else session!.inject();
  }

  function present() {
    enterFullScreen();
    presenting = true;
  }
</script>

{#if session && presenting}
  <Presenting {session} onleave={() => (presenting = false)} />
{:else}
  <div class="stack">
    <PageHead title="Steer a model from inside">
      <div class="row apart">
        <p class="soft">
          Put a thought straight into a model, with no words. See what it says, and whether it notices.
        </p>
        <div class="row">
          <a href="#/lessons/injection">The lesson</a>
          <button aria-pressed={blind} onclick={() => (blind = !blind)}>Blind mode</button>
          <button disabled={!session} onclick={present}>Present</button>
        </div>
      </div>
    </PageHead>
    <Problem text={opening.problem} />
    {#if session}
      {const { listing, turns, trial, game } = $derived(session)}
      {const verb = $derived(blind ? 'Deal a round' : 'Inject')}
      <div class="split" style:--widths="1fr 2.3fr">
        <form class="stack" aria-label="The injection" {onsubmit} novalidate>
          <div class="field">
            <label for="model">Model</label>
            <select
              id="model"
              value={listing.card.id}
              onchange={({ currentTarget }) => choose(listings[currentTarget.selectedIndex])}
            >
              {#each listings as { card } (card.id)}<option value={card.id}>{card.label}</option>{/each}
            </select>
            {#if !turns.loaded}<p class="small soft">{footprint(listing)}</p>{/if}
          </div>
          <Fields bind:session {blind} />
          {#if blind}
            <label class="row small">
              <input type="checkbox" bind:checked={session.game.secret} /> Draw a secret word for each round
            </label>
          {/if}
          <div class="row pinned">
            <button class="primary" disabled={!!underway($lab) || (blind && game.underway)}>
              {session.needsDownload ? `Download the model and ${verb.toLowerCase()}` : verb}
            </button>
            {#if turns.doing}<button type="button" onclick={() => turns.stop()}>Stop</button>{/if}
            <span class="small soft" role="status">{turns.doing && !turns.transfer ? `${turns.doing}…` : ''}</span>
          </div>
        </form>
        <div class="page" bind:this={results}>
          {#if turns.transfer || turns.problem || underway($lab)}
            <div class="stack">
              <Status {turns} />
            </div>
          {/if}
          {#if blind}
            <section class="stack" aria-labelledby="blind">
              <h2 id="blind">Which reply was injected?</h2>
              <p class="small soft">
                Each round draws a question, samples two replies and tosses a coin for their order. If you can tell from
                the words alone, so could the model, with no looking inward. Try strength 0 for a round of pure luck.
              </p>
              <Blind {game} ondeal={() => session?.deal()} />
            </section>
          {:else if trial}
            <Results {session} {trial} />
          {:else}
            <section class="stack" aria-labelledby="how">
              <h2 id="how">How it works</h2>
              <ol class="prose">
                <li>
                  As a model reads, numbers pass through its layers, one after another. The way in which those for your
                  word differ from those for other words is the word’s <em>vector</em>.
                </li>
                <li>
                  It answers one question twice. The second time, we <em>inject</em> the vector: we add it at one layer.
                </li>
                <li>The word is nowhere in the text, so any difference between the replies comes from inside.</li>
                <li>Controls and a map show whether it notices the injection, or is only pushed around by it.</li>
              </ol>
            </section>
          {/if}
        </div>
      </div>
    {/if}
  </div>
{/if}

<style>
  [aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent-wash);
    box-shadow: 0 0 0 1px var(--accent);
  }
  .page {
    scroll-margin-top: var(--space-3);
  }
</style>
