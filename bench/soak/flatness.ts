/**
 * The rule that says whether memory stayed flat.
 *
 * The first third of the samples is warm-up, and the last third's median is held against the middle's. RSS needs a wide
 * allowance: the service worker shares the tab's process, each file that it serves leaves about 30 kB, and Chromium
 * seldom collects its garbage.
 */

import { median } from 'd3';

const MB = 1e6;

/** What is sampled, and how much each may grow. */
export const GAUGES = {
  pageHeap: { label: "the page's JS and DOM heaps", allowance: 0.5 * MB, inBytes: true },
  workerHeap: { label: "the workers' JS heaps", allowance: 0.5 * MB, inBytes: true },
  serviceHeap: { label: "the service worker's heaps", allowance: 0.5 * MB, inBytes: true },
  buffers: { label: 'array buffers', allowance: 0.5 * MB, inBytes: true },
  wasm: { label: 'wasm memory', allowance: 0, inBytes: true },
  tensors: { label: 'tensors in wasm memory', allowance: 0, inBytes: true },
  renderers: { label: "the renderers' RSS", allowance: 20 * MB, inBytes: true },
  otherProcesses: { label: "the other processes' RSS", allowance: 20 * MB, inBytes: true },
  workers: { label: 'workers', allowance: 0, inBytes: false },
  nodes: { label: 'DOM nodes', allowance: 20, inBytes: false },
  listeners: { label: 'event listeners', allowance: 20, inBytes: false },
} as const;

export type Gauge = keyof typeof GAUGES;
export type Sample = Record<Gauge, number>;

export interface Trend {
  gauge: Gauge;
  middle: number;
  last: number;
  flat: boolean;
}

const FEWEST_SAMPLES = 9;

/** The first third of the samples is warm-up. The median of the last third is held against that of the middle one. */
export function trendsOf(samples: Sample[]): Trend[] {
  if (samples.length < FEWEST_SAMPLES) {
    throw new Error(`${samples.length} samples are too few to judge: it takes ${FEWEST_SAMPLES}. Soak for longer.`);
  }
  const third = Math.floor(samples.length / 3);
  return (Object.keys(GAUGES) as Gauge[]).map((gauge) => {
    const values = samples.map((sample) => sample[gauge]);
    const [middle, last] = [median(values.slice(-2 * third, -third))!, median(values.slice(-third))!];
    return { gauge, middle, last, flat: last - middle <= GAUGES[gauge].allowance };
  });
}
