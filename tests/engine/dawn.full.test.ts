/**
 * WebGPU under Node, with every optional feature that the GPU has. Without a GPU, a recent Mesa lavapipe serves.
 *
 * It is skipped where Dawn finds no adapter, as with Debian 12's Mesa 22.3, and `shader-f16` then goes untested. With
 * conda-forge's `mesa-lavapipe`, point `VK_ICD_FILENAMES` at its `share/vulkan/icd.d/lvp_icd.x86_64.json`.
 */
import { describe, expect, test } from 'vitest';
import { nodeGpuBackend } from '../../src/engine/backends/node-gpu';
import { expectAgreement, openFixture } from '../support/fixtures';
import { KERNEL_CASES, runKernelCase, wrongAmong } from '../support/kernel-cases';
import { compareTiny } from '../support/reference';

const backend = await nodeGpuBackend().catch(() => undefined);

describe.skipIf(!backend)(`on Dawn, with the features [${backend?.features}]`, () => {
  test.each(Object.keys(KERNEL_CASES))('%s agrees with the reference', async (name) => {
    expect(wrongAmong(await runKernelCase(backend, name))).toEqual([]);
  });

  test('a model has the logits, replies and gradients of transformers and PEFT', async () => {
    expectAgreement(await compareTiny(backend, 'tiny-qwen3', openFixture));
  });

  test.runIf(backend?.features.includes('shader-f16'))('float16 is used for weights that may be rounded', async () => {
    const name = 'linear, q8, rounded, many tokens';
    const plain = await nodeGpuBackend({ without: ['shader-f16'] });
    const [[halves], [floats]] = [await runKernelCase(backend, name), await runKernelCase(plain, name)];
    expect(halves.gap).toBeGreaterThan(10 * floats.gap);
  });
});
