/** Makes tensors out of stretches of others. On a GPU that can copy, the numbers never leave it. */
import { addInto, zeros } from '../core/tensor';
import type { Assembly, Held } from './backend';
import type { Scope } from './scope';

export type Source = Held | Float32Array;

function overlaps({ pieces }: Assembly<Source>): boolean {
  const sorted = pieces.toSorted((a, b) => a.to - b.to);
  return sorted.some(({ to, size }, i) => to + size > (sorted[i + 1]?.to ?? Infinity));
}

const isHeld = (assembly: Assembly<Source>): assembly is Assembly =>
  assembly.pieces.every(({ from }) => !(from instanceof Float32Array));

/** Pieces that overlap are added. */
export async function assemble(scope: Scope, assemblies: Assembly<Source>[]): Promise<Held[]> {
  const { backend } = scope;
  const adds = assemblies.some(overlaps);
  if (backend.copy && !adds && assemblies.every(isHeld)) return scope.adopt(backend.copy(assemblies));
  const sources = [...new Set(assemblies.flatMap(({ pieces }) => pieces.map(({ from }) => from)))];
  const read = await Promise.all(sources.map((each) => (each instanceof Float32Array ? each : backend.read(each))));
  const numbers = new Map(sources.map((source, i) => [source, read[i]]));
  return assemblies.map(({ shape, pieces }) => {
    const sum = zeros(...shape);
    for (const { from, at, to, size } of pieces) {
      const piece = numbers.get(from)!.subarray(at, at + size);
      if (adds) addInto(sum.data, to, piece);
      else sum.data.set(piece, to);
    }
    return scope.hold(sum);
  });
}

/** The chosen entries along a tensor's first axis. */
export function rowsOf(from: Held, rows: number[]): Assembly {
  const size = from.size / from.dims[0];
  return {
    shape: from.dims.with(0, rows.length),
    pieces: rows.map((row, i) => ({ from, at: row * size, to: i * size, size })),
  };
}

/** `from` itself, if every row is chosen in order. */
export async function pickRows(scope: Scope, from: Held, rows: number[]): Promise<Held> {
  if (rows.length === from.dims[0] && rows.every((row, i) => row === i)) return from;
  return (await assemble(scope, [rowsOf(from, rows)]))[0];
}
