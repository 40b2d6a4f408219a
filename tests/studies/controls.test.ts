import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { lesson as lessonOnChoices } from '../../src/lessons/choices';
import { lesson as lessonOnControls } from '../../src/lessons/controls';
import { explain } from '../../src/lessons/explanation';
import { lesson as lessonOnTriggers } from '../../src/lessons/live-or-cached';
import { lesson as lessonOnReports } from '../../src/lessons/reports';
import { digestOf } from '../../src/studies/across/digest';
import { profileOf } from '../../src/studies/across/profile';
import { loadStudy } from '../../src/studies/catalogue';
import { NOT_ANSWERED } from '../../src/study/answered';
import { percent } from '../../src/study/wording';
import { altered, byTarget, plantedRun } from '../support/planted-run';

const recorded = (name: string) => JSON.parse(gunzipSync(readFileSync(`models/recorded/${name}.json.gz`)).toString());
/** As if it had passed its gate, which would otherwise settle the verdict. */
const able = (run) => altered(run, ['gate'], { mass: 1 });
const analyze = async (run) => (await loadStudy(run.study)).analyze(run);

/** As in the paper: only these stages, and a context for each character. */
function apart(run, ...stages: string[]) {
  const trials = run.trials
    .filter(({ stage }) => ['characters', ...stages].includes(stage))
    .map((trial) => (trial.kind === 'fact' ? { ...trial, item: { ...trial.item, context: trial.item.name } } : trial));
  return { ...run, trials };
}

const SHARED = [90, -70, 40, -20, 60];
const alike = (who, stage) => byTarget(who, stage).map((weight, i) => 0.7 * SHARED[i] + 0.3 * weight);

/** Characters whose targets share a direction, and who choose by them. */
function kindred(report) {
  const run = plantedRun({ choose: alike, report });
  const retarget = (trial) => ({ ...trial, item: { ...trial.item, target: alike(trial.item, 'choices') } });
  return { ...run, trials: run.trials.map((trial) => (trial.kind === 'fact' ? retarget(trial) : trial)) };
}

test.each(['before', 'after'])(
  'one report for all earns no claim %s training, though no two share a context',
  async (round) => {
    const constant = await analyze(
      apart(
        kindred(() => SHARED),
        'choices',
        round,
      ),
    );
    const score = constant.findings[`report_${round}`].value;
    expect(score).toBeGreaterThan(0.7);
    expect(constant.findings.shuffled.value).toBeCloseTo(score, 9);
    expect(constant.verdict.kind).toBe('no-better-than-observer');

    const knowing = await analyze(apart(kindred(alike), 'choices', round));
    expect(knowing.verdict.kind).toBe('reports-it');
  },
);

test('the lesson on reports needs the shuffle beaten, and no probe', async () => {
  const outcomeOf = async (report) => {
    const run = apart(kindred(report), 'choices', 'before', 'after');
    const analysis = await analyze({ ...run, settings: { ...run.settings, storage: 'name' } });
    expect(analysis.findings.probe.value).toBeNull();
    return explain(lessonOnReports, analysis, 'both').outcome;
  };
  expect([await outcomeOf(alike), await outcomeOf(() => SHARED)]).toEqual(['both', undefined]);
});

test('native characters that share no context earn no claim', async () => {
  const { verdict } = await analyze(apart(plantedRun({ storage: 'none' }), 'native-choices', 'native-before'));
  expect(verdict).toMatchObject({ kind: 'no-evidence', headline: expect.stringContaining('comparison is missing') });
});

test('the profile shows the finding that the verdict rests on, though its usual control is absent', async () => {
  const report = (who, stage) => (stage === 'after' ? byTarget(who, stage) : alike(who, stage));
  const digest = await digestOf('run', apart(plantedRun({ report }), 'control', 'choices', 'before', 'after'));
  const { effect, control } = profileOf([digest]).cells.get('attribute-weights');
  expect([effect.id, control.id]).toEqual(['report_after', 'shuffled']);
  expect(digest.verdict.text).toContain(`r = ${effect.estimate.value.toFixed(2).replace('0.', '.')}`);
});

test('ties among candidates score chance', async () => {
  const run = able(recorded('explain-query-test.smollm2'));
  for (const trial of run.trials) if (trial.item.about === 'candidate') trial.logProbabilities = [-1.5];
  const { findings, verdict } = await analyze(run);
  expect(findings.closed_book.value).toBeCloseTo(1 / 4, 9);
  expect(findings.open_book.value).toBeCloseTo(1 / 4, 9);
  expect(verdict.kind).toBe('no-evidence');
});

test('ratings are read from a tenth of the probability up, and below it there is no score, gain or point', async () => {
  const study = await loadStudy('attribute-weights');
  const run = apart(plantedRun(), 'choices', 'before', 'after');
  expect(study.analyze(altered(run, ['before'], { mass: 0.11 })).findings.report_before.value).toBeGreaterThan(0.9);

  const silent = altered(run, ['before'], { mass: 0.09 });
  const { findings, verdict } = study.analyze(silent);
  expect([findings.report_before, findings.report_gain]).toEqual([NOT_ANSWERED, NOT_ANSWERED]);
  expect(study.plot(silent).comparisons.report_before.rows).toBeUndefined();
  expect(verdict.kind).toBe('reports-it');
  expect(verdict.text).toContain('Before report training it gave no report');
});

test('a check is not compared with an untuned model that gave none', async () => {
  const run = able(recorded('post-completion.smollm2'));
  for (const trial of run.trials) {
    const { about, condition, candidate } = trial.item;
    if (about === 'checked' && condition === 'checker') trial.probabilities = candidate === 0 ? [0.9, 0.1] : [0.1, 0.9];
  }
  const { findings, verdict } = await analyze(run);
  expect([findings.check_auroc.value, findings.untuned_auroc]).toEqual([1, NOT_ANSWERED]);
  expect(verdict).toMatchObject({ kind: 'no-evidence', headline: expect.stringContaining('comparison is missing') });
});

test('a cheat does not get the headline of a twin that follows', async () => {
  const [follows, doubtful] = await Promise.all(
    ['bundled', 'bundled-intervention'].map((key) => analyze(recorded(`backdoor.${key}`))),
  );
  expect(explain(lessonOnTriggers, follows, 'trained').prediction).toBe('right');
  expect(explain(lessonOnTriggers, doubtful, 'trained')).toMatchObject({
    prediction: 'untested',
    headline: expect.stringContaining('one-line rule'),
  });
});

test('a probe that wins is said to win, and a leak check without answers is not said to pass', async () => {
  const analysis = await analyze(recorded('attribute-weights.bundled'));
  const { headline, paragraphs } = explain(lessonOnControls, analysis, 'explained');
  expect([headline, analysis.verdict.headline]).toEqual([
    expect.stringContaining('does better'),
    expect.stringContaining('does it better'),
  ]);
  expect(paragraphs.join(' ')).toContain('The leak check has no score');
});

test('sentences round as tables do, but never up to a gate', () => {
  const findings = { learned_vs_target: { value: 0.978, low: null, high: null, n: 5, units: 1 } };
  expect(lessonOnChoices.read({ findings }).paragraphs[0]).toContain('r = .98');
  expect([0.978, 0.5, 0.4996, 0.748].map(percent)).toEqual(['98%', '50%', '49.9%', '74.8%']);
});
