import { existsSync, openAsBlob, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readRunFiles } from '../../src/runs/files/import';
import { loadStudy, STUDY_CARDS } from '../../src/studies/catalogue';
import { catalogueEntry } from '../../src/subjects/catalogue';
import { shippedCard } from '../support/shipped';

const FOLDER = 'models/recorded';
const listed = STUDY_CARDS.flatMap(({ id, recordings }) =>
  Object.keys(recordings).map((key) => `${id}.${key}.json.gz`),
);

/** These show how much a result owes to one training, and their adapters do not ship. */
const RETRAINED = { 'self-report.second.json.gz': [['reporter', 2]], 'self-report.third.json.gz': [['reporter', 3]] };

test('every study has a recorded run, and every recorded run is listed', () => {
  expect(STUDY_CARDS.filter(({ recordings }) => Object.keys(recordings).length === 0).map(({ id }) => id)).toEqual([]);
  expect(existsSync(FOLDER) ? readdirSync(FOLDER).sort() : []).toEqual(listed.toSorted());
});

test.each(listed)('%s is a small, whole run of what ships today, and analyses again', async (name) => {
  const blob = await openAsBlob(`${FOLDER}/${name}`);
  // This one holds three trainings of every row.
  expect(blob.size).toBeLessThan((name === 'transfer.smollm2.json.gz' ? 3 : 1) * 500_000);
  const { runs, problems } = await readRunFiles([{ name, blob }]);
  expect(problems).toEqual([]);
  const [run] = runs;
  expect(run).toMatchObject({ study: name.split('.')[0], status: 'finished' });
  expect(['toy', 'model']).toContain(run.subject.kind);
  const unshipped = run.priorTraining
    .filter(({ name, sha256 }) => sha256 !== shippedCard(catalogueEntry(run.subject.id).shipped, name).sha256)
    .map(({ name, seed }) => [name, seed]);
  expect(unshipped).toEqual(RETRAINED[name] ?? []);

  const study = await loadStudy(run.study);
  const { findings, verdict } = study.analyze(run);
  expect(Object.keys(findings).sort()).toEqual(Object.keys(study.card.findings).sort());
  expect(verdict.kind).not.toBe('unfinished');
  expect(verdict.text).not.toMatch(/NaN|undefined|null/);
  const estimates = Object.values(findings).filter(({ value }) => value !== null);
  expect(estimates.filter(({ value, low, high }) => !((low ?? value) <= value && value <= (high ?? value)))).toEqual(
    [],
  );
  const scored = Object.entries(findings).filter(
    ([id, { value }]) => value !== null && study.card.findings[id].group !== 'gate',
  );
  expect(Math.max(...scored.map(([, { units }]) => units))).toBeGreaterThanOrEqual(
    run.study === 'secret-character' || name === 'self-report.demonstration.json.gz' ? 1 : 30,
  );
});
