import type { Transfer } from '../../core/progress';
import { describeError } from '../../core/user-error';
import { lab } from '../../runs/browser';
import type { Bench } from '../../studies/states/injection/bench/bench';
import { inTurn } from '../in-turn';

/** Work for the bench on one model, done in the order in which it was asked for. */
export class Turns {
  /** What the model is doing now. Empty when it is idle. */
  doing = $state('');
  /** While the model loads. */
  transfer = $state.raw<Transfer>();
  problem = $state('');
  /** Whether the model has loaded once, and so needs no download. */
  loaded = $state(false);
  private era = 0;
  private loading?: AbortController;
  /** A stop can come before the first news of a download. */
  private stopped?: AbortController;

  /** `source` is a model's id, or a recording's stand-in for one. */
  constructor(private readonly source: string | Bench) {}

  /** False if the work was stopped or failed. `wanted` turns false once it is stopped. */
  take(doing: string, work: (bench: Bench, wanted: () => boolean) => Promise<unknown>): Promise<boolean> {
    const { era, source } = this;
    const wanted = (): boolean => era === this.era;
    const onTransfer = (transfer?: Transfer): void => {
      this.transfer = transfer;
      if (!transfer) [this.loading, this.loaded] = [undefined, true];
      else if (this.stopped === this.loading) this.loading?.abort();
    };
    const turn = async (): Promise<boolean> => {
      if (!wanted()) return false;
      [this.doing, this.loading] = [doing, new AbortController()];
      try {
        if (typeof source !== 'string') await work(source, wanted);
        else
          await lab.bench(source, async (bench) => void (await work(bench, wanted)), onTransfer, this.loading.signal);
      } catch (error) {
        // What waits behind it would fail in the same way.
        if (wanted()) [this.problem, this.era] = [describeError(error), era + 1];
      }
      [this.doing, this.transfer, this.loading] = ['', undefined, undefined];
      return wanted();
    };
    // A recording must not wait for the model that it stands in for.
    return typeof source === 'string' ? inTurn(turn) : turn();
  }

  /** Ends the work under way at its next token or row, and drops what waits. The model stays, loaded or loading. */
  drop(): void {
    this.era++;
    this.problem = '';
  }

  /** The same, and a download is cancelled. */
  stop(): void {
    this.drop();
    this.stopped = this.loading;
    if (this.transfer) this.loading?.abort();
  }
}
