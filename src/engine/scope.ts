import type { Tensor } from '../core/tensor';
import type { Backend, Feeds, Held } from './backend';

/** The tensors of one piece of work. A GPU frees nothing by itself, so they are all released when the work ends. */
export class Scope {
  private readonly held = new Set<Held>();

  private constructor(readonly backend: Backend) {}

  static async of<T>(backend: Backend, work: (scope: Scope) => Promise<T>): Promise<T> {
    const scope = new Scope(backend);
    try {
      return await work(scope);
    } finally {
      scope.release(...scope.held);
    }
  }

  hold(tensor: Tensor): Held {
    const held = this.backend.hold(tensor);
    this.held.add(held);
    return held;
  }

  adopt<T extends Feeds | Held[]>(outputs: T): T {
    for (const held of Object.values(outputs)) this.held.add(held);
    return outputs;
  }

  /** Lets tensors outlive this scope. */
  handOver(tensors: Held[], to: Scope): void {
    for (const held of tensors) if (this.held.delete(held)) to.held.add(held);
  }

  /** Leaves tensors for the caller to dispose of. */
  disown(tensors: Held[]): void {
    for (const held of tensors) this.held.delete(held);
  }

  /** Releases tensors early. One that this scope does not own is left alone. */
  release(...tensors: Held[]): void {
    for (const held of tensors) if (this.held.delete(held)) held.dispose();
  }
}
