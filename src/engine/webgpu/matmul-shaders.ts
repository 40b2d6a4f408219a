/**
 * Matmuls with a weight `w` of [p.rows, p.columns] in the variant's dtype, which may be a slice of a larger one that begins
 * at row `p.first`. Their LoRA's parts lie between neighbouring entries of `p.partColumns` and of `p.partRanks`.
 *
 * With `shader-f16`, a tile of q8 or q4 weights is held in float16, so a weight must be under 65,504. Sums are float32.
 */
import { ACTIVE_TOKENS, EVERY_TOKEN } from '../backend';
import type { Dtype } from '../matrix';
import type { Shader } from './device';

export const when = (condition: boolean, code: string, otherwise = ''): string => (condition ? code : otherwise);

const four = (each: (i: number) => string): string => [0, 1, 2, 3].map(each).join(', ');

/** Adds an optional operand's number, if there is one. */
export const plus = (sum: string, name: string, at: string): string =>
  `if (p.has_${name} == 1u) { ${sum} += ${name}[${at}]; }`;

const SUBGROUP =
  '@builtin(subgroup_id) subgroup: u32, @builtin(subgroup_size) size: u32, @builtin(subgroup_invocation_id) place: u32';

/** `<name>4(at, left)` gives four numbers from `at` on, and zeros for those past the first `left`, which is at least 1. */
const quadOf = (name: string, number = (at: string) => `${name}[${at}]`): string => `
fn ${name}4(at: u32, left: u32) -> vec4f {
  let steps = vec4u(0u, 1u, 2u, 3u);
  let places = at + min(steps, vec4u(left - 1u));
  return select(vec4f(), vec4f(${four((i) => number(`places[${i}]`))}), steps < vec4u(left));
}`;

/** Four weights from number `at` on, which is a multiple of 4 unless they are f32. matrix.ts has the layouts. */
const DECODE: Record<Dtype, string> = {
  f32: 'return w4(at, p.columns - column);',
  bf16: `
  let pairs = vec2u(w[at / 2u], w[at / 2u + 1u]);
  return bitcast<vec4f>(vec4u(pairs.x << 16u, pairs.x & 0xffff0000u, pairs.y << 16u, pairs.y & 0xffff0000u));`,
  q8: `
  let block = at / 32u * 9u;
  let bytes = vec4u(w[block + 1u + at % 32u / 4u]) << vec4u(24u, 16u, 8u, 0u);
  return bitcast<f32>(w[block]) * vec4f(bitcast<vec4i>(bytes) >> vec4u(24u));`,
  q4: `
  let block = at / 32u * 5u;
  let word = block + 1u + at % 8u / 2u;
  let levels = vec4u(w[word], w[word], w[word + 1u], w[word + 1u]) >> (vec4u(0u, 16u, 0u, 16u) + at % 32u / 8u * 4u);
  let line = unpack2x16float(w[block]);
  return line.x * vec4f(levels & vec4u(15u)) + line.y;`,
};

/** Past the last row it repeats that one. */
const weights = (dtype: string): string => `
${when(
  dtype === 'f32',
  quadOf('w', (at) => `bitcast<f32>(w[${at}])`),
)}
fn weight4(row: u32, column: u32) -> vec4f {
  let at = min(row, p.rows - 1u) * p.columns + column;
  ${DECODE[dtype as Dtype]}
}`;

const PARTS = `
fn partOf(index: u32, edges: vec4u) -> u32 { return u32(index >= edges[1]) + u32(index >= edges[2]); }

/** The ranks that write to any column from the first to the last. */
fn ranksOf(first: u32, last: u32) -> vec2u {
  return vec2u(p.partRanks[partOf(first, p.partColumns)], p.partRanks[partOf(last, p.partColumns) + 1u]);
}

/** Where B has this rank and column, which must be of the same part. */
fn placeInB(part: u32, rank: u32, column: u32) -> u32 {
  let columns = p.partColumns[part + 1u] - p.partColumns[part];
  return p.partB[part] + (rank - p.partRanks[part]) * columns + column - p.partColumns[part];
}`;

const LORA = `
${PARTS}
${quadOf('lora')}

fn loraB(rank: u32, column: u32) -> f32 {
  let part = partOf(rank, p.partRanks);
  let own = clamp(column, p.partColumns[part], p.partColumns[part + 1u] - 1u);
  return select(0.0, lora[placeInB(part, rank, own)], own == column);
}`;

const ACTS = `
fn acts(rank: u32, token: u32) -> bool {
  if (p.has_members == 0u) { return true; }
  let owner = lora[p.owners + rank];
  let member = members[token];
  return (owner == ${EVERY_TOKEN}) | ((member >= 0) & ((owner == ${ACTIVE_TOKENS}) | (owner == member)));
}`;

const INPUT = `
${quadOf('x')}
${quadOf('gain')}
fn gained(raw: vec4f, k: u32) -> vec4f {
  if (p.has_gain == 0u) { return raw; }
  return raw * gain4(k, p.columns - k);
}
fn input4(token: u32, k: u32) -> vec4f { return gained(x4(token * p.columns + k, p.columns - k), k); }`;

