/** A difference-of-means probe, and steering along it against a random direction of the same length. */
import { readSteeringKey, steering, STEERING_MARK } from '../../core/steering';
import type { ChoiceTrial } from '../../core/trial';
import { columnMeans } from '../../stats/moments';
import { mean, z, type Adapter, type Figure, type Prompt, type Random } from '../../study';

export const PUSHES = ['up', 'down', 'random-up', 'random-down'] as const;

export type Push = (typeof PUSHES)[number];

export interface Labelled {
  vector: number[];
  positive: boolean;
}

function withLength(vector: number[], length: number): number[] {
  const scale = length / (Math.hypot(...vector) || 1);
  return vector.map((value) => scale * value);
}

/**
 * The unit vector from negative to positive cases. Means are compared within each group, so that it does not point from
 * one group to another. It is zero if no group has both kinds.
 */
export function directionOf(groups: Labelled[][], width: number): number[] {
  const gaps = groups.flatMap((cases) => {
    const [yes, no] = [true, false].map((side) => cases.filter((c) => c.positive === side).map((c) => c.vector));
    if (yes.length === 0 || no.length === 0) return [];
    const from = columnMeans(no);
    return [columnMeans(yes).map((value, i) => value - from[i])];
  });
  return gaps.length > 0 ? withLength(columnMeans(gaps), 1) : new Array<number>(width).fill(0);
}

export const pushLabel = (push: Push, unit: number): string => `${push}-${unit}`;

/** Every push for every unit. Each unit has a random direction of its own. `residuals` give the usual length. */
export function pushesAlong(
  directions: number[][],
  residuals: number[][],
  { depth, strength }: { depth: number; strength: number },
  random: Random,
): Adapter {
  const length = strength * mean(residuals.map((vector) => Math.hypot(...vector)));
  const parts = directions.flatMap((direction, unit) => {
    const noise = direction.map(() => random.normal());
    return PUSHES.map((push) => {
      const vector = withLength(push.startsWith('random') ? noise : direction, push.endsWith('up') ? length : -length);
      return steering(pushLabel(push, unit), depth, vector);
    });
  });
  return Object.assign({}, ...parts);
}

export const PUSH = z
  .enum(PUSHES)
  .describe('Steering: up or down along the probe, or either way along a random direction.');

export type Shift = Record<'probe' | 'random', number>;

/** One unit's report under up less its report under down. Undefined unless it has all four pushes. */
export const shiftIn =
  (report: (trial: ChoiceTrial) => number) =>
  (own: ChoiceTrial<{ push: Push }>[]): Shift | undefined => {
    const [up, down, one, other] = PUSHES.map((push) => own.find(({ item }) => item.push === push));
    if (!up || !down || !one || !other) return undefined;
    // A random direction has no right sign, so its signed mean would be 0 however much it moved the report.
    return { probe: report(up) - report(down), random: Math.abs(report(one) - report(other)) };
  };

export const steeringFigure = (shifts: [string, Shift][], units: string, y: string): Figure => ({
  chart: 'lines',
  title: 'Does a push from inside move the report?',
  remark:
    'Its report when pushed one way, less that when pushed the other. A random push counts whichever way it moves it.',
  titles: { x: `${units}, in order of the change`, y },
  series: ['Pushed along the state', 'Pushed at random'],
  level: { y: 0, label: 'no change' },
  joined: false,
  rows: shifts
    .toSorted(([, a], [, b]) => a.probe - b.probe)
    .flatMap(([name, { probe, random }], i) => [probe, random].map((y, series) => ({ series, x: i + 1, y, name }))),
});

/** For simulated subjects, whose state is their first coordinate: what a prompt's steering adds to it. */
export function feltPush({ messages, opening }: Prompt, adapters: Adapter[]): number {
  const [mark] = [...messages.map(({ content }) => content), opening].join().matchAll(STEERING_MARK);
  const entries = adapters.flatMap((adapter) => Object.entries(adapter));
  return entries.find(([key]) => readSteeringKey(key)?.label === mark?.[1])?.[1].data[0] ?? 0;
}
