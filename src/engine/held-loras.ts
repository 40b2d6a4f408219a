/** LoRAs in a back end's memory. A GPU keeps the latest stack of them, as a study asks many times under the same one. */
import type { Tensors } from '../core/tensor';
import { combine, isLoraKey } from './adapter';
import type { Backend, Feeds } from './backend';

const kept = new WeakMap<Backend, { stack: Tensors[]; lora: Feeds }>();

export function holdLoras(backend: Backend, adapters: Tensors[]): Feeds {
  const entries = Object.entries(combine(adapters)).filter(([key]) => isLoraKey(key));
  return Object.fromEntries(entries.map(([key, tensor]) => [key, backend.hold(tensor)]));
}

export const disposeOf = (feeds: Feeds): void => Object.values(feeds).forEach((held) => held.dispose());

/** An adapter is known by its identity, so one that is being trained must come as a new object each time. */
export async function withLoras<T>(
  backend: Backend,
  adapters: Tensors[],
  work: (lora: Feeds) => Promise<T>,
): Promise<T> {
  const stack = adapters.filter((adapter) => Object.keys(adapter).some(isLoraKey));
  if (stack.length === 0) return work({});
  // It is taken out while in use, so that no other call can dispose of it.
  const last = kept.get(backend);
  kept.delete(backend);
  const same = last?.stack.length === stack.length && stack.every((adapter, i) => adapter === last.stack[i]);
  if (last && !same) disposeOf(last.lora);
  const lora = same ? last.lora : holdLoras(backend, stack);
  try {
    return await work(lora);
  } finally {
    if (backend.id === 'webgpu' && !kept.has(backend)) kept.set(backend, { stack, lora });
    else disposeOf(lora);
  }
}
