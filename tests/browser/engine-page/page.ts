import { countGpu } from '../../../bench/webgpu-traffic/counter';
import { randomFrom } from '../../../src/core/random';
import { newLora, newNames, randomTensor } from '../../../src/engine/adapter';
import { wasmBackend } from '../../../src/engine/backends/wasm';
import { webgpuBackend } from '../../../src/engine/backends/webgpu';
import { generate } from '../../../src/engine/generate';
import { summarise } from '../../../src/engine/head';
import { Learner } from '../../../src/engine/learner';
import { gather } from '../../../src/engine/logits';
import { Scope } from '../../../src/engine/scope';
import { score } from '../../../src/engine/score';
import { checkBackend } from '../../../src/engine/self-check';
import { kernelBackend } from '../../../src/engine/wasm/backend';
import { runCases } from '../../support/operator-cases';
import { compareDeviceTraining, lessonOf } from '../../support/device-training';
import { compareTiny, loadTransformer, relativeGap } from '../../support/reference';

async function open(path) {
  const response = await fetch(`fixtures/${path}`);
  return response.ok ? response.blob() : undefined;
}

const gpu = globalThis.GPUDevice && countGpu({ compute: true });
const loadTiny = () => loadTransformer(backend, { name: 'tiny', open: (file) => open(`models/tiny-qwen3/${file}`) });

async function wideHeadOn(on) {
  const random = randomFrom('wide');
  const [width, rows] = [8, [...new Array(32).fill(512), 77]];
  const table = rows.map((count) => randomTensor([count, width], 1, random));
  const adapted = {
    model: { backend: on },
    config: { vocabulary: 32 * 512 + 77, normEpsilon: 1e-5 },
    gain: on.hold(randomTensor([width], 1, random)),
    headSlices: table.map((slice) => on.hold(slice)),
    headRows: (tokens) => gather(table[0].data, tokens, width),
  };
  return Scope.of(on, async (scope) => {
    const x = scope.hold(randomTensor([2, width], 1, random));
    const { readouts, backward } = await summarise(adapted, scope, x, [[3, 4], [5]]);
    const gradient = await on.read(
      await backward([
        { spread: 0.5, pulls: [1, -1] },
        { spread: 1, pulls: [-1] },
      ]),
    );
    return { tops: readouts.map(({ top }) => top), numbers: [readouts.map(({ logMass }) => logMass), gradient] };
  });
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
  /** The largest relative gap from wasm, in a head of as many slices as Qwen's. */
  async compareWideHead() {
    const [ours, theirs] = [await wideHeadOn(backend), await wideHeadOn(await wasmBackend())];
    return {
      tops: [ours.tops, theirs.tops],
      gap: Math.max(...ours.numbers.map((each, i) => relativeGap(each, theirs.numbers[i]))),
    };
  },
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
