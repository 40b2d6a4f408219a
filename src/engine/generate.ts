import type { Random } from '../core/random';
import type { Tensors } from '../core/tensor';
import { Adapted, type Past } from './adapted';
import { assemble, pickRows } from './assemble';
import type { Assembly, Held } from './backend';
import { project, readOuts } from './head';
import { drawToken, readOut } from './logits';
import { plainBatch, sharedLength, tokensPerPass } from './packing';
import { Scope } from './scope';
import { following, type Token } from './sequence';
import type { Transformer } from './transformer';

export interface Decoding {
  maxTokens: number;
  /** A reply ends before any of these. */
  stopTokens: number[];
  /** By prompt. One without is decoded greedily. */
  samplers?: ({ temperature: number; random: Random } | undefined)[];
  /** Hears every prompt's reply so far after each step, and returns false to end them there. It must copy what it keeps. */
  hear?(replies: number[][]): boolean | Promise<boolean>;
}

/** A pass of its own for a shared prefix is worth it from this many tokens saved. */
const LEAST_SAVING = 32;

/** Runs once what all prompts begin with, and gives each its own copy of the cache. */
async function sharedPast(adapted: Adapted, caches: Scope, prompts: Token[][]): Promise<Past | undefined> {
  const [first] = prompts;
  const length = Math.min(...prompts.map((tokens) => Math.min(sharedLength(first, tokens), tokens.length - 1)));
  if (length * (prompts.length - 1) < LEAST_SAVING) return undefined;
  const repeated = (from: Held): Assembly => ({
    shape: from.dims.with(0, prompts.length),
    pieces: prompts.map((_, row) => ({ from, at: 0, to: row * from.size, size: from.size })),
  });
  return Scope.of(caches.backend, async (scope) => {
    const prefix = first.slice(0, length);
    const { cache } = await adapted.forward(scope, plainBatch([prefix]), { cache: true });
    const parts = await assemble(caches, cache.flatMap(({ keys, values }) => [keys, values]).map(repeated));
    return {
      length,
      real: prompts.map(() => [...prefix.keys()]),
      layers: cache.map((_, layer) => ({ keys: parts[2 * layer], values: parts[2 * layer + 1] })),
    };
  });
}

/** A token for each row of `x`. Only sampling needs the logits in JavaScript. */
async function nextTokens(adapted: Adapted, scope: Scope, x: Held, samplers: Decoding['samplers']): Promise<number[]> {
  if (!samplers?.some(Boolean)) {
    const anyToken = Array.from({ length: x.dims[0] }, () => [0]);
    return (await readOuts(adapted, scope, x, anyToken)).map(({ top }) => top);
  }
  return (await project(adapted, scope, x)).map((logits, row) => {
    const sampler = samplers[row];
    return sampler ? drawToken(logits, sampler.temperature, sampler.random.next()) : readOut(logits, [0]).top;
  });
}

/** Decodes prompts side by side, a row each. Each step feeds only the newest tokens; the cache holds the rest. */
async function decode(adapted: Adapted, prompts: Token[][], decoding: Decoding): Promise<number[][]> {
  const { maxTokens, stopTokens, samplers, hear } = decoding;
  const { model } = adapted;
  const replies: number[][] = prompts.map(() => []);
  const open = prompts.map(() => true);

  await Scope.of(model.backend, async (caches) => {
    let past = await sharedPast(adapted, caches, prompts);
    let fed = prompts.map((tokens) => tokens.slice(past?.length));
    for (let step = 0; step < maxTokens && open.includes(true); step++) {
      const batch = plainBatch(fed);
      const next = await Scope.of(model.backend, async (scope) => {
        const { hidden, cache } = await adapted.forward(scope, batch, { past, cache: true });
        const before = past?.length ?? 0;
        caches.release(...(past?.layers.flatMap(Object.values) ?? []));
        scope.handOver(cache.flatMap(Object.values), caches);
        past = {
          layers: cache,
          length: before + batch.length,
          real: fed.map((tokens, row) => [...(past?.real[row] ?? []), ...tokens.map((_, i) => before + i)]),
        };
        const lasts = batch.reads.map(({ at }) => at);
        return nextTokens(adapted, scope, await pickRows(scope, hidden, lasts), samplers);
      });
      next.forEach((token, row) => {
        open[row] &&= !stopTokens.includes(token);
        if (open[row]) replies[row].push(token);
      });
      if (hear && !(await hear(replies))) return;
      fed = next.map((token, row) => [following(prompts[row], token)]);
    }
  });
  return replies;
}

export function generate(
  model: Transformer,
  adapters: Tensors[],
  prompts: Token[][],
  decoding: Decoding,
): Promise<number[][]> {
  const longest = prompts.reduce((most, tokens) => Math.max(most, tokens.length), 1);
  // Without a backward pass to keep activations for, a pass has room for several times the tokens.
  const rows = Math.max(1, Math.min(32, Math.floor((4 * tokensPerPass(model.config)) / longest)));
  return Adapted.with(model, adapters, async (adapted) => {
    const replies: number[][] = [];
    const padded = (begun: number[][]): number[][] => prompts.map((_, i) => begun[i] ?? []);
    let wanted = true;
    const hear = async (own: number[][]): Promise<boolean> =>
      (wanted = (await decoding.hear?.(padded([...replies, ...own]))) ?? true);
    for (let first = 0; first < prompts.length && wanted; first += rows) {
      const samplers = decoding.samplers?.slice(first, first + rows);
      replies.push(...(await decode(adapted, prompts.slice(first, first + rows), { ...decoding, samplers, hear })));
    }
    return padded(replies);
  });
}
