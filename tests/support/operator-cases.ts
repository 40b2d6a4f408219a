/** Seeded one-node graphs for every operator of the wasm back end, in awkward shapes. It runs under Node and in a page alike. */
import { randomFrom } from '../../src/core/random';
import { randomTensor } from '../../src/engine/adapter';
import { Graph } from '../../src/engine/graph/graph';

/** Around the sizes of a vector, a tile, a panel and a block. */
const SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 31, 32, 47, 49, 64, 97];
const DEPTHS = [...SIZES, 767, 768, 800, 1541];

const toBfloat16 = ({ shape, data }) => ({
  shape,
  data: new Float32Array(new Uint32Array(data.buffer).map((word) => word & 0xffff0000).buffer),
});

function makers(random, graph, feed) {
  const size = () => random.pick(SIZES);
  const few = () => 1 + random.int(3);
  const coin = () => random.int(2);
  const anyShape = () => [few(), few(), size(), size()].slice(random.int(3));
  const flippedIf = (flip, [rows, columns]) => (flip ? [columns, rows] : [rows, columns]);
  const unary = (op, change) => () => graph.node(op, [feed(anyShape(), { deviation: 30, change })]);
  const binary = (op) => () => {
    const shape = anyShape();
    const other = shape.map((length) => (random.int(3) ? length : 1)).slice(random.int(shape.length));
    return graph.node(op, [feed(shape), feed(other)]);
  };
  const reduction = (op) => () => graph.node(op, [feed(anyShape()), graph.integers([-1])]);
  return {
    Gemm() {
      const [m, k, n, transA, transB] = [coin() ? few() : size(), random.pick(DEPTHS), size(), coin(), coin()];
      const b = feed(flippedIf(transB, [k, n]), { weight: coin() });
      const base = coin() ? [feed([m, n])] : [];
      return graph.node('Gemm', [feed(flippedIf(transA, [m, k])), b, ...base], { transA, transB });
    },
    MatMul() {
      const [stack, m, k, n] = [[few(), few()], size(), size(), size()];
      const operand = (sides, flip) => {
        const x = feed([...stack, ...flippedIf(flip, sides)]);
        return flip ? graph.node('Transpose', [x], { perm: [0, 1, 3, 2] }) : x;
      };
      if (!random.int(4)) return graph.node('MatMul', [operand([m, k], false), feed([k, n])]);
      return graph.node('MatMul', [operand([m, k], coin()), operand([k, n], coin())]);
    },
    Add: binary('Add'),
    Sub: binary('Sub'),
    Mul: binary('Mul'),
    Neg: unary('Neg'),
    Sqrt: unary('Sqrt', Math.abs),
    Reciprocal: unary('Reciprocal'),
    Sigmoid: unary('Sigmoid'),
    Softmax: unary('Softmax', (x) => (x < -40 ? -1e9 : x)),
    SimplifiedLayerNormalization() {
      const shape = anyShape();
      const inputs = [feed(shape, { deviation: 0.1 }), feed(shape.slice(-1))];
      return graph.node('SimplifiedLayerNormalization', inputs, { axis: -1, epsilon: 0.01 });
    },
    ReduceMax: reduction('ReduceMax'),
    ReduceMean: reduction('ReduceMean'),
    ReduceSum: () =>
      coin()
        ? reduction('ReduceSum')()
        : graph.node('ReduceSum', [feed([few(), size(), size()]), graph.integers([0, 1])], { keepdims: 0 }),
    Reshape: () => graph.node('Reshape', [feed([few(), 6, size()]), graph.integers([0, -1, 3])]),
    Transpose: () => graph.node('Transpose', [feed([few(), size(), few(), size()])], { perm: [0, 2, 1, 3] }),
    Concat() {
      const [shape, axis] = [[few(), few(), size(), size()], random.int(4)];
      return graph.node('Concat', [feed(shape), feed(shape.with(axis, size()))], { axis });
    },
    Slice() {
      const [shape, axis] = [[few(), few(), size(), size()], random.int(4)];
      const bounds = [random.int(shape[axis]), 2 ** 31 - 1, axis].map((each) => graph.integers([each]));
      return graph.node('Slice', [feed(shape), ...bounds]);
    },
  };
}

export const COVERED = Object.keys(makers());

async function runCase(backend, op, seed) {
  const [random, graph, feeds] = [randomFrom('operators', op, seed), new Graph(), {}];
  function feed(shape, { deviation = 1, change = (x) => x, weight = false } = {}) {
    const tensor = { shape, data: randomTensor(shape, deviation, random).data.map((x) => change(x)) };
    const name = graph.input(`x${Object.keys(feeds).length}`, shape.length);
    feeds[name] = weight ? backend.hold(toBfloat16(tensor), 'weight') : backend.hold(tensor);
    return name;
  }
  const output = makers(random, graph, feed)[op]();
  const session = await backend.compile(graph.program([output]).model);
  const { [output]: held } = await session.run(feeds, [output]);
  const result = { dims: [...held.dims], data: await backend.read(held) };
  for (const each of [held, ...Object.values(feeds)]) each.dispose();
  await session.release();
  return result;
}

export async function runCases(backend, op) {
  const results = [];
  for (let seed = 0; seed < (op === 'Gemm' ? 200 : 25); seed++) results.push(await runCase(backend, op, seed));
  return results;
}
