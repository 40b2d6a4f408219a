<!-- @component Where a talk is built from scenes, started and saved. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { describeError } from '../../core/user-error';
  import { queueIsOn } from '../../runs/queue/switch';
  import { Attempt } from '../attempt.svelte';
  import LabBusy from '../controls/LabBusy.svelte';
  import Problem from '../controls/Problem.svelte';
  import { footprint } from '../models/footprint';
  import { enterFullScreen } from '../present/full-screen';
  import { KEYS } from '../present/keys';
  import type { PageProps } from '../routes';
  import PageHead from '../shell/PageHead.svelte';
  import { storedModels, storedRuns } from '../stored.svelte';
  import CueCard from './CueCard.svelte';
  import DamagedLink from './DamagedLink.svelte';
  import { playedIn, requestOf, savedStory, saveStory, sceneOf, storyAt, storyIn, storyQuery } from './story';

  let { query }: PageProps = $props();

  const opened = untrack(() => storyAt(query));
  let story = $state(opened.story);
  /** A story from a link replaces the saved one only when the speaker says so. */
  let borrowed = $state(opened.linked);
  let unsaved = $state(false);
  // Without storage there are no lists, and the recorded runs still play.
  const [models, runs] = [storedModels(), storedRuns()];
  const [listings, stored] = $derived([models.value, runs.value]);

  const played = $derived(playedIn(story));
  const missing = $derived(
    listings?.filter(({ card, state }) => state === 'remote' && played.some(({ live }) => live?.model === card.id)) ??
      [],
  );
  const text = $derived(storyQuery(story));
  const fault = $derived.by(() => {
    try {
      storyIn(text);
      return played.length ? '' : 'Tick at least one scene.';
    } catch (error) {
      return describeError(error);
    }
  });

  let saved = opened.linked ? undefined : untrack(() => text);
  $effect(() => {
    if (borrowed || fault || text === saved) return;
    unsaved = !saveStory(story);
    saved = text;
  });

  /** Otherwise the next change here would overwrite what another tab has saved. */
  function onstorage() {
    if (borrowed || unsaved || fault || storyQuery(savedStory()) === text) return;
    story = savedStory();
    saved = text;
  }

  function keep() {
    borrowed = false;
    // Otherwise a reload would bring the link's story back over later changes.
    history.replaceState(null, '', '#/talk');
  }

  function move(from: number, to: number) {
    story.splice(to, 0, ...story.splice(from, 1));
  }

  function start() {
    enterFullScreen();
    // The address bar is on the projector too, and a link spells the priorities out.
    location.hash = borrowed || unsaved ? `#/present?${text}` : '#/present';
  }

  const saving = new Attempt();
  const save = () => saving.run(async () => (await import('../present/file/save')).saveTalk(storyIn(text)));
</script>

<svelte:window {onstorage} />

<div class="page">
  <PageHead title="Give a talk">
    <p class="lede soft">
      Pick the scenes and their order, then step through them with a clicker. Every live scene has a recording to fall
      back on.
    </p>
    <DamagedLink damage={opened.damage} />
    {#if borrowed}
      <p class="caution small row apart">
        This talk came from a link. Your own is unchanged.
        <button class="quiet" disabled={!!fault} onclick={keep}>Keep this one instead</button>
      </p>
    {/if}
    <div class="row">
      <button class="primary large" disabled={!!fault} onclick={start}>Start the talk</button>
      <a class="button" href="#/ready">Check it offline</a>
      <button disabled={!!fault || saving.busy} onclick={save}>{saving.busy ? 'Saving…' : 'Save as one file'}</button>
    </div>
    <Problem text={fault || saving.problem} />
    {#each missing as listing (listing.card.id)}
      <p class="small soft">
        Its live scenes need {listing.card.label}: {footprint(listing)}. The offline check fetches it ahead of time.
      </p>
    {/each}
    {#if unsaved}<p class="caution small">This browser will not keep the talk. Keep its link instead.</p>{/if}
    {#if queueIsOn()}
      <p class="caution small">The <a href="#/queue">queue</a> is on, and would keep a live scene from running.</p>
    {/if}
    <LabBusy />
  </PageHead>
  <div class="split" style:--widths="7fr 4fr">
    <section class="stack" aria-labelledby="scenes">
      <h2 id="scenes">Scenes</h2>
      <ol class="ruled">
        {#each story as cue, index (cue.id)}
          <CueCard
            bind:cue={story[index]}
            {listings}
            {stored}
            request={requestOf(cue, story)}
            taught={played.some((each) => each.live?.model && (sceneOf(each).live?.follows ?? each.id) === cue.id)}
            first={cue === played[0]}
            last={cue === played.at(-1)}
            onmove={(by) => move(index, story.indexOf(played[played.indexOf(cue) + by]))}
          />
        {/each}
      </ol>
    </section>
    <div class="page">
      <section class="stack" aria-labelledby="keys">
        <h2 id="keys">Keys</h2>
        <dl class="facts">
          {#each Object.values(KEYS) as { shown, does } (shown)}
            <dt>{shown}</dt>
            <dd>{does}</dd>
          {/each}
          <dt>Q</dt>
          <dd>Type the room’s question</dd>
          <dt>X or Y</dt>
          <dd>Give the room’s guess at which reply has the planted word</dd>
          <dt>1 to 9</dt>
          <dd>Go to that scene. A live run goes on behind it.</dd>
        </dl>
      </section>
      <section class="stack" aria-labelledby="share">
        <h2 id="share">Take it elsewhere</h2>
        <p class="small soft">
          The saved file plays the recordings in any browser, with no network and no model. The link opens the live
          talk. Both hold your notes, and the link holds your secret priorities.
        </p>
        <div class="field">
          <label for="link">Link</label>
          <input
            id="link"
            type="text"
            readonly
            value={new URL(`#/present?${text}`, location.href).href}
            onfocus={({ currentTarget }) => currentTarget.select()}
          />
        </div>
      </section>
    </div>
  </div>
</div>
