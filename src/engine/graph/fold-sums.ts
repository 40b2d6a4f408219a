import type { Node, Value } from './graph';

/**
 * Turns each `Sum` of two equal shapes into the third input of a `Gemm` that nothing else reads, which saves a pass over
 * memory, or a dispatch. Any other becomes an `Add`. Nodes come and go in the order in which they run.
 */
export function foldSums(nodes: [Value, Node][], outputs: Value[]): [Value, Node][] {
  const uses = new Map<Value, number>();
  for (const value of [...outputs, ...nodes.flatMap(([, { inputs }]) => inputs)]) {
    uses.set(value, (uses.get(value) ?? 0) + 1);
  }
  const folded = new Map<Value, Node>();

  /** The products whose sum is `value`, from the one that has room for another term. */
  function chainOf(value: Value): [Value, Node][] | undefined {
    const node = folded.get(value);
    if (node?.op !== 'Gemm' || uses.get(value) !== 1) return undefined;
    const before = node.inputs.length === 2 ? [] : chainOf(node.inputs[2]);
    return before && [...before, [value, node]];
  }

  for (const [name, node] of nodes) {
    const side = node.op === 'Sum' ? node.inputs.findLastIndex(chainOf) : -1;
    if (side < 0) {
      folded.set(name, node.op === 'Sum' ? { ...node, op: 'Add' } : node);
      continue;
    }
    let term = node.inputs[1 - side];
    for (const [link, product] of chainOf(node.inputs[side])!) {
      const inputs = [...product.inputs.slice(0, 2), term];
      term = link === node.inputs[side] ? name : link;
      folded.delete(link);
      folded.set(term, { ...product, inputs });
    }
  }
  return [...folded];
}
