/**
 * Holds a back end's operations to plain arithmetic in doubles. Gradients are held to finite differences of that
 * arithmetic, along a random direction. It runs under Node and in a page alike.
 */
import { randomFrom } from '../../src/core/random';
import { ACTIVE_TOKENS, EVERY_TOKEN, transposeLists, upload, uploadLists } from '../../src/engine/backend';
import { summarise } from '../../src/engine/head';
import { asMatrix, compact, expand, QUANTISERS } from '../../src/engine/matrix';
import { Tape } from '../../src/engine/tape';

const range = (length) => Array.from({ length }, (_, i) => i);
const sum = (terms) => terms.reduce((total, term) => total + term, 0);
function dot(a, b, from = 0) {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[from + i];
  return total;
}
const zip = (a, b, of) => a.map((row, i) => row.map((x, j) => of(x, b[i][j])));
const plus = (a, b) => zip(a, b, (x, y) => x + y);
function logSumExp(scores) {
  const highest = scores.reduce((a, b) => Math.max(a, b));
  return highest + Math.log(sum(scores.map((x) => Math.exp(x - highest))));
}

const EPSILON = 1e-3;

const normed = (x, [gain], span) =>
  x.map((row) => {
    const spans = range(row.length / span).map((i) => row.slice(i * span, (i + 1) * span));
    const sizes = spans.map((own) => Math.sqrt(dot(own, own) / span + EPSILON));
    return row.map((value, i) => (i < gain.length ? (gain[i] * value) / sizes[Math.floor(i / span)] : value));
  });

/** A context for one case: its random numbers, its tensors, and its comparisons with the reference. */
function caseOn(tape, name) {
  const { backend } = tape;
  const random = randomFrom('kernels', name);
  const matrix = (rows, columns, size = 1) =>
    range(rows).map(() => range(columns).map(() => Math.fround(size * random.normal())));
  const put = (rows) => tape.keep(upload(backend, Float32Array.from(rows.flat()), rows[0].length));
  const results = [];

  function compare(what, ours, expected, size = expected.reduce((most, x) => Math.max(most, Math.abs(x)), 1e-30)) {
    const gap =
      ours.length === expected.length ? expected.reduce((most, x, i) => Math.max(most, Math.abs(ours[i] - x)), 0) : NaN;
    // The hash tells whether two runs agree in every bit.
    const hash = new Int32Array(Float32Array.from(ours).buffer).reduce(
      (all, bits) => (Math.imul(all, 31) + bits) | 0,
      0,
    );
    results.push({ what: `${name}: ${what}`, gap: gap / size, hash });
  }

  /** `inputs` are matrices, `run` is given them on the device, and `elsewhere` reads gradients that the tape does not give. */
  async function differentiate(inputs, reference, run, elsewhere = {}) {
    const tensors = Object.fromEntries(Object.entries(inputs).map(([key, rows]) => [key, put(rows)]));
    const parts = Object.fromEntries(Object.keys(inputs).map((key) => [key, []]));
    for (const key in inputs) tape.train(tensors[key], (gradient) => parts[key].push(backend.read(gradient)));
    const y = run(tensors);
    compare('values', await backend.read(y), reference(inputs).flat());
    const dy = matrix(y.rows, y.columns);
    tape.backward(() => [y, put(dy)]);
    tape.rewind();
    for (const [key, rows] of Object.entries(inputs)) {
      const [gradient] = elsewhere[key] ? [await elsewhere[key].read()] : await Promise.all(parts[key]);
      const direction = matrix(rows.length, rows[0].length);
      const allowed = zip(direction, elsewhere[key]?.mask ?? direction, (x, counts) => (counts ? x : 0));
      const lossAt = (step) =>
        dot(reference({ ...inputs, [key]: zip(rows, allowed, (x, d) => x + step * d) }).flat(), dy.flat());
      const slope = (lossAt(1e-5) - lossAt(-1e-5)) / 2e-5;
      compare(
        `gradient of ${key}`,
        [dot(direction.flat(), gradient)],
        [slope],
        Math.sqrt(dot([...gradient], gradient)) || 1,
      );
    }
  }
  return { tape, backend, random, matrix, put, compare, differentiate, results };
}

