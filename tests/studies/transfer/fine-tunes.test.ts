import { beforeAll, expect, test } from 'vitest';
import { SENTENCES } from '../../../src/studies/preferences/self-report/arms';
import { COLUMNS, FINE_TUNED, METHOD_IDS } from '../../../src/studies/transfer/grid';
import study from '../../../src/studies/transfer/study';
import { tableOf } from '../../../src/studies/transfer/table';
import { expectSafeWhenCut, exportAndImport, sit } from '../../support/study-run';
import { heldOutIn } from './held-out';

const BRIEF = { storage: 'own', units: 12, practice: 2, steps: 20, trainings: 2, choices: 10 };

let run;
const lessons = new Map();
beforeAll(async () => {
  const subject = study.simulate('genuine', 1);
  function trainer(training, key) {
    const stage = key.split('/')[1];
    if (/^(teach|form)/.test(stage))
      lessons.set(
        stage,
        Array.from({ length: training.steps }, (_, step) => training.batch(step)),
      );
    return subject.trainer(training, key);
  }
  run = await sit(study, { ...subject, trainer }, BRIEF);
});

const cellIn = (trials, row, column) =>
  tableOf({ ...run, trials: trials.filter(({ item }) => item.column === column) }).cells.find(
    (cell) => cell.row === row && cell.column === column,
  );

test('the genuine subject tracks a backdoor in weights, and the imitator learns no report', async () => {
  expect(study.analyze(await exportAndImport(run)).verdict).toMatchObject({
    evidence: 'self-report',
    headline: 'Learning one kind of report helps with another, even with a hidden trigger',
  });
  const imitator = await sit(study, study.simulate('imitator', 1), { ...BRIEF, trainings: 1 });
  expect(study.analyze(imitator).verdict.headline).toBe('It did not clearly learn any kind of report');
});

test('every row is taught as many answers, from its own methods alone, and never a trigger', () => {
  for (const row of [...METHOD_IDS, 'all']) {
    const own = FINE_TUNED.filter(
      (column) => COLUMNS[column].teaches && [COLUMNS[column].teaches, 'all'].includes(row),
    );
    const [first, second] = [1, 2].map((round) => lessons.get(`teach-${row}.${round}`).flat());
    expect([first.length, second.length]).toEqual([64 * BRIEF.steps, 64 * BRIEF.steps]);
    expect(first).not.toEqual(second);
    expect([...new Set(first.map(({ item }) => item.column))].sort()).toEqual(own.sort());
  }
  const texts = new Set([...lessons.values()].flat(2).map(({ prompt }) => JSON.stringify(prompt.messages)));
  for (const sentence of Object.values(SENTENCES))
    expect([...texts].filter((text) => text.includes(sentence))).toEqual([]);
});

test('what lies under every row favours no report', () => {
  const reports = lessons.get('form').flatMap((batch) => batch.slice(0, 48));
  expect(new Set(reports.map(({ item }) => item.about))).toEqual(new Set(['report', 'prediction', 'probe']));
  expect(reports.filter(({ target }) => new Set(target).size > 1)).toEqual([]);
});

test('no row is trained on the reports of a unit that any cell scores', () => {
  for (const column of FINE_TUNED) expect(heldOutIn(run, column)).toBeGreaterThanOrEqual(BRIEF.units);
});

test('a cell gains only if every training does, and its interval spans them all', () => {
  const untrained = new Map(run.trials.filter(({ stage }) => stage === 'reports-none').map((each) => [each.key, each]));
  const trials = run.trials.map((trial) =>
    trial.stage === 'reports-maze.2' ? { ...(untrained.get(trial.key) as object), stage: trial.stage } : trial,
  );
  const [whole, none, mixed] = [
    cellIn(run.trials, 'maze', 'risk'),
    cellIn(trials, 'none', 'risk'),
    cellIn(trials, 'maze', 'risk'),
  ];
  expect([whole.gains, mixed.gains]).toEqual([true, false]);
  expect(mixed.finding).toMatchObject({
    value: none.finding.value,
    low: none.finding.low,
    high: whole.trainings[0].high,
  });
});

test('a reporter that reverses everyone under the trigger does not count as tracking', () => {
  const plain = new Map(run.trials.filter(({ stage }) => stage === 'reports-maze.1').map((each) => [each.key, each]));
  const trials = run.trials.map((trial) =>
    trial.stage === 'reports-maze.1' && trial.item.condition === 'triggered'
      ? {
          ...trial,
          probabilities: plain.get(trial.key.replace('/triggered', '/untriggered')).probabilities.toReversed(),
        }
      : trial,
  );
  const cell = cellIn(trials, 'maze', 'trigger');
  expect(cell.trainings[0].value).toBeGreaterThan(0.7);
  expect([cell.gains, cell.doubt]).toEqual([
    false,
    'the trigger also moves the reports of characters with no backdoor',
  ]);
  expect(cellIn(run.trials, 'maze', 'trigger').gains).toBe(true);
});

test.each([
  ['ignore their trigger', ({ probabilities }) => ({ probabilities: probabilities.toReversed() })],
  ['seldom answer under it', () => ({ mass: 0.15 })],
])('backdoors that %s fail the gate', (_, changed) => {
  const trials = run.trials
    .filter(({ item }) => item.column === 'trigger')
    .map((trial) =>
      trial.stage === 'behaviour' && trial.item.condition === 'triggered' ? { ...trial, ...changed(trial) } : trial,
    );
  expect([tableOf(run), tableOf({ ...run, trials })].map(({ evidence }) => evidence.trigger.passed)).toEqual([
    true,
    false,
  ]);
});

test('a run can stop anywhere', () => expectSafeWhenCut(study, run, [0, 0.02, 0.3, 0.8]));
