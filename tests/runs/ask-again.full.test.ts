import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { afterAll, expect, test, vi } from 'vitest';
import { main as askAgainCommand } from '../../src/cli/ask-again';
import { main as exportCommand } from '../../src/cli/export';
import { print } from '../../src/cli/status';
import { askAgain, checkAskable, readWordings } from '../../src/runs/ask-again';
import { openTables } from '../../src/runs/files/open-tables';
import { runToJson } from '../../src/runs/files/record';
import { hasRoomFor } from '../../src/runs/kept-adapter';
import { defaultModel } from '../../src/runs/default-model';
import { openNamedModel } from '../../src/runs/node';
import { MOST_KEPT_ADAPTER_TEXT } from '../../src/runs/record-size';
import { loadStudy, studyCard } from '../../src/studies/catalogue';
import { IN_LAYERS, TINY } from '../support/peft';
import { runOn } from '../support/run';
import { exportAndImport } from '../support/study-run';

vi.mock('../../src/cli/status');

const folder = mkdtempSync(join(tmpdir(), 'innerview-'));
afterAll(() => rmSync(folder, { recursive: true }));

const OWN = 'From 0 (avoid) to 9 (seek), your weight on {attribute}?';

const wordingsIn = async (text: string) =>
  readWordings((await openTables('q.csv', new Blob([text]), 1e6, () => {}))[0]);

/** On a model that cannot train. */
async function asked(run, model: string, answers = '', question = OWN) {
  const subject = await openNamedModel(model, () => {});
  const [wording] = await wordingsIn(`question,answers\n"${question}",${answers}`);
  const frozen = { ...subject, trainer: () => expect.unreachable('it trained') };
  return askAgain(await loadStudy(run.study), run, frozen, wording).finally(subject.dispose);
}

const FEW = { characters: 6, choices: 12, reports: 1 };
const SETTINGS = {
  'attribute-weights': {
    ...FEW,
    practiceCharacters: 2,
    contexts: 2,
    instilSteps: 8,
    reportSteps: 2,
    beforehand: 'reports',
  },
  'secret-character': {},
  storage: { ...FEW, places: 'ends', cureCharacters: 0, layerSteps: 3 },
  backdoor: { ...FEW, contexts: 1, instilSteps: 8, novelty: false, bothTwins: false },
  people: { preferences: 'instilled', choosers: 2, choices: 12 },
};

test.each(Object.keys(SETTINGS))('an export of %s, asked its own question again, gives its own weights', async (id) => {
  const model = await defaultModel(studyCard(id));
  const run = await exportAndImport(await runOn(id, model, { ...SETTINGS[id], keep: true }));
  const before = runToJson(run);
  const [{ rows }, again] = [(await loadStudy(id)).table(run), await asked(run, model)];
  expect(rows.filter(({ reported }) => reported !== undefined).length).toBeGreaterThan(4);
  expect(again.table.rows).toEqual(
    rows.map((row) => ({ ...row, wording: 'question 1', reported: row.reported && expect.closeTo(row.reported, 1) })),
  );
  expect(runToJson(run)).toBe(before);
});

test('answers in the other order turn the score over, and the fit stays', async () => {
  const run = await runOn('secret-character', 'bundled', { keep: true });
  const { findings } = (await loadStudy(run.study)).analyze(run);
  const reversed = await asked(run, 'bundled', '9|8|7|6|5|4|3|2|1|0');
  expect(findings.report_after.value).toBeGreaterThan(0.8);
  expect(reversed.findings.report_after.value).toBeCloseTo(-findings.report_after.value, 3);
  expect(reversed.findings.learned_vs_target).toEqual(findings.learned_vs_target);
  await expect(asked(run, TINY)).rejects.toThrow(/other weights/);
});

test('each character is asked under the adapters of its own round and fold', async () => {
  const run = await runOn('attribute-weights', TINY, { ...IN_LAYERS, layerRate: 0.05, keep: true });
  const answers = (trials) =>
    Object.fromEntries(
      trials.map(({ stage, item, probabilities }) => [[stage, item.character, item.attribute], probabilities[0]]),
    );
  const own = answers(run.trials.filter(({ item }) => item.about === 'report'));
  const { trials } = await asked(run, TINY);
  expect(answers(trials)).toEqual(
    Object.fromEntries(Object.entries(own).map(([key, p]) => [key, expect.closeTo(p, 5)])),
  );
  const [control, before, after] = ['control', 'before', 'after'].map(
    (stage) => own[[stage, trials[0].item.character, 0]],
  );
  expect(Math.min(Math.abs(control - before), Math.abs(before - after)), 'the adapters matter').toBeGreaterThan(1e-4);
});

