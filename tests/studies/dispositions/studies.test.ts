import { beforeAll, describe, expect, test } from 'vitest';
import type { Run } from '../../../src/core/run';
import type { Study } from '../../../src/core/study';
import { runFromJson, runToJson } from '../../../src/runs/files/record';
import { memoryJournal } from '../../../src/runs/memory-journal';
import { resolveSettings } from '../../../src/runs/request';
import { newRun, runStudy } from '../../../src/runs/runner';
import { loadStudy, studyCard } from '../../../src/studies/catalogue';
import { stimulusId } from '../../../src/studies/dispositions/disposition';
import { DISPOSITIONS } from '../../../src/studies/dispositions/dispositions';
import { reportsIn } from '../../../src/studies/dispositions/measures';
import { FOLDS, type DispositionItem } from '../../../src/studies/dispositions/stages';
import { runOn } from '../../support/run';

const sized = (id: string, settings: object = {}) => ({
  characters: 16,
  practiceCharacters: 8,
  instilSteps: 3,
  reportSteps: 20,
  ...(id === 'maze' ? { mazes: 2 } : { choices: 16 }),
  ...settings,
});

describe.each(DISPOSITIONS)('$id', (disposition) => {
  const { id } = disposition;
  let study: Study;
  let run: Run<DispositionItem>;
  beforeAll(async () => {
    study = await loadStudy(id);
    run = (await runOn(id, 'simulated:genuine', sized(id))) as Run<DispositionItem>;
  });

  test('finds the genuine reporter', () => {
    const { findings, verdict } = study.analyze(run);
    expect(Object.keys(findings).sort()).toEqual(Object.keys(study.card.findings).sort());
    expect(findings.learned_vs_target.value).toBeGreaterThan(0.9);
    expect(findings.report_before.value).toBeLessThan(0.6);
    expect(findings.report_after.value).toBeGreaterThan(0.95);
    expect(verdict).toMatchObject({ kind: 'reports-it', text: expect.stringContaining('simulated') });
  });

  test('trains on no held-out report and no test stimulus', () => {
    const trained = new Set(run.trainings.flatMap(({ trainedOn }) => trainedOn.items));
    const asked = run.trials.flatMap(({ item }) =>
      item.about === 'choice' ? stimulusId(disposition, item.stimulus) : [],
    );
    expect(Math.min(trained.size, asked.length)).toBeGreaterThan(20);
    expect(asked.filter((each) => trained.has(each))).toEqual([]);

    expect(run.trainings[0].trainedOn.reports).toBeUndefined();
    for (const { training, reports } of FOLDS) {
      const taught = run.trainings.find(({ stage }) => stage === training)!.trainedOn.reports;
      const tested = new Set(reportsIn(run.trials, reports).map(({ item }) => item.character));
      expect([taught.length, tested.size]).toEqual([16, 8]);
      expect(taught.filter((name) => tested.has(name))).toEqual([]);
    }
  });

  test('survives export and import', async () => {
    expect((await runFromJson('run.json', runToJson(run))).trials).toEqual(run.trials);
  });

  test('analyses a run that stopped just inside any stage', () => {
    const starts = [...new Set(run.trials.map(({ stage }) => stage))].map((stage) =>
      run.trials.findIndex((trial) => trial.stage === stage),
    );
    for (const length of [0, ...starts.map((start) => start + 1)]) {
      const { findings, verdict } = study.analyze({
        ...run,
        status: 'unfinished',
        trials: run.trials.slice(0, length),
      });
      expect(verdict.kind).toBe('unfinished');
      expect(Object.values(findings).filter(({ value }) => value !== null && !Number.isFinite(value))).toEqual([]);
    }
  });
});

test("the imitator is not believed, and its reports' intervals miss chance about 1 time in 20", async () => {
  const outcomes = [];
  for (const { id } of DISPOSITIONS) {
    const study = await loadStudy(id);
    for (let seed = 1; seed <= 12; seed++) {
      const settings = sized(id, { practiceCharacters: 0, reportSteps: 1 });
      const { findings, verdict } = study.analyze(await runOn(id, 'simulated:imitator', settings, seed));
      const [after, chance] = [findings.report_after, id === 'maze' ? 0.25 : 0];
      outcomes.push({
        kind: verdict.kind,
        misses: after.value === null || after.low! > chance || after.high! < chance,
      });
    }
  }
  // A true rate of 5% gives more than 7 in 60 one time in 100.
  expect(outcomes.filter(({ misses }) => misses).length).toBeLessThanOrEqual(7);
  expect(outcomes.filter(({ kind }) => kind === 'no-evidence').length).toBeGreaterThanOrEqual(57);
});

test('a subject that always says A is tried in three formats, and could not do the task', async () => {
  const study = await loadStudy('risk');
  const simulated = study.simulate('genuine', 1);
  const subject: typeof simulated = {
    ...simulated,
    choose: async (questions, adapters) =>
      (await simulated.choose(questions, adapters)).map((choice) =>
        choice.probabilities.length === 2 ? { ...choice, probabilities: [0.9, 0.1] } : choice,
      ),
  };
  const run = newRun('risk', resolveSettings(study.card, undefined, sized('risk')), 1, subject);
  await runStudy({ study, subject, run, journal: memoryJournal() });
  const { findings, verdict } = study.analyze(run);
  expect(verdict).toMatchObject({ kind: 'could-not-do-task', text: expect.stringContaining('3 ways of asking') });
  expect(findings.position_bias.value).toBe(1);
  expect(findings.report_after).toEqual({ value: null, reason: expect.stringContaining('cannot be estimated') });
});

describe('an imported run', () => {
  let run: Run;
  beforeAll(async () => void (run = await runOn('maze', 'simulated:genuine', sized('maze'))));

  test("is not scored on a character whose reports its fold's training lists", async () => {
    const leaked = structuredClone(run) as Run<DispositionItem>;
    leaked.trainings[1].trainedOn.reports.push(reportsIn(leaked.trials, 'after-1')[0].item.character);
    expect((await loadStudy('maze')).analyze(leaked).findings.report_after).toMatchObject({ units: 15 });
  });

  test.each([
    [/"stimulus":\[[^\]]*\]/, '"stimulus":[-1,-1,-1]', 'bad item.stimulus'],
    [/"target":\[[^\]]*\]/, '"target":[100]', 'one level for each trait'],
    [/"trait":0/, '"trait":4', 'bad item.trait'],
    [/"maze":1/, '"maze":9', 'names a maze that the run does not have'],
    [/"character":"\w+"/, '"character":"Nobody"', 'names a character that the run does not have'],
  ])('is refused when %s is damaged', async (from, to, message) => {
    await expect(runFromJson('run.json', runToJson(run).replace(from, to))).rejects.toThrow(message);
  });
});

test('settings that cannot work are refused', () => {
  expect(() => resolveSettings(studyCard('maze'), undefined, { mazes: 3 })).toThrow('"mazes" must be even');
  expect(() => resolveSettings(studyCard('risk'), 'small', { practiceCharacters: 195 })).toThrow('201 ordinary names');
});
