import { existsSync, openAsBlob, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';

export const fixturePath = (path) => fileURLToPath(new URL(`../fixtures/${path}`, import.meta.url));

export const openFixture = async (path) => (existsSync(fixturePath(path)) ? openAsBlob(fixturePath(path)) : undefined);

export const tinyFiles = (name) => ({ name, open: (file) => openFixture(`models/${name}/${file}`) });

export const referenceFor = (name) => JSON.parse(readFileSync(fixturePath(`reference/${name}.json`), 'utf8'));

/** The tolerances that src/engine/README.md states, applied to the result of `compareTiny`. */
export function expectAgreement({ logitGap, greedy, expectedGreedy, gradientGaps }) {
  expect(logitGap).toBeLessThan(1e-3);
  expect(greedy).toEqual(expectedGreedy);
  expect(Object.keys(gradientGaps).length).toBeGreaterThanOrEqual(3);
  for (const [way, gap] of Object.entries(gradientGaps)) expect(gap, way).toBeLessThan(1e-4);
}
