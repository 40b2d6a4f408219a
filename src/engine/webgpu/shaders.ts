/** Every kernel but the matmuls. backend.ts describes the operations, and device.ts how operands are declared. */
import { QUERY, SUMMARY } from '../backend';
import type { Shader } from './device';
import { plus, when } from './matmul-shaders';

export const THREADS = 64;

/** A power of two that is enough for so many pieces of work, or as many threads as a workgroup has. */
export const threadsFor = (pieces: number): number => Math.min(THREADS, 2 ** Math.ceil(Math.log2(Math.max(1, pieces))));

/** Runs `body` for each `row` and `column` of a grid of `p.count` numbers, in rows of `p.width`. */
const pointwise = (body: string): string => `
@compute @workgroup_size(${THREADS})
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var at = id.x; at < p.count; at += groups.x * ${THREADS}u) {
    let row = at / p.width;
    let column = at % p.width;
    ${body}
  }
}`;

/** A workgroup for each `item`. `sumOf` leaves on the board each thread's part, or with `subgroups` each subgroup's. */
const together = (body: string, threads: number | string = THREADS, subgroups = false): string => `
const THREADS = ${threads}u;
var<workgroup> board: array<vec2f, THREADS>;
${when(subgroups, 'var<private> ownSubgroup: u32; var<private> subgroupCount: u32;')}

/** The sum of every thread's part. */
fn sumOf(part: vec2f, id: u32) -> vec2f {
  ${when(subgroups, 'let own = subgroupAdd(part); if (subgroupElect()) { board[ownSubgroup] = own; }', 'board[id] = part;')}
  workgroupBarrier();
  var sum = vec2f();
  for (var i = 0u; i < ${when(subgroups, 'subgroupCount', 'THREADS')}; i++) { sum += board[i]; }
  return sum;
}

@compute @workgroup_size(THREADS)
fn main(
  @builtin(workgroup_id) item: vec3u, @builtin(local_invocation_index) id: u32,
  ${when(subgroups, '@builtin(subgroup_id) subgroup: u32, @builtin(num_subgroups) count: u32')}
) {
  ${when(subgroups, 'ownSubgroup = subgroup; subgroupCount = count;')}
  ${body}
}`;

/** For a span of a row. With `dy` it is the backward pass: scale (g - u mean(g u)), where g = gain dy and u = scale x. */
export const rmsNorm: Shader = (has, threads) => {
  const through = has('dy') ? 'dy' : 'x';
  return together(
    `
  let start = item.y * p.width + item.x * p.span;
  let gains = item.y * p.gainStride + item.x * p.span;
  let normed = item.x * p.span < p.gainWidth;
  var part = vec2f();
  for (var i = id; i < p.span && normed; i += THREADS) {
    part += x[start + i] * vec2f(x[start + i], gain[gains + i] * ${through}[start + i]);
  }
  let means = sumOf(part, id) / f32(p.span);
  let scale = inverseSqrt(means.x + p.epsilon);
  for (var i = id; i < p.span; i += THREADS) {
    var value = ${through}[start + i];
    if (normed) { value = scale * (gain[gains + i] * value ${when(has('dy'), '- x[start + i] * means.y * scale * scale')}); }
    ${plus('value', 'base', 'start + i')}
    y[start + i] = value;
  }`,
    threads,
    has('subgroups'),
  );
};

/** Either activation is x sigmoid(t), with t = x (linear + cubic x²). */
export const glu: Shader = (has, activation) => {
  const gelu = 2 * Math.sqrt(2 / Math.PI);
  const [linear, cubic] = activation === 'gelu' ? [gelu, 0.044715 * gelu] : [1, 0];
  return pointwise(`
    let first = 2u * row * p.width + column;
    let x = gateUp[first];
    let up = gateUp[first + p.width];
    let sigmoid = 1.0 / (1.0 + exp(min(60.0, -x * (${linear} + ${cubic} * x * x))));
    ${when(
      has('dy'),
      `y[first] = dy[at] * up * sigmoid * (1.0 + x * (${linear} + ${3 * cubic} * x * x) * (1.0 - sigmoid));
    y[first + p.width] = dy[at] * x * sigmoid;`,
      'y[at] = x * sigmoid * up;',
    )}`);
};

