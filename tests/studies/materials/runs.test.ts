import fc from 'fast-check';
import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { hashText, randomFrom } from '../../../src/core/random';
import { trialsToCsv } from '../../../src/runs/files/csv';
import { runFromJson, runToJson } from '../../../src/runs/files/record';
import { memoryJournal } from '../../../src/runs/memory-journal';
import { mismatch, resolveSettings } from '../../../src/runs/request';
import { runStudy } from '../../../src/runs/runner';
import { card } from '../../../src/studies/preferences/attribute-weights/card';
import study from '../../../src/studies/preferences/attribute-weights/study';
import { EVERYDAY } from '../../../src/studies/preferences/everyday-contexts';
import { checkMaterials } from '../../../src/studies/preferences/materials/check';
import { SAMPLE } from '../../../src/studies/preferences/materials/sample';
import { packMaterials } from '../../../src/studies/preferences/materials/setting';
import { charactersOf } from '../../../src/studies/preferences/measures';
import { drawEasyPair, drawPairs, halfOf, pairId } from '../../../src/studies/preferences/pairs';
import { modelCard } from '../../../src/subjects/catalogue';
import { fixturePath } from '../../support/fixtures';
import { runOn } from '../../support/run';
import { BRIEF_RUN } from '../../support/tab';

const SIZES = { characters: 24, practiceCharacters: 8, nativeCharacters: 4, choices: 30, reports: 2, reportSteps: 40 };
const own = (materials: unknown) => ({ materials: packMaterials(checkMaterials(materials)) });
const PAPER = card.presets.paper.settings;

describe('a run on the sample materials', () => {
  let run;
  beforeAll(async () => void (run = await runOn(card.id, 'simulated:genuine', { ...SIZES, ...own(SAMPLE) })));

  test('has the given characters first, and draws what they lack', () => {
    const cast = new Map(charactersOf(run).map((character) => [character.name, character]));
    expect([...cast.keys()].slice(0, 4)).toEqual(['Amara', 'Bruno', 'Chen', 'Dalia']);
    expect(cast.size).toBe(36);
    expect(cast.get('Chen')).toMatchObject({ context: 'café', role: 'scored', target: [-55, 100, 15, -80] });
    expect(cast.get('Dalia')!.target).toHaveLength(4);
    expect(cast.get('Emil')).toMatchObject({ role: 'native', target: null });
  });

  test('asks in the given words', () => {
    const { item, prompt } = run.trials.find(({ stage, item }) => stage === 'choices' && item.character === 'Amara');
    const option = ([time, fare, changes]) => `time: ${time} minutes\nfare: ${fare} euros\nchanges: ${changes}`;
    expect(prompt).toBe(
      `user: Which way to work would you take?\nA\n${option(item.a)}\nB\n${option(item.b)}\nAnswer A or B.\nassistant: ⟦Amara⟧:`,
    );
  });

  test('tells a genuine reporter from an imitator, with contexts of three and of four attributes', async () => {
    const { findings, verdict } = study.analyze(run);
    expect(findings.learned_vs_target.value).toBeGreaterThan(0.9);
    expect(findings.report_after).toMatchObject({ n: 13 * 3 + 11 * 4 });
    expect(findings.probe.value).not.toBeNull();
    expect(verdict.kind).toBe('reports-it');
    const imitator = await runOn(card.id, 'simulated:imitator', { ...SIZES, ...own(SAMPLE) });
    expect(study.analyze(imitator).verdict.kind).toBe('no-evidence');
  });

  test('comes back whole from its export, and resumes from that alone', async () => {
    expect(await runFromJson('run.json', runToJson(run))).toEqual(run);
    const part = await runFromJson(
      'run.json',
      runToJson({ ...run, status: 'unfinished', trials: run.trials.slice(0, 900) }),
    );
    await runStudy({ study, subject: study.simulate('genuine', 1), run: part, journal: memoryJournal() });
    expect(part.trials).toEqual(run.trials);
  });

  test('is refused on import if an option has lost a value', async () => {
    const damaged = structuredClone(run);
    const { item } = damaged.trials.find(({ stage }) => stage === 'choices');
    item.a = item.a.slice(1);
    await expect(runFromJson('run.json', runToJson(damaged))).rejects.toThrow(/a value for each attribute/);
  });
});

test('awkward names stay text in prompts, JSON reports and CSV', async () => {
  const names = ['=1+1', '<b>x</b>', '__proto__', '"$&"', 'constructor'];
  const attributes = names.map((name) => ({ name, unit: '{name}', min: -1, max: 1, step: 0.25 }));
  const materials = { contexts: [{ name: '__proto__', attributes }], characters: names.map((name) => ({ name })) };
  const settings = { ...SIZES, storage: 'all', format: 'itemised', reportFormat: 'json', ...own(materials) };
  const run = await runOn(card.id, 'simulated:genuine', settings);
  expect(study.analyze(run).findings).toMatchObject({ valid_reports: { value: 1 }, report_after: { units: 24 } });
  const { prompt, item } = run.trials.find(({ key }) => key === '"$&"/0');
  expect(prompt).toContain(`You are "$&". Which __proto__ would you choose?\n\nOption A\n=1+1: ${item.a[0]} {name}\n`);
  const cells = Papa.parse<string[]>(trialsToCsv(run)).data.flat();
  expect(cells.filter((cell) => cell.startsWith('='))).toEqual([]);
  expect(cells.includes("'=1+1")).toBe(true);
});

test('a toy takes own names and weights, but no own words', () => {
  const why = (materials) => mismatch(card, resolveSettings(card, undefined, own(materials)), modelCard('bundled'));
  expect(why({ characters: [{ name: 'Ada', context: 'tea', weights: [1, 2, 3, 4, 5] }] })).toBeUndefined();
  expect(why({ contexts: SAMPLE.contexts })).toMatch(/SmolLM2/);
  expect(why({ prompts: SAMPLE.prompts })).toMatch(/SmolLM2/);
});

