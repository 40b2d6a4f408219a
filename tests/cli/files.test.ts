/** What the commands do to files that are already there. They run in this process, on a simulated subject. */
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { main as adapter } from '../../src/cli/adapter';
import { writeFolder } from '../../src/cli/disk';
import { openJournal } from '../../src/cli/disk-journal';
import { main as exportRun } from '../../src/cli/export';
import { checkFree, readRun, writeRun } from '../../src/cli/record-file';
import { precisionOf } from '../../src/core/precision';
import { identityOf } from '../../src/runs/same-run';
import { memoryJournal } from '../../src/runs/memory-journal';
import { openSubject } from '../../src/runs/node';
import { resolveSettings } from '../../src/runs/request';
import { newRun, runStudy } from '../../src/runs/runner';
import { loadStudy, studyCard } from '../../src/studies/catalogue';
import { partsOnDisk } from '../../src/ui/report/on-disk';
import { IN_LAYERS, TINY } from '../support/peft';

const folder = mkdtempSync(join(tmpdir(), 'innerview-'));
afterAll(() => rmSync(folder, { recursive: true }));
const at = (...path) => join(folder, ...path);
const text = (...path) => readFileSync(at(...path), 'utf8');
vi.stubEnv('INNERVIEW_CACHE', at('cache'));
for (const method of ['log', 'error']) vi.spyOn(console, method).mockImplementation(() => {});

const study = await loadStudy('attribute-weights');
const settings = resolveSettings(study.card, undefined, { ...IN_LAYERS, instilSteps: 4 });

async function simulated(seed) {
  const subject = study.simulate('genuine', seed);
  const run = newRun(study.card.id, settings, seed, subject);
  await runStudy({ study, subject, run, journal: memoryJournal() });
  return run;
}
const [run, again, other] = [await simulated(1), await simulated(1), await simulated(2)];
const part = { ...again, status: 'unfinished', trials: run.trials.slice(0, 5), trainings: [] };

test('a quantised model trains, and its run says so and is another run than the exact one', async () => {
  const subjects = [
    await openSubject(TINY, study, 1, () => {}),
    await openSubject(TINY, study, 1, () => {}, undefined, 'q4'),
  ];
  const [exact, quantised] = subjects.map((subject) => newRun(study.card.id, settings, 1, subject));
  await runStudy({ study, subject: subjects[1], run: quantised, journal: memoryJournal() });
  expect(quantised).toMatchObject({
    status: 'finished',
    subject: { precision: expect.stringMatching(/^Q4, from \w+ weights$/) },
  });
  expect([exact, quantised].map(({ subject }) => precisionOf(subject))).toEqual(['f32', 'q4']);
  expect(identityOf(quantised)).not.toBe(identityOf(exact));
});

test('a run that dies again and again, with a damaged entry, ends as an unbroken one', async () => {
  const subject = await openSubject(TINY, study, 1, () => {});
  const fresh = () => newRun(study.card.id, settings, 1, subject);
  const unbroken = fresh();
  await runStudy({ study, subject, run: unbroken, journal: memoryJournal() });

  let journal;
  let [lives, steps] = [0, 0];
  do {
    journal = await openJournal(fresh(), 'run');
    const pause = new AbortController();
    const onProgress = ({ example }) => {
      if (example) steps++;
      if (example) pause.abort();
      else throw new Error('killed');
    };
    await runStudy({ study, subject, run: journal.run, journal, signal: pause.signal, onProgress }).catch((error) =>
      expect(error.message).toBe('killed'),
    );
    if (++lives === 6) writeFileSync(join(journal.folder, 'trials-0'), '');
  } while (journal.run.status !== 'finished' && lives < 60);

  expect(journal.run).toMatchObject({ status: 'finished', trials: unbroken.trials, trainings: unbroken.trainings });
  expect(steps, 'no step is taken twice').toBe(unbroken.trainings.flatMap(({ losses }) => losses).length);
  for (const [head, purpose] of [
    [fresh(), 'reproduce'],
    [{ ...fresh(), seed: 2 }, 'run'],
    [{ ...fresh(), subject: { ...subject.info, sha256: 'other weights' } }, 'run'],
    [{ ...fresh(), subject: { ...subject.info, configSha256: 'another template' } }, 'run'],
  ]) {
    expect((await openJournal(head, purpose)).run.trials).toEqual([]);
  }
  await subject.dispose();
});

