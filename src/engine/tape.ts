/**
 * Reverse-mode differentiation over a back end's operations. It also owns their tensors, as a device frees nothing.
 *
 * An operation is recorded only if something trained leads to it, so the backward pass stops at the lowest trained
 * layer.
 */
import {
  transposeLists,
  uploadLists,
  type Activation,
  type Attention,
  type Backend,
  type Convolution,
  type DeviceTensor,
  type Linear,
  type Norm,
} from './backend';

type Maybe = DeviceTensor | undefined;

interface Step {
  y: DeviceTensor;
  /** What `backward` reads. */
  kept: Maybe[];
  backward(dy: DeviceTensor): void;
}

/** An operation is recorded only if something trained leads to it, so inference keeps nothing. */
export class Tape {
  /** Keeps only each checkpoint's input, and runs it again in the backward pass. */
  recomputes = false;
  private recording = true;
  private readonly steps: Step[] = [];
  private readonly users = new Map<DeviceTensor, number>();
  /** By the innermost scope. */
  private made: DeviceTensor[] = [];
  private readonly differentiated = new WeakSet<DeviceTensor>();
  private readonly gradients = new Map<DeviceTensor, DeviceTensor>();
  private readonly leaves = new Map<DeviceTensor, (gradient: DeviceTensor) => void>();

  constructor(readonly backend: Backend) {}

  static async of<T>(backend: Backend, work: (tape: Tape) => Promise<T>): Promise<T> {
    const tape = new Tape(backend);
    try {
      return await work(tape);
    } finally {
      tape.dispose();
    }
  }

  dispose(): void {
    for (const tensor of this.users.keys()) tensor.dispose();
    this.users.clear();
  }

  /** The tensor lasts as long as the tape. */
  keep(tensor: DeviceTensor): DeviceTensor {
    this.users.set(tensor, 1);
    return tensor;
  }

  /** The tensor lasts as long as the current scope. */
  own(tensor: DeviceTensor): DeviceTensor {
    this.made.push(tensor);
    return this.keep(tensor);
  }

  /** A tensor that the tape does not own, such as a weight, is left alone. */
  private count(change: 1 | -1, ...tensors: Maybe[]): void {
    for (const tensor of tensors) {
      const users = tensor && this.users.get(tensor);
      if (!users) continue;
      if (users + change > 0) this.users.set(tensor, users + change);
      else if (this.users.delete(tensor)) tensor.dispose();
    }
  }

  /** Releases what `work` makes, unless the backward pass needs it. */
  scope<T>(work: () => T): T {
    const outer = this.made;
    this.made = [];
    const result = work();
    this.count(-1, ...this.made);
    this.made = outer;
    return result;
  }

  /** Gives up `x`, which this scope made, for what `work` makes of it in a scope of its own. */
  replace(x: DeviceTensor, work: (x: DeviceTensor) => DeviceTensor): DeviceTensor {
    const y = this.scope(() => {
      const result = work(x);
      this.count(1, result);
      return result;
    });
    this.made[this.made.lastIndexOf(x)] = y;
    this.count(-1, x);
    return y;
  }

  /** `replace`, for a stretch that may be run again. */
  checkpoint(x: DeviceTensor, work: (x: DeviceTensor) => DeviceTensor): DeviceTensor {
    if (!this.recomputes) return this.replace(x, work);
    return this.replace(x, () => {
      this.recording = false;
      const y = work(x);
      this.recording = true;
      return this.record(y, this.follows(y), [x], (dy) => this.backward(() => [work(x), dy]));
    });
  }

  /** `take` is given its gradient, in parts that add up. It must not keep them. */
  train(leaf: DeviceTensor, take: (gradient: DeviceTensor) => void): void {
    this.differentiated.add(leaf);
    this.leaves.set(leaf, take);
  }

  /** Whether any of them is trained, or follows from something that is. */
  private follows(...tensors: Maybe[]): boolean {
    return tensors.some((tensor) => tensor && this.differentiated.has(tensor));
  }

  private record(y: DeviceTensor, matters: boolean, kept: Maybe[], backward: Step['backward']): DeviceTensor {
    if (matters) this.differentiated.add(y);
    if (matters && this.recording) {
      this.count(1, ...kept);
      this.steps.push({ y, kept, backward });
    }
    return y;
  }

  /** `sum` gives a part of x's gradient plus the parts so far, which a kernel can add as it writes. */
  private addTo(x: Maybe, sum: (base: Maybe) => DeviceTensor): void {
    if (!x || !this.follows(x)) return;
    const base = this.gradients.get(x);
    const gradient = sum(base);
    if (!this.users.has(gradient)) this.own(gradient);
    if (this.leaves.has(x)) return this.leaves.get(x)!(gradient);
    this.gradients.set(x, gradient);
    this.count(1, gradient);
    this.count(-1, base);
  }

