/** The manual's generated parts agree with the cards, the recordings and the code. `npm run docs` writes them. */
import { expect, test } from 'vitest';
import { generated, GENERATED_PAGES, recordings } from '../tooling/manual/pages';

const rows = await recordings();

test('the README and the list of answers, which needs a page for every study, are among them', () =>
  expect(GENERATED_PAGES).toEqual(expect.arrayContaining(['README.md', 'docs/findings.md'])));

test.each(GENERATED_PAGES)('%s has not drifted', async (page) => {
  await expect(await generated(page, rows)).toMatchFileSnapshot(`../${page}`);
});
