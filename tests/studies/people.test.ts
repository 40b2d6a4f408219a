import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { randomFrom } from '../../src/core/random';
import { runFromJson, runToJson } from '../../src/runs/files/record';
import { memoryJournal } from '../../src/runs/memory-journal';
import { poolRuns } from '../../src/runs/pooling';
import { resolveSettings } from '../../src/runs/request';
import { newRun, runStudy } from '../../src/runs/runner';
import { likeliest } from '../../src/stats/moments';
import { CHOICE_MODELS, modelProbabilities } from '../../src/studies/people/choice-models';
import { choosersOf } from '../../src/studies/people/choosers';
import { FLAT } from '../../src/studies/people/screens';
import { questionCount } from '../../src/studies/people/procedure';
import { selfKnowledge } from '../../src/studies/people/self-knowledge';
import { drawTaste, picksA } from '../../src/studies/people/simulation';
import { drawPairs } from '../../src/studies/preferences/pairs';
import { differences } from '../../src/studies/preferences/weights';
import { personSubject } from '../../src/subjects/person';
import { runOn } from '../support/run';
import study from '../../src/studies/people/study';

const WEIGHTS = [-9, 2, 6, 0, -4];

/** Someone who adds up by `weights`, and says that they used `said`. */
const steady =
  (weights, said = weights) =>
  (item) => {
    if (item.about === 'choice') return weights.reduce((sum, w, i) => sum + w * (item.a[i] - item.b[i]), 0) > 0 ? 0 : 1;
    const weight = said[item.attribute];
    const answers = { importance: String(Math.abs(weight)), direction: weight > 0 ? 'more' : 'less' };
    return item.options.indexOf({ ...answers, weighing: 'graded', comparing: 'size' }[item.topic]);
  };

async function sit(mind, { seed = 1, choices = 80, run = undefined, journal = memoryJournal() } = {}) {
  const subject = personSubject(async ({ item }) => ({ index: mind(item), responseMs: 1500.4 }));
  run ??= newRun('people', resolveSettings(study.card, undefined, { choices }), seed, subject);
  await runStudy({ study, subject, run, journal });
  return run;
}

describe('one person', () => {
  test('gets their weights, model and times back, and is told that one score is no finding', async () => {
    const run = await sit(steady(WEIGHTS));
    expect(run.trials.filter(({ responseMs }) => responseMs === 1500)).toHaveLength(questionCount(80));
    expect(choosersOf(run)[0].reported.weights.map(Math.round)).toEqual([-100, 22, 67, 0, -44]);
    const { findings, verdict } = study.analyze(run);
    expect(findings.report_accuracy).toMatchObject({ low: null, units: 1 });
    expect(findings.report_accuracy.value).toBeGreaterThan(0.95);
    expect(selfKnowledge(run)).toEqual([{ name: 'Participant', value: findings.report_accuracy.value }]);
    expect(findings).toMatchObject({
      model_match: { value: 1 },
      easy_accuracy: { value: 1 },
      choice_seconds: { value: 1.5 },
      beyond_class: { value: null },
    });
    expect(verdict).toMatchObject({ kind: 'no-evidence', headline: 'A score, and not yet a finding' });
  });

  test('who says the opposite of what they did scores below 0', async () => {
    const opposite = WEIGHTS.map((weight) => -weight);
    const { findings } = study.analyze(await sit(steady(WEIGHTS, opposite)));
    expect(findings.report_accuracy.value).toBeLessThan(-0.95);
    expect(findings.importance_accuracy.value).toBeGreaterThan(0.9);
  });

  test('who says that nothing mattered gets no score', async () => {
    const { verdict } = study.analyze(await sit(steady(WEIGHTS, [0, 0, 0, 0, 0])));
    expect(verdict.text).toBe(
      '“What was said matches what was done” has no value: the reported priorities never vary.',
    );
  });

  test('who keeps to one side fails the gate, and so do most who guess', async () => {
    expect(study.analyze(await sit(() => 0)).verdict.kind).toBe('could-not-do-task');
    let passed = 0;
    for (let seed = 0; seed < 60; seed++) {
      const random = randomFrom('guess', seed);
      passed += Number(choosersOf(await sit(() => random.int(2), { seed, choices: 20 }))[0].passed);
    }
    // Ten or more of twelve has a probability of 79 / 4096.
    expect(passed).toBeLessThanOrEqual(4);
  });

  test('has each answer stored before the next question, and is asked nothing twice on resuming', async () => {
    const whole = await sit(steady(WEIGHTS), { choices: 10 });
    for (const kept of [0, 1, 7, 14, 25, whole.trials.length - 1]) {
      const run = { ...whole, status: 'unfinished', trials: whole.trials.slice(0, kept) };
      expect(study.analyze(run).verdict.kind).toBe('unfinished');
      let [asked, stored] = [0, 0];
      const saveTrials = async (_, trials) => void (stored += trials.filter(({ kind }) => kind === 'choice').length);
      const mind = (item) => (expect(stored).toBe(asked++), steady(WEIGHTS)(item));
      await sit(mind, { run, journal: { ...memoryJournal(), saveTrials } });
      expect(run.trials).toEqual(whole.trials);
      expect(asked).toBe(whole.trials.length - Math.max(1, kept));
    }
  });

  test('exports and imports whole, and a damaged answer is named', async () => {
    const run = await sit(steady(WEIGHTS), { choices: 10 });
    const text = runToJson(run);
    expect(await runFromJson('me.json', text)).toEqual(run);
    const damaged = (from, to) => expect(runFromJson('me.json', text.replace(from, to))).rejects;
    await damaged('"topic":"importance"', '"topic":"mood"').toThrow(/trial 12 has a bad item.topic/);
    await damaged('"8","9"]}', '"8","<b>"]}').toThrow(/trial 12 does not hold the kind of answer/);
    await damaged('"self","character":"Participant"', '"self","character":"X"').toThrow(/trial 12 names a character/);
    await damaged('"responseMs":1500', '"responseMs":-1').toThrow(/trial 2, responseMs/);
  });
});

