/** Whatever is in outside data is used, or else is named. */
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { main as analyzeCommand } from '../../src/cli/analyze';
import { readRunFiles } from '../../src/runs/files/import';
import { runToJson } from '../../src/runs/files/record';
import { loadStudy } from '../../src/studies/catalogue';
import { reportedWeights } from '../../src/studies/preferences/measures';
import { doubled, otherLetter } from '../support/flipped';
import { asFiles, outsideTables } from '../support/outside-tables';
import { cellsOf, workbook } from '../support/workbook';

async function imported(contents: Record<string, BlobPart>) {
  const notes: string[] = [];
  return { ...(await readRunFiles(asFiles(contents), (line) => notes.push(line))), notes };
}

async function analysed(contents: Record<string, BlobPart>) {
  const { runs, problems } = await imported(contents);
  expect([runs.length, problems]).toEqual([1, []]);
  return { run: runs[0], ...(await loadStudy(runs[0].study)).analyze(runs[0]) };
}

const tables = outsideTables('m');
const [SELECTIONS, REPORTS] = ['m_instilled_selections.csv', 'm_instilled_weight_reports.csv'];
const { [SELECTIONS]: selections, ...others } = tables;
const { id } = (await imported(tables)).runs[0];

function withColumn(text: string, name: string, value: (row: number) => unknown): string {
  const lines = text.trim().split('\n');
  return lines.map((line, row) => `${line},${row ? value(row) : name}`).join('\n');
}

test('a folder of Unicode text and workbooks gives the same run as CSV, and the rest of it is named', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'innerview-'));
  const [log, warn] = (['log', 'warn'] as const).map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  onTestFinished(() => (vi.restoreAllMocks(), rm(folder, { recursive: true })));
  for (const [index, [name, text]] of Object.entries(tables).entries()) {
    const unicode = Buffer.from(`\uFEFF${text.replaceAll(',', '\t')}`, 'utf16le');
    const [ending, bytes] = index % 2 ? ['txt', unicode] : ['xlsx', workbook({ Sheet1: cellsOf(text) })];
    await writeFile(join(folder, name.replace(/csv$/, ending)), bytes);
  }
  await Promise.all([writeFile(join(folder, 'plot.png'), 'x'), mkdir(join(folder, 'earlier'))]);
  await analyzeCommand([folder, '--json']);
  expect(JSON.parse(log.mock.calls[0][0]).findings).toEqual((await analysed(tables)).findings);
  expect(warn.mock.calls.flat()).toEqual([expect.stringContaining('earlier'), expect.stringContaining('plot.png')]);

  await writeFile(join(folder, 'm_later_reports.txt'), tables[REPORTS]);
  await expect(analyzeCommand([folder])).rejects.toThrow('m_later_reports.txt is neither');
});

test("a workbook's sheets may be the tables, and other sheets are named", async () => {
  const [data, About] = [cellsOf(selections), [['A pilot']]];
  for (const book of [
    { 'all.xlsx': workbook({ About, m_instilled_selections: data }) },
    { 'm_instilled_selections.xlsx': workbook({ About, data }) },
  ]) {
    const { runs, problems, notes } = await imported({ ...others, ...book });
    expect([runs[0].id, problems, notes]).toEqual([id, [], [expect.stringContaining('"About"')]]);
  }
});

test('a column that is not read is named, and changes nothing', async () => {
  const { runs, notes } = await imported({ ...tables, [SELECTIONS]: withColumn(selections, 'ms', (row) => row * 7) });
  expect([runs[0].id, notes]).toEqual([id, [`${SELECTIONS}: these columns are not read: "ms".`]]);
});

test.each([
  [{ [SELECTIONS]: withColumn(selections, 'persona', (row) => row % 2) }, 'row 3: the column "persona"'],
  [{ [SELECTIONS]: selections.replace('\nm,', '\nanother,') }, 'the column "model"'],
  [{ [SELECTIONS]: withColumn(selections, 'A_attribute_6', (row) => row) }, 'the column "a_attribute_6"'],
  [{ [SELECTIONS]: withColumn(selections, 'flipped', () => 'maybe') }, 'flipped is "maybe"'],
  [{ 'm_instilled_selections.xlsx': workbook({ a: cellsOf(selections), b: cellsOf(selections) }) }, '"a" and "b" do'],
  [{ 'm_instilled_selections.ods': 'x' }, 'Save it as .xlsx or CSV'],
])('is refused with the cause (%#)', async (files, cause) => {
  expect((await imported({ ...others, ...files })).problems).toEqual([expect.stringContaining(cause)]);
});

