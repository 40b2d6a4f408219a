import * as Plot from '@observablehq/plot';
import { colour, cutTo, GUIDE, lowerAxis, pickable, type Drawing } from './drawing';
import { formatScore } from './format';
import type { Strip, StripRow } from './rows';
import { glyphs } from './series';

const [HEADING, BAND] = [30, 44];

/** A band of values from `least` to 1 for each condition. Points are stacked down the band, so that equal ones stay apart. */
export function strips(rows: StripRow[], bands: Strip[], title: string, width: number, least: 0 | -1 = 0): Drawing {
  const ticks = [-1, -0.5, 0, 0.5, 1].filter((tick) => tick >= least);
  const tickFormat = (tick: number) => formatScore(tick, 1);
  const axis = lowerAxis(title, width, { domain: [least, 1], inset: 16, grid: false, ticks, tickFormat });
  const bandOf = ({ strip }: StripRow): number => bands.findIndex(({ label }) => label === strip);
  return {
    width,
    height: bands.length * (HEADING + BAND) + axis.marginBottom,
    marginTop: HEADING,
    marginLeft: 0,
    marginRight: 0,
    ...axis,
    y: { domain: [1, 0], inset: 6, axis: null },
    fy: { domain: [...bands.keys()], paddingInner: HEADING / (HEADING + BAND), paddingOuter: 0, axis: null },
    marks: [
      Plot.frame({ fill: colour('sunken'), rx: 4 }),
      Plot.ruleX(ticks, { ...GUIDE, strokeOpacity: 0.5 }),
      Plot.text(bands, { fy: Plot.indexOf, text: 'label', frameAnchor: 'top-left', dy: -17, ...cutTo(width) }),
      Plot.dot(
        rows,
        Plot.mapY((own: number[]) => own.map((_, place) => (place + 0.5) / own.length), {
          fy: bandOf,
          x: 'value',
          y: 0,
          z: null,
          r: 3.6,
          ...glyphs((row: StripRow) => bands[bandOf(row)]?.series ?? 0),
          fillOpacity: 0.7,
          ...pickable(),
        }),
      ),
    ],
  };
}
