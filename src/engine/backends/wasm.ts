import type { KernelBackend } from '../wasm/backend';

/** Threads need shared memory, which only a cross-origin isolated page has, and in WebKitGTK not even that. */
export function wasmThreads(): number {
  const shared = globalThis.crossOriginIsolated && 'SharedArrayBuffer' in globalThis;
  return shared ? Math.min(8, navigator.hardwareConcurrency || 1) : 1;
}

let started: Promise<KernelBackend> | undefined;

/** Every caller gets the same one, as its heap and its threads are never given back. */
export function wasmBackend(): Promise<KernelBackend> {
  return (started ??= import('../wasm/backend').then(({ kernelBackend }) => kernelBackend({ threads: wasmThreads() })));
}
