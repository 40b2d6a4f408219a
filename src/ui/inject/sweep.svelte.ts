import { MAP_STRENGTHS, mapLayers, type VectorKind } from '../../studies/states/injection/bench/arms';
import type { Answers } from '../../studies/states/injection/bench/bench';
import type { Injection } from '../../studies/states/injection/bench/setup';
import type { CellScore } from '../../studies/states/injection/cell';
import type { Turns } from './turns.svelte';

/** One vector's layer-by-strength map. It fills a row at a time, so that other work can come between. */
export class Sweep {
  readonly layers: number[];
  rows = $state.raw<CellScore[][]>([]);
  /** For each row, and each strength. */
  answers = $state.raw<Answers[][]>([]);
  plain = $state.raw<CellScore>();
  running = $state(false);

  constructor(
    private readonly injection: Injection,
    readonly vector: VectorKind,
    layerCount: number,
    private readonly turns: Turns,
  ) {
    this.layers = mapLayers(layerCount);
  }

  get complete(): boolean {
    return this.rows.length === this.layers.length;
  }

  /** Goes on from where it was stopped. */
  async fill(): Promise<void> {
    if (this.running) return;
    const doses = MAP_STRENGTHS.map((strength) => ({ vector: this.vector, strength }));
    this.running = true;
    while (this.running && !this.complete) {
      const layer = this.layers[this.rows.length];
      this.running = await this.turns.take(`Mapping layer ${layer}`, async (bench) => {
        const { plain, injected, answers } = await bench.scores({ ...this.injection, place: { layer } }, doses);
        [this.plain, this.rows, this.answers] = [plain, [...this.rows, injected], [...this.answers, answers.injected]];
      });
    }
    this.running = false;
  }
}