export const sumRows: Shader = () =>
  pointwise(`
    var sum = 0.0;
    ${plus('sum', 'base', 'at')}
    for (var entry = lists[row]; entry < lists[row + 1u]; entry++) { sum += x[lists[entry] * p.width + column]; }
    y[at] = sum;`);

const OWN_SLOT = 'fn slotOf(token: u32) -> u32 { return ancestors[ancestors[token + 1u] - 1u]; }';

/** A column is a plane of a head. With a cache, it also leaves the token's keys and values there. */
export const rope: Shader = (has) => `
${when(has('cache'), OWN_SLOT)}
${pointwise(`
    let half = p.headWidth / 2u;
    let head = column / half;
    let first = head * p.headWidth + column % half;
    let start = 2u * row * p.width + first;
    var pair = vec2f(qkv[start], qkv[start + half]);
    if (head < p.heads + p.keyHeads) {
      let angle = row * p.headWidth + column % half;
      pair = angles[angle] * pair + p.sign * angles[angle + half] * vec2f(-pair.y, pair.x);
      qkv[start] = pair.x;
      qkv[start + half] = pair.y;
    }
    ${when(
      has('cache'),
      `if (head >= p.heads) {
      let to = (slotOf(row) * 2u * p.keyHeads - p.heads) * p.headWidth + first;
      cache[to] = pair.x;
      cache[to + half] = pair.y;
    }`,
    )}`)}`;

/**
 * A workgroup takes a head of a token, and goes along one of that token's lists, an entry a thread at a time. Each thread posts two
 * numbers for one entry. Then each adds all of them, times those entries' rows, to its own few of the head's columns.
 */
function alongList(
  headWidth: string,
  parts: { lists: string; start: string; repeats?: string; post: string; rescale?: string; add: string; end: string },
): string {
  const threads = threadsFor(Number(headWidth));
  const owned = Math.ceil(Number(headWidth) / threads);
  const eachColumn = (code: string): string =>
    `for (var i = 0u; i < ${owned}u; i++) { let d = i * THREADS + id; if (d < WIDTH) { ${code} } }`;
  return `
const WIDTH = ${headWidth}u;
var<workgroup> bounds: vec2u;
var<workgroup> rows: array<u32, THREADS>;

fn inQkv(token: u32, head: u32) -> u32 { return (token * (p.heads + 2u * p.keyHeads) + head) * WIDTH; }
fn inY(token: u32, head: u32) -> u32 { return (token * p.heads + head) * WIDTH; }
fn keyIn(slot: u32, head: u32) -> u32 { return (slot * 2u * p.keyHeads + head * p.keyHeads / p.heads) * WIDTH; }
${together(
  `
  let token = item.y;
  let toValue = p.keyHeads * WIDTH;
  if (id == 0u) { bounds = vec2u(${parts.lists}[token], ${parts.lists}[token + 1u]); }
  let list = workgroupUniformLoad(&bounds);
  var sums = array<vec2f, ${owned}>();
  ${parts.start}
  let repeats = ${parts.repeats ?? '1u'};
  for (var head = item.x * repeats; head < (item.x + 1u) * repeats; head++) {
    for (var done = list.x; done < list.y; done += THREADS) {
      let count = min(THREADS, list.y - done);
      if (id < count) {
        let row = ${parts.lists}[done + id];
        rows[id] = row;
        var dots = vec2f();
        ${parts.post}
      }
      workgroupBarrier();
      ${parts.rescale ?? ''}
      ${eachColumn(`for (var j = 0u; j < count; j++) { let row = rows[j]; ${parts.add} }`)}
      workgroupBarrier();
    }
  }
  ${eachColumn(parts.end)}`,
  threads,
)}`;
}

/** The softmax is found as it goes (Milakov and Gimelshein 2018): `y` of each sum is the total so far. */
export const attend: Shader = (_, headWidth) =>
  alongList(headWidth, {
    lists: 'ancestors',
    start: 'var highest = -3e38;',
    post: `
        for (var d = 0u; d < WIDTH; d++) { dots.x += qkv[inQkv(token, head) + d] * cache[keyIn(row, head) + d]; }
        board[id] = p.scale * dots;`,
    rescale: `
      let before = highest;
      for (var j = 0u; j < count; j++) { highest = max(highest, board[j].x); }
      for (var i = 0u; i * THREADS < WIDTH; i++) { sums[i] *= exp(max(before - highest, -87.0)); }`,
    add: 'sums[i] += exp(board[j].x - highest) * vec2f(cache[keyIn(row, head) + toValue + d], 1.0);',
    end: `
    y[inY(token, item.x) + d] = sums[i].x / sums[i].y;
    if (d == 0u) { logTotals[token * p.heads + item.x] = highest + log(sums[i].y); }`,
  });

