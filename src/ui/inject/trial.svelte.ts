import type { LensRow, Piece } from '../../core/subject';
import { CONTROLS, PAIR, VECTORS, type Arm } from '../../studies/states/injection/bench/arms';
import type { Bench, Scores } from '../../studies/states/injection/bench/bench';
import type { Direction } from '../../studies/states/injection/bench/directions';
import type { Setup } from '../../studies/states/injection/bench/setup';
import { partingOf } from './recording';
import type { Turns } from './turns.svelte';

/** Replies that come side by side, a token at a time. */
export class Streaming {
  prompts = $state.raw<string[]>([]);
  replies = $state.raw<Piece[][]>([]);
  state = $state<'waiting' | 'streaming' | 'done' | 'stopped'>('waiting');

  constructor(
    readonly setup: Setup,
    readonly arms: Arm[],
  ) {}

  async run(turns: Turns, doing: string, before?: (bench: Bench) => Promise<unknown>): Promise<boolean> {
    const done = await turns.take(doing, async (bench, wanted) => {
      await before?.(bench);
      if (!wanted()) return;
      this.prompts = await bench.prompts(this.setup, this.arms);
      this.state = 'streaming';
      this.replies = await bench.replies(this.setup, this.arms, (replies) => {
        this.replies = replies;
        return wanted();
      });
    });
    this.state = done ? 'done' : 'stopped';
    return done;
  }
}

/** A place in one of the pair's replies: after `said` of its tokens. */
export interface Place {
  side: number;
  said: number;
}

/** One injection, and all that has been found about it so far. */
export class Trial {
  direction = $state.raw<Direction>();
  readonly pair: Streaming;
  /** Where the lens is wanted. `lens` catches up. */
  place = $state.raw<Place>({ side: 1, said: 0 });
  lens = $state.raw<Place & { rows: LensRow[][] }>();
  controls = $state.raw<Streaming>();
  scores = $state.raw<Scores>();

  constructor(
    readonly setup: Setup,
    private readonly turns: Turns,
  ) {
    this.pair = new Streaming(setup, PAIR);
  }

  async begin(onDirection: (direction: Direction) => void): Promise<void> {
    const find = async (bench: Bench) => onDirection((this.direction = await bench.direction(this.setup)));
    if (!(await this.pair.run(this.turns, 'Replying', find))) return;
    await this.look({ side: 1, said: partingOf(this.pair.replies) });
  }

  async look(place: Place): Promise<void> {
    this.place = place;
    await this.turns.take('Reading the layers', async (bench) => {
      if (this.place !== place) return;
      const said = (this.pair.replies[place.side] ?? []).slice(0, place.said).map(({ token }) => token);
      this.lens = { ...place, rows: await bench.lens(this.setup, said) };
    });
  }

  async addControls(): Promise<void> {
    const { setup, turns } = this;
    const controls = (this.controls = new Streaming(setup, CONTROLS));
    const doses = VECTORS.map((vector) => ({ vector, strength: setup.strength }));
    const score = async (bench: Bench) => (this.scores ??= await bench.scores(setup, doses));
    await controls.run(turns, 'Running the controls', score);
  }

  get lacksControls(): boolean {
    return !this.controls || this.controls.state === 'stopped';
  }
}
