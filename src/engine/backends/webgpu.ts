import { Refusal } from '../../core/refusal';
import { runtimeBackend, type Backend } from '../backend';
import { Graph } from '../graph/graph';
import { gpuMemory } from './gpu-memory';

/** A program that does next to nothing. The runtime makes its device for the first session, and keeps it while one lives. */
function keepAlive(): Uint8Array {
  const graph = new Graph();
  return graph.program([graph.node('Neg', [graph.input('x', 1)])]).model;
}

/** Weights and activations stay on the GPU. After a lost device or a failed allocation, every call is refused. */
export async function webgpuBackend(): Promise<Backend> {
  if (!(await navigator.gpu?.requestAdapter())) throw new Refusal('This browser offers no WebGPU adapter.');
  const runtime = await import('onnxruntime-web/webgpu');
  runtime.env.wasm.numThreads = 1;
  const base = runtimeBackend('webgpu', runtime, {
    executionProviders: ['webgpu'],
    preferredOutputLocation: 'gpu-buffer',
    // A float node that fell to the CPU would be read back on every layer. Fail instead.
    extra: { session: { disable_cpu_ep_fallback: '1' } },
  });
  await base.compile(keepAlive());
  const device = (await runtime.env.webgpu.device) as GPUDevice;

  // WebGPU reports both failures out of band and carries on computing zeros.
  let failure: Refusal | undefined;
  const waiting = new Set<(reason: Refusal) => void>();
  function fail(message: string): void {
    failure ??= new Refusal(message);
    for (const reject of waiting) reject(failure);
  }
  void device.lost.then(() => fail('The GPU was lost, as can happen after sleep or a driver reset.'));
  device.addEventListener('uncapturederror', ({ error }) =>
    fail(
      error instanceof GPUOutOfMemoryError
        ? 'The GPU ran out of memory. Choose a smaller model, or the wasm back end.'
        : `The GPU refused a computation: ${error.message.split('\n')[0]}`,
    ),
  );

  function guarded<T>(work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      waiting.add(reject);
      // The runtime's own error for a lost device can arrive just before the notice that explains it.
      const rejectSoon = (error: unknown): void => void setTimeout(() => reject(failure ?? error), 100);
      work()
        .then(resolve, rejectSoon)
        .finally(() => waiting.delete(reject));
    });
  }

  const memory = gpuMemory(device, runtime.Tensor);
  return {
    ...base,
    ...memory,
    async compile(model) {
      const session = await guarded(() => base.compile(model));
      return { run: (feeds, outputs) => guarded(() => session.run(feeds, outputs)), release: () => session.release() };
    },
    read: (held) => guarded(() => memory.read(held)),
  };
}