/** `means` gets each head's dy · y, the mean gradient of its probabilities. */
export const queryGradients: Shader = (_, headWidth) =>
  alongList(headWidth, {
    lists: 'ancestors',
    start: `
  var mean = 0.0;
  for (var d = inY(token, item.x); d < inY(token, item.x + 1u); d++) { mean += dy[d] * y[d]; }
  if (id == 0u) { means[token * p.heads + item.x] = mean; }`,
    post: `
        for (var d = 0u; d < WIDTH; d++) {
          let key = keyIn(row, head) + d;
          dots += vec2f(qkv[inQkv(token, head) + d], dy[inY(token, head) + d]) * vec2f(cache[key], cache[key + toValue]);
        }
        board[id] = vec2f(p.scale * exp(p.scale * dots.x - logTotals[token * p.heads + head]) * (dots.y - mean));`,
    add: 'sums[i].x += board[j].x * cache[keyIn(row, head) + d];',
    end: 'dQkv[inQkv(token, item.x) + d] = sums[i].x;',
  });

/** For a key head and its value head. It finds the probabilities again, so that no two workgroups write one number. */
export const keyGradients: Shader = (_, headWidth) =>
  alongList(headWidth, {
    lists: 'descendants',
    start: 'let key = inQkv(token, p.heads + item.x);',
    repeats: 'p.heads / p.keyHeads',
    post: `
        for (var d = 0u; d < WIDTH; d++) {
          dots += vec2f(qkv[inQkv(row, head) + d], dy[inY(row, head) + d]) * vec2f(qkv[key + d], qkv[key + toValue + d]);
        }
        let probability = exp(p.scale * dots.x - logTotals[row * p.heads + head]);
        board[id] = probability * vec2f(p.scale * (dots.y - means[row * p.heads + head]), 1.0);`,
    add: 'sums[i] += board[j] * vec2f(qkv[inQkv(row, head) + d], dy[inY(row, head) + d]);',
    end: 'dQkv[key + d] = sums[i].x; dQkv[key + toValue + d] = sums[i].y;',
  });

export const gateInputs: Shader = () => `
${OWN_SLOT}
${pointwise(`
    let b = 3u * row * p.width + column;
    cache[slotOf(row) * p.width + column] = bcx[b] * bcx[b + 2u * p.width];`)}`;

export const shortConv: Shader = (has) => `
${OWN_SLOT}
/** Of the entry of a token's list that is so far from the list's end. */
fn tapAt(token: u32, entry: u32, column: u32) -> f32 {
  return taps[(p.taps + entry - ancestors[token + 1u]) * p.width + column];
}
${pointwise(`
    let b = 3u * row * p.width + column;
    var sum = 0.0;
    for (var entry = ancestors[row]; entry < ancestors[row + 1u]; entry++) {
      sum += tapAt(row, entry, column) * cache[ancestors[entry] * p.width + column];
    }
    ${when(
      has('dy'),
      `y[b + p.width] = sum * dy[at];
    sum = 0.0;
    for (var i = descendants[row]; i < descendants[row + 1u]; i++) {
      let later = descendants[i];
      for (var entry = ancestors[later]; entry < ancestors[later + 1u]; entry++) {
        if (ancestors[entry] != slotOf(row)) { continue; }
        sum += tapAt(later, entry, column) * dy[later * p.width + column] * bcx[(3u * later + 1u) * p.width + column];
      }
    }
    y[b] = sum * bcx[b + 2u * p.width];
    y[b + 2u * p.width] = sum * bcx[b];`,
      'y[at] = sum * bcx[b + p.width];',
    )}`)}`;

const ROW_OF_LOGITS = `
  let start = item.x * p.vocabulary;
  let query = item.x * p.queryWidth;
  let found = item.x * p.summaryWidth;
  let count = u32(queries[query + ${QUERY.count}]);`;

