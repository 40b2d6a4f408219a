import { newNames } from '../../../src/engine/adapter';
import { wasmBackend } from '../../../src/engine/backends/wasm';
import { webgpuBackend } from '../../../src/engine/backends/webgpu';
import { generate } from '../../../src/engine/generate';
import { Learner } from '../../../src/engine/learner';
import { score } from '../../../src/engine/score';
import { checkBackend } from '../../../src/engine/self-check';
import { kernelBackend } from '../../../src/engine/wasm/backend';
import { runCases } from '../../support/operator-cases';
import { compareTiny, loadTransformer } from '../../support/reference';

async function open(path) {
  const response = await fetch(`fixtures/${path}`);
  return response.ok ? response.blob() : undefined;
}

/** Counts the GPU's dispatches, and its buffers that have not been destroyed. */
const gpu = { dispatches: 0, buffers: new Set() };
function watch(prototype, method, note) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    const result = original.apply(this, args);
    note(this, result);
    return result;
  };
}
if (globalThis.GPUDevice) {
  watch(GPUComputePassEncoder.prototype, 'dispatchWorkgroups', () => gpu.dispatches++);
  watch(GPUDevice.prototype, 'createBuffer', (_, buffer) => gpu.buffers.add(buffer));
  watch(GPUBuffer.prototype, 'destroy', (buffer) => gpu.buffers.delete(buffer));
}

let backend;
Object.assign(window, {
  async start(id) {
    backend = await (id === 'webgpu' ? webgpuBackend() : wasmBackend());
    await checkBackend(backend);
  },
  async startKernels(options) {
    backend = await kernelBackend(options);
  },
  /** Floats travel as base64, which is far faster than a list of them. */
  cases: async (op) =>
    (await runCases(backend, op)).map(({ dims, data }) => ({ dims, bytes: new Uint8Array(data.buffer).toBase64() })),
  compare: (name) => compareTiny(backend, name, open),
  /** The GPU's use after each round of training, scoring and generating on one model. */
  async soak(rounds) {
    const model = await loadTransformer(backend, { name: 'tiny', open: (file) => open(`models/tiny-qwen3/${file}`) });
    const learner = new Learner(model, [], { initial: newNames(model.config, ['x']) });
    const tokens = [5, 6, { name: 'x', base: 7 }];
    const lesson = { tokens, targets: [{ allowed: [1, 2], probabilities: [1, 0], massWeight: 0.1 }] };
    const uses = [];
    for (let round = 0; round < rounds; round++) {
      await learner.step([lesson], { names: 0.1, weights: 0 });
      await score(model, [learner.adapter()], [tokens], () => 0);
      await generate(model, [], [tokens], { maxTokens: 2, stopTokens: [] });
      uses.push({ dispatches: gpu.dispatches, buffers: gpu.buffers.size });
    }
    return uses;
  },
});
