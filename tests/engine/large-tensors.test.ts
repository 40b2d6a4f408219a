import { expect, test } from 'vitest';
import { sizeOf, zeros } from '../../src/core/tensor';
import type { Backend } from '../../src/engine/backend';
import { wasmBackend } from '../../src/engine/backends/wasm';
import { readConfig, weightShapes } from '../../src/engine/config';
import { score } from '../../src/engine/score';
import { Transformer } from '../../src/engine/transformer';
import { Heap } from '../../src/engine/wasm/heap';

/** The float32 numbers that fit the smallest binding that WebGPU allows an adapter to offer. */
const BINDING = 2 ** 27 / 4;

test("with Qwen's vocabulary no tensor outgrows a binding, and only the answer's logits are computed", async () => {
  const [vocabulary, width, length] = [151_936, 224, 300];
  expect(vocabulary * Math.min(width, length)).toBeGreaterThan(BINDING);

  const base = await wasmBackend();
  const [held, computed]: number[][] = [[], []];
  const backend: Backend = {
    ...base,
    hold: (tensor, ...rest) => (held.push(tensor.data.length), base.hold(tensor, ...rest)),
    async compile(model) {
      const session = await base.compile(model);
      return {
        release: () => session.release(),
        async run(feeds, outputs) {
          const results = await session.run(feeds, outputs);
          for (const { dims } of Object.values(results)) computed.push(sizeOf(dims));
          return results;
        },
      };
    },
  };
  const sizes = { vocab_size: vocabulary, hidden_size: width, intermediate_size: 16, num_hidden_layers: 1 };
  const config = readConfig({ model_type: 'llama', ...sizes, num_attention_heads: 2, tie_word_embeddings: true }, 'it');
  const weights = Object.entries(weightShapes(config)).map(([name, shape]) => [name, zeros(...shape)]);
  const model = await Transformer.load(backend, config, weights);

  expect(await score(model, [], [Array(length).fill(1)], (logits) => logits.length)).toEqual([vocabulary]);
  await model.dispose();
  expect(Math.max(...held, ...computed)).toBeLessThanOrEqual(BINDING);
  const total = computed.reduce((sum, size) => sum + size);
  expect(total).toBeGreaterThan(vocabulary);
  expect(total).toBeLessThan(3 * vocabulary);
});

test("more than wasm's 4 GiB is refused with the reason, and the heap can still be used", () => {
  const heap = new Heap(false);
  const first = heap.allocate(64);
  expect(() => heap.allocate(2 ** 32)).toThrow(/ran out of memory\. Choose a smaller model/);
  expect(heap.allocate(64)).toBe(first + 64);
});