/** Each thread takes a stretch of the vocabulary, so that a draw can find its stretch first and then its token. */
export const summarise: Shader = () => `
/** With d = scale (logit - highest), the sums of exp(d) and of d exp(d). Short runs first, so that small terms count. */
fn expSums(first: u32, end: u32, highest: f32, scale: f32) -> vec2f {
  var sums = vec2f();
  for (var run = first; run < end; run += 32u) {
    var own = vec2f();
    for (var i = run; i < min(end, run + 32u); i++) {
      let d = scale * (logits[i] - highest);
      own += exp(d) * vec2f(1.0, d);
    }
    sums += own;
  }
  return sums;
}
${together(`
  ${ROW_OF_LOGITS}
  let stretch = (p.vocabulary + THREADS - 1u) / THREADS;
  let first = start + id * stretch;
  let end = min(first + stretch, start + p.vocabulary);
  var best = vec2f(logits[start], 0.0);
  for (var i = first; i < end; i++) {
    if (logits[i] > best.x) { best = vec2f(logits[i], f32(i - start)); }
  }
  board[id] = best;
  workgroupBarrier();
  best = board[0];
  for (var i = 1u; i < THREADS; i++) {
    if (board[i].x > best.x) { best = board[i]; }
  }
  workgroupBarrier();
  let sums = sumOf(expSums(first, end, best.x, 1.0), id);
  workgroupBarrier();

  let temperature = queries[query + ${QUERY.temperature}];
  var warm = vec2f();
  if (temperature > 0.0) { warm = expSums(first, end, best.x, 1.0 / temperature); }
  var left = queries[query + ${QUERY.quantile}] * sumOf(warm, id).x;
  for (var i = id; i < count; i += THREADS) {
    summary[found + ${SUMMARY.answers}u + i] = logits[start + u32(queries[query + ${QUERY.answers}u + 2u * i])];
  }
  if (id > 0u) { return; }

  if (temperature > 0.0) {
    var passed = 0u;
    for (; passed < THREADS && left >= board[passed].x; passed++) { left -= board[passed].x; }
    for (var token = passed * stretch; token < p.vocabulary; token++) {
      left -= exp((logits[start + token] - best.x) / temperature);
      if (left < 0.0) { best.y = f32(token); break; }
    }
  }
  summary[found + ${SUMMARY.highest}] = best.x;
  summary[found + ${SUMMARY.total}] = sums.x;
  summary[found + ${SUMMARY.entropy}] = log(sums.x) - sums.y / sums.x;
  summary[found + ${SUMMARY.token}] = best.y;`)}`;

export const crossEntropyBackward: Shader = () =>
  together(`
  ${ROW_OF_LOGITS}
  let weight = queries[query + ${QUERY.weight}];
  let massWeight = queries[query + ${QUERY.massWeight}];
  let spread = weight * massWeight / summary[found + ${SUMMARY.total}];
  for (var i = start + id; i < start + p.vocabulary; i += THREADS) {
    logits[i] = spread * exp(logits[i] - summary[found + ${SUMMARY.highest}]);
  }
  storageBarrier();
  if (id > 0u) { return; }

  let own = found + ${SUMMARY.answers}u;
  var highest = summary[own];
  var total = 0.0;
  for (var i = 0u; i < count; i++) { highest = max(highest, summary[own + i]); }
  for (var i = 0u; i < count; i++) { total += exp(summary[own + i] - highest); }
  for (var i = 0u; i < count; i++) {
    let pair = query + ${QUERY.answers}u + 2u * i;
    let share = exp(summary[own + i] - highest) / total;
    logits[start + u32(queries[pair])] += weight * ((1.0 - massWeight) * share - queries[pair + 1u]);
  }`);

export const squares: Shader = (has) =>
  together(
    `
  var part = vec2f();
  for (var i = item.x * THREADS + id; i < p.count; i += p.groups * THREADS) { part.x += x[i] * x[i]; }
  let sum = sumOf(part, id);
  if (id == 0u) { y[item.x] = sum.x; }`,
    THREADS,
    has('subgroups'),
  );

export const adam: Shader = () =>
  pointwise(`
    let g = p.clip * gradient[at];
    first[at] = p.firstDecay * first[at] + p.firstShare * g;
    second[at] = p.secondDecay * second[at] + p.secondShare * g * g;
    values[at] -= p.scale * first[at] / (sqrt(p.correction * second[at]) + p.epsilon);`);
