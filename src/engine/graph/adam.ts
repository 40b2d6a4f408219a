import { Graph, type Program, type Value } from './graph';

export const ADAM = { firstDecay: 0.9, secondDecay: 0.98, epsilon: 1e-8 };

/**
 * Programs over matrices of one shape. `sum` adds `a` and `b`, and `squares` gives the squared length of each row of
 * `gradient`. `update` gives new `values`, `first` and `second`, from the single numbers `clip`, `scale` and `correction`.
 */
export function adamPrograms(): Record<'sum' | 'squares' | 'update', Program> {
  const graph = new Graph();
  const [a, b, gradient, values, first, second] = ['a', 'b', 'gradient', 'values', 'first', 'second'].map((name) =>
    graph.input(name, 2),
  );
  const [clip, scale, correction] = ['clip', 'scale', 'correction'].map((name) => graph.input(name, 1));
  const [times, plus] = ['Mul', 'Add'].map(
    (op) =>
      (x: Value, y: Value | number): Value =>
        graph.node(op, [x, typeof y === 'number' ? graph.floats([y]) : y]),
  );
  const blend = (old: Value, recent: Value, decay: number): Value => plus(times(old, decay), times(recent, 1 - decay));

  const clipped = times(gradient, clip);
  const newFirst = blend(first, clipped, ADAM.firstDecay);
  const newSecond = blend(second, times(clipped, clipped), ADAM.secondDecay);
  const spread = plus(graph.node('Sqrt', [times(newSecond, correction)]), ADAM.epsilon);
  const step = times(times(newFirst, graph.node('Reciprocal', [spread])), scale);
  return {
    sum: graph.program([plus(a, b)]),
    squares: graph.program([graph.node('ReduceSum', [times(gradient, gradient), graph.integers([-1])])]),
    update: graph.program([graph.node('Sub', [values, step]), newFirst, newSecond]),
  };
}
