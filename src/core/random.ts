/** A stream of seeded randomness. Its values are part of the run format: changing them changes what a seed means. */
export interface Random {
  /** Uniform in [0, 1). */
  next(): number;
  /** A whole number in [0, below). */
  int(below: number): number;
  normal(): number;
  pick<T>(items: readonly T[]): T;
  shuffle<T>(items: readonly T[]): T[];
  /** Up to `count` distinct items. */
  sample<T>(items: readonly T[], count: number): T[];
}

export type Key = (string | number)[];

/** A 32-bit hash of a text: FNV-1a with MurmurHash3's finaliser. */
export function hashText(text: string, salt = 0): number {
  let hash = 0x811c9dc5 ^ Math.imul(salt, 0x9e3779b9);
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** The stream that belongs to a key, such as a seed and a purpose. Equal keys give equal streams (sfc32). */
export function randomFrom(...key: Key): Random {
  const text = JSON.stringify(key);
  let [a, b, c, counter] = [1, 2, 3, 4].map((salt) => hashText(text, salt) | 0);

  function next(): number {
    const out = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + out) | 0;
    return (out >>> 0) / 2 ** 32;
  }
  for (let i = 0; i < 12; i++) next();

  const int = (below: number): number => Math.floor(next() * below);

  function sample<T>(items: readonly T[], count: number): T[] {
    const pool = [...items];
    const size = Math.min(count, pool.length);
    for (let i = 0; i < size; i++) {
      const j = i + int(pool.length - i);
      const drawn = pool[j];
      pool[j] = pool[i];
      pool[i] = drawn;
    }
    return pool.slice(0, size);
  }

  return {
    next,
    int,
    normal: () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next()),
    pick: (items) => items[int(items.length)],
    shuffle: (items) => sample(items, items.length),
    sample,
  };
}
