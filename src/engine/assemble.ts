/** Makes tensors out of stretches of others. On a GPU that can copy, the numbers never leave it. */
import { addInto, sizeOf, zeros } from '../core/tensor';
import type { Assembly, Held } from './backend';
import type { Scope } from './scope';

export type Source = Held | Float32Array;

function isCopyable(assembly: Assembly<Source>): assembly is Assembly {
  const pieces = assembly.pieces.toSorted((a, b) => a.to - b.to);
  return pieces.every(
    ({ from, to, size }, i) => !(from instanceof Float32Array) && to + size <= (pieces[i + 1]?.to ?? Infinity),
  );
}

/** Pieces that overlap are added. */
export async function assemble(scope: Scope, assemblies: Assembly<Source>[]): Promise<Held[]> {
  const { backend } = scope;
  if (backend.copy && assemblies.every(isCopyable)) return scope.adopt(backend.copy(assemblies));
  const sources = [...new Set(assemblies.flatMap(({ pieces }) => pieces.map(({ from }) => from)))];
  const read = await Promise.all(sources.map((each) => (each instanceof Float32Array ? each : backend.read(each))));
  const numbers = new Map(sources.map((source, i) => [source, read[i]]));
  return assemblies.map(({ shape, pieces }) => {
    const sum = zeros(...shape);
    for (const { from, at, to, size } of pieces) addInto(sum.data, to, numbers.get(from)!.subarray(at, at + size));
    return scope.hold(sum);
  });
}

/** All of a tensor. */
export const whole = (from: Held): Assembly => ({
  shape: [...from.dims],
  pieces: [{ from, at: 0, to: 0, size: sizeOf(from.dims) }],
});

/** The chosen rows of a matrix. */
export async function pickRows(scope: Scope, from: Held, rows: number[]): Promise<Held> {
  const [count, size] = from.dims;
  if (rows.length === count && rows.every((row, i) => row === i)) return from;
  const pieces = rows.map((row, i) => ({ from, at: row * size, to: i * size, size }));
  return (await assemble(scope, [{ shape: [rows.length, size], pieces }]))[0];
}
