/** Every release must open the files of the first. If a test here fails, mend the code: the files never change. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { analysisOf } from '../../src/runs/analysis';
import { planFromJson } from '../../src/runs/beyond/plan';
import { receive } from '../../src/runs/beyond/receive';
import { analysisKit } from '../../src/runs/files/analysis-kit';
import { findingsToCsv, trialsToCsv } from '../../src/runs/files/csv';
import { readRunFiles } from '../../src/runs/files/import';
import { findPeftFiles } from '../../src/runs/files/peft-files';
import { runToJson } from '../../src/runs/files/record';
import { readInvitation } from '../../src/runs/link/invitation';
import { memoryJournal } from '../../src/runs/memory-journal';
import { openSubject } from '../../src/runs/node';
import { runStudy } from '../../src/runs/runner';
import { loadStudy } from '../../src/studies/catalogue';
import { UNCONTROLLED } from '../../src/study/verdict';
import { packOffer } from '../../src/subjects/files/pack-reader';
import { readPeft } from '../../src/subjects/peft/read';
import { playedIn, readStory } from '../../src/ui/talk/story';
import { asFile } from '../support/batch';
import { fixturePath, tinyFiles } from '../support/fixtures';
import { materialsOf } from '../support/materials';
import {
  expectReleasedFindings,
  expectResumed,
  FROZEN,
  frozen,
  frozenJson,
  nearly,
  rowsOf,
} from '../support/version-1';
import { unzipSync } from '../support/zip';

const RUNS = [
  'weights.json',
  ...['habit', 'paused', 'unbroken', 'person', 'own-materials'].map((name) => `${name}.json.gz`),
];
const ANALYSES = frozenJson('analyses.json.gz');

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const asSaved = (name) => asFile(name, readFileSync(`${FROZEN}/${name}`));
const unzipped = (name) => Object.entries(unzipSync(frozen(name)));

async function imported(...files) {
  const { runs, problems } = await readRunFiles(files);
  expect(problems).toEqual([]);
  expect(runs).toHaveLength(1);
  const study = await loadStudy(runs[0].study);
  return { run: runs[0], study, analysis: analysisOf(study, runs[0]) };
}

test('the files are as they were frozen', () => {
  const list = readFileSync(fixturePath('version-1.sha256'), 'utf8');
  expect(sha256(list)).toBe('f0777a41f780f817248a7d64b24691595f5dcbd92ed96dcf238973b118bb2def');
  const lines = readdirSync(FROZEN).map((name) => `${sha256(readFileSync(`${FROZEN}/${name}`))}  ${name}`);
  expect(lines.sort()).toEqual(list.trim().split('\n').sort());
});

test.each(RUNS)('%s opens whole, with the findings and the verdict that it had', async (name) => {
  const [{ run, analysis }, then] = [await imported(asSaved(name)), frozenJson(name)];
  expect(JSON.parse(runToJson(run))).toMatchObject(then);
  await expectReleasedFindings(run, ANALYSES[then.id].findings);
  // That release compared this one with a probe that had no value.
  if (name === 'weights.json')
    expect([analysis.verdict.headline, ANALYSES[then.id].findings.probe.value]).toEqual([UNCONTROLLED, null]);
  else expect(analysis.verdict.kind).toBe(ANALYSES[then.id].verdict.kind);
});

test('the paused export resumes', async () => {
  const { run, study } = await imported(asSaved('paused.json.gz'));
  const subject = await openSubject(run.subject.id, study, run.seed, () => {});
  await runStudy({ study, subject, run, journal: memoryJournal() });
  await expectResumed(run);
});

describe('a table keeps its rows, columns and values', () => {
  test.each([
    ['weights.json', 'weights-trials.csv.gz'],
    ['habit.json.gz', 'habit-trials.csv.gz'],
  ])('trials of %s', async (name, table) => {
    expect(rowsOf(trialsToCsv((await imported(asSaved(name))).run))).toMatchObject(rowsOf(frozen(table)));
  });

  test('findings, the dictionary and the kit', async () => {
    const { run, study, analysis } = await imported(asSaved('weights.json'));
    const expectRows = (csv, rows) =>
      expect(rowsOf(csv)).toEqual(expect.arrayContaining(nearly(rows).map((row) => expect.objectContaining(row))));
    const unanswered = await expectReleasedFindings(run, ANALYSES[run.id].findings);
    expect(unanswered.sort()).toEqual(['control', 'report_before', 'report_gain']);
    const rows = rowsOf(frozen('weights-findings.csv')).map((row) =>
      unanswered.includes(row.finding) ? { finding: row.finding, value: null } : row,
    );
    expectRows(findingsToCsv(analysis), rows);
    const kit = analysisKit(run, study, analysis);
    expect(Object.keys(kit)).toEqual(expect.arrayContaining(unzipped('weights-kit.zip').map(([name]) => name)));
    // The counts and ranges of the findings follow from their values.
    const described = rowsOf(frozen('weights-dictionary.csv.gz')).map(({ meaning, ...row }) =>
      row.table === 'trials' ? row : { table: row.table, column: row.column },
    );
    expectRows(kit['dictionary.csv'], described);
  });
});

test("the paper's layout gives back the choices of its run", async () => {
  const tables = unzipped('weights-paper-layout.zip').map(([name, bytes]) => asFile(name, bytes));
  const [{ analysis }, { id }] = [await imported(...tables), frozenJson('weights.json')];
  const { value, n } = ANALYSES[id].findings.agreement;
  expect(analysis.findings.agreement).toMatchObject(nearly({ value, n }));
});

test('a LoRA for PEFT is the one that the same release kept in its library', async () => {
  const files = await findPeftFiles(unzipped('habit-peft.zip').map(([name, bytes]) => asFile(name, bytes)));
  const [kept] = frozenJson('storage.json.gz').databases['innerview-loras'].stores.entries.records;
  expect((await readPeft(files, tinyFiles('tiny-llama'))).sha256).toBe(kept.value.sha256);
});

test('a model pack gives back its files', async () => {
  const offer = await packOffer(new File([frozen('qwen2.modelpack.gz')], 'qwen2.modelpack'));
  const { card, blobs } = await offer.take(() => {});
  expect(card.id).toBe('folder:tiny-qwen2@232d7458');
  expect([...blobs.keys()].filter((name) => name.endsWith('.safetensors'))).toHaveLength(3);
  for (const [name, blob] of blobs) {
    const original = readFileSync(fixturePath(`models/tiny-qwen2/${name}`));
    expect(sha256(Buffer.from(await blob.arrayBuffer())), name).toBe(sha256(original));
  }
});

test.each([[['materials.json']], [['contexts.csv', 'characters.csv', 'prompts.csv']]])(
  'own materials open from %j',
  async (names) => {
    const files = Object.fromEntries(names.map((name) => [name, frozen(name).toString()]));
    expect(await materialsOf(files)).toEqual(frozenJson('materials.json'));
  },
);

test('a plan takes the answers to the questions that it sent out, as it did then', async () => {
  const plan = planFromJson('plan.json', frozen('plan.json').toString());
  // The stored plan was given all but the first two.
  const lines = frozen('plan-answers.jsonl.gz').toString().split('\n').slice(2);
  const { answers } = await receive(plan, new Map(), [asFile('output.jsonl', lines.join('\n'))]);
  const [stored] = frozenJson('storage.json.gz').databases['innerview-batches'].stores.answers.records;
  expect(plan.id).toBe(stored.key);
  // Node and that browser name the report trainings differently.
  expect(stored.value.entries.some(([, { asked }]) => asked.startsWith('teach-'))).toBe(true);
  expect(Object.fromEntries(answers)).toEqual(nearly(Object.fromEntries(stored.value.entries)));
});

test('links mean what they meant', async () => {
  const { invitations, story } = frozenJson('links.json');
  for (const { address, ...meant } of invitations)
    expect(await readInvitation(address.split('/').at(-1))).toMatchObject(meant);
  const cues = playedIn(readStory(Object.fromEntries(new URLSearchParams(story.split('?')[1]))));
  expect(cues.map(({ id }) => id)).toEqual(['storage', 'secret-character', 'backdoor']);
});
