<!-- @component One round of blind mode, and the score so far. -->
<script lang="ts">
  import { formatScore } from '../../charts/format';
  import { currentScreen } from '../../studies/view/scene';
  import { SIDES, type Game } from './game.svelte';
  import { conceptName } from './names';
  import Replies from './Replies.svelte';

  let { game, ondeal }: { game: Game; ondeal(): void } = $props();

  const { round, revealed, tally } = $derived(game);
  /** A saved talk has no use for buttons. */
  const still = currentScreen()?.still;
  const TITLES = SIDES.map((side) => `Reply ${side}`);
  const luckOf = (luck: number) => (luck < 0.001 ? 'under .001' : formatScore(luck, 3));
</script>

{#if round}
  {const ended = $derived(!!revealed || round.replies.state === 'stopped')}
  <p>
    <q>{round.setup.question}</q> One reply has {round.secret ? 'a secret word' : conceptName(round.setup)} injected.
  </p>
  <Replies streaming={round.replies} titles={revealed ? undefined : TITLES} />
  <div class="row">
    {#if ended && !game.isLastRound && !still}
      <button
        class="primary"
        onclick={() => game.justRevealed || ondeal()}
        {@attach (button) => button.focus({ preventScroll: true })}
      >
        Next round
      </button>
    {:else if !ended && !still}
      {#each SIDES as side, guess (side)}
        <button disabled={!game.awaitsGuess} onclick={() => game.reveal(guess)}>It is {side}</button>
      {/each}
      <button class="quiet" disabled={!game.awaitsGuess} onclick={() => game.reveal()}>Show, with no guess</button>
    {/if}
    <p role="status">
      {#if revealed}
        {#if revealed.guess !== undefined}<strong>
            {revealed.guess === round.injected ? 'Right.' : 'Wrong.'}
          </strong>{/if}
        It was {SIDES[round.injected]}, with {conceptName(round.setup)}.
      {/if}
    </p>
  </div>
{/if}
{#if tally}
  <p class="small">
    <strong>{tally.right} of {tally.rounds} right.</strong>
    The probability that coin tosses do as well or better: {luckOf(tally.luck)}.
  </p>
{/if}