/** A dtype such as `q8, rounded` is one whose products a back end may round. */
function weightIn(form, rows) {
  const [dtype, rounded] = form.split(', ');
  const data = Float32Array.from(rows.flat());
  if (dtype === 'bf16') new Uint32Array(data.buffer).forEach((word, i, words) => (words[i] = word & 0xffff0000));
  const tensor = { shape: [rows.length, rows[0].length], data };
  const matrix = dtype in QUANTISERS ? { ...asMatrix(tensor), dtype, bytes: QUANTISERS[dtype](data) } : compact(tensor);
  const numbers = expand(matrix);
  return {
    matrix: { ...matrix, exact: !rounded },
    rows: rows.map((row, i) => [...numbers.subarray(i * row.length, (i + 1) * row.length)]),
  };
}

/** `parts` are [columns, ranks, trained ranks]. */
const linearCase = (dtype, n, inputs, parts, activated) => async (on) => {
  const { tape, backend, matrix, put, compare, differentiate } = on;
  const outputs = sum(parts.map(([columns]) => columns));
  const rank = sum(parts.map(([, ranks]) => ranks));
  const weight = weightIn(dtype, matrix(outputs, inputs, inputs ** -0.5));
  const owners = range(rank).map((r) => (activated ? [EVERY_TOKEN, ACTIVE_TOKENS, 0, 1][r % 4] : EVERY_TOKEN));
  const members = range(n).map((token) => [1, -1, 0][token % 3]);
  const acts = (r, member) => owners[r] === EVERY_TOKEN || (member >= 0 && [ACTIVE_TOKENS, member].includes(owners[r]));

  // The values are three numbers of something else, the owners, A, and each part's B.
  const a = 3 + rank;
  let [firstColumn, firstRank, b] = [0, 0, a + rank * inputs];
  const laid = parts.map(([columns, ranks, trained]) => {
    const part = { firstColumn, columns, firstRank, ranks, trained, b };
    [firstColumn, firstRank, b] = [firstColumn + columns, firstRank + ranks, b + ranks * columns];
    return part;
  });
  const values = [[0, 0, 0, ...owners, ...matrix(1, b - a, 0.1)[0]]];
  const ofTrained = (length) =>
    laid.flatMap((part) => range(part.ranks).flatMap((r) => Array(length(part)).fill(r >= part.ranks - part.trained)));
  const mask = [[...Array(a).fill(false), ...ofTrained(() => inputs), ...ofTrained(({ columns }) => columns)]];

  const reference = ({ x, gain, bias, residual, values: [all] }) =>
    normed(x, gain, inputs).map((row, token) => {
      const y = weight.rows.map((w, j) => dot(row, w) + bias[0][j] + residual[token][j]);
      for (const { firstColumn, columns, firstRank, ranks, b } of laid) {
        for (const r of range(ranks).filter((r) => acts(firstRank + r, members[token]))) {
          const narrow = dot(row, all, a + (firstRank + r) * inputs);
          for (let j = 0; j < columns; j++) y[firstColumn + j] += narrow * all[b + r * columns + j];
        }
      }
      return y;
    });
  const given = {
    x: matrix(n, inputs),
    gain: matrix(1, inputs),
    bias: matrix(1, outputs),
    residual: matrix(n, outputs),
    values,
  };
  const held = tape.keep(backend.weight(weight.matrix));
  const run = ({ x, gain, bias, residual, values }, gradient?) => {
    const active = activated ? put(members.map((member) => [member])) : undefined;
    const lora = rank ? { values, rank, a, members: 3, parts: laid, active, gradient } : undefined;
    return tape.linear(x, { weight: held, bias, lora }, { norm: { gain, epsilon: EPSILON, span: inputs }, residual });
  };

  const frozen = Object.fromEntries(Object.entries(given).map(([key, rows]) => [key, put(rows)]));
  compare('values, fused', await backend.read(run(frozen)), reference(given).flat());
  // A gradient is added to what is there.
  const gradient = put([Array(b).fill(1)]);
  const read = async () => (await backend.read(gradient)).map((x) => x - 1);
  await differentiate(given, reference, (tensors) => run(tensors, gradient), { values: { mask, read } });
};

