import { countGpu } from '../../../bench/webgpu-traffic/counter';
import { randomFrom } from '../../../src/core/random';
import { newLora, newNames } from '../../../src/engine/adapter';
import { wasmBackend } from '../../../src/engine/backends/wasm';
import { webgpuBackend } from '../../../src/engine/webgpu/backend';
import { generate } from '../../../src/engine/generate';
import { Learner } from '../../../src/engine/learner';
import { score } from '../../../src/engine/score';
import { checkBackend } from '../../../src/engine/self-check';
import { kernelBackend } from '../../../src/engine/wasm/backend';
import { runKernelCase } from '../../support/kernel-cases';
import { compareDeviceTraining, lessonOf } from '../../support/device-training';
import { compareTiny, loadTransformer } from '../../support/reference';

async function open(path) {
  const response = await fetch(`fixtures/${path}`);
  return response.ok ? response.blob() : undefined;
}

const gpu = globalThis.GPUDevice && countGpu({ compute: true });
const loadTiny = () => loadTransformer(backend, { name: 'tiny', open: (file) => open(`models/tiny-qwen3/${file}`) });

let backend;
Object.assign(window, {
  /** Weights of more than 32 KiB are held in slices, as a real model's largest are. */
  async start({ id, without }) {
    backend = await (id === 'webgpu' ? webgpuBackend(navigator.gpu, { sliceBytes: 2 ** 15, without }) : wasmBackend());
    await checkBackend(backend);
    return backend.features;
  },
  async startKernels(options) {
    backend = await kernelBackend(options);
  },
  kernelCase: (name) => runKernelCase(backend, name),
  compare: (name) => compareTiny(backend, name, open),
  compareTraining: async () => compareDeviceTraining(await loadTiny()),
  /** The GPU's use in each round of training, scoring and generating on one model. */
  async soak(rounds) {
    const model = await loadTiny();
    const [lora, names] = [newLora(model.config, [0, 1], 2, randomFrom(1)), newNames(model.config, ['x'])];
    const tokens = [5, 6, { name: 'x', base: 7 }];
    async function train(initial) {
      const learner = new Learner(model, [], { initial });
      const device = learner.stayOnDevice();
      await learner.step([lessonOf(tokens)], { names: 0.1, weights: 0.01 });
      await device.fetch();
      device.release();
      return learner.adapter();
    }
    const uses = [];
    for (let round = 0; round < rounds; round++) {
      const { dispatches } = await gpu.during(async () =>
        score(model, [await train(lora), await train(names)], [tokens], () => 0),
      );
      const reply = await gpu.during(() => generate(model, [], [tokens], { maxTokens: 2, stopTokens: [] }));
      uses.push({ dispatches, reply, buffers: gpu.buffers.size });
    }
    return uses;
  },
});