/** A workgroup of `matvec` makes so many outputs, and can find so many ranks of x Aᵀ by itself. */
export const [MATVEC_ROWS, MOST_INLINE_RANKS] = [16, 32];

/**
 * y = norm(x) Wᵀ + bias + LoRA + base, for a few tokens, in one dispatch. Each of four groups of 32 threads sweeps four rows
 * of W. The norm's scale is one number, so it is applied last. Without `narrow`, each workgroup finds the ranks that it needs.
 * With subgroups, each `stride` neighbouring threads first add up their parts among themselves.
 */
export const matvec: Shader = (has, dtype) => {
  const inline = has('lora') && !has('narrow');
  return `
${weights(dtype)}
${INPUT}
${when(has('lora'), LORA)}
${when(inline, ACTS)}
var<workgroup> sums: array<vec4f, 128>;
var<workgroup> squares: array<f32, 32>;
${when(inline, `var<workgroup> ranks: array<f32, ${32 * MOST_INLINE_RANKS}>;`)}

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) group: vec3u, ${when(has('subgroups'), SUBGROUP, '@builtin(local_invocation_index) id: u32')}) {
  ${when(has('subgroups'), 'let id = subgroup * size + place; let stride = min(size, 32u);', 'let stride = 1u;')}
  let token = group.y;
  let lane = id % 32u;
  let top = group.x * ${MATVEC_ROWS}u;
  let row = top + id / 32u * 4u;
  var sum = vec4f();
  var square = 0.0;
  for (var k = 4u * lane; k < p.columns; k += 128u) {
    let raw = x4(token * p.columns + k, p.columns - k);
    square += dot(raw, raw);
    sum += gained(raw, k) * mat4x4f(${four((i) => `weight4(row + ${i}u, k)`)});
  }
  ${when(
    has('subgroups'),
    `for (var apart = 1u; apart < stride; apart *= 2u) {
    sum += subgroupShuffleXor(sum, apart);
    square += subgroupShuffleXor(square, apart);
  }`,
  )}
  sums[id] = sum;
  if (id < 32u) { squares[id] = square; }

  ${when(has('lora'), `let span = ranksOf(p.first + top, p.first + top + ${MATVEC_ROWS - 1}u);`)}
  ${when(
    inline,
    `for (var rank = span.x + id / 32u; rank < span.y; rank += 4u) {
    var part = 0.0;
    for (var k = select(p.columns, 4u * lane, acts(rank, token)); k < p.columns; k += 128u) {
      part += dot(input4(token, k), lora4(p.a + rank * p.columns + k, p.columns - k));
    }
    ranks[(rank - span.x) * 32u + lane] = part;
  }
  workgroupBarrier();
  if (id < span.y - span.x) {
    for (var i = 1u; i < 32u; i++) { ranks[id * 32u] += ranks[id * 32u + i]; }
  }`,
  )}
  workgroupBarrier();

  if (id >= ${MATVEC_ROWS}u || top + id >= p.rows) { return; }
  let column = p.first + top + id;
  var total = 0.0;
  square = 0.0;
  for (var i = 0u; i < 32u; i += stride) {
    total += sums[id / 4u * 32u + i][id % 4u];
    square += squares[i];
  }
  ${when(
    has('lora'),
    `for (var rank = span.x; rank < span.y; rank++) {
    total += ${when(inline, 'ranks[(rank - span.x) * 32u]', 'narrow[token * p.rank + rank]')} * loraB(rank, column);
  }`,
  )}
  if (p.has_gain == 1u) { total *= inverseSqrt(square / f32(p.columns) + p.epsilon); }
  let at = token * p.outputs + column;
  ${plus('total', 'bias', 'column')}
  ${plus('total', 'base', 'at')}
  y[at] = total;
}`;
};

/** y [n, rank] = x Aᵀ, or backward x Bᵀ, with zeros where a rank does not act. `p.lanes` threads share each number. */
export const narrow: Shader = (_, way) => `
${INPUT}
${LORA}
${ACTS}
var<workgroup> sums: array<f32, 128>;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) id: u32) {
  let at = ((group.y * p.across + group.x) * 128u + id) / p.lanes;
  let token = at / p.rank;
  let rank = at % p.rank;
  var sum = 0.0;
  if (token < p.n && acts(rank, token)) {
    ${when(
      way === 'backward',
      `let part = partOf(rank, p.partRanks);
    let first = p.partColumns[part];
    let row = placeInB(part, rank, first);
    let end = p.partColumns[part + 1u];`,
      `let first = 0u;
    let row = p.a + rank * p.columns;
    let end = p.columns;`,
    )}
    for (var k = first + id % p.lanes * 4u; k < end; k += 4u * p.lanes) {
      sum += dot(input4(token, k), lora4(row + k - first, end - k));
    }
  }
  sums[id] = sum;
  workgroupBarrier();
  if (id % p.lanes > 0u || token >= p.n) { return; }
  for (var i = 1u; i < p.lanes; i++) { sum += sums[id + i]; }
  y[at] = sum;
}`;