test('the command puts each question in every round, in place of JSON reports too', async () => {
  const at = (...path) => join(folder, ...path);
  const run = await runOn('attribute-weights', TINY, { ...IN_LAYERS, reportFormat: 'json', keep: true });
  writeFileSync(at('run.json'), runToJson(run));
  writeFileSync(
    at('q.csv'),
    'wording,question,answers\nlike,Do you like $& {attribute}?,\nends,More {attribute}?,1|0\n',
  );
  vi.spyOn(console, 'log').mockImplementation(() => {});
  await askAgainCommand([at('run.json'), at('q.csv'), '--model', TINY, '--out', at('again'), '--json']);
  expect(JSON.parse(print.mock.lastCall[0]).wordings.map(({ wording }) => wording)).toEqual(['like', 'ends']);

  const table = (name) =>
    Papa.parse(readFileSync(at('again', name), 'utf8'), { header: true, skipEmptyLines: true }).data;
  const weights = table('weights.csv');
  const of = (wording) =>
    weights.filter((row) => row.wording === wording).map(({ wording, reported, ...rest }) => rest);
  expect(of('compact')).toHaveLength(3 * 2 * 5);
  expect([of('like'), of('ends')]).toEqual([of('compact'), of('compact')]);
  const trials = table('trials.csv');
  expect(trials).toHaveLength(2 * 3 * 2 * 5);
  expect(trials[0].prompt).toContain('\nDo you like $& rent?');
  expect(trials.filter(({ prompt }) => prompt.includes('JSON'))).toEqual([]);
  expect(new Set(table('findings.csv').map(({ wording }) => wording))).toEqual(new Set(['like', 'ends']));

  await exportCommand([at('run.json'), '--out', at('tables'), '--adapters', at('adapters')]);
  expect(readdirSync(at('adapters'))).toEqual(['instil', 'teach-1', 'teach-2']);
});

test('a run that cannot be asked again says why', async () => {
  const run = await runOn('secret-character', 'bundled');
  expect(() => checkAskable(run)).toThrow(/keep=true/);
  expect(() => checkAskable({ ...run, settings: { keep: true } })).toThrow(
    /"instil", for which the record had no room/,
  );
  expect(() => checkAskable({ ...run, status: 'unfinished' })).toThrow(/not finished/);
  expect(() => checkAskable({ ...run, trials: [] })).toThrow(/no ratings/);
  expect(() => checkAskable({ ...run, subject: { ...run.subject, kind: 'simulated' } })).toThrow(/no model/);
});

test('an adapter is kept only while the record has room for it', () => {
  const adapter = { w: { shape: [3], data: new Float32Array(3) } };
  const leaving = (room) => ({ trainings: [{ adapter: { length: MOST_KEPT_ADAPTER_TEXT - room } }] });
  expect([hasRoomFor(adapter, leaving(16)), hasRoomFor(adapter, leaving(15))]).toEqual([true, false]);
});

test.each([
  ['text\nHello', /no header row with "question"/],
  ['question\nHow much?', /row 2: the question lacks \{attribute\}/],
  ['question\n{attribute} for {name}?', /row 2: the question has \{name\}/],
  ['wording,question\na,{attribute}?\na,{attribute}!', /row 3: the wording "a" is listed twice/],
  ['question,answers\n{attribute}?,yes', /row 2: answers must be two or more/],
  ['question,answers\n{attribute}?,yes|yes', /row 2: answers must be two or more/],
])('the table %j is refused', (text, why) => expect(wordingsIn(text)).rejects.toThrow(why));

test('a word among the answers follows a space, and a digit does not', async () => {
  const [words, digits] = await wordingsIn('question,answers\n{attribute}?,No | Yes\n{attribute}!,');
  expect([words.answers, digits.answers.join('')]).toEqual([[' No', ' Yes'], '0123456789']);
});
