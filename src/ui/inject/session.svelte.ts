import { describeError } from '../../core/user-error';
import type { ModelListing } from '../../runs/browser/api';
import type { VectorKind } from '../../studies/states/injection/bench/arms';
import type { Direction } from '../../studies/states/injection/bench/directions';
import { readSetup, type Setup, type Typed } from '../../studies/states/injection/bench/setup';
import { Game } from './game.svelte';
import { replayOf, type Recording } from './recording';
import { Sweep } from './sweep.svelte';
import { Trial } from './trial.svelte';
import { Turns } from './turns.svelte';

/** All that a map depends on. */
const conceptOf = ({ word, against, trained }: Setup): string => JSON.stringify([word, against, trained]);

/** The bench's state, for one model. */
export class Session {
  listing = $state.raw() as ModelListing;
  typed = $state() as Typed;
  /** How many the model has, once it has loaded. */
  layers = $state<number>();
  trial = $state.raw<Trial>();
  /** The vector whose map is shown. */
  mapped = $state<VectorKind>('concept');
  private sweeps = $state.raw<Partial<Record<VectorKind, Sweep>>>({});
  game = $state.raw() as Game;
  readonly turns: Turns;

  /** `rounds` limits the blind game. With a `recording`, no model is asked. */
  constructor(listing: ModelListing, typed: Typed, rounds?: number, recording?: Recording) {
    this.listing = listing;
    this.typed = typed;
    this.turns = new Turns(recording ? replayOf(recording) : listing.card.id);
    this.game = new Game(this.turns, rounds, recording?.seed);
  }

  get needsDownload(): boolean {
    return this.listing.state === 'remote' && !this.turns.loaded;
  }

  get sweep(): Sweep | undefined {
    return this.sweeps[this.mapped];
  }

  /** Undefined, with the reason on show, if the form is at fault. */
  private read(): Setup | undefined {
    try {
      return readSetup(this.typed, this.layers);
    } catch (error) {
      this.turns.problem = describeError(error);
    }
  }

  private readonly learn = ({ layer, layers }: Direction): void => {
    this.layers = layers;
    if (!this.typed.layer.trim()) this.typed.layer = String(layer);
  };

  /** False if the form is at fault. */
  inject(): boolean {
    const setup = this.read();
    if (!setup) return false;
    this.turns.drop();
    if (this.trial && conceptOf(this.trial.setup) !== conceptOf(setup)) [this.sweeps, this.mapped] = [{}, 'concept'];
    this.trial = new Trial(setup, this.turns);
    void this.trial.begin(this.learn);
    return true;
  }

  /** Keeps the present trial if it is what the form asks for, so that stepping back and on repeats no work. */
  injectIfNew(): boolean {
    const [setup, { trial }] = [this.read(), this];
    if (!setup) return false;
    const held = trial?.direction && { ...trial.setup, place: { layer: trial.direction.layer } };
    if (trial?.pair.state === 'stopped' || JSON.stringify(held) !== JSON.stringify(setup)) return this.inject();
    this.turns.problem = '';
    return true;
  }

  injectAt(layer: number, strength: number): void {
    const { word, against, trained } = this.trial!.setup;
    const concept = { word, paired: against !== undefined, against: against ?? this.typed.against, trained };
    Object.assign(this.typed, concept, { layer: String(layer), strength: String(strength) });
    this.inject();
  }

  map(vector = this.mapped): void {
    const { setup, direction } = this.trial ?? {};
    if (!setup || !direction) return;
    this.mapped = vector;
    const sweep = this.sweeps[vector] ?? new Sweep(setup, vector, direction.layers, this.turns);
    this.sweeps = { ...this.sweeps, [vector]: sweep };
    void sweep.fill();
  }

  deal(): void {
    const setup = this.read();
    if (!setup) return;
    this.turns.problem = '';
    void this.game.deal(setup, this.learn);
  }

  /** Forgets every result. The form and the model stay. */
  reset(): void {
    this.turns.stop();
    [this.trial, this.sweeps, this.mapped, this.game] = [undefined, {}, 'concept', new Game(this.turns)];
  }
}
