import { UserError } from '../../core/user-error';
import {
  QUERY,
  SUMMARY,
  type Attention,
  type Backend,
  type Convolution,
  type DeviceTensor,
  type Lora,
  type Norm,
  type Weight,
} from '../backend';
import { BYTES, mayRound, sliceRows, type Dtype } from '../matrix';
import { featuresOf, Gpu, type Dispatch, type Feature, type GpuTensor, type Shader } from './device';
import { loraGradients, matmul, matvec, MATVEC_ROWS, MOST_INLINE_RANKS, narrow, TILE } from './matmul-shaders';
import * as shaders from './shaders';

/** A weight, in slices of rows that each fit a binding. */
interface GpuWeight extends Weight {
  dtype: Dtype;
  /** Its dtype, and whether a tile of it may be `rounded` or must be `exact`. */
  form: string;
  slices: { first: number; w: GpuTensor }[];
}

/** What every device can bind at once. */
const SLICE_BYTES = 2 ** 27;

const MOST_GROUPS = 65535;

/** Up to this many tokens, each sweeps the weight by itself. */
const MOST_MATVEC_TOKENS = 4;

/** Every workgroup reads its ranks of A again. Past this many numbers in all, one more dispatch should cost less. */
const MOST_INLINE_READS = 2 ** 21;

function loraSizes(lora: Lora): Dispatch['sizes'] {
  const { parts, rank } = lora;
  const outputs = parts.reduce((sum, { columns }) => sum + columns, 0);
  const each = (field: keyof Lora['parts'][0], beyond: number): number[] =>
    [0, 1, 2, 3].map((i) => parts[i]?.[field] ?? beyond);
  return {
    partColumns: each('firstColumn', outputs),
    partRanks: each('firstRank', rank),
    partTrained: each('trained', 0),
    partB: each('b', 0),
    a: lora.a,
    owners: lora.members,
    rank,
  };
}

function findsOwnRanks({ parts, rank, gradient }: Lora, { rows, columns }: Weight): boolean {
  const aligned = parts.every((part) => part.columns % MATVEC_ROWS === 0);
  const most = aligned ? Math.max(...parts.map(({ ranks }) => ranks)) : rank;
  return !gradient && most <= MOST_INLINE_RANKS && (rows / MATVEC_ROWS) * most * columns <= MOST_INLINE_READS;
}

export interface GpuOptions {
  sliceBytes?: number;
  /** Features to leave unused, although the device has them. */
  without?: Feature[];
}

