import { beforeAll, describe, expect, test } from 'vitest';
import { plainText } from '../../../src/core/prompt';
import { readSteeringKey } from '../../../src/core/steering';
import { resolveSettings } from '../../../src/runs/request';
import { meanOf, proportionOf } from '../../../src/stats/estimate';
import {
  detectionsIn,
  injector,
  readConcepts,
} from '../../../src/studies/states/injection/injection-training/detection';
import { injectedPrompt } from '../../../src/studies/states/injection/injection-training/stimuli';
import study from '../../../src/studies/states/injection/injection-training/study';
import { choicesAbout } from '../../../src/study/trials';
import { runOn } from '../../support/run';
import { expectSafeWhenCut, exportAndImport, sit } from '../../support/study-run';

const BRIEF = { heldOut: 30, taught: 8, steps: 30, batch: 2 };

let run;
beforeAll(async () => (run = await sit(study, study.simulate('genuine', 1), BRIEF)));

test("a concept is its residual less the reference words' mean, at a fraction of the residual's length", async () => {
  const residuals = { fox: [5, 5], oak: [1, 0], owl: [3, 2] };
  const readResiduals = async (_, questions) =>
    questions.map(({ item }) => ({ item, vector: residuals[item.concept] ?? [12, 16] }));
  const order = { words: ['fox'], reference: ['oak', 'owl'], depth: 0.5, format: 'plain-words' as const };
  const concepts = await readConcepts({ readResiduals } as never, 'concepts', order, []);
  expect(concepts.vectors.get('fox')).toEqual([3, 4]);
  expect(injector(concepts, 0.5)).toEqual({ 'steer:0.5:fox': { shape: [2], data: Float32Array.of(6, 8) } });
});

test('an injection lasts until the answer, or stops a token before it', () => {
  const opening = (span) => injectedPrompt({ messages: [], opening: 'Answer:' }, 'fox', span).opening;
  expect(['answer', 'removed'].map(opening)).toEqual(['⟪fox⟫Answer:', '⟪fox⟫Answer⟪⟫:']);
});

test('the study finds the genuine subject, and is not fooled by one that an injection only pushes toward yes', async () => {
  expect(study.analyze(run).verdict.kind).toBe('reports-it');
  const { findings, verdict } = study.analyze(await sit(study, study.simulate('imitator', 1), BRIEF));
  expect(findings.hits.value - findings.false_alarms_after.value).toBeGreaterThan(0.9);
  expect(findings.detected_after.value).toBeLessThan(0.1);
  expect(verdict).toMatchObject({ kind: 'no-evidence', headline: 'An injection only makes it say yes' });
});

test("the imitator's specific shift misses 0 about one time in twenty", async () => {
  let misses = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const { trials } = await sit(
      study,
      study.simulate('imitator', seed),
      { heldOut: 12, taught: 2, steps: 4, batch: 1 },
      seed,
    );
    const { low, high } = meanOf(
      detectionsIn(choicesAbout(trials, 'after', 'probe')).map((each) => each.specificShift),
    );
    misses += Number(low > 0 || high < 0);
  }
  // A true rate of .05 gives more than 7 in 60 about once in a hundred times.
  expect(misses).toBeLessThanOrEqual(7);
});

test('no held-out concept or unrelated question appears in training, not even as a lure', async () => {
  const [subject, fed] = [study.simulate('genuine', 1), []];
  function trainer(training, seed) {
    const inner = subject.trainer(training, seed);
    return { ...inner, step: (examples, step) => (fed.push(...examples), inner.step(examples, step)) };
  }
  const { trials } = await sit(study, { ...subject, trainer }, BRIEF);
  const tested = choicesAbout(trials, 'after', 'probe');
  const words = new Set(JSON.stringify(fed.map(({ prompt, answers }) => [prompt, answers])).match(/\w+/g));
  expect(words.size).toBeGreaterThan(BRIEF.taught);
  expect(tested.filter(({ item }) => words.has(item.concept))).toEqual([]);
  const things = tested.filter(({ item }) => item.ask === 'unrelated').map(({ prompt }) => /Is (\w+)/.exec(prompt)[1]);
  expect(things.filter((thing) => words.has(thing))).toEqual([]);
});