/** Adds to the gradient of a trained rank: a thread takes a column of its A, or after those one of its B. */
export const loraGradients: Shader = () => `
${PARTS}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let rank = id.y;
  let part = partOf(rank, p.partRanks);
  if (rank + p.partTrained[part] < p.partRanks[part + 1u]) { return; }
  var sum = 0.0;
  if (id.x < p.inputs) {
    for (var token = 0u; token < p.n; token++) { sum += dNarrow[token * p.rank + rank] * x[token * p.inputs + id.x]; }
    gradient[p.a + rank * p.inputs + id.x] += sum;
    return;
  }
  let column = p.partColumns[part] + id.x - p.inputs;
  if (column >= p.partColumns[part + 1u]) { return; }
  for (var token = 0u; token < p.n; token++) { sum += narrow[token * p.rank + rank] * dy[token * p.outputs + column]; }
  gradient[placeInB(part, rank, column)] += sum;
}`;

export const TILE = { rows: 32, columns: 64 };

/**
 * A tile of y, of which each thread sums four rows by four columns, 16 steps at a time through workgroup memory.
 *   forward      y = x Wᵀ + narrow B + bias + base
 *   backward     y = x W + narrow A + base; `onward` adds to y instead, for a weight's later slices
 *   transposed   y = xᵀ W
 * Weights that may be rounded wait there as float16, if the device has that. Activations can exceed its range, so x does not.
 */
export const matmul: Shader = (has, variant) => {
  const [dtype, rounding, way] = variant.split(' ');
  const held = rounding === 'rounded' && has('shader-f16') ? 'vec4h' : 'vec4f';
  const forward = way === 'forward';
  const [depth, width] = forward ? ['p.columns', 'p.rows'] : ['p.rows', 'p.columns'];
  const loraRow = forward
    ? `vec4f(${four((i) => `loraB(rank, column + ${i}u)`)})`
    : 'lora4(p.a + rank * p.columns + column, left)';
  return `
${weights(dtype)}
${quadOf('x', way === 'transposed' ? (at) => `x[(${at}) % p.rows * p.m + (${at}) / p.rows]` : undefined)}
${when(has('lora'), LORA)}
var<workgroup> xs: array<vec4f, 128>;
var<workgroup> ws: array<${held}, 256>;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) id: u32) {
  let corner = group.xy * vec2u(${TILE.columns}u, ${TILE.rows}u);
  let across = id % 16u;
  let down = id / 16u * 4u;
  // Weights past the edges repeat those at the edge. They meet zeros of x, or give numbers that are not written.
  let last = (p.columns - 1u) / 4u * 4u;
  var sums = mat4x4f();
  for (var done = 0u; done < ${depth}; done += 16u) {
    let row = corner.y + id / 4u;
    let k = done + id % 4u * 4u;
    xs[id] = vec4f();
    if (row < p.m && k < ${depth}) { xs[id] = x4(row * p.stride + k ${when(!forward, '+ p.first')}, ${depth} - k); }
    for (var i = id; i < 256u; i += 128u) {
      ${when(
        forward,
        `ws[(i % 4u * 4u + i / 4u % 4u) * 16u + i / 16u] = ${held}(weight4(corner.x + i / 4u, min(k, last)));`,
        `ws[i] = ${held}(weight4(done + i / 16u, min(corner.x + i % 16u * 4u, last)));`,
      )}
    }
    workgroupBarrier();
    for (var quad = 0u; quad < 4u; quad++) {
      let block = mat4x4f(${four((i) => `vec4f(ws[(4u * quad + ${i}u) * 16u + across])`)});
      sums += ${forward ? 'transpose(block)' : 'block'} * mat4x4f(${four((i) => `xs[(down + ${i}u) * 4u + quad]`)});
    }
    workgroupBarrier();
  }

  if (corner.x + 4u * across >= ${width} || corner.y + down >= p.m) { return; }
  let left = ${width} - corner.x - 4u * across;
  let column = corner.x + 4u * across ${when(forward, '+ p.first')};
  ${when(
    has('lora'),
    `let span = ${forward ? 'ranksOf(column, column + 3u)' : 'vec2u(0u, p.rank)'};
  let rows = min(corner.y + down + vec4u(0u, 1u, 2u, 3u), vec4u(p.m - 1u)) * p.rank;
  for (var rank = span.x; rank < span.y; rank++) {
    let term = ${loraRow};
    sums += mat4x4f(${four((i) => `narrow[rows[${i}] + rank] * term`)});
  }`,
  )}
  for (var i = 0u; i < min(4u, p.m - corner.y - down); i++) {
    for (var j = 0u; j < min(4u, left); j++) {
      let at = (corner.y + down + i) * p.outputs + column + j;
      var total = sums[i][j];
      ${plus('total', 'bias', 'column + j')}
      ${plus('total', 'base', 'at')}
      y[at] ${way === 'onward' ? '+=' : '='} total;
    }
  }
}`;
};