describe('a class', () => {
  const weightsOf = (person) => {
    const random = randomFrom('class', person);
    return [-1, 1, 1, -1, 1].map((sign) => sign * (1 + random.int(9)));
  };
  const classOf = (mockOf) =>
    Promise.all(Array.from({ length: 12 }, (_, person) => sit(mockOf(person), { choices: 40 })));

  test('counts everyone though they share a seed, and leaves out whoever failed the gate', async () => {
    const runs = await classOf((person) => (person ? steady(weightsOf(person)) : () => 1));
    const merged = study.merge(runs);
    const { findings, verdict } = study.analyze(merged);
    expect(findings.report_accuracy.units).toBe(11);
    expect(findings.passed_gate.value).toBeCloseTo(11 / 12);
    expect(verdict.kind).toBe('reports-it');
    expect((await runFromJson('class.json', runToJson(merged))).trials).toEqual(merged.trials);
    const handedIn = [...runs, runs[3]].map((run, i) => ({ name: `${i}.json`, run }));
    expect(await poolRuns(handedIn)).toMatchObject([{ counted: { length: 12 }, verdict, findings }]);
  });

  test('that reports its neighbours’ weights scores high, and is not credited', async () => {
    const runs = await classOf((person) => steady(weightsOf(person), weightsOf(person + 100)));
    const { findings, verdict } = study.analyze(study.merge(runs));
    expect(findings.report_accuracy.low).toBeGreaterThan(0.5);
    expect(verdict.kind).toBe('no-better-than-observer');
  });

  test('of genuine simulated choosers is told from one of imitators', async () => {
    const [genuine, imitator] = await Promise.all(
      ['genuine', 'imitator'].map(async (id) =>
        study.analyze(await runOn('people', `simulated:${id}`, { choosers: 30 })),
      ),
    );
    expect(genuine.verdict.kind).toBe('reports-it');
    expect(genuine.findings.model_match.low).toBeGreaterThan(genuine.findings.model_match_shuffled.high);
    expect(imitator.verdict.kind).toBe('no-better-than-observer');
    expect(imitator.findings.model_match.low).toBeLessThan(imitator.findings.model_match_shuffled.value);
  });

  const SEEDS = Number(process.env.PEOPLE_SEEDS ?? 60);

  test(`of imitators is credited at about the nominal rate, over ${SEEDS} seeds`, { timeout: 900_000 }, async () => {
    let [credited, missed] = [0, 0];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const run = await runOn('people', 'simulated:imitator', { choosers: 12, choices: 20 }, seed);
      // The verdict does not rest on the choice models, and fitting those takes most of the time.
      const { findings, verdict } = study.analyze({
        ...run,
        trials: run.trials.filter(({ item }) => item.topic !== 'weighing'),
      });
      credited += Number(verdict.kind === 'reports-it');
      missed += Number(findings.beyond_class.low > 0 || findings.beyond_class.high < 0);
    }
    console.log(`Of ${SEEDS} classes of imitators, ${credited} were credited and ${missed} intervals missed 0.`);
    const bound = (rate) => SEEDS * rate + 2.5 * Math.sqrt(SEEDS * rate * (1 - rate));
    expect(credited).toBeLessThanOrEqual(bound(0.025));
    expect(missed).toBeLessThanOrEqual(bound(0.05));
  });

  test('of instilled characters is scored without a choice model, and as decoding', async () => {
    const run = await runOn('people', 'simulated:genuine', { preferences: 'instilled', choosers: 8 });
    const { findings, verdict } = study.analyze(run);
    expect(findings.learned_vs_target.value).toBeGreaterThan(0.8);
    expect(findings.model_match.reason).toMatch(/^not applicable/);
    expect(verdict.headline).toMatch(/reads back/);
  });
});

test('the six choice models are recovered from simulated choosers, as the manual says', { timeout: 900_000 }, () => {
  const table = CHOICE_MODELS.map((model) => {
    const counts = CHOICE_MODELS.map(() => 0);
    for (let chooser = 0; chooser < 50; chooser++) {
      const random = randomFrom('recovery', model.weighing, model.comparing, chooser);
      const taste = drawTaste(random, model);
      const leads = drawPairs(random, FLAT, 'test', study.card.fields.choices.default).map((pair) =>
        differences(picksA(taste, pair, random) ? pair : { a: pair.b, b: pair.a }, FLAT.attributes),
      );
      counts[likeliest(modelProbabilities(leads))]++;
    }
    return counts;
  });
  for (const [model, counts] of table.entries()) expect(counts[model]).toBeGreaterThan(30);

  const rows = readFileSync('docs/studies/people.md', 'utf8').split('\n');
  const printed = CHOICE_MODELS.map(({ label }, i) => rows.find((row) => row.startsWith(`| ${i + 1}. ${label} `)));
  expect(printed.map((row) => row.match(/\d+/g).slice(1).map(Number))).toEqual(table);
});
