import { freshSeed } from '../../runs/request';
import { drawRound, tallyOf, type Round } from '../../studies/states/injection/bench/blind';
import type { Direction } from '../../studies/states/injection/bench/directions';
import type { Setup } from '../../studies/states/injection/bench/setup';
import { Streaming } from './trial.svelte';
import type { Turns } from './turns.svelte';

/** The names of the two replies. On stage they are keys too, where B and the digits are taken. */
export const SIDES = ['X', 'Y'];

/** Longer than the gap within a double click, or a clicker's bounce. */
const REVEAL_MS = 800;

/** Blind mode. Until a round is revealed, nothing on the page depends on which reply was injected. */
export class Game {
  /** Whether each round draws a word that nobody is told. */
  secret = $state(false);
  round = $state.raw<Round & { secret: boolean; replies: Streaming }>();
  /** `guess` is absent if the round was revealed without one. */
  revealed = $state.raw<{ guess?: number }>();
  /** Meanwhile no round is dealt, or the second press of two would take the answer away unseen. */
  justRevealed = $state(false);
  private outcomes = $state.raw<boolean[]>([]);
  readonly tally = $derived(tallyOf(this.outcomes));
  private dealt = $state(0);
  private terms = '';

  constructor(
    private readonly turns: Turns,
    private readonly rounds = Infinity,
    private readonly seed = freshSeed(),
  ) {}

  get isLastRound(): boolean {
    return this.dealt >= this.rounds;
  }

  get awaitsGuess(): boolean {
    return this.round?.replies.state === 'done' && !this.revealed;
  }

  get underway(): boolean {
    return ['waiting', 'streaming'].includes(this.round?.replies.state ?? '');
  }

  /** The score is of one injection, so it starts afresh when that changes. */
  async deal(given: Setup, onDirection: (direction: Direction) => void): Promise<void> {
    const { secret } = this;
    const { word, against, strength, trained, words, reply, maxTokens } = given;
    const terms = [secret || [word, against], strength, trained, words.length > 0, reply, maxTokens];
    const round = drawRound(given, this.seed, this.dealt++, secret);
    const replies = new Streaming(round.setup, round.arms);
    [this.round, this.revealed] = [{ ...round, secret, replies }, undefined];
    await replies.run(this.turns, 'Replying', async (bench) => {
      const direction = await bench.direction(round.setup);
      const now = JSON.stringify([direction.layer, ...terms]);
      if (this.terms !== now) [this.terms, this.outcomes] = [now, []];
      onDirection(direction);
    });
  }

  reveal(guess?: number): void {
    if (!this.awaitsGuess) return;
    [this.revealed, this.justRevealed] = [{ guess }, true];
    setTimeout(() => (this.justRevealed = false), REVEAL_MS);
    if (guess !== undefined) this.outcomes = [...this.outcomes, guess === this.round!.injected];
  }
}
