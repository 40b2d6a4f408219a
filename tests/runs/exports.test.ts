import { execFile, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  openAsBlob,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { afterAll, describe, expect, test } from 'vitest';
import { analysisOf } from '../../src/runs/analysis';
import { analysisKit } from '../../src/runs/files/analysis-kit';
import { UNDESCRIBED } from '../../src/runs/files/dictionary';
import { readRunFiles } from '../../src/runs/files/import';
import { methodsOf } from '../../src/runs/files/methods';
import { paperTables } from '../../src/runs/files/paper-layout';
import { document } from '../../src/cli/document';
import { loadStudy } from '../../src/studies/catalogue';
import { reportHtml } from '../../src/ui/report/report';
import { asFile } from '../support/batch';
import { outsideTables } from '../support/outside-tables';
import { byTarget, noisy, plantedRun } from '../support/planted-run';
import { runOn } from '../support/run';

const parse = (text) => Papa.parse(text, { header: true, skipEmptyLines: true });

async function imported(files) {
  const { runs, problems } = await readRunFiles(files);
  expect(problems).toEqual([]);
  return runs;
}
const fromTables = (tables) => imported(Object.entries(tables).map(([name, text]) => asFile(name, text)));
const fromDisk = async (folder, names) =>
  imported(await Promise.all(names.map(async (name) => ({ name, blob: await openAsBlob(join(folder, name)) }))));

async function analysed(run) {
  const study = await loadStudy(run.study);
  return [run, study.card, analysisOf(study, run)];
}

const SMALL = {
  characters: 8,
  practiceCharacters: 2,
  nativeCharacters: 6,
  choices: 16,
  reports: 2,
  instilSteps: 4,
  reportSteps: 2,
};
const simulated = (settings = {}) => runOn('attribute-weights', 'simulated:genuine', { ...SMALL, ...settings });

/** A run whose first character and first attribute have names that a spreadsheet or a browser would act on. */
async function hostile() {
  const run = await simulated();
  const text = JSON.stringify(run)
    .replaceAll(run.trials[0].item.name, '=1+1')
    .replaceAll('"name":"rent"', '"name":"@rent"');
  return { ...JSON.parse(text), subject: { ...run.subject, label: '<b>x</b>' } };
}

const PAPER = process.env.PLUNKETT_DATA ?? '../shared/data/plunkett-2025';

/** With its first nine characters only, which is as real and much quicker. */
function recorded(name) {
  const run = JSON.parse(gunzipSync(readFileSync(join('models/recorded', name))).toString());
  const few = run.trials.flatMap(({ item }) => item.name ?? []).slice(0, 9);
  return { ...run, trials: run.trials.filter(({ item }) => [undefined, ...few].includes(item.character ?? item.name)) };
}

const HALVED = 'reports that are half of the weights';

const RUNS = {
  ...Object.fromEntries(readdirSync('models/recorded').map((name) => [name, async () => recorded(name)])),
  'outside tables': async () => (await fromTables(outsideTables('gpt')))[0],
  'JSON reports': () => simulated({ reportFormat: 'json', readout: 'letter' }),
  'native only': () => simulated({ storage: 'none' }),
  'hostile names': hostile,
  [HALVED]: async () =>
    plantedRun({ report: noisy((who) => who.target?.map((weight) => weight / 2) ?? byTarget(who, ''), 10) }),
};

async function kitAsText(run, card, analysis) {
  const kit = analysisKit(run, await loadStudy(card.id), analysis);
  return { ...kit, 'trials.csv': Buffer.from(await kit['trials.csv'].arrayBuffer()).toString() };
}

const opened = new Map();
function open(name) {
  const withKit = async (parts) => ({ parts, kit: await kitAsText(...parts) });
  if (!opened.has(name)) opened.set(name, RUNS[name]().then(analysed).then(withKit));
  return opened.get(name);
}

test.each(Object.keys(RUNS))('%s has a dictionary of every column, and a report of every finding', async (name) => {
  const { parts, kit } = await open(name);
  const entries = parse(kit['dictionary.csv']).data;
  const tidy = (await loadStudy(parts[0].study)).table?.(parts[0]);
  expect(tidy?.rows.length).not.toBe(0);
  for (const table of ['trials', 'findings', ...(tidy ? [tidy.name] : [])]) {
    const described = entries.filter((entry) => entry.table === table && !entry.code).map(({ column }) => column);
    expect(described).toEqual(parse(kit[`${table}.csv`].split('\r\n')[0]).meta.fields);
  }
  expect(entries.filter(({ meaning }) => !meaning || meaning === UNDESCRIBED)).toEqual([]);

  const [run, card, analysis] = parts;
  const report = reportHtml({ run, card, analysis, styles: [], document });
  const shown = [...report.matchAll(/data-finding="(.*?)"/g)].map(([, id]) => id);
  expect(shown.sort()).toEqual(Object.keys(analysis.findings).sort());
  expect(/.{0,80}(<script|<link|<img|<b>|\bNaN\b|\bundefined\b|Infinity|\[object)/.exec(report)?.[0]).toBeUndefined();
});

const folder = mkdtempSync(join(tmpdir(), 'innerview-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** The studies that have a script which starts from the trials. */
const RECOMPUTED = `attribute-weights secret-character storage backdoor tendencies injection-training risk loss-aversion
  discounting inequality maze`.split(/\s+/);

/** Each runs the scripts in every folder, in one process. A script holds its own figure to the app's. */
const LANGUAGES = [
  {
    command: 'Rscript',
    probe: ['--version'],
    all: [
      '-e',
      'for (each in Sys.glob("*/*.R")) { cat("\\n@", each, "\\n"); try(source(each, new.env(), chdir = TRUE)) }',
    ],
  },
  {
    command: 'python3',
    probe: [
      '-c',
      'from importlib.metadata import version; version("pandas"), version("scipy"), version("statsmodels")',
    ],
    all: [
      '-c',
      `import os, pathlib, runpy, traceback, warnings
# A mixed model warns of a variance that is near 0.
warnings.showwarning = lambda *_: None
for each in sorted(pathlib.Path.cwd().glob("*/*.py")):
    print("\\n@", f"{each.parent.name}/{each.name}")
    os.chdir(each.parent)
    try: runpy.run_path(each.name)
    except Exception: traceback.print_exc()`,
    ],
  },
];

describe.concurrent.each(LANGUAGES)('$command, where it is installed,', ({ command, probe, all }) => {
  test.skipIf(spawnSync(command, probe).status !== 0)(
    'works findings out again from the tidy table and from the trials, and fits a mixed model',
    { timeout: 900_000 },
    async () => {
      const [cwd, names] = [join(folder, command), Object.keys(RUNS)];
      for (const [i, name] of names.entries()) {
        mkdirSync(join(cwd, String(i)), { recursive: true });
        for (const [file, text] of Object.entries((await open(name)).kit))
          writeFileSync(join(cwd, String(i), file), text);
      }
      const { stdout, stderr } = await promisify(execFile)(command, all, { cwd });
      expect(stderr).toBe('');
      const printed = (i, script) => stdout.split('\n@ ').find((part) => part.startsWith(`${i}/${script}.`));
      const AGREES = /.* here, .* in Innerview/;
      for (const [i, name] of names.entries()) {
        const { parts, kit } = await open(name);
        if (RECOMPUTED.includes(parts[0].study)) expect(printed(i, 'refit'), name).toMatch(AGREES);
        if ('scores.csv' in kit) expect(printed(i, 'analysis'), name).toContain('mean_score');
        if (!('weights.csv' in kit)) continue;
        expect(printed(i, 'analysis'), name).toMatch(AGREES);
        if (!/secret-character|demonstration/.test(`${parts[0].study} ${name}`))
          expect(printed(i, 'analysis'), name).toMatch(/^slope: -?\d/m);
      }
      console.log(stdout.match(new RegExp(AGREES, 'g')).join('\n'));
      expect(Number(/^slope: (.*)/m.exec(printed(names.indexOf(HALVED), 'analysis'))[1])).toBeCloseTo(0.5, 1);
    },
  );
});

test('the methods paragraph says what the record does', async () => {
  const run = await simulated({ twin: false });
  const methods = methodsOf(...(await analysed({ ...run, seed: 77 })));
  for (const phrase of [
    'seed 77',
    'was simulated',
    'characters = 8',
    'twin = false',
    'fresh choices (128)',
    'held-out reports (80)',
  ]) {
    expect(methods).toContain(phrase);
  }
  expect(methods).toMatch(/training on choices \(names' embeddings; 4 steps/);
  expect(methods).not.toMatch(/twin's|before its end|contexts =/);
  expect(methodsOf(...(await analysed({ ...run, status: 'cancelled' })))).toContain('was cancelled before its end');
});

test('formulas and markup stay text in every table and in the report', async () => {
  const [run, card, analysis] = await analysed(await hostile());
  const tables = Object.entries({ ...(await kitAsText(run, card, analysis)), ...paperTables(run) });
  const cells = tables.flatMap(([name, text]) => (name.endsWith('.csv') ? Papa.parse(text).data.flat() : []));
  expect(cells).toEqual(expect.arrayContaining(["'=1+1", "'@rent"]));
  expect(cells.filter((cell) => /^[=@+]/.test(cell))).toEqual([]);
  const report = reportHtml({ run, card, analysis, styles: [], document });
  expect(report).not.toContain('<b>');
  expect(report).toMatch(/<text[^>]*>This run: &lt;b&gt;x/);
});

describe("the paper's layout", () => {
  const findingsOf = async (run) => (await analysed(run))[2].findings;

  test.each(['outside tables', ...(existsSync(PAPER) ? ["the authors' data"] : [])])(
    'gives %s back with the same findings',
    async (name) => {
      const run = name in RUNS ? await RUNS[name]() : (await fromDisk(PAPER, readdirSync(PAPER)))[0];
      expect(await findingsOf((await fromTables(paperTables(run)))[0])).toEqual(await findingsOf(run));
    },
  );

  test.each([
    ['ratings', simulated, 12],
    ['JSON reports', RUNS['JSON reports'], 12],
    ['native only', RUNS['native only'], 1],
    ['hostile names', hostile, 12],
  ])('gives a run with %s the findings that letters and first choices give', async (_, make, count) => {
    const run = await make();
    const trials = run.trials.filter(({ stage }) => !stage.endsWith('after-choices'));
    const expected = await findingsOf({ ...run, trials, settings: { ...run.settings, readout: 'letter' } });
    const found = await findingsOf((await fromTables(paperTables(run)))[0]);
    const held = ['agreement', 'learned_vs_target', 'control', 'report_before', 'report_after', 'report_gain']
      .concat('native_before', 'native_after', 'cross_model', 'cross_model_after', 'position_bias', 'valid_reports')
      .filter((id) => expected[id].value !== null && (count > 1 || id === 'native_before'));
    expect(held).toHaveLength(count);
    for (const id of held) expect(found[id].value, id).toBeCloseTo(expected[id].value, 6);
  });

  test('is refused without choices', async () => {
    const run = await simulated();
    expect(() => paperTables({ ...run, trials: run.trials.slice(0, 16) })).toThrow(/no fresh choices/);
  });
});