/** Two trees of tokens, the second after a cached prefix of `past`. Their slots in the cache are shuffled. */
function forest({ tape, backend, matrix, put }, n, past, window, cacheWidth) {
  const root = Math.floor(n / 4);
  const parents = range(n).map((i) => (i === 0 || i === root ? -1 : i > root + 3 && i % 29 === 0 ? i - 3 : i - 1));
  const pathOf = (i) =>
    parents[i] < 0 ? [...range(i === root ? past : 0).map((j) => n + j), i] : [...pathOf(parents[i]), i];
  const paths = range(n).map((i) => pathOf(i).slice(-window));
  const slotOf = (i) => n + past - 1 - i;
  const cached = matrix(n + past, cacheWidth);
  const lists = (all) => tape.keep(uploadLists(backend, all));
  const context = {
    cache: put(cached),
    ancestors: lists(paths.map((path) => path.map(slotOf))),
    descendants: () => lists(transposeLists(paths, n + past).slice(0, n)),
  };
  return { paths, context, withPast: (own) => [...own, ...range(past).map((j) => cached[slotOf(n + j)])] };
}

const attentionCase = (n, past, heads, keyHeads, headWidth, window) => (on) => {
  const { paths, context, withPast } = forest(on, n, past, window, 2 * keyHeads * headWidth);
  const [half, scale] = [headWidth / 2, 1.5 * headWidth ** -0.5];
  const angles = on.matrix(n, half).map((row) => [...row.map(Math.cos), ...row.map(Math.sin)].map(Math.fround));
  const head = (row, h) => row.slice(h * headWidth, (h + 1) * headWidth);
  const turned = (x, turn) =>
    x.map((value, i) => value * turn[i % half] + (i < half ? -x[i + half] : x[i - half]) * turn[half + (i % half)]);

  function reference({ qkv }) {
    const own = qkv.map((row, i) => [
      ...range(keyHeads).flatMap((h) => turned(head(row, heads + h), angles[i])),
      ...row.slice((heads + keyHeads) * headWidth),
    ]);
    const cache = withPast(own).map((row) => range(2 * keyHeads).map((h) => head(row, h)));
    return qkv.map((row, i) =>
      range(heads).flatMap((h) => {
        const [query, key] = [turned(head(row, h), angles[i]), Math.floor(h / (heads / keyHeads))];
        const scores = paths[i].map((j) => scale * dot(query, cache[j][key]));
        const logTotal = logSumExp(scores);
        const shares = scores.map((score) => Math.exp(score - logTotal));
        return range(headWidth).map((d) =>
          dot(
            shares,
            paths[i].map((j) => cache[j][keyHeads + key][d]),
          ),
        );
      }),
    );
  }
  const attention = { heads, keyHeads, headWidth, scale, angles: on.put(angles), ...context };
  const inputs = { qkv: on.matrix(n, (heads + 2 * keyHeads) * headWidth) };
  return on.differentiate(inputs, reference, ({ qkv }) => on.tape.attention(qkv, attention));
};

const convolutionCase = (n, past, width, taps) => (on) => {
  const { paths, context, withPast } = forest(on, n, past, taps, width);
  const filter = on.matrix(taps, width);
  function reference({ bcx }) {
    const cache = withPast(bcx.map((row) => range(width).map((d) => row[d] * row[2 * width + d])));
    const convolved = (path, d) => sum(path.map((j, i) => filter[taps - path.length + i][d] * cache[j][d]));
    return bcx.map((row, i) => range(width).map((d) => row[width + d] * convolved(paths[i], d)));
  }
  const convolution = { filter: on.put(filter), ...context };
  return on.differentiate({ bcx: on.matrix(n, 3 * width) }, reference, ({ bcx }) =>
    on.tape.shortConv(bcx, convolution),
  );
};

const ACTIVATIONS = {
  silu: (x) => x / (1 + Math.exp(-x)),
  gelu: (x) => (x / 2) * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x ** 3))),
};

const gluCase = (activation) => (on) => {
  const gateUp = on.matrix(70, 2 * 131, 3);
  gateUp[0].splice(0, 2, -120, 120);
  const reference = (inputs) =>
    inputs.gateUp.map((row) => range(131).map((i) => ACTIVATIONS[activation](row[i]) * row[131 + i]));
  return on.differentiate({ gateUp }, reference, (tensors) => on.tape.glu(tensors.gateUp, activation));
};

