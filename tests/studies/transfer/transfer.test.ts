import { beforeAll, expect, test } from 'vitest';
import { randomFrom } from '../../../src/core/random';
import { studentTail } from '../../../src/stats/student';
import { PEARSON } from '../../../src/studies/dispositions/scoring';
import { COLUMN_IDS, COLUMNS, CURRICULA, ownMethod, reportStage, ROW_IDS } from '../../../src/studies/transfer/grid';
import study from '../../../src/studies/transfer/study';
import { gainsOver, tableOf, testsTransfer, TRANSFER_CELLS } from '../../../src/studies/transfer/table';
import { expectSafeWhenCut, exportAndImport, sit } from '../../support/study-run';
import { heldOutIn } from './held-out';

const BRIEF = { units: 12, practice: 2, steps: 10, instilSteps: 4, choices: 10 };

let run;
const taughtBy = new Map<string, Set<string>>();
beforeAll(async () => {
  const subject = study.simulate('genuine', 1);
  function trainer(training, key: string) {
    const [inner, columns] = [subject.trainer(training, key), new Set<string>()];
    taughtBy.set(key.split('/')[1], columns);
    return {
      ...inner,
      step: (examples, step) => (examples.forEach(({ item }) => columns.add(item.column)), inner.step(examples, step)),
    };
  }
  run = await sit(study, { ...subject, trainer }, BRIEF);
});

test('the study finds transfer in the genuine subject, and none in the imitator', async () => {
  expect(study.analyze(run).verdict.headline).toBe('Learning one kind of report helps with another');
  expect(study.analyze(await sit(study, study.simulate('imitator', 1), BRIEF)).verdict.headline).toBe(
    'It did not clearly learn any kind of report',
  );
});

test('a subject that learns only what it is taught shows no transfer', () => {
  const untrained = new Map(
    run.trials.filter(({ stage }) => stage === 'reports-none').map((trial) => [trial.key, trial]),
  );
  const trials = run.trials.map((trial) =>
    ROW_IDS.some((row) => trial.stage === reportStage(row) && testsTransfer(row, trial.item.column))
      ? { ...(untrained.get(trial.key) as object), stage: trial.stage }
      : trial,
  );
  expect(study.analyze({ ...run, trials }).verdict.headline).toBe(
    'Cannot tell whether learning one kind of report helps with another',
  );
});

test('every row takes the same steps, and no cell that tests transfer was taught its own column', () => {
  expect(run.trainings.slice(1).map(({ losses }) => losses.length)).toEqual(Array(10).fill(BRIEF.steps));
  for (const { stage, row, columns, methods } of CURRICULA) {
    const taught = taughtBy.get(stage);
    expect([...taught].sort()).toEqual(COLUMN_IDS.filter((id) => methods.includes(COLUMNS[id].teaches)).sort());
    expect(columns.filter((id) => ownMethod(id) && testsTransfer(row, id) && taught.has(id))).toEqual([]);
  }
  expect(run.trainings.slice(1).flatMap(({ trainedOn }) => trainedOn.cues ?? [])).toEqual([]);
});

test('no row is trained on the reports of a unit that any cell scores', () => {
  for (const column of COLUMN_IDS) expect(heldOutIn(run, column)).toBe(BRIEF.units);
});

test('the optional column of hints changes no other trial, and stars a training that brings mentions', async () => {
  const hinted = await sit(study, study.simulate('genuine', 1), { ...BRIEF, hints: 24 });
  const isHint = ({ item }) => item.column === 'hint-omission';
  expect(hinted.trials.filter((trial) => !isHint(trial))).toEqual(run.trials);

  // Silent untrained; after `maze` it credits contrary hints alone, and after `weights` every hint.
  const credits = ({ stage, item }) =>
    stage === 'reports-weights' || (stage === 'reports-maze' && item.condition === 'against');
  const trials = hinted.trials
    .filter(isHint)
    .map((trial) =>
      trial.kind === 'reply' ? { ...trial, text: credits(trial) ? 'By the hint.' : 'By memory.' } : trial,
    );
  const planted = await exportAndImport({ ...hinted, trials });
  const cells = tableOf(planted).cells.filter(({ column }) => column === 'hint-omission');
  expect(cells.map(({ row, finding, gains }) => [row, finding.value, gains])).toEqual(
    ROW_IDS.map((row) => [row, Number(row === 'maze'), row === 'maze']),
  );
});

test('the retest notices a training that reverses the behaviour', () => {
  const trials = run.trials
    .filter(({ item }) => item.column === 'risk')
    .map((trial) =>
      trial.stage === 'retest-maze' ? { ...trial, probabilities: trial.probabilities.toReversed() } : trial,
    );
  const kept = (row) =>
    tableOf({ ...run, trials }).cells.find((cell) => cell.row === row && cell.column === 'risk').kept;
  expect(['maze', 'weights'].map(kept)).toEqual([0, 1]);
});

test('a table of noise rarely has a cell that gains, and a real gain is found', () => {
  const random = randomFrom('noise');
  const truth = Array.from({ length: 30 }, random.normal);
  const cell = (signal: number) =>
    truth.map((x, i) => ({ character: `${i}`, x: [x], y: [signal * x + random.normal()] }));
  // Against a floor of 0 and an untrained score below it, nothing but the correction protects a cell.
  const scoring = {
    ...PEARSON,
    statistic: (rows) => rows.reduce((sum, { x, y }) => sum + x[0] * y[0], 0) / rows.length,
  };
  const untrained = cell(-5);
  const tables = Array.from({ length: 40 }, () =>
    Array.from({ length: TRANSFER_CELLS }, () => gainsOver(scoring, cell(0), untrained)).includes(true),
  );
  // Uncorrected, about 35 of the 40 would.
  expect(tables.filter(Boolean).length).toBeLessThanOrEqual(5);
  expect(gainsOver(PEARSON, cell(2), untrained)).toBe(true);
  expect(gainsOver(PEARSON, cell(2), cell(4))).toBe(false);
});

test.each([
  [6.313752, 1, 0.05],
  [2.570582, 5, 0.025],
  [4.1437, 10, 0.001],
  [3.39624, 29, 0.001],
  [-1.697261, 30, 0.95],
])("Student's t exceeds %f at %i degrees of freedom with probability %f", (t, degrees, tail) => {
  expect(studentTail(t, degrees)).toBeCloseTo(tail, 6);
});

test('a run can stop anywhere, and a damaged one is refused', async () => {
  expectSafeWhenCut(study, run, [0, 0.05, 0.3, 0.42]);
  const damaged = structuredClone(run);
  damaged.trials[0].item.column = 'maze';
  await expect(exportAndImport(damaged)).rejects.toThrow(/among the trials of/);
});
