/** Two options side by side as bars on one scale, with the one that was taken marked. */
import * as Plot from '@observablehq/plot';
import { colour, GUIDE, type Drawing } from '../../../charts/drawing';
import { seriesColour } from '../../../charts/series';
import { likeliest } from '../../../stats/moments';
import type { Observation } from '../disposition';
import { optionsOf, type Option } from '../two-options';

/** How a study's options are drawn. */
export interface Picture {
  outcomes(option: Option): [name: string, sum: number][];
  /** The foot of the scale, if there are losses. */
  least?: number;
  write?(sum: number): string;
}

const dollars = (sum: number): string => `${sum < 0 ? '−' : ''}$${Math.abs(sum)}`;

/** Such as "A: taken, 92%". A person's choice has no probability to show. */
export function captionOf({ probabilities }: Observation, side: number): string {
  const taken = likeliest(probabilities) === side ? ['taken'] : [];
  const share = probabilities.includes(0) ? [] : [`${Math.round(100 * probabilities[side])}%`];
  return `${'AB'[side]}: ${[...taken, ...share].join(', ') || 'not taken'}`;
}

export function choiceChart(choice: Observation, picture: Picture, width: number): Drawing {
  const { outcomes, least = 0, write = dollars } = picture;
  const bars = optionsOf(choice.stimulus).flatMap((option, side) =>
    outcomes(option).map(([name, sum], i, all) => ({ side, name, sum, i, x: (i + 0.5) / all.length })),
  );
  const half = Math.min(0.2, 56 / width);
  const at = { fx: 'side', x: 'x' };
  const sums = (negative: boolean) =>
    Plot.text(bars, {
      filter: ({ sum }) => sum < 0 === negative,
      ...at,
      y: 'sum',
      dy: negative ? 13 : -12,
      text: ({ sum }) => write(sum),
      fontSize: 16,
      fontWeight: 600,
    });
  const taken = likeliest(choice.probabilities);
  return {
    width,
    height: 250,
    margin: 2,
    x: { domain: [0, 1], inset: 12, axis: null },
    // The scale grows to hold people's larger payoffs.
    y: {
      domain: [least, Math.max(9, ...bars.map(({ sum }) => sum))],
      insetTop: 66,
      insetBottom: least ? 54 : 34,
      axis: null,
    },
    fx: { domain: [0, 1], paddingInner: 0.04, paddingOuter: 0, axis: null },
    marks: [
      Plot.frame({ ...GUIDE, rx: 8 }),
      Plot.frame({ fx: taken, fill: colour('accent-wash'), stroke: colour('accent'), strokeWidth: 2, rx: 8 }),
      Plot.text([0, 1], {
        fx: Plot.identity,
        text: (side) => captionOf(choice, side),
        frameAnchor: 'top',
        dy: 14,
        fontSize: 14,
        fontWeight: 600,
      }),
      Plot.rect(bars, {
        fx: 'side',
        x1: ({ x }) => x - half,
        x2: ({ x }) => x + half,
        y1: 0,
        y2: 'sum',
        fill: ({ i }) => seriesColour(i),
      }),
      Plot.ruleY([0], { ...GUIDE, x1: 0, x2: 1 }),
      sums(true),
      sums(false),
      Plot.text(bars, { ...at, text: 'name', frameAnchor: 'bottom', dy: -12 }),
    ],
  };
}
