import { expose } from 'comlink';
import type { Precision } from '../../src/core/precision';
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

const gguf = async (): Promise<Blob> => (await fetch(at('model.gguf'))).blob();

async function engine(own: typeof files, precision?: Precision) {
  const [{ engineSide }, { wasmBackend }] = await Promise.all([
    import('../sides/engine'),
    import('../../src/engine/backends/wasm'),
  ]);
  return engineSide(own, await wasmBackend(), precision);
}

const SIDES = {
  engine: () => engine(files),
  gguf: async () =>
    engine(
      {
        ...files,
        open: await (await import('../../src/subjects/files/gguf-layout')).openGguf(await gguf(), files.name),
      },
      'q8',
    ),
  /** Chosen files stay on disk, as a stored model's do, where a fetched one would count as memory. */
  q4: (_: number, chosen: File[]) =>
    engine({ ...files, open: async (name) => chosen.find((file) => file.name === name) }, 'q4'),
  wllama: async (threads: number) =>
    (await import('../sides/wllama')).wllamaSide(await gguf(), at('wllama.wasm'), threads),
  runtime: async (threads: number) => (await import('../sides/runtime')).runtimeSide(files, threads),
  grouped: (threads: number) => transformers('grouped', threads),
  standard: (threads: number) => transformers('standard', threads),
};

export type Sides = { [Id in keyof typeof SIDES]: Awaited<ReturnType<(typeof SIDES)[Id]>> };

let side: object;

expose({
  async open(id: keyof Sides, threads: number, chosen: File[]): Promise<void> {
    if (!crossOriginIsolated) throw new Error('The page is not isolated, so wasm has no threads.');
    // The engine takes a thread for each core that it sees.
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: threads });
    side = await SIDES[id](threads, chosen);
  },
  call: (method: string, args: unknown[]): unknown => Reflect.get(side, method)(...args),
});