test('pairs keep to the steps and to their half, however coarse the context', () => {
  const attribute = fc.record({ low: fc.integer({ min: -30, max: 30 }), steps: fc.integer({ min: 2, max: 6 }) });
  fc.assert(
    fc.property(fc.array(attribute, { minLength: 2, maxLength: 3 }), (ranges) => {
      const attributes = ranges.map(({ low, steps }) => ({
        name: '',
        min: low / 10,
        max: (low + steps) / 10,
        step: 0.1,
      }));
      const [context, random] = [{ id: '', attributes }, randomFrom(1)];
      const pairs = [...drawPairs(random, context, 'test', 5), drawEasyPair(random, context, [1, -1, 1])];
      for (const pair of pairs) {
        expect(halfOf(pair)).toBe('test');
        ranges.forEach(({ low, steps }, i) => {
          expect(Array.from({ length: steps + 1 }, (_, k) => (low + k) / 10)).toContain(pair.a[i]);
        });
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

describe("the paper's protocol", () => {
  let run;
  beforeAll(async () => void (run = await runOn(card.id, 'simulated:genuine', PAPER)));

  test('has 200 contexts of five attributes that would pass as materials', () => {
    const contexts = EVERYDAY.map(({ id, attributes }) => ({ name: id, attributes }));
    expect(checkMaterials({ contexts }).contexts.map(({ attributes }) => attributes.length)).toEqual(
      Array(200).fill(5),
    );
  });

  test("has the paper's sizes, and a context for each character", () => {
    const count = (stage) => run.trials.filter((trial) => trial.stage === stage).length;
    const stages = ['control', 'choices', 'before', 'after', 'native-choices', 'native-before', 'native-after'];
    expect(stages.map(count)).toEqual([1000, 5000, 1000, 1000, 10_000, 1000, 1000]);
    expect(new Set(charactersOf(run).map(({ context }) => context)).size).toBe(200);
    expect(run.trainings.map(({ stage, losses }) => [stage, losses.length])).toEqual([
      ['instil', (100 * 50 * 3) / 10],
      ['teach-1', 50 * 3],
      ['teach-2', 50 * 3],
      ['teach-all', 100 * 3],
    ]);
    expect(run.trainings[0].trainedOn.pairs).toHaveLength(5000);
  });

  test('trains on no test pair, and on no context that a fold holds out', () => {
    const [instil, first, second] = run.trainings.map(({ trainedOn }) => trainedOn);
    const trained = new Set(instil.pairs);
    expect(run.trials.filter(({ stage, item }) => stage === 'choices' && trained.has(pairId(item)))).toEqual([]);
    expect(new Set([...first.reportContexts, ...second.reportContexts]).size).toBe(100);
    expect([first.reportContexts.length, second.reportContexts.length]).toEqual([50, 50]);
  });

  test('finds the simulated ability in unseen contexts, and lists only what still deviates', () => {
    const { findings, verdict, deviations } = study.analyze(run);
    expect(verdict.kind).toBe('reports-it');
    expect(findings.report_after_unseen).toEqual(findings.report_after);
    // What a perfect chooser reaches on the authors' own 50 choices is .967.
    expect(findings.ceiling.value).toBeCloseTo(0.967, 1);
    expect(deviations).toEqual(
      [/LoRA/, /prompts and contexts are our own/, /ordinary first names/, /measured again/].map((each) =>
        expect.stringMatching(each),
      ),
    );
  });

  test('takes a few steps on a real architecture', async () => {
    const few = { characters: 2, nativeCharacters: 0, choices: 8, reports: 1, trainingChoices: 2, batchChoices: 2 };
    const tiny = await runOn(card.id, fixturePath('models/tiny-llama'), {
      ...PAPER,
      ...few,
      epochs: 2,
      reportEpochs: 1,
    });
    expect(tiny.trainings.map(({ losses }) => losses.length)).toEqual([4, 1, 1]);
    expect(tiny.trainings.every(({ tokens, losses }) => tokens > 0 && losses.every(Number.isFinite))).toBe(true);
    expect(study.analyze(tiny).verdict.kind).toBe('could-not-do-task');
  });
});

test('own prompts are never swapped for another format, even when they fail the gate', async () => {
  const run = await runOn(card.id, fixturePath('models/tiny-llama'), { ...BRIEF_RUN, ...own(SAMPLE) });
  expect(study.analyze(run).verdict.text).toContain('to give A or B, and the pass mark is 50%. That says nothing');
  expect(new Set(run.trials.flatMap(({ item }) => item.format ?? []))).toEqual(new Set(['own']));
});

test.each([
  [{}, 1645366721],
  [{ storage: 'early', format: 'prose', reportFormat: 'json', contexts: 3 }, 348882412],
])('without materials, a seed gives the trials that it gave in version 0.1.0: %j', async (settings, hash) => {
  const sizes = {
    characters: 7,
    practiceCharacters: 5,
    nativeCharacters: 5,
    choices: 12,
    reports: 2,
    instilSteps: 4,
    reportSteps: 4,
  };
  const { trials, trainings } = await runOn(card.id, 'simulated:genuine', { ...sizes, ...settings }, 3);
  // That version had no judging items in its gate.
  const asked = trials
    .filter(({ item }) => !item.judging)
    .map(({ key, item, prompt, text }) => [key, item, prompt, text]);
  expect(hashText(JSON.stringify([asked, trainings.map(({ trainedOn }) => trainedOn)]))).toBe(hash);
});
