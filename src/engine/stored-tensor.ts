/** A tensor in a file of any format, and how it becomes a weight at a precision. */
import type { QuantisedStore } from '../core/model-files';
import type { Precision } from '../core/precision';
import { sizeOf, type Tensor } from '../core/tensor';
import { UserError } from '../core/user-error';
import { fromBfloat16, fromFloat16, NoFloat16 } from './half';
import { BLOCK, BYTES, QUANTISERS, QUANTISERS_VERSION, type Dtype, type Matrix } from './matrix';

/** How a file holds numbers: so many in so many bytes. */
export interface Encoding {
  numbers: number;
  bytes: number;
  read(buffer: ArrayBuffer): Float32Array;
  /** A dtype that takes them without quantising them again. Unless it is `exact`, it rounds their scales. */
  packed?: { dtype: Dtype; exact: boolean; from(buffer: ArrayBuffer): Uint8Array };
}

export const FLOATS: Record<string, Encoding> = {
  F32: { numbers: 1, bytes: 4, read: (buffer) => new Float32Array(buffer) },
  F16: { numbers: 1, bytes: 2, read: (buffer) => fromFloat16(new Uint16Array(buffer)) },
  BF16: {
    numbers: 1,
    bytes: 2,
    read: (buffer) => fromBfloat16(new Uint16Array(buffer)),
    packed: { dtype: 'bf16', exact: true, from: (buffer) => new Uint8Array(buffer) },
  },
};

/** A tensor that has not been read yet. */
export interface StoredTensor {
  dtype: string;
  shape: number[];
  read(): Promise<Tensor>;
  /** Its numbers from `first` up to `last`, or to its end. Both are at the edge of a block. */
  readPart(first: number, last: number): Promise<Float32Array>;
  /** As a back end takes it. Only a matrix whose rows are whole blocks is quantised. */
  readWeight(precision: Precision, kept?: Kept): Promise<Tensor | Matrix>;
}

/** Where a tensor is kept once it has been quantised. */
export interface Kept {
  store: QuantisedStore;
  name: string;
}

/** A smaller matrix is quantised in about the time that storage takes to answer. */
const FEWEST_KEPT = 2 ** 16;

/** So many numbers are quantised at a time, so that a matrix is never held as floats. */
const PIECE = 2 ** 20;

/** `name` is for messages. `encoding` throws if the dtype cannot be read, which matters only for a tensor that is used. */
export function storedTensor(
  { name, dtype, shape }: { name: string; dtype: string; shape: number[] },
  encoding: () => Encoding,
  readBytes: (from: number, to: number) => Promise<ArrayBuffer>,
): StoredTensor {
  const [size, [rows, columns]] = [sizeOf(shape), shape];
  const byteAt = (number: number): number => (Math.min(size, number) / encoding().numbers) * encoding().bytes;
  const readPart = async (first: number, last: number) => encoding().read(await readBytes(byteAt(first), byteAt(last)));
  const read = async (): Promise<Tensor> => ({ shape, data: await readPart(0, size) });

  /** A q4 block's scale is a float16. */
  function held(to: Dtype, pack: () => Uint8Array): Uint8Array {
    try {
      return pack();
    } catch (cause) {
      if (!(cause instanceof NoFloat16)) throw cause;
      throw new UserError(`${name} has numbers that are too large for ${to}, or not finite.`, { cause });
    }
  }

  async function quantise(to: keyof typeof QUANTISERS): Promise<Uint8Array> {
    const bytes = new Uint8Array(size * BYTES[to]);
    for (let at = 0; at < size; at += PIECE) {
      const values = await readPart(at, at + PIECE);
      bytes.set(
        held(to, () => QUANTISERS[to](values)),
        at * BYTES[to],
      );
    }
    return bytes;
  }

  async function quantiseOnce(to: keyof typeof QUANTISERS, { store, name }: Kept): Promise<Uint8Array> {
    const key = `${name}.${to}-${QUANTISERS_VERSION}`;
    const earlier = await store.get(key).catch(() => undefined);
    if (earlier?.length === size * BYTES[to]) return earlier;
    const bytes = await quantise(to);
    await store.put(key, bytes).catch(() => {});
    return bytes;
  }

  async function readWeight(precision: Precision, kept?: Kept): Promise<Tensor | Matrix> {
    if (shape.length !== 2 || columns % BLOCK) return read();
    const { packed } = encoding();
    if (packed && (precision === 'f32' ? packed.exact : BYTES[packed.dtype] <= BYTES[precision])) {
      const [buffer, exact] = [await readBytes(0, byteAt(size)), precision === 'f32'];
      return { dtype: packed.dtype, rows, columns, exact, bytes: held(packed.dtype, () => packed.from(buffer)) };
    }
    if (precision === 'f32') return read();
    const bytes = await (kept && size >= FEWEST_KEPT ? quantiseOnce(precision, kept) : quantise(precision));
    return { dtype: precision, rows, columns, bytes };
  }

  return { dtype, shape, read, readPart, readWeight };
}
