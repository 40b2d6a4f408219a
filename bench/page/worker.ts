import { expose } from 'comlink';
import type { Attention } from '../work';

/** The site has the model under `model/`, its export under `export/`, and onnxruntime-web's files under `runtime/`. */
const at = (path: string): string => new URL(`../${path}`, location.href).href;

const files = {
  name: 'The model',
  async open(file: string): Promise<Blob | undefined> {
    const response = await fetch(at(`model/${file}`));
    return response.ok ? response.blob() : undefined;
  },
};

async function transformers(attention: Attention, threads: number) {
  const [{ env }, { transformersSide }] = await Promise.all([
    import('@huggingface/transformers'),
    import('../sides/transformers'),
  ]);
  Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, useBrowserCache: false, useWasmCache: false });
  env.localModelPath = new URL(at('')).pathname;
  // Its default build is instrumented for WebGPU's waits. The plain one is spared that.
  const runtime = at('runtime/ort-wasm-simd-threaded');
  const wasmPaths = { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` };
  Object.assign(env.backends.onnx.wasm!, { wasmPaths, numThreads: threads });
  return transformersSide('export', attention, 'wasm');
}

const SIDES = {
  async engine() {
    const [{ engineSide }, { wasmBackend }] = await Promise.all([
      import('../sides/engine'),
      import('../../src/engine/backends/wasm'),
    ]);
    return engineSide(files, await wasmBackend());
  },
  runtime: async (threads: number) => (await import('../sides/runtime')).runtimeSide(files, threads),
  grouped: (threads: number) => transformers('grouped', threads),
  standard: (threads: number) => transformers('standard', threads),
};

export type Sides = { [Id in keyof typeof SIDES]: Awaited<ReturnType<(typeof SIDES)[Id]>> };

let side: object;

expose({
  async open(id: keyof Sides, threads: number): Promise<void> {
    if (!crossOriginIsolated) throw new Error('The page is not isolated, so wasm has no threads.');
    // The engine takes a thread for each core that it sees.
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: threads });
    side = await SIDES[id](threads);
  },
  call: (method: string, args: unknown[]): unknown => Reflect.get(side, method)(...args),
});