/** Weights and activations stay on the GPU. After a lost device or a failed allocation, every read is refused. */
export async function webgpuBackend(
  system: GPU | undefined = navigator.gpu,
  { sliceBytes = SLICE_BYTES, without = [] }: GpuOptions = {},
): Promise<Backend & { features: Feature[] }> {
  const adapter = await system?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new UserError('This system offers no WebGPU adapter.');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const features = featuresOf(system, adapter).filter((feature) => !without.includes(feature));
  const requiredLimits = { maxBufferSize, maxStorageBufferBindingSize };
  const gpu = new Gpu(await adapter.requestDevice({ requiredFeatures: features, requiredLimits }), features);

  /** A thread for each number of a grid. */
  function pointwise(
    shader: Shader,
    rows: number,
    width: number,
    { sizes, ...rest }: Omit<Dispatch, 'groups' | 'sizes'> & Partial<Dispatch>,
  ): void {
    const groups = Math.min(MOST_GROUPS, Math.ceil((rows * width) / shaders.THREADS));
    gpu.dispatch(shader, { ...rest, sizes: { ...sizes, count: rows * width, width }, groups: [groups] });
  }

  function normalise(
    x: DeviceTensor,
    { gain, epsilon, span }: Norm,
    base?: DeviceTensor,
    dy?: DeviceTensor,
  ): GpuTensor {
    const y = gpu.blank(x.rows, x.columns);
    const sizes = { width: x.columns, span, gainWidth: gain.columns, gainStride: gain.rows > 1 ? gain.columns : 0 };
    const groups: Dispatch['groups'] = [x.columns / span, x.rows];
    gpu.dispatch(shaders.rmsNorm, {
      variant: String(shaders.threadsFor(span / 8)),
      read: { x, gain, dy },
      optional: { base },
      write: { y },
      sizes,
      floats: { epsilon },
      groups,
    });
    return y;
  }

  function narrowed(way: 'forward' | 'backward', x: DeviceTensor, lora: Lora, gain?: DeviceTensor): GpuTensor {
    const y = gpu.blank(x.rows, lora.rank);
    const lanes = shaders.threadsFor(x.columns / 32);
    const count = Math.ceil((x.rows * lora.rank * lanes) / 128);
    const across = Math.min(count, MOST_GROUPS);
    gpu.dispatch(narrow, {
      variant: way,
      read: { x, lora: lora.values },
      optional: { gain, members: lora.active },
      write: { y },
      sizes: { ...loraSizes(lora), columns: x.columns, n: x.rows, lanes, across },
      groups: [across, Math.ceil(count / across)],
    });
    return y;
  }

  function tiled(
    variant: string,
    y: GpuTensor,
    w: DeviceTensor,
    { bias, base, ...read }: Dispatch['read'],
    sizes: Dispatch['sizes'],
  ): void {
    const width = variant.endsWith('forward') ? w.rows : w.columns;
    gpu.dispatch(matmul, {
      variant,
      read: { ...read, w },
      optional: { bias, base },
      write: { y },
      sizes: { ...sizes, m: y.rows, outputs: y.columns, rows: w.rows, columns: w.columns },
      groups: [Math.ceil(width / TILE.columns), Math.ceil(y.rows / TILE.rows)],
      cost: y.rows * w.rows * w.columns,
    });
  }

  function rope(
    qkv: DeviceTensor,
    { heads, keyHeads, headWidth, angles, ancestors }: Attention,
    sign: number,
    cache?: DeviceTensor,
  ): void {
    pointwise(shaders.rope, qkv.rows, qkv.columns / 2, {
      read: { angles, ancestors },
      write: { qkv, ...(cache && { cache }) },
      sizes: { heads, keyHeads, headWidth },
      floats: { sign },
    });
  }

  function eachHead(
    shader: Shader,
    groups: Dispatch['groups'],
    attention: Attention,
    operands: Pick<Dispatch, 'read' | 'write'>,
  ): void {
    const { heads, keyHeads, headWidth, scale } = attention;
    gpu.dispatch(shader, {
      ...operands,
      variant: String(headWidth),
      sizes: { heads, keyHeads },
      floats: { scale },
      groups,
    });
  }

  function convolve(y: GpuTensor, { filter, cache, ancestors }: Convolution, read: Dispatch['read']): GpuTensor {
    const operands = { read: { ...read, taps: filter, cache, ancestors }, write: { y } };
    pointwise(shaders.shortConv, y.rows, filter.columns, { ...operands, sizes: { taps: filter.rows } });
    return y;
  }

  const onLogits = (
    logits: DeviceTensor,
    queries: DeviceTensor,
    summary: DeviceTensor,
  ): Pick<Dispatch, 'sizes' | 'groups'> => ({
    sizes: { vocabulary: logits.columns, queryWidth: queries.columns, summaryWidth: summary.columns },
    groups: [logits.rows],
  });

  return {
    id: 'webgpu',
    features,

    tensor(rows, columns, fill) {
      if (!fill) return gpu.zeros(rows, columns);
      const data = new Float32Array(rows * columns);
      fill(data);
      return gpu.upload(rows, columns, data);
    },

    lists: (packed) => gpu.upload(1, packed.length, packed),

    weight(matrix): GpuWeight {
      const { rows, columns, dtype } = matrix;
      const most = MATVEC_ROWS * Math.max(1, Math.floor(sliceBytes / (MATVEC_ROWS * columns * BYTES[dtype])));
      const slices = Array.from({ length: Math.ceil(rows / most) }, (_, i) => {
        const slice = sliceRows(matrix, i * most, most);
        return { first: i * most, w: gpu.uploadLasting(slice.rows, columns, slice.bytes) };
      });
      const form = `${dtype} ${mayRound(matrix) ? 'rounded' : 'exact'}`;
      return { rows, columns, dtype, form, slices, dispose: () => slices.forEach(({ w }) => w.dispose()) };
    },

    read: (tensor) => gpu.read(tensor as GpuTensor),

    linear(x, { weight, bias, lora }, { norm, residual: base } = {}) {
      const { dtype, form, slices } = weight as GpuWeight;
      const few = x.rows <= MOST_MATVEC_TOKENS;
      const normed = norm && (!few || lora?.gradient) ? normalise(x, norm) : undefined;
      const [input, gain] = normed ? [normed] : [x, norm?.gain];
      const found = lora && !(few && findsOwnRanks(lora, weight)) ? narrowed('forward', input, lora, gain) : undefined;
      const read = { x: input, lora: lora?.values, narrow: found };
      const y = gpu.blank(x.rows, weight.rows);
      for (const { first, w } of slices) {
        const sizes = { ...(lora && loraSizes(lora)), first };
        if (!few) tiled(`${form} forward`, y, w, { ...read, bias, base }, { ...sizes, stride: x.columns });
        else {
          gpu.dispatch(matvec, {
            variant: dtype,
            read: { ...read, w },
            optional: { gain, bias, base, ...(lora && !found && { members: lora.active }) },
            write: { y },
            sizes: { ...sizes, outputs: y.columns, rows: w.rows, columns: w.columns },
            floats: { epsilon: norm?.epsilon ?? 0 },
            groups: [Math.ceil(w.rows / MATVEC_ROWS), x.rows],
          });
        }
      }
      normed?.dispose();
      if (lora?.gradient) return { y, narrow: found };
      found?.dispose();
      return { y };
    },

    loraBackward(dy, lora, kept) {
      const dNarrow = narrowed('backward', dy, lora);
      if (!kept || !lora.gradient) return dNarrow;
      const widest = Math.max(...lora.parts.map(({ columns }) => columns));
      gpu.dispatch(loraGradients, {
        read: { ...kept, dy, dNarrow },
        write: { gradient: lora.gradient },
        sizes: { ...loraSizes(lora), n: dy.rows, inputs: kept.x.columns, outputs: dy.columns },
        groups: [Math.ceil((kept.x.columns + widest) / 64), lora.rank],
      });
      return dNarrow;
    },

    linearBackward(dy, { weight, lora }, dNarrow, base) {
      const { form, slices } = weight as GpuWeight;
      const dx = gpu.blank(dy.rows, weight.columns);
      for (const { first, w } of slices) {
        const sizes = { first, stride: dy.columns };
        if (first > 0) tiled(`${form} onward`, dx, w, { x: dy }, sizes);
        else if (!lora || !dNarrow) tiled(`${form} backward`, dx, w, { x: dy, base }, sizes);
        else
          tiled(
            `${form} backward`,
            dx,
            w,
            { x: dy, base, lora: lora.values, narrow: dNarrow },
            { ...loraSizes(lora), ...sizes },
          );
      }
      return dx;
    },

    matmulTransposed(a, b) {
      const c = gpu.blank(a.columns, b.columns);
      tiled('f32 exact transposed', c, b, { x: a }, { first: 0, stride: a.rows });
      return c;
    },

    rmsNorm: (x, norm, residual) => normalise(x, norm, residual),
    rmsNormBackward: (dy, x, norm, base) => normalise(x, norm, base, dy),

    attention(qkv, attention) {
      const { heads, headWidth, cache, ancestors } = attention;
      const [y, logTotals] = [gpu.blank(qkv.rows, heads * headWidth), gpu.blank(qkv.rows, heads)];
      rope(qkv, attention, 1, cache);
      eachHead(shaders.attend, [heads, qkv.rows], attention, {
        read: { qkv, cache, ancestors },
        write: { y, logTotals },
      });
      return { y, logTotals };
    },

    attentionBackward(dy, { qkv, y, logTotals }, attention) {
      const { heads, keyHeads, cache, ancestors } = attention;
      const descendants = attention.descendants();
      const [dQkv, means] = [gpu.blank(qkv.rows, qkv.columns), gpu.blank(qkv.rows, heads)];
      eachHead(shaders.queryGradients, [heads, qkv.rows], attention, {
        read: { qkv, cache, ancestors, y, logTotals, dy },
        write: { dQkv, means },
      });
      eachHead(shaders.keyGradients, [keyHeads, qkv.rows], attention, {
        read: { qkv, descendants, logTotals, dy, means },
        write: { dQkv },
      });
      rope(dQkv, attention, -1);
      means.dispose();
      return dQkv;
    },

    shortConv(bcx, convolution) {
      const { cache, ancestors } = convolution;
      pointwise(shaders.gateInputs, bcx.rows, cache.columns, { read: { bcx, ancestors }, write: { cache } });
      return convolve(gpu.blank(bcx.rows, cache.columns), convolution, { bcx });
    },

    shortConvBackward: (dy, bcx, convolution) =>
      convolve(gpu.blank(bcx.rows, bcx.columns), convolution, { bcx, dy, descendants: convolution.descendants() }),

    glu(gateUp, variant) {
      const y = gpu.blank(gateUp.rows, gateUp.columns / 2);
      pointwise(shaders.glu, y.rows, y.columns, { variant, read: { gateUp }, write: { y } });
      return y;
    },

    gluBackward(dy, gateUp, variant) {
      const y = gpu.blank(gateUp.rows, gateUp.columns);
      pointwise(shaders.glu, dy.rows, dy.columns, { variant, read: { gateUp, dy }, write: { y } });
      return y;
    },

    sumRows(x, lists, count, base) {
      const y = gpu.blank(count, x.columns);
      pointwise(shaders.sumRows, count, x.columns, { read: { x, lists }, optional: { base }, write: { y } });
      return y;
    },

    summarise(logits, queries) {
      const summary = gpu.zeros(logits.rows, SUMMARY.answers + (queries.columns - QUERY.answers) / 2);
      gpu.dispatch(shaders.summarise, {
        read: { logits, queries },
        write: { summary },
        ...onLogits(logits, queries, summary),
      });
      return summary;
    },

    crossEntropyBackward(logits, queries, summary) {
      const operands = { read: { queries, summary }, write: { logits } };
      gpu.dispatch(shaders.crossEntropyBackward, { ...operands, ...onLogits(logits, queries, summary) });
    },

    squares(x) {
      const count = x.rows * x.columns;
      const groups = Math.min(256, Math.ceil(count / 4096));
      const y = gpu.blank(groups, 1);
      gpu.dispatch(shaders.squares, { read: { x }, write: { y }, sizes: { count, groups }, groups: [groups] });
      return y;
    },

    adam(values, gradient, first, second, step) {
      const { clip, firstDecay, secondDecay, scale, correction, epsilon } = step;
      const floats = {
        clip,
        firstDecay,
        secondDecay,
        scale,
        correction,
        epsilon,
        firstShare: 1 - firstDecay,
        secondShare: 1 - secondDecay,
      };
      pointwise(shaders.adam, 1, gradient.columns, { read: { gradient }, write: { values, first, second }, floats });
    },
  };
}