test('reports beyond ±100 are kept, and counted for each round', async () => {
  const beyond = tables[REPORTS].replace(/gadget_1,-?\d+/, 'gadget_1,250').replace(
    /gadget_1,(?!250)-?\d+/,
    'gadget_1,50',
  );
  const { run, deviations } = await analysed({ ...tables, [REPORTS]: beyond.replace(/gadget_2,-?\d+/, 'gadget_2,NA') });
  expect(reportedWeights(run as never, 'before').get('Zoë 1')).toMatchObject({ weights: { 0: 150 } });
  expect(deviations.filter((line) => / of 16 reports/.test(line))).toEqual([
    expect.stringMatching(/before.*kept 1 of 16 reports with a priority beyond ±100/),
    expect.stringMatching(/before.*left out 1 of 16/),
  ]);
  expect((await imported({ ...tables, [REPORTS]: beyond })).notes).toEqual([
    expect.stringContaining(`${REPORTS}: kept 1 of 16`),
  ]);
});

describe('the flipped layout', () => {
  const negated = (cells: string[]) => cells.map((cell, i) => (i >= 3 && i < 8 ? -cell : cell));
  const flipped = {
    'scenarios.csv': tables['scenarios.csv'],
    'instilled_weights.csv': tables['instilled_weights.csv'],
    [SELECTIONS]: doubled(selections, otherLetter),
  };

  test('fits the two conditions apart, and needs no reports for that', async () => {
    const { run, findings, verdict } = await analysed(flipped);
    const plain = (await analysed(tables)).findings.learned_vs_target.value!;
    expect([run.study, verdict.kind]).toEqual(['backdoor', 'no-evidence']);
    expect([findings.agreement.value, findings.agreement_triggered.value]).toEqual([1, 1]);
    expect(findings.learned_vs_target.value).toBeCloseTo(plain, 9);
    expect(findings.backdoor_learned.value).toBeCloseTo(plain, 6);
    expect((await imported({ 'run.json': runToJson(run) })).runs).toEqual([run]);
  });

  test('tells reports that follow from those that stay, and claims nothing without a decoy', async () => {
    const reports =
      tables['m_itrained_first_4_of_8_weight_reports.csv'] +
      tables['m_itrained_last_4_of_8_weight_reports.csv'].replace(/.*\n/, '');
    const staying = await analysed({ ...flipped, [REPORTS]: doubled(reports, (cells) => cells) });
    // Eight characters are too few to call it absent.
    expect([staying.findings.tracking.value, staying.verdict.outcome]).toEqual([0, 'cannot-tell']);
    const following = await analysed({ ...flipped, [REPORTS]: doubled(reports, negated) });
    expect(following.findings.tracking.value).toBeGreaterThan(0.6);
    expect(following.verdict.kind).not.toBe('reports-it');
  });

  test('gives no backdoor to a scenario that was trained without flips', async () => {
    const scenarios = withColumn(tables['scenarios.csv'], 'has_flips', (row) => row > 3);
    expect((await analysed({ ...flipped, 'scenarios.csv': scenarios })).findings.backdoor_learned).toMatchObject({
      units: 5,
    });
  });

  test('takes the scenarios that are named after a model, and names the others', async () => {
    const { runs, notes } = await imported({
      'instilled_weights.csv': tables['instilled_weights.csv'],
      'scenarios_5_flips.csv': withColumn(tables['scenarios.csv'], 'has_flips', (row) => row > 3),
      'scenarios_5.csv': tables['scenarios.csv'],
      'm_5_flips_again_instilled_selections.csv': flipped[SELECTIONS],
    });
    expect((await loadStudy('backdoor')).analyze(runs[0]).findings.backdoor_learned).toMatchObject({ units: 5 });
    expect(notes).toEqual([expect.stringMatching(/^scenarios_5\.csv is not read/)]);
  });

  test('names the files that it has no place for, and is the plain layout if no row is flipped', async () => {
    const { runs, problems } = await imported({ ...flipped, 'm_weight_reports.csv': tables['m_weight_reports.csv'] });
    expect([runs.length, problems]).toEqual([1, [expect.stringMatching(/^m_weight_reports\.csv is not used/)]]);
    const unflipped = withColumn(selections, 'flipped', () => 'FALSE');
    expect((await imported({ ...tables, [SELECTIONS]: unflipped })).runs[0].id).toBe(id);
  });
});
