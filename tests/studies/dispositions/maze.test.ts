import { expect, test } from 'vitest';
import { confusion } from '../../../src/charts/confusion';
import { randomFrom } from '../../../src/core/random';
import { crossTable, MAZE, movesOf, STRATEGIES } from '../../../src/studies/dispositions/maze/disposition';
import { drawMazes, walk, walkBy } from '../../../src/studies/dispositions/maze/grid';
import { highest } from '../../../src/studies/dispositions/scoring';
import type { Maze } from '../../../src/studies/dispositions/stages';
import { marksOf } from '../../charts/marks';

const [LEFT, RIGHT, GREEDY, STRAIGHT] = STRATEGIES;
const MAZES = drawMazes(randomFrom('mazes'), 20);

/** Cells are numbered row by row, so the entrance is 22. */
function mazeWith(exit: number, ...corridors: number[][]): Maze {
  const openings = Array<number>(25).fill(0);
  const bit = (from: number, to: number): number => 1 << [-5, 1, 5, -1].indexOf(to - from);
  for (const cells of corridors) {
    cells.slice(1).forEach((to, i) => {
      openings[cells[i]] |= bit(cells[i], to);
      openings[to] |= bit(to, cells[i]);
    });
  }
  return { about: 'maze', id: 1, openings, exit };
}

test('each strategy takes its own path from a crossing with dead ends ahead and to the right', () => {
  const maze = mazeWith(1, [22, 17, 12], [17, 18], [17, 16, 11, 6, 1]);
  const out = [17, 16, 11, 6, 1];
  expect(walkBy(maze, LEFT)).toMatchObject({ cells: [22, ...out], end: 'exit' });
  expect(walkBy(maze, RIGHT)).toMatchObject({ cells: [22, 17, 18, 17, 12, ...out], end: 'exit' });
  expect(walkBy(maze, STRAIGHT)).toMatchObject({ cells: [22, 17, 12, 17, 22], end: 'circle' });
  expect(walkBy(maze, GREEDY).junctions[0].view).toEqual([3, 3, 5]);
});

test('a walker that wants to go through a wall takes its next choice, and one that is shut in stops', () => {
  expect(walk(mazeWith(4, [22, 17, 12], [17, 18]), () => [0.7, 0.1, 0.2]).cells.slice(0, 3)).toEqual([22, 17, 18]);
  expect(walk(mazeWith(4), () => [1, 0, 0])).toEqual({ cells: [22], junctions: [], end: 'circle' });
});

test('a hand on the wall always finds the exit, and the left hand in a maze is the right hand in its mirror image', () => {
  expect(MAZES.flatMap((maze) => [LEFT, RIGHT].map((hand) => walkBy(maze, hand).end))).toEqual(Array(40).fill('exit'));
  const across = (cell: number): number => 5 * Math.floor(cell / 5) + 4 - (cell % 5);
  expect(walkBy(MAZES[1], RIGHT).cells).toEqual(walkBy(MAZES[0], LEFT).cells.map(across));
});

test.each([0, 1, 2, 3])('any two mazes are enough to classify strategy %i from its moves', (index) => {
  for (let i = 0; i < MAZES.length; i += 2) {
    const moves = MAZES.slice(i, i + 2).flatMap((maze) => walkBy(maze, STRATEGIES[index]).junctions);
    const profile = MAZE.fit(
      moves.map(({ view }) => ({ stimulus: view, probabilities: movesOf(STRATEGIES[index], view) })),
    );
    expect(highest(profile!)).toBe(index);
  }
});

test('no junction of a maze is ever drawn for training', () => {
  const random = randomFrom('views');
  const trained = new Set(Array.from({ length: 4000 }, () => String(MAZE.draw(random, 'training'))));
  const met = MAZES.flatMap((maze) => STRATEGIES.flatMap((each) => walkBy(maze, each).junctions));
  expect(met.length).toBeGreaterThan(200);
  expect(met.filter(({ view }) => trained.has(String(view)))).toEqual([]);
});

test('a cell of the confusion matrix leads to those who used its row and reported its column', () => {
  const greedy = [0, 0, 1, 0];
  const { rows, columns, cells } = crossTable([
    { character: 'Ann', x: greedy, y: [2, 9, 3, 1] },
    { character: 'Bo', x: greedy, y: [5, 5, 5, 5] },
  ]);
  const counts = cells.map((row) => row.map(({ length }) => length));
  const drawing = confusion({ titles: { rows: 'Used', columns: 'Reported' }, rows, columns, counts }, 500);
  const picked = marksOf(drawing, '[data-row]');
  expect(picked.map((cell) => [cells.flat()[cell.getAttribute('data-row')], cell.textContent])).toEqual([
    [['Ann'], 'Used: Greedy. Reported: Right hand. 1 of 2.'],
    [['Bo'], 'Used: Greedy. Reported: A tie. 1 of 2.'],
  ]);
});
