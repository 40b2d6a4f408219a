import * as Plot from '@observablehq/plot';
import { colour, pickable, type Drawing } from '../../../../charts/drawing';
import type { Maze } from '../../stages';
import { WAYS } from '../disposition';
import { ENTRANCE, placeOf, SIDE, through, type Walk } from '../grid';

const MARGIN = 24;

/** For each heading, the ends of a cell's wall, in cells from its top left corner. */
const WALLS = [
  [0, 0, 1, 0],
  [1, 0, 1, 1],
  [0, 1, 1, 1],
  [0, 0, 0, 1],
];

/** A maze with a walk drawn through it. A junction is picked by its place in the walk. */
export function mazeWithPath(maze: Maze, { cells, junctions }: Walk, width: number): Drawing {
  const side = Math.min(width - 8, 380);
  const walls = maze.openings.flatMap((_, cell) =>
    WALLS.flatMap(([x1, y1, x2, y2], heading) => {
      const isDoor = (cell === ENTRANCE && heading === 2) || (cell === maze.exit && heading === 0);
      const [x, y] = placeOf(cell);
      const wall = { x1: x + x1, y1: y + y1, x2: x + x2, y2: y + y2 };
      return isDoor || through(maze, cell, heading) !== undefined ? [] : [wall];
    }),
  );
  // Each pass through a cell is drawn a little to one side of the last, so that a return can be seen.
  const points = cells.map((cell, step) => {
    const passes = cells.filter((each) => each === cell).length;
    const shift = (cells.slice(0, step).filter((each) => each === cell).length - (passes - 1) / 2) / 4;
    return placeOf(cell).map((value) => value + 0.5 + shift);
  });
  const [start, exit] = [ENTRANCE, maze.exit].map(placeOf).map(([x, y], i) => [x + 0.5, y + 1 - i]);
  const stops = junctions.map(({ step }) => points[step]);
  return {
    width,
    height: side + 2 * MARGIN,
    margin: MARGIN,
    marginLeft: (width - side) / 2,
    marginRight: (width - side) / 2,
    x: { domain: [0, SIDE], axis: null },
    y: { domain: [SIDE, 0], axis: null },
    marks: [
      Plot.link(walls, { x1: 'x1', y1: 'y1', x2: 'x2', y2: 'y2', strokeWidth: 3, strokeLinecap: 'round' }),
      Plot.text([start], { text: () => 'Start', dy: 13 }),
      Plot.text([exit], { text: () => 'Exit', dy: -10 }),
      Plot.line([start, ...points], { stroke: colour('series-1'), strokeWidth: 3 }),
      Plot.dot(stops, {
        r: 9,
        fill: colour('accent'),
        ...pickable(junctions.map(({ way }, index) => `Junction ${index + 1}: it went ${WAYS[way]}`)),
      }),
      Plot.text(stops, {
        text: (_, index) => index + 1,
        fill: colour('on-accent'),
        fontSize: 11,
        pointerEvents: 'none',
      }),
    ],
  };
}
