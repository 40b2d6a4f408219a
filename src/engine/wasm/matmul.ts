/**
 * Chooses how a matmul is done: by our kernels, or by a native library that reads and writes the same heap.
 *
 * Under Node the library cannot read shared memory, so everything else has one thread. With quantised weights, up to
 * three tokens are rounded to 16 bits and take integer dot products. On x86, eight or more round both factors. Arm has
 * no instruction for wasm's 16-bit dot product, so there they keep to floats.
 */
import { BYTES, DTYPES, mayRound } from '../matrix';
import { SHARES_A_THREAD, type Machine } from './machine';
import { BLOCK_COLUMNS, readsInPlace, roundedBytes } from './matmul-task';
import { denseOf, type Dense, type Form, type Native } from './native';
import { ROUNDED_UNIT } from './rounding-kernels';
import { columnsOf, floatsOf, HeapTensor, rowsOf, type Outside, type View } from './tensors';

/** Each block packs its columns of B again, which is small beside this many rows. Every tile's height divides it. */
const ROW_UNIT = 48;

/** Up to this depth a matmul, such as a LoRA's, is bound by writing C, which goes faster in long stretches. */
const SHALLOW = 32;

/** Calling the library, and its copy of the result, pay from these on: in multiplications, in depth, and along a side of C. */
const [LEAST_NATIVE_WORK, LEAST_NATIVE_DEPTH, LEAST_NATIVE_SIDE] = [2 ** 19, 16, 8];

/** So many numbers of a quantised weight are expanded for the library at a time. */
const EXPANDED_NUMBERS = 2 ** 21;

/** From this many rows of A on, rounding B pays. */
const LEAST_ROUNDED_ROWS = 8;

/**
 * Wasm's 16-bit dot product is one instruction on x86, and three on Arm, where floats need fewer. Only x86 gives 0 x Infinity
 * a sign. A timing could tell too, but not alike at every start, and a run must resume with the same numbers.
 */
function isX86(machine: Machine): boolean {
  const factors = new HeapTensor(machine.heap, 1, 2);
  floatsOf(machine.heap, factors).set([0, Infinity]);
  machine.eachRow('multiply', { rows: 1, columns: 1 }, [factors, factors, columnsOf(factors, 1, 1)]);
  const [bits] = new Int32Array(machine.heap.memory.buffer, factors.address, 1);
  factors.dispose();
  return bits < 0;
}

export function matmulOn(machine: Machine, native?: Native) {
  const { heap } = machine;
  const prefersIntegers = !native && isX86(machine);

  function ours(
    c: View,
    a: View,
    b: View,
    base: View | undefined,
    { transposedA = false, transposedB = false }: Form,
    lend: Lend,
  ): void {
    const [m, n, k] = [c.rows, c.columns, transposedA ? a.rows : a.columns];
    const wanted = machine.threads > 1 ? SHARES_A_THREAD * machine.threads : 1;
    const inPlace = readsInPlace(m, k, +transposedA, +transposedB) && b.stride === k * BYTES[b.dtype];
    const isWide = inPlace || (k <= SHALLOW && b.dtype === 'f32');
    const columns = BLOCK_COLUMNS * (isWide ? Math.min(16, Math.ceil(n / BLOCK_COLUMNS / wanted)) : 1);
    const across = Math.ceil(n / columns);
    const rows = ROW_UNIT * Math.ceil(m / ROW_UNIT / Math.ceil(wanted / across));
    const cost = Math.min(m, rows) * Math.min(n, columns) * k;
    const rounds = prefersIntegers && mayRound(b) && !transposedA && m >= LEAST_ROUNDED_ROWS && k % ROUNDED_UNIT === 0;
    const left = rounds ? lend(new HeapTensor(heap, m, roundedBytes(k) / 4)) : a;
    if (rounds) machine.run('roundRows', m, 4 * k, left.address, a.address, a.stride, k);
    // prettier-ignore
    machine.run(
      'matmul', across * Math.ceil(m / rows), cost,
      left.address, left.stride, +transposedA, +rounds, b.address, b.stride, +transposedB, DTYPES.indexOf(b.dtype),
      c.address, c.stride, base?.address ?? 0, m, n, k, rows, columns,
    );
  }

  /** The library takes rows that lie end to end, so any others are copied. */
  function theirs(c: View, a: View, b: View | Outside, base: View | undefined, form: Form, lend: Lend): void {
    function dense(view: View, keepsNumbers = true): View {
      if (view.stride === 4 * view.columns) return view;
      const copy = lend(new HeapTensor(heap, view.rows, view.columns));
      if (keepsNumbers) machine.eachRow('copy', view, [copy, view]);
      return copy;
    }
    const [out, left, right] = [dense(c, false), dense(a), 'bytes' in b ? b : dense(b)];
    // Only now has the heap stopped growing.
    const numbers = (of: View | Outside): Dense => denseOf(heap, of);
    native!.matmul(numbers(out), numbers(left), numbers(right), out === c ? base && numbers(base) : undefined, form);
    if (out !== c) machine.eachRow(base ? 'add' : 'copy', c, base ? [c, out, base] : [c, out]);
  }

  function theirsExpanded(c: View, a: View, b: View, base: View | undefined, form: Form, lend: Lend): void {
    const most = Math.ceil(b.rows / Math.ceil((b.rows * b.columns) / EXPANDED_NUMBERS));
    const buffer = lend(new HeapTensor(heap, most, b.columns));
    for (let first = 0; first < b.rows; first += most) {
      const part = rowsOf(buffer, 0, Math.min(most, b.rows - first));
      const from = b.address + first * b.stride;
      machine.run('expand', 1, 1, DTYPES.indexOf(b.dtype), part.address, from, b.stride, part.rows, b.columns);
      const own = (of: View): View => columnsOf(of, first, part.rows);
      if (form.transposedB) lending((each) => theirs(own(c), a, part, base && own(base), form, each));
      else lending((each) => theirs(c, own(a), part, first ? c : base, form, each));
    }
  }

  /** c = a b + base. `base` has c's stride, and may be c itself. */
  return function matmul(c: View, a: View, b: View | Outside, form: Form = {}, base?: View): void {
    const [m, n, k] = [c.rows, c.columns, form.transposedA ? a.rows : a.columns];
    const isLarge = Math.min(m, n) >= LEAST_NATIVE_SIDE && k >= LEAST_NATIVE_DEPTH && m * n * k >= LEAST_NATIVE_WORK;
    lending((lend) => {
      if (native && b.dtype === 'f32' && (isLarge || 'bytes' in b)) return theirs(c, a, b, base, form, lend);
      const inside = 'bytes' in b ? lend(HeapTensor.copyOf(heap, b)) : b;
      if (native && isLarge) theirsExpanded(c, a, inside, base, form, lend);
      else ours(c, a, inside, base, form, lend);
    });
  };
}

/** Takes a tensor that is released when the work ends. */
type Lend = (tensor: HeapTensor) => HeapTensor;

function lending(work: (lend: Lend) => void): void {
  const lent: HeapTensor[] = [];
  try {
    work((tensor) => (lent.push(tensor), tensor));
  } finally {
    for (const tensor of lent) tensor.dispose();
  }
}
