import { describeError, UserError } from '../../core/user-error';
import { webgpuBackend, type GpuOptions } from '../webgpu/backend';

/** Named apart from its import, so that the project's types check where an optional dependency was left out. */
const DAWN: string = 'webgpu';

/** Dawn ends its devices when this is collected. */
let gpu: GPU | undefined;

/** WebGPU under Node, from Dawn, which is an optional dependency. */
export async function nodeGpuBackend(options?: GpuOptions): ReturnType<typeof webgpuBackend> {
  try {
    const { create, globals }: { create(flags: string[]): GPU; globals: object } = await import(
      /* @vite-ignore */ DAWN
    );
    Object.assign(globalThis, globals);
    return await webgpuBackend((gpu ??= create([])), options);
  } catch (error) {
    throw new UserError(`No GPU could be used: ${describeError(error)}`);
  }
}
