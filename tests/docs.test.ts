/** The manual's links lead somewhere, and the files and scripts that it names exist. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const read = (path: string): string => readFileSync(path, 'utf8');
const captured = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1]);
const withoutBlocks = (text: string): string => text.replace(/^```[^]*?^```/gm, '');

const filesIn = (folder: string, name: RegExp): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => name.test(path))
    .map((path) => `${folder}/${path.replaceAll('\\', '/')}`);

const CODE = ['src', 'bench', 'examples', 'tests', 'tooling'];
const ours = (folders: string[], name: RegExp): string[] =>
  folders.flatMap((folder) => filesIn(folder, name)).filter((path) => !path.startsWith('tests/fixtures/'));

const PAGES = ['README.md', 'CHANGELOG.md', ...ours(['docs', 'models', ...CODE], /\.md$/)];

/** As GitHub makes them. */
const anchorsOf = (page: string): string[] =>
  captured(withoutBlocks(read(page)), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

/** Those within the project, each as a path from its root and perhaps an anchor. */
const linksOf = (page: string): string[] =>
  captured(withoutBlocks(read(page)), /\]\((?!\w+:)([^)\s]+)\)/g).map((link) =>
    link.startsWith('#') ? page + link : posix.join(posix.dirname(page), link),
  );

function isBroken(link: string): boolean {
  const [path, anchor] = link.split('#');
  return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
}

/** A path with a placeholder or a wildcard in it is taken as far as its last whole folder. */
const pathsIn = (text: string): string[] =>
  captured(text, /(?<=[`\s])((?:src|tests|bench|bin|tooling|examples|models|docs|\.ci|\.github)\/[\w./<*{…-]*)/g).map(
    (path) => path.replace(/[^/]*[<*{…].*/, '').replace(/\.$/, ''),
  );

test.each(PAGES)('%s links to and names only what exists', (page) => {
  const { scripts } = JSON.parse(read('package.json'));
  expect(linksOf(page).filter(isBroken)).toEqual([]);
  expect(pathsIn(read(page)).filter(isBroken)).toEqual([]);
  expect(captured(read(page), /npm run (?:-s )?([\w:-]+)/g).filter((name) => !(name in scripts))).toEqual([]);
});

test('every page can be reached from the README', () => {
  const reached = new Set(['README.md']);
  for (const page of reached) {
    for (const [path] of linksOf(page).map((link) => link.split('#'))) if (PAGES.includes(path)) reached.add(path);
  }
  expect(PAGES.filter((page) => !reached.has(page))).toEqual([]);
});

test('the pages that the source refers to exist', () => {
  const named = ours(CODE, /\.(ts|svelte|py)$/).flatMap((path) =>
    captured(read(path), /\b((?:docs|bench|src|tests)\/[\w/-]+\.md(?:#[\w-]+)?)/g),
  );
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter(isBroken)).toEqual([]);
});
