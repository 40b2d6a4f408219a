/** As much of WebAssembly's binary format as the kernels need. An instruction is its operands' code and then its own. */
export type Code = number | Code[];

const bytesOf = (code: Code): number[] => ([code] as number[][]).flat(Infinity as 1);

function unsigned(value: number): Code {
  return value < 0x80 ? value : [0x80 | (value & 0x7f), unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [0x80 | (value & 0x7f), signed(value >> 7)];
}

const list = (items: Code[]): Code => [unsigned(items.length), items];
const sized = (code: Code): Code => list(bytesOf(code));
const text = (name: string): Code => list([...new TextEncoder().encode(name)]);

const [I32, V128] = [0x7f, 0x7b];
const [LOOP, IF, VOID, END, BRANCH_IF] = [0x03, 0x04, 0x40, 0x0b, 0x0d];

const instruction =
  (...opcode: Code[]) =>
  (...operands: Code[]): Code => [operands, opcode];
const simd = (opcode: number, ...immediates: Code[]) => instruction(0xfd, unsigned(opcode), immediates);
const loading =
  (opcode: number) =>
  (address: Code, offset = 0): Code =>
    simd(opcode, 0, unsigned(offset))(address);

export const int = {
  of: (value: number): Code => [0x41, signed(value)],
  add: instruction(0x6a),
  sub: instruction(0x6b),
  mul: instruction(0x6c),
  and: instruction(0x71),
  below: instruction(0x49),
};

/** Four floats. */
export const vec = {
  of: (value: number): Code => simd(12, [...new Uint8Array(new Float32Array(4).fill(value).buffer)])(),
  ofInt: (value: Code): Code => simd(250)(simd(17)(value)),
  load: loading(0),
  /** One float, in every lane. */
  splat: loading(9),
  /** Four 16-bit numbers, each in the low half of a lane. */
  loadHalves: loading(4),
  store: (address: Code, value: Code, offset = 0): Code => simd(11, 0, unsigned(offset))(address, value),
  storeFirst: (address: Code, value: Code, offset = 0): Code => simd(90, 0, unsigned(offset), 0)(address, value),
  /** Lanes 0 to 3 are of `a`, and 4 to 7 of `b`. */
  shuffle: (a: Code, b: Code, lanes: number[]): Code =>
    simd(
      13,
      lanes.map((lane) => [0, 1, 2, 3].map((byte) => 4 * lane + byte)),
    )(a, b),
  shiftLeft: (a: Code, bits: number): Code => simd(171)(a, int.of(bits)),
  /** a, but zero where `mask` is set. */
  without: simd(79),
  less: simd(67),
  neg: simd(225),
  sqrt: simd(227),
  add: simd(228),
  sub: simd(229),
  mul: simd(230),
  div: simd(231),
  /** These two return their first operand if either is NaN. */
  min: simd(234),
  max: simd(235),
  /** a * b + c, from relaxed SIMD. It rounds once or twice, as the processor likes. */
  multiplyAdd: simd(0x105),
};

export interface Variable {
  get: Code;
  set(value: Code): Code;
}

export const advance = (variable: Variable, by: number | Variable): Code =>
  variable.set(int.add(variable.get, typeof by === 'number' ? int.of(by) : by.get));

/** Leaves in every lane what `combine` makes of all four. */
export function acrossLanes(x: Variable, combine: (a: Code, b: Code) => Code): Code {
  const orders = [2, 1].map((flip) => [0, 1, 2, 3].map((lane) => lane ^ flip));
  return orders.map((lanes) => x.set(combine(x.get, vec.shuffle(x.get, x.get, lanes))));
}

export const when = (condition: Code, ...body: Code[]): Code => [condition, IF, VOID, body, END];

/** Repeats `body` while `counter` is below `end`. The body must advance it. */
export function whileBelow(counter: Variable, end: Code, ...body: Code[]): Code {
  const goesOn = int.below(counter.get, end);
  return when(goesOn, LOOP, VOID, body, goesOn, BRANCH_IF, 0, END);
}

/** Hands out a function's variables. Its integer parameters are named by `parameters`. */
export interface Locals {
  parameters: Variable[];
  int(): Variable;
  vec(): Variable;
}

export interface Routine {
  parameters: number;
  write(locals: Locals): Code;
}

function bodyOf({ parameters, write }: Routine): Code {
  const types: number[] = [];
  const at = (index: number): Variable => ({
    get: [0x20, unsigned(index)],
    set: (value) => [value, 0x21, unsigned(index)],
  });
  const declare = (type: number) => (): Variable => at(parameters + types.push(type) - 1);
  const code = write({
    parameters: Array.from({ length: parameters }, (_, index) => at(index)),
    int: declare(I32),
    vec: declare(V128),
  });
  return sized([list(types.map((type) => [1, type])), code, END]);
}

export const MOST_PAGES = 2 ** 16;

/** A module that imports `heap.memory` and exports the routines. None returns anything. */
export function assemble(routines: Record<string, Routine>, shared: boolean): Uint8Array<ArrayBuffer> {
  const named = Object.entries(routines);
  const section = (id: number, items: Code[]): Code => [id, sized(list(items))];
  const types = named.map(([, { parameters }]) => [0x60, list(new Array<Code>(parameters).fill(I32)), list([])]);
  return Uint8Array.from(
    bytesOf([
      [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
      section(1, types),
      section(2, [[text('heap'), text('memory'), 2, shared ? 3 : 1, 0, unsigned(MOST_PAGES)]]),
      section(
        3,
        named.map((_, index) => unsigned(index)),
      ),
      section(
        7,
        named.map(([name], index) => [text(name), 0, unsigned(index)]),
      ),
      section(
        10,
        named.map(([, routine]) => bodyOf(routine)),
      ),
    ]),
  );
}
