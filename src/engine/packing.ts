import type { BackendId } from '../core/subject';
import type { ModelConfig } from './config';
import { compareTokens, type Sequence, type Token } from './sequence';

/** A tree of tokens. Each sees its ancestors only, so branches that share a prefix compute it once. */
export interface Row {
  /** Which cached prefix comes before it, if any. */
  stem?: number;
  tokens: Token[];
  /** -1 for a root. */
  parents: number[];
}

/** What one pass through the model computes. Rows are padded to `length`. */
export interface Batch {
  rows: Row[];
  length: number;
  /** Where logits are wanted: `at` counts through the padded rows, and `read` through that sequence's reads. */
  reads: { at: number; sequence: number; read: number }[];
}

export interface Branch extends Sequence {
  stem?: number;
}

/**
 * How many tokens a training pass may hold. Its kept activations take about 250 MB in a tab, and three times that under
 * Node: every pass repacks the weights, so longer ones are faster.
 */
export function tokensPerPass({ layers, width, mlpWidth }: ModelConfig, backend?: BackendId): number {
  const numbers = backend === 'node' ? 192e6 : 64e6;
  return Math.max(128, Math.min(2048, Math.floor(numbers / (layers * (5 * width + 2 * mlpWidth)))));
}

export function sharedLength(a: Token[], b: Token[]): number {
  let i = 0;
  while (i < a.length && i < b.length && compareTokens(a[i], b[i]) === 0) i++;
  return i;
}

function compareBranches(a: Branch, b: Branch): number {
  if (a.stem !== b.stem) return (a.stem ?? -1) - (b.stem ?? -1);
  const i = sharedLength(a.tokens, b.tokens);
  const ended = i === a.tokens.length || i === b.tokens.length;
  return ended ? a.tokens.length - b.tokens.length : compareTokens(a.tokens[i], b.tokens[i]);
}

interface Sorted extends Branch {
  index: number;
  /** Tokens in common with the branch before it; -1 if they cannot share a row. */
  shared: number;
}

interface Split {
  /** The first branch of each row. */
  starts: number[];
  longest: number;
}

function split(branches: Sorted[], capacity: number): Split {
  const starts: number[] = [];
  let [used, longest] = [0, 0];
  branches.forEach(({ tokens, shared }, i) => {
    if (shared >= 0 && used + tokens.length - shared <= capacity) used += tokens.length - shared;
    else {
      starts.push(i);
      used = tokens.length;
    }
    longest = Math.max(longest, used);
  });
  return { starts, longest };
}

/** Short rows repeat prefixes, and long ones pay for attention between strangers. Tries each length. */
function cheapestSplit(branches: Sorted[], config: ModelConfig): Split {
  // The row length at which attention costs about as much as the rest of a block.
  const balance = 2 * config.width;
  const cost = ({ starts, longest }: Split): number => starts.length * (longest + 2) * (balance + longest);
  const shortest = branches.reduce((most, { tokens }) => Math.max(most, tokens.length), 0);
  let best = split(branches, shortest);
  for (let capacity = shortest + 1; capacity <= tokensPerPass(config); capacity += Math.ceil(capacity / 32)) {
    const candidate = split(branches, capacity);
    if (cost(candidate) < cost(best)) best = candidate;
    if (candidate.longest < capacity - shortest) break;
  }
  return best;
}

function fillBatch(groups: Sorted[][]): Batch {
  const reads: (Batch['reads'][number] & { row: number })[] = [];
  const rows = groups.map((group, row): Row => {
    const [tokens, parents]: [Token[], number[]] = [[], []];
    const path: number[] = [];
    group.forEach((branch, i) => {
      path.length = i === 0 ? 0 : branch.shared;
      for (const token of branch.tokens.slice(path.length)) {
        parents.push(path.at(-1) ?? -1);
        path.push(tokens.push(token) - 1);
      }
      for (let read = 0; read < branch.reads; read++) {
        reads.push({ row, at: path[path.length - branch.reads + read], sequence: branch.index, read });
      }
    });
    return { stem: group[0].stem, tokens, parents };
  });
  const length = Math.max(...rows.map(({ tokens }) => tokens.length));
  return {
    rows,
    length,
    reads: reads.map(({ row, at, sequence, read }) => ({ at: row * length + at, sequence, read })),
  };
}

/** Lays sequences out in batches, sharing every prefix that is worth sharing. */
export function pack(branches: Branch[], config: ModelConfig, backend?: BackendId): Batch[] {
  const sorted: Sorted[] = branches.map((branch, index) => ({ ...branch, index, shared: -1 })).sort(compareBranches);
  sorted.forEach((branch, i) => {
    if (i > 0 && sorted[i - 1].stem === branch.stem) branch.shared = sharedLength(sorted[i - 1].tokens, branch.tokens);
  });
  const { starts, longest } = cheapestSplit(sorted, config);
  const groups = starts.map((start, row) => sorted.slice(start, starts[row + 1]));

  const passes = Math.ceil(groups.length / Math.max(1, Math.floor(tokensPerPass(config, backend) / longest)));
  const edge = (pass: number): number => Math.round((pass * groups.length) / passes);
  return Array.from({ length: passes }, (_, pass) => fillBatch(groups.slice(edge(pass), edge(pass + 1))));
}

/** A row for each sequence, in order, read after its last token. */
export function plainBatch(sequences: Token[][]): Batch {
  return fillBatch(sequences.map((tokens, index) => [{ tokens, reads: 1, index, shared: -1 }]));
}