  /** For the tensors that only one operation reads, or that it reads last. */
  private give(x: Maybe, gradient: () => DeviceTensor): void {
    this.addTo(x, (base) => {
      if (base) throw new Error('A tensor has a gradient from a later operation, and this one cannot add to it.');
      return gradient();
    });
  }

  /** Goes back through what `work` records, from the tensor and gradient that it returns. */
  backward(work: () => [y: DeviceTensor, dy: DeviceTensor]): void {
    const first = this.steps.length;
    this.scope(() => {
      const [y, dy] = work();
      this.give(y, () => dy);
    });
    this.rewind(first);
  }

  /** Passes on the gradients that `backward` has left, through every step but the first so many. */
  rewind(first = 0): void {
    while (this.steps.length > first) {
      const { y, kept, backward } = this.steps.pop()!;
      const dy = this.gradients.get(y);
      this.gradients.delete(y);
      if (dy) this.scope(() => backward(dy));
      this.count(-1, dy, ...kept);
    }
  }

  private sum(source: DeviceTensor, lists: number[][], base?: DeviceTensor): DeviceTensor {
    return this.backend.sumRows(source, this.own(uploadLists(this.backend, lists)), lists.length, base);
  }

  private columnSums(x: DeviceTensor): DeviceTensor {
    return this.sum(x, [[...Array(x.rows).keys()]]);
  }

  /** For each list, the sum of those rows of `source`, plus that row of `residual`. */
  sumRows(source: DeviceTensor, lists: number[][], residual?: DeviceTensor): DeviceTensor {
    return this.record(this.own(this.sum(source, lists, residual)), this.follows(source, residual), [], (dy) => {
      this.give(residual, () => dy);
      this.addTo(source, (base) => this.sum(dy, transposeLists(lists, source.rows), base));
    });
  }

  pickRows(source: DeviceTensor, rows: number[]): DeviceTensor {
    if (rows.length === source.rows && rows.every((row, i) => row === i) && !this.follows(source)) return source;
    return this.sumRows(
      source,
      rows.map((row) => [row]),
    );
  }

  rmsNorm(x: DeviceTensor, norm: Norm, residual?: DeviceTensor): DeviceTensor {
    const { backend } = this;
    const y = this.own(backend.rmsNorm(x, norm, residual));
    return this.record(y, this.follows(x, norm.gain, residual), [x], (dy) => {
      this.give(residual, () => dy);
      this.give(norm.gain, () => this.columnSums(this.own(backend.rmsNorm(x, { ...norm, gain: dy }))));
      this.addTo(x, (base) => backend.rmsNormBackward(dy, x, norm, base));
    });
  }

  linear(x: DeviceTensor, linear: Linear, fused: { norm?: Norm; residual?: DeviceTensor } = {}): DeviceTensor {
    const [{ backend }, { weight, bias, lora }, { norm, residual }] = [this, linear, fused];
    const trained = !!lora?.gradient || this.follows(weight, bias);
    const matters = trained || this.follows(x, norm?.gain, residual);
    if (norm && matters && this.recording) return this.linear(this.rmsNorm(x, norm), linear, { residual });

    const { y, narrow } = backend.linear(x, linear, fused);
    if (narrow) this.own(narrow);
    return this.record(this.own(y), matters, trained ? [x, narrow] : [], (dy) => {
      this.give(residual, () => dy);
      this.give(weight, () => backend.matmulTransposed(dy, x));
      this.give(bias, () => this.columnSums(dy));
      if (!narrow && !this.follows(x)) return;
      const dNarrow = lora && this.own(backend.loraBackward(dy, lora, narrow && { x, narrow }));
      this.addTo(x, (base) => backend.linearBackward(dy, linear, dNarrow, base));
    });
  }

  attention(qkv: DeviceTensor, attention: Attention): DeviceTensor {
    const { y, logTotals } = this.backend.attention(qkv, attention);
    return this.record(this.own(y), this.follows(qkv), [qkv, y, this.own(logTotals), attention.cache], (dy) =>
      this.give(qkv, () => this.backend.attentionBackward(dy, { qkv, y, logTotals }, attention)),
    );
  }

  shortConv(bcx: DeviceTensor, convolution: Convolution): DeviceTensor {
    if (this.follows(convolution.filter)) throw new Error("A convolution's filter cannot be trained.");
    const y = this.own(this.backend.shortConv(bcx, convolution));
    return this.record(y, this.follows(bcx), [bcx, convolution.cache], (dy) =>
      this.give(bcx, () => this.backend.shortConvBackward(dy, bcx, convolution)),
    );
  }

  glu(gateUp: DeviceTensor, activation: Activation): DeviceTensor {
    return this.record(this.own(this.backend.glu(gateUp, activation)), this.follows(gateUp), [gateUp], (dy) =>
      this.give(gateUp, () => this.backend.gluBackward(dy, gateUp, activation)),
    );
  }
}
