<!-- @component A person plays rounds of a recorded run, and then sees the model's answers to the same rounds. -->
<script lang="ts">
  import { randomFrom } from '../../core/random';
  import { describeError } from '../../core/user-error';
  import { loadRecording } from '../../runs/browser/recordings';
  import { freshSeed, readSeed } from '../../runs/request';
  import { studyCard } from '../../studies/catalogue';
  import Problem from '../controls/Problem.svelte';
  import { recordedLink, studyLink, type PageProps } from '../routes';
  import Missing from '../shell/Missing.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import Hub from '../teach/Hub.svelte';
  import AskTellPass from './AskTellPass.svelte';
  import { isGame, playLink, type GameId } from './games';
  import GuessTwoThirds from './GuessTwoThirds.svelte';

  /** A link may give a `seed`, so that a class gets the same rounds. */
  let { id, query }: PageProps = $props();

  const RECORDING = 'smollm2';
  const BOARDS = { 'guess-two-thirds': GuessTwoThirds, 'self-modeling': AskTellPass };

  let sitting = $state(0);

  async function deal(game: GameId) {
    const seed = query.seed === undefined ? freshSeed() : readSeed(query.seed);
    return { seed, run: await loadRecording(`${game}.${RECORDING}`) };
  }
</script>

{#if id === undefined}
  <Hub part="games" />
{:else if isGame(id)}
  {const Board = $derived(BOARDS[id])}
  <div class="page">
    <PageHead eyebrow="Play beside the model" title={studyCard(id).title} />
    {#await deal(id)}
      <p class="soft" role="status">Opening the recorded run…</p>
    {:then { run, seed }}
      {#key sitting}
        <Board {run} random={randomFrom(seed, sitting)}>
          <p class="small soft">
            The model’s answers are from a <a href={recordedLink(id, RECORDING)}>recorded run</a> of
            {run.subject.label}, after {run.settings.practice} steps of practice at the rules. Nothing is running now, and
            your answers are gone when you leave this page.
          </p>
          <div class="row">
            <button onclick={() => sitting++}>Play again</button>
            <a href={studyLink(id)}>Run a model yourself</a>
            <a href={playLink()}>Both games</a>
          </div>
        </Board>
      {/key}
    {:catch error}
      <Problem text={describeError(error)} />
    {/await}
  </div>
{:else}
  <Missing what="game" />
{/if}