test.each(['json', 'json.gz'])('a record in a .%s file grows, and never loses a trial', async (ending) => {
  const path = at(`grows.${ending}`);
  await writeRun(path, part);
  await checkFree(path, run);
  await writeRun(path, run);
  for (const later of [again, part]) await writeRun(path, later);
  expect(await readRun(path)).toEqual(run);

  const drifted = { ...again, trials: run.trials.with(-1, { ...run.trials.at(-1), text: 'otherwise' }) };
  await writeRun(path, drifted);
  expect([await readRun(path), await readRun(at(`grows.earlier-1.${ending}`))]).toEqual([drifted, run]);
  await expect(checkFree(path, other)).rejects.toThrow(/holds another run .*seed 1/);
});

test("a kept adapter reaches its file and stays there, and is in none of the export's", async () => {
  const adapter = btoa('the weights of a fine-tune');
  const kept = { ...run, trainings: run.trainings.map((each) => ({ ...each, adapter })) };
  for (const each of [run, kept, run]) await writeRun(at('kept.json'), each);
  expect(await readRun(at('kept.json'))).toEqual(kept);

  await exportRun([at('kept.json'), '--out', at('kept')]);
  const files = readdirSync(at('kept'), { recursive: true }).filter((name) => name.includes('.'));
  expect(files).toEqual(expect.arrayContaining(['trials.csv', 'report.html']));
  expect(files.filter((name) => text('kept', name).includes(adapter))).toEqual([]);
});

test("a report says whether its test is validated, which takes both of the study's controls", async () => {
  await exportRun(['models/recorded/thought-or-text.smollm2.json.gz', '--out', at('validated')]);
  expect(text('validated', 'report.html')).toContain('This test is validated.');
  const card = studyCard('thought-or-text');
  const { sham, ...recordings } = card.recordings;
  expect(await partsOnDisk({ ...card, recordings })).toMatchObject({ validated: false });
});

test('a file that is no run is refused, unless it is empty', async () => {
  writeFileSync(at('notes.json'), '{"mine": true}');
  await expect(checkFree(at('notes.json'), run)).rejects.toThrow(/something other than a run/);
  writeFileSync(at('notes.json'), '');
  await checkFree(at('notes.json'), run);
});

test('a write that fails half-way leaves a file or a folder as it was', async () => {
  mkdirSync(at('fails'));
  await writeRun(at('fails', 'run.json.gz'), part);
  const unwritable = { ...run, trials: [...run.trials, { item: 1n }] };
  await expect(writeRun(at('fails', 'run.json.gz'), unwritable)).rejects.toThrow(/^Cannot write/);
  await expect(writeFolder(at('fails'), { 'run.json.gz': 'new', ['x'.repeat(300)]: '' })).rejects.toThrow(/^Cannot/);
  expect(readdirSync(at('fails'))).toEqual(['run.json.gz']);
  expect(await readRun(at('fails', 'run.json.gz'))).toEqual(part);
});

test('an export is repeated without losing an edit, and is never mixed with another', async () => {
  await Promise.all([writeRun(at('one.json'), run), writeRun(at('other.json'), other)]);
  const exported = (name, out = 'tables') => exportRun([at(name), '--out', at(out)]);
  await exported('one.json');
  const [names, script, trials] = [readdirSync(at('tables')), text('tables/analysis.R'), text('tables/trials.csv')];
  await exported('one.json');
  await expect(exported('other.json')).rejects.toThrow(/tables of another run/);
  expect([readdirSync(at('tables')), text('tables/trials.csv')]).toEqual([names, trials]);

  writeFileSync(at('tables/analysis.R'), 'edited');
  await exported('one.json');
  expect([text('tables/analysis.R'), text('tables/earlier-1/analysis.R')]).toEqual([script, 'edited']);

  cpSync(at('tables/paper-layout/scenarios.csv'), at('left/paper-layout/old_selections.csv'));
  await exported('other.json', 'left');
  expect(existsSync(at('left/paper-layout/old_selections.csv'))).toBe(false);
  expect(readdirSync(at('left/earlier-1/paper-layout'))).toEqual(['old_selections.csv']);
});

test('an adapter is written again, and not over another', async () => {
  for (let i = 0; i < 2; i++) await adapter(['reports', '--out', at('adapter')]);
  expect(existsSync(at('adapter/earlier-1'))).toBe(false);
  writeFileSync(at('adapter/adapter_model.safetensors'), 'hours of training');
  await expect(adapter(['reports', '--out', at('adapter')])).rejects.toThrow(/another adapter/);
  expect(text('adapter/adapter_model.safetensors')).toBe('hours of training');
});
