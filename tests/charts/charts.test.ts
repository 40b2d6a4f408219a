import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatCount, formatScore, formatSigned } from '../../src/charts/format';
import { heatGrid } from '../../src/charts/heat-grid';
import { intervals } from '../../src/charts/intervals';
import { lossCurve, lossRows } from '../../src/charts/loss-curve';
import type { ScatterRow } from '../../src/charts/rows';
import { scatter } from '../../src/charts/scatter';
import { strips } from '../../src/charts/strips';
import { svgFile } from '../../src/charts/svg-file';
import { weightBars } from '../../src/charts/weight-bars';
import { document } from '../../src/cli/document';
import { draw } from '../../src/studies/view/default-view';
import { marksOf, numbersOf, positionOf, svgOf, textsOf } from './marks';

const TITLES = { x: 'Fitted', y: 'Reported' };
const point = (x: number, y: number, group = 'flat'): ScatterRow => ({ x, y, group, name: `${x}, ${y}` });
const pointsOf = (rows: ScatterRow[], width = 600) => marksOf(scatter(rows, TITLES, width), '[data-row]');

describe('scatter', () => {
  it('orders its points from left to right, and each keeps the index of its row', () => {
    const points = pointsOf([point(50, -20), point(-100, 80), point(0, 0)]);
    expect(points.map((each) => Number(each.getAttribute('data-row')))).toEqual([1, 2, 0]);
    const [left, origin, right] = points.map(positionOf);
    expect((origin.x - left.x) / (right.x - origin.x)).toBeCloseTo(2, 2);
    expect((origin.y - left.y) / (right.y - origin.y)).toBeCloseTo(4, 1);
  });

  it('tells groups apart by shape as well as by colour', () => {
    const points = pointsOf(['flat', 'tea', 'job', 'holiday'].map((group, i) => point(i, i, group)));
    expect(new Set(points.map((each) => each.getAttribute('d'))).size).toBe(4);
    expect(new Set(points.map((each) => each.getAttribute('fill'))).size).toBe(4);
  });

  it('names no groups when there are more than it has shapes for', () => {
    const rows = Array.from({ length: 30 }, (_, i) => point(i, i, `context ${i}`));
    expect(textsOf(scatter(rows, TITLES, 600))).not.toContain('context 0');
    expect(pointsOf(rows)).toHaveLength(30);
  });

  it('keeps every point inside the drawing, whatever the values and the width', () => {
    const value = fc.integer({ min: -1e6, max: 1e6 }).map((thousandths) => thousandths / 1000);
    fc.assert(
      fc.property(fc.array(fc.tuple(value, value)), fc.integer({ min: 260, max: 1400 }), (pairs, width) => {
        const rows = pairs.map(([x, y]) => point(x, y));
        const { height } = scatter(rows, TITLES, width);
        return pointsOf(rows, width)
          .map(positionOf)
          .every(({ x, y }) => x > 0 && x < width && y > 0 && y < height);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

describe('weight bars', () => {
  const panels = [{ name: 'Fitted', colour: 'series-1' }];
  const drawing = weightBars(
    [
      { attribute: 'rent', panel: 'Fitted', weight: -100 },
      { attribute: 'light', panel: 'Fitted', weight: 50 },
      { attribute: 'view', panel: 'Fitted', weight: null },
    ],
    panels,
    500,
  );
  const bars = marksOf(drawing, 'rect[fill="var(--series-1)"]').map((bar) => numbersOf(bar, 'x', 'width'));

  it('grows them in proportion, to either side of zero', () => {
    const [[rentX, rentWidth], [lightX, lightWidth]] = bars;
    expect(rentX + rentWidth).toBeCloseTo(lightX, 1);
    expect(rentWidth / lightWidth).toBeCloseTo(2, 2);
  });

  it('draws neither a bar nor a number for a missing weight', () => {
    expect(bars).toHaveLength(2);
    expect(textsOf(drawing).sort()).toEqual(['rent', 'light', 'view', 'Fitted', '−100', '+50'].sort());
  });
});

describe('loss curve', () => {
  it('keeps earlier steps in place as it grows', () => {
    const path = (losses: number[]) =>
      marksOf(lossCurve(lossRows(losses), { steps: 10, highest: 1 }, 400), 'path')[0].getAttribute('d');
    expect(path([1, 0.6, 0.3]).startsWith(path([1, 0.6]))).toBe(true);
  });

  it('has axes and no curve before the first step', () => {
    const drawing = lossCurve([], { steps: 10 }, 400);
    expect(marksOf(drawing, 'path')).toEqual([]);
    expect(svgOf(drawing).outerHTML).not.toMatch(/NaN|null/);
  });
});

describe('intervals', () => {
  it('draws a line only for an estimate that has an interval, around its value', () => {
    const drawing = intervals(
      [
        { finding: 'Reports', source: 'Here', value: -0.2, low: -0.5, high: 0.1 },
        { finding: 'Reports', source: 'Published', value: 0.74, low: null, high: null },
      ],
      ['Here', 'Published'],
      800,
    );
    const lines = marksOf(drawing, 'line[stroke*=series]');
    expect(lines).toHaveLength(1);
    const [x1, x2] = numbersOf(lines[0], 'x1', 'x2');
    expect(positionOf(marksOf(drawing, '[data-row="0"]')[0]).x).toBeCloseTo((x1 + x2) / 2, 0);
  });
});

it.each([
  { chart: 'forest', axis: 'Share', row: (value) => ({ value, low: null, high: null }) },
  { chart: 'scatter', titles: TITLES, row: (value) => ({ x: value, y: value }) },
  { chart: 'lines', titles: TITLES, series: ['One'], row: (y) => ({ series: 0, x: 0, y }) },
])('two $chart figures of one measure put a value in the same place', ({ row, ...rest }) => {
  const figures = [2, 30].map((far) => ({ ...rest, rows: [1, far].map((value) => ({ name: 'A', ...row(value) })) }));
  const places = (all) => figures.map((each) => positionOf(marksOf(draw(each, 500, all), '[data-row="0"]')[0]));
  const [one, other] = places(figures);
  expect(one).toEqual(other);
  expect(places([])[0]).not.toEqual(places([])[1]);
});

it('strips keep equal values apart, each in its own band and with its row', () => {
  const rows = ['b', 'a', 'b'].map((strip, i) => ({ strip, value: 0.5, name: `row ${i}` }));
  const bands = ['a', 'b'].map((label, series) => ({ label, series }));
  const points = marksOf(strips(rows, bands, 'Share', 400), '[data-row]');
  expect(points.map((each) => [each.getAttribute('data-row'), each.textContent, each.getAttribute('fill')])).toEqual([
    ['1', 'row 1', 'var(--series-1)'],
    ['0', 'row 0', 'var(--series-2)'],
    ['2', 'row 2', 'var(--series-2)'],
  ]);
  expect(positionOf(points[1]).y).toBeLessThan(positionOf(points[2]).y);
});

it.each([
  [280, 1, 24],
  [680, 2, 80],
  [1100, 1, 80],
])('at a width of %i, a grid is %i table(s) of cells that are inside it and apart', (width, tables, least) => {
  const axis = (length: number) => ({ label: '', ticks: Array.from({ length }, (_, i) => `A long name ${i}`) });
  const score = { value: 0.5, low: 0.1, high: 0.9, name: 'A cell' };
  const cells = Array.from({ length: 63 }, (_, i) => ({ ...score, row: i % 7, column: Math.floor(i / 7) }));
  const drawing = heatGrid(cells, axis(7), axis(9), width);
  const boxes = marksOf(drawing, '[data-row]').map((box) => numbersOf(box, 'x', 'y', 'width', 'height'));
  expect(new Set(boxes.map(([x, y]) => `${x} ${y}`)).size).toBe(63);
  expect(boxes.filter(([x, y, wide, high]) => x + wide > width || y + high > drawing.height || wide < least)).toEqual(
    [],
  );
  expect(new Set(boxes.map(([, y]) => y)).size).toBe(7 * tables);
  expect(svgOf(drawing).textContent.match(/\.10 to \.90/g)).toHaveLength(63);
});

describe('a saved figure', () => {
  const drawing = scatter([{ ...point(1, 2), name: '<script>"&' }], TITLES, 600);
  const caption = { title: 'A <b>name</b>', provenance: 'A toy model.' };
  const text = svgFile(drawing, caption, () => 'rgb(1, 2, 3)', document).svg.outerHTML;

  it('refers to no colour outside itself, and says where it came from', () => {
    expect(text).not.toContain('var(');
    expect(text).toContain('fill="rgb(1, 2, 3)"');
    expect(text).toContain('A toy model.');
  });

  it('keeps names as text', () => {
    expect(text).not.toMatch(/<script|<b>/);
    expect(text).toContain('&lt;script&gt;"&amp;');
  });
});

it('prints numbers as papers do, and never a negative zero', () => {
  expect([0.744, -0.01, 1, -0.001, 12.5].map((value) => formatScore(value))).toEqual([
    '.74',
    '−.01',
    '1.00',
    '.00',
    '12.50',
  ]);
  expect([40.2, -80, -0.3].map(formatSigned)).toEqual(['+40', '−80', '0']);
  expect([16000, -1200, 0.0005].map(formatCount)).toEqual(['16,000', '−1,200', '0.0005']);
});