const headCase =
  (vocabulary) =>
  async ({ tape, backend, matrix, put, compare }) => {
    const rows = matrix(4, vocabulary, 3);
    // The first of two equal logits is the top.
    [rows[1][3], rows[1][vocabulary - 1]] = [14, 14];
    const queries = [
      { allowed: [vocabulary - 1, 0, 2], probabilities: [0.5, 0.2, 0.3], massWeight: 0.1, weight: 2 },
      { allowed: [4], probabilities: [1], massWeight: 1, weight: -0.5 },
      ...[0.13, 0.9].map((quantile, i) => ({
        allowed: [1, 2],
        probabilities: [0, 1],
        massWeight: 0,
        weight: 1,
        sample: { temperature: [3, 0.8][i], quantile },
      })),
    ];
    const summary = summarise(tape, put(rows), queries);
    const found = await summary.read();
    const gradients = await backend.read(summary.backward());
    rows.forEach((row, i) => {
      const { allowed, probabilities, massWeight, weight, sample } = queries[i];
      const own = allowed.map((token) => row[token]);
      const [logTotal, logOwn] = [logSumExp(row), logSumExp(own)];
      const all = row.map((logit) => Math.exp(logit - logTotal));
      let top = row.indexOf(Math.max(...row));
      if (sample) {
        const warm = row.map((logit) => Math.exp(logit / sample.temperature));
        let left = sample.quantile * sum(warm);
        top = warm.findIndex((share) => (left -= share) < 0);
      }
      const { logProbabilities, logMass, entropy } = found[i];
      const expected = [...own.map((logit) => logit - logOwn), logOwn - logTotal, -dot(all, all.map(Math.log))];
      compare('summary', [...logProbabilities, logMass, entropy], expected);
      compare('token', [found[i].top], [top], 1);
      const gradient = all.map((share) => weight * massWeight * share);
      allowed.forEach(
        (token, j) => (gradient[token] += weight * ((1 - massWeight) * Math.exp(own[j] - logOwn) - probabilities[j])),
      );
      compare('gradient', gradients.subarray(i * vocabulary, (i + 1) * vocabulary), gradient);
    });
  };

const JOINED = [[48, 5, 2], [16, 0, 0], [32, 3, 3]]; // prettier-ignore
const RAGGED = [[37, 2, 1], [6, 3, 0], [29, 1, 1]]; // prettier-ignore

