import { describeError, UserError } from '../../core/user-error';
import { readText } from '../../runs/files/text';
import { SIDES } from './game.svelte';
import { RECORDING_PATH, ROUNDS, type Recording } from './recording';
import { Session } from './session.svelte';
import { SLIDES } from './slides';

async function recordedSession(): Promise<Session> {
  const response = await fetch(RECORDING_PATH);
  if (!response.ok) throw new UserError('The recording could not be fetched. Check the connection, then reload.');
  const recording: Recording = JSON.parse(await readText(RECORDING_PATH, await response.blob()));
  const listing = { card: recording.model, description: '', size: 0, memory: 0, state: 'built-in' as const };
  const session = new Session(listing, recording.typed, ROUNDS, recording);
  session.inject();
  return session;
}

/** The slides that plant a word, in progress: on a live model, or on their recording. */
export class Deck {
  readonly first = 0;
  readonly last = SLIDES.length - 1;
  /** Settles once it can be shown, or has a `problem`. */
  readonly opened: Promise<unknown>;
  step = $state(0);
  /** Where the room's word is typed. */
  field = $state<HTMLInputElement | null>();
  /** Why there is no recording. */
  problem = $state('');

  private own = $state.raw<Session>();
  private recorded = $state.raw<Session>();
  /** Why there is no live model, though one was asked for. */
  private lack = $state('');
  private swapped = $state(false);

  /** A `still` one is being copied into a file. */
  constructor(
    own: Promise<Session> | Session | undefined,
    private readonly still = false,
  ) {
    const model = Promise.resolve(own).then(
      (session) => (this.own = session),
      (error) => (this.lack = describeError(error)),
    );
    // The recording waits, or it would show for a moment in place of the live model.
    this.opened = model.then(recordedSession).then(
      (session) => (this.recorded = session),
      (error) => (this.problem = describeError(error)),
    );
  }

  /** On the first slide a fault stands under the form, where it can be mended. */
  private get failure(): string {
    return this.lack || (this.step > 0 && this.recorded && this.own?.turns.problem) || '';
  }

  get live(): boolean {
    return !!this.own && !this.failure && !this.swapped;
  }

  get session(): Session | undefined {
    return this.live ? this.own : this.recorded;
  }

  get slide() {
    return SLIDES[this.step];
  }

  get notice(): string {
    return this.failure && this.step <= 1 ? `The live model failed, so this is a recording. ${this.failure}` : '';
  }

  /** The model has yet to load, and to find the word's vector. */
  get waiting(): boolean {
    return this.live && this.step > 0 && !this.own?.trial?.direction;
  }

  /** The room's guesses, by their keys. */
  get keys(): Record<string, () => void> {
    if (this.slide.id !== 'blind') return {};
    return Object.fromEntries(SIDES.map((side, i) => [side.toLowerCase(), () => this.session?.game.reveal(i)]));
  }

  goTo(step: number): void {
    if (step > this.last) return;
    if (this.live && this.step === 0 && step > 0 && !this.own!.injectIfNew()) return;
    this.step = step;
  }

  /** False once the last blind round has been revealed. */
  forward(): boolean {
    const { session } = this;
    if (!session) return !this.problem;
    const { game } = session;
    if (this.step < this.last) {
      if (!this.waiting) this.goTo(this.step + 1);
    } else if (game.awaitsGuess) game.reveal();
    else if (!game.underway && (this.still || !game.justRevealed)) {
      if (game.isLastRound) return false;
      session.deal();
    }
    return true;
  }

  /** False on the first slide. */
  back(): boolean {
    if (this.step === 0) return false;
    this.step--;
    return true;
  }

  /** From the live model to the recording, or back. */
  swap(): void {
    this.swapped = !this.swapped;
    if (this.live && !this.own?.trial) this.step = 0;
  }

  end(): void {
    this.own?.turns.stop();
  }
}
