import { zeros, type Tensors } from '../core/tensor';
import { isLoraKey } from './adapter';
import type { Backend, Feeds, Held } from './backend';
import type { HeldTraining } from './gradients';
import { adamPrograms } from './graph/adam';
import type { Program } from './graph/graph';
import { disposeOf, holdLoras } from './held-loras';
import { adamFactors, clipFor, type Optimizer } from './optimizer';
import { perBackend } from './per-backend';
import { Compiled } from './runnable';
import { Scope } from './scope';

const ROW = 4096;

/** WebGPU binds no more than 128 MiB at once. */
const MOST_NUMBERS = 2 ** 25;

const PARTS = ['values', 'first', 'second'] as const;
type Part = (typeof PARTS)[number];

const programsFor = perBackend((backend) => {
  function runner(program: Program): (scope: Scope, feeds: Feeds) => Promise<Held[]> {
    const compiled = new Compiled(backend, program);
    return async (scope, feeds) => {
      const outputs = await compiled.run(scope, feeds);
      return program.outputs.map((name) => outputs[name]);
    };
  }
  const { sum, squares, update } = adamPrograms();
  return { sum: runner(sum), squares: runner(squares), update: runner(update) };
});

/**
 * A LoRA in training, with its gradients and Adam's moments, on a back end that can copy. Its tensors lie end to end
 * in one matrix, so that an update is a dozen operations however many they are.
 */
export class ResidentLora {
  private readonly places = new Map<string, { at: number; size: number }>();
  private readonly shape: number[];
  private readonly parts: Record<Part, Held>;
  /** What the blocks are fed. Frozen LoRAs take a tensor's earlier ranks. */
  private readonly lora: Feeds;
  private steps: number;

  static suits(backend: Backend, trained: Tensors): boolean {
    const numbers = Object.values(trained).reduce((sum, { data }) => sum + data.length, 0);
    return !!backend.copy && numbers > 0 && numbers <= MOST_NUMBERS && Object.keys(trained).every(isLoraKey);
  }

  /** `trained` and `optimizer` fall behind from the first step, until `fetch`. */
  constructor(
    private readonly backend: Backend,
    frozen: Tensors[],
    private readonly trained: Tensors,
    private readonly optimizer: Optimizer,
  ) {
    let end = 0;
    for (const [key, { data }] of Object.entries(trained)) {
      this.places.set(key, { at: end, size: data.length });
      end += data.length;
    }
    this.shape = [Math.ceil(end / ROW), ROW];
    const joined = (part: Part): Held => {
      const all = zeros(...this.shape);
      for (const [key, { at }] of this.places) all.data.set(this.ownOf(key)[part], at);
      return backend.hold(all);
    };
    this.parts = { values: joined('values'), first: joined('first'), second: joined('second') };
    this.lora = holdLoras(backend, [...frozen, trained]);
    this.steps = this.ownOf(Object.keys(trained)[0]).steps[0];
  }

  private ownOf(key: string): Record<Part | 'steps', Float32Array> {
    return { values: this.trained[key].data, ...this.optimizer.moments(key) };
  }

  /** One update, by the sum of the gradients that `find` gives. If anything fails, nothing has changed. */
  step<T>(rate: number, find: (held: HeldTraining) => Promise<T>): Promise<T> {
    const { backend, shape } = this;
    return Scope.of(backend, async (scope) => {
      let gradient: Held | undefined;
      const take: HeldTraining['take'] = async (found) => {
        const pieces = found.map(([key, from]) => {
          const { at, size } = this.places.get(key)!;
          return { from, at: from.size - size, to: at, size };
        });
        const [a, [b]] = [gradient, scope.adopt(backend.copy!([{ shape, pieces }]))];
        [gradient] = a ? await programsFor(backend).sum(scope, { a, b }) : [b];
        if (a) scope.release(a, b);
      };
      const result = await find({ lora: this.lora, take });
      if (gradient) await this.update(scope, gradient, rate);
      return result;
    });
  }

  private async update(scope: Scope, gradient: Held, rate: number): Promise<void> {
    const { backend, parts, lora } = this;
    const programs = programsFor(backend);
    const [squares] = await programs.squares(scope, { gradient });
    const clip = clipFor((await backend.read(squares)).reduce((sum, each) => sum + each, 0));
    const factors = Object.entries({ clip, ...adamFactors(rate, this.steps + 1) }).map(([name, value]) => [
      name,
      scope.hold({ shape: [1], data: Float32Array.of(value) }),
    ]);
    const updated = await programs.update(scope, { ...parts, gradient, ...Object.fromEntries(factors) });

    const stacked = backend.copy!(
      [...this.places].map(([key, { at, size }]) => {
        const frozen = { from: lora[key], at: 0, to: 0, size: lora[key].size - size };
        return { shape: [...lora[key].dims], pieces: [frozen, { from: updated[0], at, to: frozen.size, size }] };
      }),
    );
    scope.disown(updated);
    disposeOf(parts);
    PARTS.forEach((part, i) => (parts[part] = updated[i]));
    [...this.places.keys()].forEach((key, i) => {
      lora[key].dispose();
      lora[key] = stacked[i];
    });
    this.steps++;
  }

  /** Brings `trained` and `optimizer` up to date. */
  async fetch(): Promise<void> {
    const all = await Promise.all(PARTS.map((part) => this.backend.read(this.parts[part])));
    for (const [key, { at, size }] of this.places) {
      const own = this.ownOf(key);
      PARTS.forEach((part, i) => own[part].set(all[i].subarray(at, at + size)));
      own.steps[0] = this.steps;
    }
  }

  dispose(): void {
    disposeOf(this.parts);
    disposeOf(this.lora);
  }
}
