/** Ways to damage a good input. Each is drawn as a short list of edits, so that a failure prints and shrinks well. */
import fc from 'fast-check';

/** Long enough that work which grows with the square of it never ends, and that a spread of it overflows the stack. */
const MANY = 300_000;

const place = fc.noBias(fc.nat());
const few = <T>(edit: fc.Arbitrary<T>): fc.Arbitrary<T[]> =>
  fc.oneof(fc.tuple(edit), fc.array(edit, { minLength: 1, maxLength: 4 }));
const oneOf = <T>(values: readonly T[]): fc.Arbitrary<T> => fc.noBias(fc.constantFrom(...values));

const list = (entry: string): string => `[${`${entry},`.repeat(MANY)}${entry}]`;

/** As JSON text, by a name that is short enough to print. */
const HUGE_VALUES: Record<string, string> = {
  'deep list': '['.repeat(MANY) + ']'.repeat(MANY),
  'deep object': `${'{"a":'.repeat(MANY)}0${'}'.repeat(MANY)}`,
  'many numbers': list('1'),
  'many nulls': list('null'),
  'many negatives': list('-7.5'),
  'many keys': `{${Array.from({ length: MANY / 2 }, (_, i) => `"k${i}":null`).join()}}`,
  'long text': `"${'word '.repeat(MANY / 5)}"`,
  'long digits': `"${'1'.repeat(MANY)}x"`,
  'long blank': `"a${' '.repeat(MANY)}b"`,
};

const ODD_VALUES = [
  ...'null true false 0 -0 1 -1 2 7 0.5 -0.5 1e-320 1000 1e9 4294967296 9007199254740991 1e308 -1e308 1e999'.split(' '),
  ...'"" "0" "NaN" "x" "__proto__" "constructor" "toString" "\\ud800" "\\u0000" "a\\nb" "⟦" "../x"'.split(' '),
  ...'[] {} [[]] [0] [null] [""] [{}] {"toString":0} [{"toString":0}] {"__proto__":{"a":1}} {"length":1e9}'.split(' '),
];

export const oddJson = fc.oneof(
  { arbitrary: oneOf(ODD_VALUES), weight: 25 },
  { arbitrary: oneOf(Object.keys(HUGE_VALUES)), weight: 2 },
  fc.json({ maxDepth: 2 }),
);

export const jsonOf = (odd: string): string => (Object.hasOwn(HUGE_VALUES, odd) ? HUGE_VALUES[odd] : odd);

/** `kind` picks among the kinds of place, such as `trials.*.item.a`, so that rare fields are hit as often as common ones. */
export const jsonEdits = few(
  fc.record({
    kind: place,
    at: place,
    how: oneOf(['replace', 'replace', 'replace', 'remove', 'repeat', 'borrow', 'rename'] as const),
    value: oddJson,
  }),
);

type Edits<A> = A extends fc.Arbitrary<infer T> ? T : never;
type Holder = Record<string, unknown>;
type Slot = [holder: Holder, key: string];

function slotsByKind(holder: Holder, path = '', found = new Map<string, Slot[]>()): Map<string, Slot[]> {
  const keys = Object.keys(holder);
  for (const key of keys) {
    const kind = `${path}.${Array.isArray(holder) || keys.length > 60 ? '*' : key}`;
    if (!found.has(kind)) found.set(kind, []);
    found.get(kind)!.push([holder, key]);
    if (holder[key] instanceof Object) slotsByKind(holder[key] as Holder, kind, found);
  }
  return found;
}

/** Valid JSON, with values replaced, removed, repeated, renamed or taken from another place of the same kind. */
export function damagedJson(good: unknown, edits: Edits<typeof jsonEdits>): string {
  const top = { whole: JSON.parse(JSON.stringify(good)) };
  const kinds = [...slotsByKind(top).values()];
  edits.forEach(({ kind, at, how, value }, i) => {
    const slots = kinds[kind % kinds.length];
    const [[holder, key], [other, otherKey]] = [at, at >> 8].map((index) => slots[index % slots.length]);
    if (how === 'borrow') holder[key] = structuredClone(other[otherKey]);
    else if (Array.isArray(holder) && how === 'repeat') holder.push(holder[key]);
    else if (Array.isArray(holder) && how === 'remove') holder.splice(Number(key), 1);
    else if (how === 'remove') delete holder[key];
    else if (how === 'rename' && jsonOf(value).startsWith('"') && !Array.isArray(holder)) {
      holder[`<edit ${i}>`] = holder[key];
      delete holder[key];
    } else holder[key] = `<edit ${i}>`;
  });
  return (JSON.stringify(top.whole) ?? '').replace(/"<edit (\d)>"/g, (_, i) => jsonOf(edits[i].value));
}

const PIECES = [...',;\t|"\'\n\r []{}:\\.-+%=&#?0e\0\uFEFF\u00a0⟦é', '""', '"",', ',"a"', '1e999', 'NaN', '__proto__'];

/** Characters are taken out, and a piece is put in: once, or very many times. With no piece, what was taken repeats. */
export const textEdits = few(
  fc.record({
    at: place,
    remove: oneOf([0, 0, 1, 1, 2, 5, 40, Infinity]),
    piece: fc.option(oneOf(['', ...PIECES]), { freq: 6 }),
    times: oneOf([1, 1, 1, 1, 1, 1, 2, 3, MANY]),
  }),
);

export const damagedText = (good: string, edits: Edits<typeof textEdits>): string =>
  edits.reduce((text, { at, remove, piece, times }) => {
    // Half of the edits fall near the start, where headers are.
    const from = (at >> 1) % ((at % 2 ? text.length : Math.min(200, text.length)) + 1);
    const put = piece ?? text.slice(from, from + Math.min(remove, 5));
    return text.slice(0, from) + put.repeat(times) + text.slice(from + remove);
  }, good);

/** Bytes are overwritten, put in, taken out or cut off, more often near either end, where lengths and lists are. */
export const byteEdits = few(
  fc.record({
    at: place,
    near: oneOf(['start', 'end', 'anywhere'] as const),
    how: oneOf(['overwrite', 'overwrite', 'overwrite', 'insert', 'remove', 'cut'] as const),
    bytes: fc.oneof(
      fc.array(fc.noBias(fc.nat(255)), { minLength: 1, maxLength: 4 }),
      oneOf([[0], [255], [0, 0, 0, 0], [255, 255, 255, 255], [255, 255, 255, 127], [48], [57]]),
    ),
  }),
);

export const damagedBytes = (good: Uint8Array, edits: Edits<typeof byteEdits>): Buffer<ArrayBuffer> =>
  edits.reduce((whole, { at, near, how, bytes }) => {
    const offset = at % (Math.min(whole.length, near === 'anywhere' ? Infinity : 256) + 1);
    const from = near === 'end' ? whole.length - offset : offset;
    const put = how === 'overwrite' || how === 'insert' ? bytes : [];
    const to = how === 'cut' ? whole.length : how === 'insert' ? from : from + bytes.length;
    return Buffer.concat([whole.subarray(0, from), Buffer.from(put), whole.subarray(to)]);
  }, Buffer.from(good));