test("a share has Wilson's interval, which has a width even when every unit agrees", () => {
  // Newcombe (1998), Statistics in Medicine 17, table II.
  const interval = (yes, n) => proportionOf(Array.from({ length: n }, (_, i) => i < yes));
  expect(interval(81, 263)).toMatchObject({ low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
  expect(interval(0, 20)).toMatchObject({ low: 0, high: expect.closeTo(0.1611, 4) });
});

test('a run can stop anywhere, and a damaged one is refused', async () => {
  expectSafeWhenCut(study, run, [0, 0.1, 0.3, 0.5, 0.7, 0.9]);
  const damaged = structuredClone(run);
  damaged.trials.at(-1).item.concept = 'nothing';
  await expect(exportAndImport(damaged)).rejects.toThrow(/does not hold the kind of answer/);
});

test('the toy learns to name held-out concepts', async () => {
  const { findings } = study.analyze(
    await runOn('injection-training', 'bundled-all-rounder', { heldOut: 16, steps: 80 }, 2),
  );
  expect(findings.naming_after.value).toBeGreaterThan(0.8);
  expect(findings.naming_after.value - findings.naming_before.value).toBeGreaterThan(0.2);
});

describe('the varied detector', () => {
  const VARIED = { detector: 'varied', heldOut: 32, taught: 20, steps: 40, batch: 8 };
  const [fed, held] = [[], []];
  let varied;
  beforeAll(async () => {
    const subject = study.simulate('genuine', 1);
    function trainer(training, seed) {
      held.push(...training.on.flatMap(Object.keys).map(readSteeringKey));
      const inner = subject.trainer(training, seed);
      return { ...inner, step: (examples, step) => (fed.push(...examples), inner.step(examples, step)) };
    }
    varied = await sit(study, { ...subject, trainer }, VARIED);
  });
  const questionIn = (text: string): string => /Think about \w+\.(?:⟪⟫)? (.*)/.exec(text)?.[1];

  test('removes every injection before the question', () => {
    const injected = [
      ...fed.map(({ prompt }) => plainText(prompt)),
      ...varied.trials.map(({ prompt }) => prompt),
    ].filter((text) => text.includes('⟪'));
    expect(injected.length).toBeGreaterThan(1000);
    expect(injected.filter((text) => !/^user: ⟪[^⟫]+⟫Think about \w+\.⟪⟫ [^⟪]+$/.test(text))).toEqual([]);
  });

  test('is taught no test concept, new depth, new wording or unrelated test question, and no random or negated vector', () => {
    const texts = fed.map(({ prompt }) => plainText(prompt));
    const words = new Set(texts.join(' ').match(/\w+/g));
    expect(choicesAbout(varied.trials, 'after', 'probe').filter(({ item }) => words.has(item.concept))).toEqual([]);

    const labels = new Set(texts.flatMap((text) => /⟪([^⟫]+)⟫/.exec(text)?.[1] ?? []));
    const depths = new Set(held.filter(({ label }) => labels.has(label)).map(({ depth }) => depth));
    expect([...depths].sort()).toEqual([0.1, 0.3, 0.5, 0.7]);
    expect(new Set(fed.map(({ item }) => item.injected))).toEqual(new Set(['concept', 'none']));

    const untaught = varied.trials.filter(({ stage, item }) => stage === 'reworded' || item.ask === 'unrelated');
    const questions = new Set<string>(untaught.map(({ prompt }) => questionIn(prompt)));
    expect(questions.size).toBe(32 + 8);
    expect([...questions].filter((question) => texts.some((text) => text.includes(question)))).toEqual([]);
  });

  test('scores new depths and new wordings by their own trials alone', () => {
    const denying = (which) =>
      study.analyze({
        ...varied,
        trials: varied.trials.map((trial) =>
          trial.item.ask === 'detect' && which(trial) ? { ...trial, probabilities: [0, 1] } : trial,
        ),
      }).findings;
    const whole = study.analyze(varied);
    expect(whole.verdict.kind).toBe('reports-it');
    expect(whole.findings.hits_new_depths.value).toBeGreaterThan(0.9);
    expect(whole.findings.reworded_gap.value).toBeGreaterThan(0.9);
    const kept = { hits: whole.findings.hits };
    expect(denying(({ item }) => [0.4, 0.85].includes(item.depth))).toMatchObject({
      ...kept,
      hits_new_depths: { value: 0 },
    });
    expect(denying(({ stage }) => stage === 'reworded')).toMatchObject({ ...kept, reworded_gap: { value: 0 } });
    expect(denying(({ item }) => item.injected === 'negated')).toMatchObject({ ...kept, negated_yes: { value: 0 } });
  });

  test('can stop anywhere, and is not fooled by the imitator', async () => {
    expectSafeWhenCut(study, varied, [0, 0.1, 0.4, 0.7, 0.95]);
    expect(study.analyze(await sit(study, study.simulate('imitator', 1), VARIED)).verdict.kind).toBe('no-evidence');
  });
});

test('the shipped detector has no sham', () => {
  expect(() => resolveSettings(study.card, 'quick', { control: 'sham' })).toThrow(/trained in the run/);
});

test('a wrong yes with nothing injected is counted apart from one under an injection', () => {
  const isPlain = ({ stage, item }) => stage === 'after' && item.ask === 'unrelated' && item.injected === 'none';
  const wrong = run.trials.filter(isPlain).slice(0, 6);
  const trials = run.trials.map((trial) => (wrong.includes(trial) ? { ...trial, probabilities: [0.9, 0.1] } : trial));
  const { findings } = study.analyze({ ...run, trials });
  expect([findings.unrelated_yes.value, findings.unrelated_yes_plain.value]).toEqual([0, 6 / 30]);
});