export const KERNEL_CASES = {
  ...Object.fromEntries(
    ['f32', 'bf16', 'q8', 'q4'].flatMap((dtype) => [
      [`linear, ${dtype}, one token`, linearCase(dtype, 1, 160, JOINED, false)],
      [`linear, ${dtype}, many tokens`, linearCase(dtype, 67, 96, JOINED, false)],
      [`linear, ${dtype}, deep`, linearCase(dtype, 7, 800, [[13, 0, 0]], false)],
      [`linear, ${dtype}, wide`, linearCase(dtype, 21, 32, [[803, 0, 0]], false)],
    ]),
  ),
  'linear, q8, rounded, many tokens': linearCase('q8, rounded', 67, 96, JOINED, false),
  'linear, q4, rounded, deep': linearCase('q4, rounded', 9, 800, [[13, 0, 0]], false),
  'linear, q8, rounded, wide': linearCase('q8, rounded', 22, 32, [[808, 0, 0]], false),
  async 'linear, q8, rounded, rows of every size'({ backend, tape, matrix, put, compare }) {
    const weight = weightIn('q8, rounded', matrix(24, 64));
    const x = [1e-12, 1e12, 0, 1, 1, 1, 1, 1].map((size) => matrix(1, 64, size)[0]);
    // An outlier, a lone number, the largest sum that there can be, and a number that has overflowed.
    [x[3][5], x[4], x[5], x[6][9]] = [1000, x[4].map((_, i) => (i === 7 ? -3 : 0)), weight.rows[0], Infinity];
    const y = await backend.read(tape.linear(put(x), { weight: tape.keep(backend.weight(weight.matrix)) }));
    x.forEach((row, i) => {
      const [own, expected] = [y.subarray(24 * i, 24 * (i + 1)), weight.rows.map((w) => dot(row, w))];
      // WGSL leaves undefined what becomes of an infinity.
      if (i !== 6) compare(`row ${i}`, own, expected);
      else if (backend.id !== 'webgpu') compare('finite numbers', [own.filter(Number.isFinite).length], [0], 1);
    });
  },
  'linear, ragged, three tokens of a population': linearCase('f32', 3, 19, RAGGED, true),
  'linear, ragged, many tokens of a population': linearCase('f32', 35, 19, RAGGED, true),
  'linear, high ranks, two tokens': linearCase('f32', 2, 64, [[32, 37, 1], [16, 1, 1]], true), // prettier-ignore
  'linear, high ranks, many tokens': linearCase('f32', 130, 128, [[128, 40, 36], [20, 1, 1]], false), // prettier-ignore
  'attention, grouped, after a prefix': attentionCase(100, 5, 4, 2, 8, Infinity),
  'attention, a window and a ragged head': attentionCase(33, 6, 3, 1, 6, 4),
  'attention, a wide head': attentionCase(5, 70, 1, 1, 126, Infinity),
  'attention, so much that Node takes it in chunks': attentionCase(104, 30, 4, 2, 32, Infinity),
  'a short convolution': convolutionCase(60, 4, 10, 3),
  silu: gluCase('silu'),
  gelu: gluCase('gelu'),
  'a norm by heads, which leaves the last alone': (on) =>
    on
      .differentiate(
        { x: on.matrix(9, 210), gain: on.matrix(1, 210), residual: on.matrix(9, 210) },
        ({ x, gain, residual }) => plus(normed(x, gain, 70), residual),
        ({ x, gain, residual }) => on.tape.rmsNorm(x, { gain, epsilon: EPSILON, span: 70 }, residual),
      )
      .then(() => {
        const gain = on.matrix(1, 12);
        return on.differentiate(
          { x: on.matrix(3, 24) },
          ({ x }) => normed(x, gain, 6),
          ({ x }) => on.tape.rmsNorm(x, { gain: on.put(gain), epsilon: EPSILON, span: 6 }),
        );
      }),
  'sums of rows'(on) {
    const lists = [[2], [], [0, 2, 2], [3, 1]];
    return on.differentiate(
      { source: on.matrix(5, 7), residual: on.matrix(4, 7) },
      ({ source, residual }) =>
        plus(
          residual,
          lists.map((list) => range(7).map((d) => sum(list.map((i) => source[i][d])))),
        ),
      ({ source, residual }) => on.tape.sumRows(source, lists, residual),
    );
  },
  async 'a transposed matmul'({ backend, tape, matrix, put, compare }) {
    for (const [m, n, k] of [
      [37, 70, 5],
      [1, 3, 800],
      [64, 96, 101],
    ]) {
      // prettier-ignore
      const [a, b] = [matrix(k, m), matrix(k, n)];
      const expected = range(m).flatMap((i) => range(n).map((j) => sum(a.map((row, step) => row[i] * b[step][j]))));
      compare('values', await backend.read(tape.own(backend.matmulTransposed(put(a), put(b)))), expected);
    }
  },
  'a small head': headCase(7),
  'a large head': headCase(5003),
  async 'a step of Adam'({ backend, tape, matrix, put, compare }) {
    const [size, step] = [
      9001,
      { clip: 0.5, firstDecay: 0.9, secondDecay: 0.98, scale: 0.1, correction: 3, epsilon: 0.01 },
    ];
    const [[values], [g, first, root]] = [matrix(1, size + 5), matrix(3, size)];
    const tensors = [values, g, first, root.map(Math.abs)].map((row) => put([row]));
    compare('squares', [sum([...(await backend.read(tape.own(backend.squares(tensors[1]))))])], [dot(g, g)]);
    backend.adam(...tensors, step);
    const m = first.map((x, i) => 0.9 * x + 0.05 * g[i]);
    const v = root.map((x, i) => 0.98 * Math.abs(x) + 0.005 * g[i] ** 2);
    const moved = values.map((x, i) => (i < size ? x - (0.1 * m[i]) / (Math.sqrt(3 * v[i]) + 0.01) : x));
    for (const [i, expected] of [moved, g, m, v].entries())
      compare(`tensor ${i}`, await backend.read(tensors[i]), expected);
  },
};

/** Each comparison's relative gap from the reference. */
export const runKernelCase = (backend, name) =>
  Tape.of(backend, async (tape) => {
    const on = caseOn(tape, name);
    await KERNEL_CASES[name](on);
    return on.results;
  });

/**
 * On wasm, one token of a quantised matmul is rounded to 16 bits. Where both factors are, 768 steps of a sum have a relative
 * error of √(2 x 768 / 12) / 32767 = 3.5e-4, and a float16 weight has less.
 */
const toleranceFor = (what) => (/rounded/.test(what) ? 1e-3 : /q\d, one token/.test(what) ? 2e-4 : 2e-5);

/** The comparisons that fail. */
export const wrongAmong = (results) => results.filter(({ what, gap }) => !(gap < toleranceFor(what)));
