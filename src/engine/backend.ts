import type { InferenceSession, Tensor as OrtTensor } from 'onnxruntime-web';
import type { BackendId } from '../core/subject';
import type { Tensor } from '../core/tensor';

/** A tensor in a back end's memory. */
export interface Held {
  readonly dims: readonly number[];
  readonly size: number;
  dispose(): void;
}

export type Feeds = Record<string, Held>;

export interface Session {
  run(feeds: Feeds, outputs: string[]): Promise<Feeds>;
  release(): Promise<void>;
}

/** A tensor of zeros, with `size` numbers of each piece's source, from `at` on, put at `to`. */
export interface Assembly<Source = Held> {
  shape: number[];
  pieces: { from: Source; at: number; to: number; size: number }[];
}

/** Where graphs run. */
export interface Backend {
  id: BackendId;
  compile(model: Uint8Array): Promise<Session>;
  /** It may share the tensor's data. A `weight` that is a matrix is only ever the second factor of a product. */
  hold(tensor: Tensor, role?: 'weight'): Held;
  /** Shapes and indices stay on the CPU on every back end. */
  integers(values: number[]): Held;
  read(held: Held): Promise<Float32Array>;
  /** Makes tensors without reading their sources back. Only a GPU whose memory can be reached has it. */
  copy?(assemblies: Assembly[]): Held[];
}

type Runtime = Pick<typeof import('onnxruntime-web'), 'InferenceSession' | 'Tensor'>;

/** A back end whose tensors live in JavaScript's memory. */
export function runtimeBackend(id: BackendId, runtime: Runtime, options: InferenceSession.SessionOptions): Backend {
  return {
    id,
    // Batches keep changing shape, so a remembered allocation pattern would only hold memory.
    compile: (model) =>
      runtime.InferenceSession.create(model, { enableMemPattern: false, ...options }) as Promise<Session>,
    hold: ({ shape, data }) => new runtime.Tensor('float32', data, shape),
    integers: (values) => new runtime.Tensor('int64', BigInt64Array.from(values, BigInt), [values.length]),
    read: async (held) => (await (held as OrtTensor).getData()) as Float32Array,
  };
}
