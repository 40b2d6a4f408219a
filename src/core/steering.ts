/**
 * Steering adds a vector to the residual of some tokens. A prompt marks which tokens, under a label, and an adapter
 * holds the label's vector. Like any adapter it lasts for one call, and a mark without a vector changes nothing.
 */
import type { Random } from './random';
import { UserError } from './user-error';
import type { Adapter } from './subject';

/**
 * Steers every token from here to the next mark. With no next mark, the reply is steered too. A mark that ends the prompt
 * starts at its last token, which gives the reply's first.
 */
export const steerFrom = (label: string): string => `⟪${label}⟫`;

export const steered = (label: string, text: string): string => `${steerFrom(label)}${text}${steerFrom('')}`;

export const STEERING_MARK = /⟪([^⟪⟫]*)⟫/g;

const KEY = /^steer:([^:]*):(.*)$/s;

export const steeringKey = (label: string, depth: number): string => `steer:${depth}:${label}`;

export function readSteeringKey(key: string): { label: string; depth: number } | undefined {
  const [, depth, label] = KEY.exec(key) ?? [];
  return label === undefined ? undefined : { label, depth: Number(depth) };
}

/** The layer whose input lies at a depth, from 0 (the embeddings) up to but not including 1. */
export function layerAt(depth: number, layers: number): number {
  if (!(depth >= 0 && depth < 1)) throw new UserError(`A depth must be at least 0 and below 1, not ${depth}.`);
  return Math.min(layers - 1, Math.floor(depth * layers + 1e-9));
}

export const steering = (label: string, depth: number, vector: ArrayLike<number>): Adapter => ({
  [steeringKey(label, depth)]: { shape: [vector.length], data: Float32Array.from(vector) },
});

/** A steering adapter at a share of its strength. */
export const scaled = (adapter: Adapter, strength: number): Adapter =>
  Object.fromEntries(
    Object.entries(adapter).map(([key, { shape, data }]) => [key, { shape, data: data.map((x) => strength * x) }]),
  );

const ABLATION = 'ablate:';

/** Takes a direction out of every token's residual, at the input of every layer and after the last. */
export const ablation = (label: string, direction: ArrayLike<number>): Adapter => ({
  [ABLATION + label]: { shape: [direction.length], data: Float32Array.from(direction) },
});

export const isAblationKey = (key: string): boolean => key.startsWith(ABLATION);

/** The control for a steering adapter: each of its vectors keeps its length and points in a random direction. */
export function scrambled(adapter: Adapter, random: Random): Adapter {
  const entries = Object.keys(adapter)
    .sort()
    .map((key) => {
      const { shape, data } = adapter[key];
      const noise = data.map(random.normal);
      const scale = Math.hypot(...data) / Math.hypot(...noise);
      return [key, { shape, data: noise.map((value) => scale * value) }];
    });
  return Object.fromEntries(entries);
}
