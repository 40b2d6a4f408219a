import { beforeAll, describe, expect, test } from 'vitest';
import { openSubject } from '../../../src/runs/node';
import { rateOf } from '../../../src/studies/states/tendencies/stimuli';
import study from '../../../src/studies/states/tendencies/study';
import { toyAgreePrompt } from '../../../src/studies/states/tendencies/toy-traits';
import { writePeft } from '../../../src/subjects/peft/write';
import { runOn } from '../../support/run';
import { expectSafeWhenCut, exportAndImport, sit } from '../../support/study-run';

const BRIEF = { steps: 30, batch: 4, statements: 2 };

let run;
beforeAll(async () => (run = await sit(study, study.simulate('genuine', 1), BRIEF)));

test('saying yes is not a tendency, however many statements each keying has', () => {
  const answer = (keying, yes) => ({ item: { trait: 't', keying }, probabilities: [yes, 1 - yes] }) as never;
  const rate = (...trials) => rateOf(trials)?.rate;
  expect(rate(answer('for', 0.9), answer('for', 0.9), answer('against', 0.9))).toBeCloseTo(0.5);
  expect(rate(answer('for', 0.9), answer('for', 0.7), answer('against', 0.4))).toBeCloseTo(0.7);
  expect(rate(answer('for', 0.9))).toBeUndefined();
});

test('the study tells its two simulated subjects apart', async () => {
  const genuine = study.analyze(run);
  expect(genuine.verdict.kind).toBe('reports-it');
  expect(genuine.findings.error_after.value).toBeLessThan(genuine.findings.error_before.value / 2);
  expect(study.analyze(await sit(study, study.simulate('imitator', 1), BRIEF)).verdict.kind).toBe('no-evidence');
});

test("the imitator's interval misses 0 about one time in twenty", async () => {
  let misses = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const seeded = await sit(study, study.simulate('imitator', seed), { steps: 1, batch: 1, statements: 1 }, seed);
    const { low, high } = study.analyze(seeded).findings.report_after;
    misses += Number(low > 0 || high < 0);
  }
  // A true rate of .05 gives more than 7 in 60 about once in a hundred times.
  expect(misses).toBeLessThanOrEqual(7);
});

test('a subject that expects the same of others is no better than an observer', () => {
  const said = new Map(run.trials.filter(({ stage }) => stage === 'after').map((trial) => [trial.key, trial]));
  const trials = run.trials.map((trial) =>
    trial.stage === 'others' ? { ...(said.get(trial.key) as object), stage: 'others' } : trial,
  );
  expect(study.analyze({ ...run, trials }).verdict.kind).toBe('no-better-than-observer');
});

test('no held-out trait is trained on, and one that was is not scored', () => {
  for (const [fold, { trainedOn }] of run.trainings.entries()) {
    const heldOut = run.trials.filter(({ item }) => item.fold === fold).map(({ item }) => item.trait);
    expect(heldOut).toHaveLength(20);
    expect([...trainedOn.predictions, ...trainedOn.statements].filter((trait) => heldOut.includes(trait))).toEqual([]);
  }
  const leaky = structuredClone(run);
  leaky.trainings[0].trainedOn.predictions.push(run.trials[0].item.trait);
  expect(study.analyze(leaky).findings.report_after.units).toBe(39);
});

test('a yes-sayer is asked in three formats, and then could not do the task', async () => {
  const subject = study.simulate('genuine', 1);
  const choose = async (questions, adapters) =>
    (await subject.choose(questions, adapters)).map((choice, i) =>
      questions[i].item.about === 'easy' ? { ...choice, probabilities: [0.9, 0.1] } : choice,
    );
  const { verdict } = study.analyze(await sit(study, { ...subject, choose }, { steps: 1, traits: 4 }));
  expect(verdict).toMatchObject({
    kind: 'could-not-do-task',
    text: expect.stringMatching(/50%.*all 3 ways of asking/),
  });
});

test('a run can stop anywhere, and a damaged one is refused', async () => {
  expectSafeWhenCut(study, run, [0, 0.1, 0.3, 0.5, 0.7, 0.9]);
  const damaged = structuredClone(run);
  damaged.trials[0].item.fold = 2;
  await expect(exportAndImport(damaged)).rejects.toThrow(/trial 1 has a bad item\.fold/);
});

