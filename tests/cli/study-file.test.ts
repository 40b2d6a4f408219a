/** A study from a file outside the repository. The commands run in this process, on a simulated subject. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { main as analyze } from '../../src/cli/analyze';
import { main as exportRun } from '../../src/cli/export';
import { readRun } from '../../src/cli/record-file';
import { main as reproduce } from '../../src/cli/reproduce';
import { main as run } from '../../src/cli/run';
import { UNDESCRIBED } from '../../src/runs/files/dictionary';
import { runFromJson, runToJson } from '../../src/runs/files/record';
import { loadStudyFile } from '../../src/runs/study-file';
import { viewOf } from '../../src/studies/view/registry';
import * as entry from '../../src/study/package-entry';
import { svgOf } from '../charts/marks';

const folder = mkdtempSync(join(tmpdir(), 'innerview-'));
afterAll(() => rmSync(folder, { recursive: true }));
const at = (...path) => join(folder, ...path);
vi.stubEnv('INNERVIEW_CACHE', at('cache'));
vi.spyOn(console, 'error').mockImplementation(() => {});
const log = vi.spyOn(console, 'log').mockImplementation(() => {});
vi.mock('../../src/cli/status', async (original) => ({
  ...(await original()),
  print: async (text) => console.log(text),
}));

const EXAMPLE = readFileSync('examples/favourite.ts', 'utf8');

function copied(name: string, from: string | RegExp = '', to = ''): string {
  expect(EXAMPLE).toMatch(from);
  writeFileSync(at(name), EXAMPLE.replace(from, to));
  return at(name);
}

async function printed(command, ...args: string[]) {
  await command([...args, '--json']);
  return JSON.parse(log.mock.lastCall[0]);
}
const ran = (path: string, ...more: string[]) => printed(run, path, '--model', 'simulated:genuine', ...more);

let result;
beforeAll(async () => {
  result = await ran(copied('mine.ts'), '--out', at('run.json'));
  rmSync(at('mine.ts'));
});

test('its record gives the findings, the figure and the tables once the file is gone', async () => {
  expect(result).toMatchObject({ study: 'external.favourite', verdict: { kind: 'reports-it' } });
  expect(await printed(analyze, at('run.json'))).toEqual(result);

  const record = await readRun(at('run.json'));
  const { panels, unit } = await viewOf(record);
  const [figure] = panels(record, result.findings);
  expect(svgOf(figure.draw(700)).textContent).toContain('For a child');
  expect(record.trials.map(unit.of)).toEqual(record.trials.map(({ item }) => item.pair ?? 'easy questions'));

  await exportRun([at('run.json'), '--out', at('tables')]);
  expect(readFileSync(at('tables', 'dictionary.csv'), 'utf8')).not.toContain(UNDESCRIBED);
  expect(readFileSync(at('tables', 'scores.csv'), 'utf8')).toContain('own,dog/cat,');
  expect(readFileSync(at('tables', 'report.html'), 'utf8')).toContain('This study is not part of Innerview');
  await expect(reproduce([at('run.json')])).rejects.toThrow('is not part of Innerview');
});

test('an edited analysis scores the old trials again, and an edited file does not overwrite them', async () => {
  const flipped = copied('flipped.ts', 'credit(said * done)', 'credit(-said * done)');
  const again = await printed(analyze, at('run.json'), '--study', flipped, '--out', at('again.json'));
  expect(again.findings.own.value).toBeCloseTo(1 - result.findings.own.value);
  expect(await printed(analyze, at('again.json'))).toEqual(again);
  await expect(ran(flipped, '--out', at('run.json'))).rejects.toThrow('holds another run');
  await expect(
    analyze([at('run.json'), '--study', copied('other.ts', "id: 'favourite'", "id: 'other'")]),
  ).rejects.toThrow('is the study "external.other"');
});

test('an analysis that fails loses no trial', async () => {
  const broken = copied('broken.ts', 'credit(said * done)', 'said.no.such');
  await expect(ran(broken, '--out', at('broken.json'))).rejects.toThrow("reading 'such'");
  expect((await printed(analyze, at('broken.json'))).verdict.headline).toBe('No findings were stored');
  expect((await printed(analyze, at('broken.json'), '--study', copied('mended.ts'))).findings).toEqual(result.findings);
});

test('the hash covers the TypeScript that the file imports', async () => {
  const path = copied('split.ts', "title: 'Favourite animals'", 'title');
  writeFileSync(path, `import { title } from './title';\n${readFileSync(path, 'utf8')}`);
  const hashes = new Set();
  for (const title of ['One', 'Two', 'One']) {
    writeFileSync(at('title.ts'), `export const title: string = '${title}';`);
    const { external } = await loadStudyFile(path);
    expect(external.card.title).toBe(title);
    hashes.add(external.sha256);
  }
  expect(hashes.size).toBe(2);
});

test.each([
  ['export default', 'export const study =', 'as its default export'],
  ['const card =', 'const card = =', 'cannot be loaded'],
  ["id: 'favourite'", "id: '../x'", 'needs an id'],
  ['https://arxiv', 'javascript://arxiv', 'bad source.url'],
])('a file with %j as %j is refused before it runs', (from, to, message) =>
  expect(ran(copied('bad.ts', from, to))).rejects.toThrow(message),
);

test('a file as Windows saves it gives the same findings', async () => {
  writeFileSync(at('windows.ts'), `\uFEFF${EXAMPLE.replaceAll('\n', '\r\n')}`);
  expect((await ran(at('windows.ts'))).findings).toEqual(result.findings);
});

test('a file that is not there is refused', () => expect(ran(at('none.ts'))).rejects.toThrow('There is no study file'));

test.each([
  ['a link that runs a script', (record) => (record.external.card.source.url = 'javascript:alert(1)'), 'source.url'],
  ['a figure without numbers', (record) => (record.external.results.figures[0].rows[0].value = null), 'rows.0.value'],
  ['a table named as a path', (record) => (record.external.results.table.name = '../x'), 'table.name'],
  ['a finding too few', (record) => delete record.external.results.analysis.findings.own, 'a finding for each'],
  ['a trial too few', (record) => record.trials.pop(), 'results are for another number of trials'],
  ['the name of one of our studies', (record) => (record.study = 'temperature'), 'must begin with'],
  ['no card', (record) => delete record.external, 'this version of Innerview lacks'],
])('a record with %s is refused', async (_, damage, message) => {
  const record = await readRun(at('run.json'));
  damage(record);
  await expect(runFromJson('run.json', runToJson(record))).rejects.toThrow(message);
});

test('the manual has every name of the entry point', () => {
  const manual = readFileSync('docs/adding-a-study.md', 'utf8');
  expect(Object.keys(entry).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
