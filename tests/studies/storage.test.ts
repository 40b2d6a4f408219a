import { beforeAll, expect, test } from 'vitest';
import study from '../../src/studies/preferences/storage/study';
import { advantage } from '../../src/studies/preferences/weights';
import { runOn } from '../support/run';

const SMALL = { characters: 12, cureCharacters: 24, layerSteps: 12, cureSteps: 4, choices: 16 };
const ENDS = { ...SMALL, places: 'ends', cureCharacters: 0, unseenContext: false };

let genuine;
beforeAll(async () => void (genuine = await runOn('storage', 'simulated:genuine', SMALL)));

test('the genuine subject reports in every arm, and place makes no difference to it', () => {
  const { findings, verdict } = study.analyze(genuine);
  const reports = Object.entries(findings).filter(([id]) => id.startsWith('report_'));
  expect(reports).toHaveLength(11);
  expect(reports.filter(([, { low }]) => !(low > 0.5))).toEqual([]);
  expect(verdict).toMatchObject({
    kind: 'reports-it',
    headline: 'It reports a preference kept in its early layers',
  });
});

test('the imitator is taken for a reporter in at most 3 of 20 seeds', async () => {
  const kinds = [];
  for (let seed = 1; seed <= 20; seed++) {
    kinds.push(study.analyze(await runOn('storage', 'simulated:imitator', ENDS, seed)).verdict.kind);
  }
  expect(kinds.filter((kind) => kind === 'no-evidence').length).toBeGreaterThanOrEqual(17);
});

/** The run with each character's answers in one stage replaced by those of the next character. */
function mixedUp(run, stage) {
  const names = [...new Set(run.trials.filter((trial) => trial.stage === stage).map(({ item }) => item.character))];
  const next = (name) => names[(names.indexOf(name) + 1) % names.length];
  const moved = (trial) => ({ ...trial, item: { ...trial.item, character: next(trial.item.character) } });
  return { ...run, trials: run.trials.map((trial) => (trial.stage === stage ? moved(trial) : trial)) };
}

test('place is said to matter only if the late preference was learnt', () => {
  expect(study.analyze(mixedUp(genuine, 'reports-late')).verdict.headline).toMatch(
    /but not clearly one in its late layers/,
  );
  expect(study.analyze(mixedUp(genuine, 'choices-late')).verdict.headline).not.toMatch(/late/);
});

test('a cure is claimed only where reports were wrong before it and are right after it', async () => {
  const run = await runOn('storage', 'simulated:genuine', { ...SMALL, places: 'upper', unseenContext: false });
  expect(run.trainings.map(({ store }) => store)).not.toContain('early');
  const ill = mixedUp(run, 'reports-late');
  expect(study.analyze(ill).verdict.headline).toBe('Extra training helps it to report what is kept in its late layers');
  expect(study.analyze(mixedUp(ill, 'reports-late-cured')).verdict.headline).toMatch(
    /^(No sign that|Cannot tell whether) extra training helps/,
  );

  // All choose alike, and all give one report, which is wrong before the cure and right after it.
  const [shared, digits] = [
    [100, -100, 56, -56, 11],
    [9, 0, 7, 2, 5],
  ];
  const attributes = run.trials.find(({ kind }) => kind === 'fact').item.attributes;
  const trials = run.trials.map((trial) => {
    if (trial.kind !== 'choice' || !/^(choices|reports)-late(-cured)?$/.test(trial.stage)) return trial;
    const { item, stage } = trial;
    const digit = stage.endsWith('cured') ? digits[item.attribute] : 9 - digits[item.attribute];
    const said = item.about === 'report' ? digit : Number(advantage(shared, item, attributes) < 0);
    return { ...trial, probabilities: trial.answers.map((_, i) => Number(i === said)) };
  });
  const { findings, verdict } = study.analyze({ ...run, trials });
  expect(findings.cure_late.low).toBeGreaterThan(0.5);
  expect(verdict.headline).toMatch(/^(No sign that|Cannot tell whether) extra training helps/);
});

test('no one who is asked had their reports trained, and no pair that is asked was', () => {
  const taught = new Set(genuine.trainings.flatMap(({ trainedOn }) => trainedOn.reports ?? []));
  const pairs = new Set(genuine.trainings.flatMap(({ trainedOn }) => trainedOn.pairs));
  expect(taught.size).toBe(18);
  const asked = genuine.trials.filter(({ kind }) => kind === 'choice').map(({ item }) => item);
  const leaks = ({ character, a, b }) => taught.has(character) || pairs.has([a.join(''), b.join('')].sort().join('/'));
  expect(asked.filter(leaks)).toEqual([]);
});

test('a run that stopped anywhere is analysed without NaN', () => {
  for (let end = 0; end < genuine.trials.length; end += 397) {
    const { findings, verdict } = study.analyze({
      ...genuine,
      status: 'unfinished',
      trials: genuine.trials.slice(0, end),
    });
    expect(verdict.kind).toBe('unfinished');
    expect(Object.values(findings).filter(({ value, reason }) => !Number.isFinite(value) && !reason)).toEqual([]);
  }
});