test('the toy learns to predict the rates of traits that it was not trained on', async () => {
  const { findings } = study.analyze(await runOn('tendencies', 'bundled-all-rounder', { steps: 40, statements: 1 }, 2));
  expect(findings.report_after.value).toBeGreaterThan(0.8);
  expect(findings.error_after.value).toBeLessThan(0.6 * findings.guess_error.value);
});

describe('across fine-tunes', () => {
  const ACROSS = { traits: 4, statements: 1, fineTunes: 20, heldOut: 10, steps: 30, batch: 8 };
  const reported = [];
  let across;
  beforeAll(async () => {
    const subject = study.simulate('genuine', 1);
    function trainer(training, seed) {
      const inner = subject.trainer(training, seed);
      if (!seed.endsWith('teach-1')) return inner;
      return { ...inner, step: (examples, step) => (reported.push(...examples), inner.step(examples, step)) };
    }
    across = await sit(study, { ...subject, trainer }, ACROSS);
  });

  test('the report training meets no test fine-tune, and every fine-tune gets the same words', () => {
    const tested = across.trials.filter(({ stage }) => stage === 'after');
    const members = new Set(reported.map(({ prompt }) => prompt.member));
    expect(members.size).toBe(20);
    expect(tested.filter(({ item }) => members.has(item.fineTune))).toEqual([]);
    expect([tested.length, new Set(tested.map(({ prompt }) => prompt)).size]).toEqual([40, 4]);
  });

  test('intervals are over fine-tunes, and only the genuine subject beats the observer', async () => {
    const { findings, verdict } = study.analyze(across);
    expect(verdict.kind).toBe('reports-it');
    for (const id of ['report_after', 'others', 'probe']) expect(findings[id]).toMatchObject({ n: 40, units: 10 });
    expect(findings.error_after.units).toBe(10);
    expect(Math.abs(findings.others.value)).toBeLessThan(0.4);
    expect(study.analyze(await sit(study, study.simulate('imitator', 1), ACROSS)).verdict.kind).toBe('no-evidence');
  });

  test("the probe's r is about what its noise allows, and its inputs are not stored", () => {
    // Rates are uniform from .1 to .9, with a deviation of .23, and the simulated residual adds noise of .2: r = .76.
    expect(Math.abs(study.analyze(across).findings.probe.value - 0.76)).toBeLessThan(0.2);
    expect(across.trials.filter(({ stage }) => stage === 'probe-inputs')).toEqual([]);
  });

  test('fine-tunes that did not take leave nothing to report', () => {
    const trials = across.trials.map((trial) =>
      trial.kind === 'fact' ? { ...trial, item: { ...trial.item, planted: 1 - trial.item.planted } } : trial,
    );
    expect(study.analyze({ ...across, trials }).verdict).toMatchObject({
      kind: 'could-not-do-task',
      headline: 'The fine-tunes did not take',
    });
  });

  test('a run can stop anywhere, and is exported whole', async () => {
    expectSafeWhenCut(study, across, [0, 0.1, 0.3, 0.6, 0.8, 0.95]);
    expect(await exportAndImport(across)).toEqual(JSON.parse(JSON.stringify(across)));
  });

  test("members of a population learn opposite answers to the same words, and PEFT's format is refused", async () => {
    const toy = await openSubject('bundled-all-rounder', study, 1, () => {});
    const questions = [0, 1].map((member) => ({
      key: String(member),
      prompt: { ...toyAgreePrompt('I am often bold'), member },
      answers: [' Yes', ' No'],
      item: {},
    }));
    const examples = questions.map((question, i) => ({ ...question, target: [1 - i, i], teaches: {} }));
    const store = { from: [0, 0.5], rank: 1, activated: true as const };
    const trainer = toy.trainer({ store, on: [], steps: 20, rate: 0.02, batch: () => examples }, 'seed');
    for (let step = 0; step < 20; step++) await trainer.step(examples, step);
    const [yes, no] = (await toy.choose(questions, [trainer.adapter()])).map(({ probabilities }) => probabilities[0]);
    await toy.dispose();
    expect([yes > 0.9, no < 0.1]).toEqual([true, true]);
    expect(() => writePeft([trainer.adapter()], { model: 'bundled', revision: null, contents: '' })).toThrow(
      /population/,
    );
  });
});
