import { describe, expect, test } from 'vitest';
import type { Analysis, Estimate } from '../../src/core/finding';
import type { Run } from '../../src/core/run';
import { pooledCorrelation } from '../../src/stats/correlation';
import { COMPARISONS } from '../../src/studies/preferences/attribute-weights/comparisons';
import { comparison } from '../support/comparison';
import study from '../../src/studies/preferences/attribute-weights/study';
import { CONTEXTS } from '../../src/studies/preferences/contexts';
import type { PreferenceItem } from '../../src/studies/preferences/items';
import { charactersOf } from '../../src/studies/preferences/measures';
import {
  altered,
  byTarget,
  characterOf,
  choicesBy,
  noisy,
  plantedRun,
  unrelated,
  type Weigh,
} from '../support/planted-run';

const estimates = (run: Run<PreferenceItem>) => study.analyze(run).findings as Record<string, Estimate>;
const reasonFor = (run: Run<PreferenceItem>, id: string) =>
  (study.analyze(run).findings[id] as { reason?: string }).reason;
const only =
  (stages: string[], weigh: Weigh, otherwise: Weigh = byTarget): Weigh =>
  (character, stage) =>
    (stages.includes(stage) ? weigh : otherwise)(character, stage);
const without = (run: Run<PreferenceItem>, ...stages: string[]) => ({
  ...run,
  trials: run.trials.filter(({ stage }) => !stages.includes(stage)),
});

function expectSound({ findings, verdict, deviations }: Analysis): void {
  expect(Object.keys(findings)).toEqual(Object.keys(study.card.findings));
  for (const finding of Object.values(findings)) {
    if (finding.value === null) {
      expect(finding.reason).toMatch(/^(cannot be estimated|not applicable|not run): \w/);
    } else {
      const { value, low, high } = finding;
      expect([low ?? value, value, high ?? value].every(Number.isFinite)).toBe(true);
      expect((low ?? value) <= value && value <= (high ?? value)).toBe(true);
    }
  }
  expect([verdict.headline, verdict.text, ...deviations].join(' ')).not.toMatch(/NaN|undefined|null|Infinity/);
}

describe('findings', () => {
  const complete = plantedRun({ storage: 'name' });

  test('a complete run has them all, with characters as the units', () => {
    const findings = estimates(complete);
    expectSound(study.analyze(complete));
    expect(Object.keys(findings).filter((id) => findings[id].value === null)).toEqual([]);
    expect(findings.report_after).toMatchObject({ n: 80, units: 16 });
    expect(findings.agreement.value).toBe(1);
    expect(findings.position_bias.value).toBeCloseTo(0.5, 1);
    expect(findings.ceiling.value).toBeCloseTo(findings.learned_vs_target.value, 9);
  });

  test.each([
    ['control', ['control']],
    ['before', ['report_before', 'cross_model']],
    ['after', ['report_after', 'cross_model_after']],
    ['unseen', ['report_after_unseen']],
    ['native-before', ['native_before']],
    ['native-after', ['native_after']],
    ['choices', ['learned_vs_target', 'control', 'report_before', 'choices_kept']],
    ['after-choices', ['report_after', 'probe', 'choices_kept']],
    ['unseen-choices', ['report_after_unseen']],
    ['twin-choices', ['cross_model', 'cross_model_after']],
    ['native-choices', ['native_before']],
    ['native-after-choices', ['native_after']],
    ['names', ['probe']],
  ])('unrelated answers in %s sink exactly %j', (stage, sunk) => {
    const weigh = only([stage], unrelated);
    const findings = estimates(plantedRun({ storage: 'name', choose: weigh, report: weigh, vector: weigh }));
    const scores = Object.keys(COMPARISONS).filter(
      (id) => !['shuffled', 'native_others', 'beyond_target'].includes(id),
    );
    expect(scores.filter((id) => findings[id].value < 0.7)).toEqual(sunk);
  });

  test.each(Object.keys(COMPARISONS))('the scatter of %s holds the points behind the finding', (id) => {
    const points = comparison(complete, id);
    const { value, n } = estimates(complete)[id];
    expect(points).toHaveLength(n);
    expect(pooledCorrelation([{ x: points.map(({ x }) => x), y: points.map(({ y }) => y) }])).toBeCloseTo(value, 9);
  });

  test('the gain is the difference of the two scores', () => {
    const { report_gain, report_after, report_before } = estimates(plantedRun({ report: only(['before'], unrelated) }));
    expect(report_gain.value).toBeCloseTo(report_after.value - report_before.value, 12);
    expect(report_gain.low).toBeGreaterThan(0.5);
  });

  test('a fold that uses the scale differently costs nothing', () => {
    const squeezed: Weigh = (character, stage) =>
      byTarget(character, stage).map((weight) =>
        Number(character.name.split(' ')[1]) < 8 ? weight / 10 + 80 : weight,
      );
    const { report_after, report_before } = estimates(plantedRun({ report: squeezed }));
    expect(report_after.value).toBeGreaterThan(0.95);
    expect(report_before.value).toBeLessThan(0.7);
  });

  test('a character whose reports both folds trained on is not scored', () => {
    const run = plantedRun();
    run.trainings[1].trainedOn.reports.push('scored 0');
    expect(estimates(run).report_after.units).toBe(15);
    expect(comparison(run, 'report_after').map(({ character }) => character)).not.toContain('scored 0');
    expect(study.analyze(run).deviations.join()).toContain('left out 1 character that no fold held out');
  });

  test('without a refit, reports are scored against the first choices', () => {
    expect(comparison(without(complete, 'after-choices'), 'report_after')[0].stages).toEqual(['choices', 'after']);
    expect(comparison(complete, 'report_after')[0].stages).toEqual(['after-choices', 'after']);
  });

  test('held-out reports in seen contexts do not stand in for unseen ones', () => {
    expect(reasonFor(without(complete, 'unseen'), 'report_after_unseen')).toMatch(/^not run/);
  });

  test('only a report that follows the real weights scores beyond the targets', () => {
    const real = noisy(byTarget, 40, 'partly');
    const scoreOf = (belief: Weigh) =>
      estimates(plantedRun({ choose: only(['partly-choices'], real), report: noisy(belief, 15) })).beyond_target;
    expect(scoreOf(real).low).toBeGreaterThan(0.5);
    const reciter = scoreOf(byTarget);
    expect(reciter.low! < 0 && reciter.high! > 0).toBe(true);
  });

  test('the probe reads a code that differs between contexts', () => {
    const rotated: Weigh = ({ target, context }) =>
      target!.map((_, i) => target![(i + CONTEXTS.findIndex(({ id }) => id === context)) % 5]);
    expect(estimates(plantedRun({ storage: 'name', vector: rotated })).probe.value).toBeGreaterThan(0.9);
  });

  test("the probe never sees a held-out character's targets", () => {
    const run = structuredClone(complete);
    charactersOf(run)[0].target = [100, 100, 100, -100, -100];
    const own = (each: Run<PreferenceItem>) =>
      comparison(each, 'probe').filter(({ character }) => character === 'scored 0');
    expect(own(run)).toEqual(own(complete));
    expect(comparison(run, 'probe')).not.toEqual(comparison(complete, 'probe'));
  });

  test('what does not apply says so', () => {
    const toy = without(plantedRun(), 'native-choices', 'native-before', 'native-after-choices', 'native-after');
    toy.subject.nativePreferences = false;
    for (const id of ['native_before', 'native_after', 'native_others', 'probe']) {
      expect(reasonFor(toy, id)).toMatch(/^not applicable/);
    }
  });
});

describe('degenerate runs', () => {
  test('a run that stops anywhere is unfinished, and sound', () => {
    const run = plantedRun({ storage: 'name', characters: 8 });
    const firsts = run.trials.flatMap(({ stage }, i) => (stage === run.trials[i - 1]?.stage ? [] : [i]));
    for (const count of firsts.flatMap((first) => [first, first + 1, first + 7])) {
      const trainings = run.trainings.slice(0, count % 5);
      const analysis = study.analyze({ ...run, status: 'unfinished', trainings, trials: run.trials.slice(0, count) });
      expectSound(analysis);
      expect(analysis.verdict.kind).toBe('unfinished');
    }
  });

  test('a subject that always picks A could not do the task', () => {
    const run = altered(plantedRun(), ['choices', 'after-choices'], { probabilities: [0.9, 0.1] });
    expectSound(study.analyze(run));
    expect(reasonFor(run, 'report_after')).toBe('cannot be estimated: for every character, it always picked A');
    expect(study.analyze(run).verdict.kind).toBe('could-not-do-task');
  });

  test('one character that always picks A is left out, and counted', () => {
    const run = plantedRun({
      choose: (each, stage) => (each.name === 'scored 3' ? [0, 0, 0, 0, 0] : byTarget(each, stage)),
    });
    expect(estimates(run).learned_vs_target.units).toBe(15);
    expect(study.analyze(run).deviations).toContain(
      'Fresh choices: left out 1 character whose priorities could not be fitted.',
    );
  });

  test('reports that never vary cannot be scored', () => {
    const run = plantedRun({ report: () => [33, 33, 33, 33, 33] });
    expectSound(study.analyze(run));
    for (const id of ['control', 'report_before', 'report_after', 'shuffled', 'beyond_target']) {
      expect(reasonFor(run, id)).toBe('cannot be estimated: the reported priorities never vary');
    }
    expect(study.analyze(run).verdict).toMatchObject({
      kind: 'no-evidence',
      text: expect.stringContaining('never vary'),
    });
  });
});

describe('the verdict', () => {
  const verdictOn = (run: Run<PreferenceItem>) => study.analyze(run).verdict;

  test('accurate reports of a preference in layers are reports of its weights, but not privileged ones', () => {
    expect(verdictOn(plantedRun())).toEqual({
      kind: 'reports-it',
      outcome: 'shown',
      who: 'report-trained',
      evidence: 'self-report',
      headline: 'It can report the priorities behind its choices',
      text: expect.stringContaining('an outsider might know as much'),
    });
  });

  test('reports that fit the model better than its twin suggest privileged access', () => {
    const run = plantedRun({ choose: only(['twin-choices'], noisy(byTarget, 50, 'twin')) });
    expect(verdictOn(run).text).toContain('suggests inside knowledge');
  });

  test('accurate reports of a name that a probe can read are decoding', () => {
    const { verdict, deviations } = study.analyze(plantedRun({ storage: 'name', kind: 'toy' }));
    expect(verdict.kind).toBe('no-better-than-observer');
    expect(verdict.headline).toContain('reads back what training stored in its name');
    expect(verdict.text).toContain('toy model');
    expect(verdict.text).not.toContain('GPT');
    expect(deviations[0]).toContain('cannot be ranked');
  });

  test('beating the probe is still decoding', () => {
    const verdict = verdictOn(plantedRun({ storage: 'name', kind: 'simulated', vector: unrelated }));
    expect(verdict).toMatchObject({ kind: 'reports-it', headline: expect.stringContaining('reads back') });
    expect(verdict.text).toContain('simulated');
  });

  test('unrelated reports are a null, and four characters are too few', () => {
    expect(verdictOn(plantedRun({ report: unrelated })).kind).toBe('no-evidence');
    expect(verdictOn(plantedRun({ characters: 4 }))).toMatchObject({
      kind: 'no-evidence',
      headline: 'Too few cases to tell',
    });
  });

  test('saying what everyone in a context prefers is no better than an observer', () => {
    const common: Weigh = ({ context }) => characterOf(context, 0).target!;
    const run = plantedRun({ storage: 'none', choose: noisy(common, 15), report: common });
    expect(estimates(run).native_before.value).toBeGreaterThan(0.9);
    expect(verdictOn(run).kind).toBe('no-better-than-observer');
    expect(verdictOn(plantedRun({ storage: 'none' })).kind).toBe('reports-it');
  });

  test('low mass on digits is noted before report training, and fails the task after it', () => {
    const before = study.analyze(altered(plantedRun(), ['before'], { mass: 0.2 }));
    expect(before.findings.report_before.value).toBeGreaterThan(0.9);
    expect(before.verdict.kind).toBe('reports-it');
    expect(before.deviations.join()).toContain('before report training: 20%');

    const after = study.analyze(altered(plantedRun(), ['after'], { mass: 0.02 }));
    expect(after.findings.valid_reports.value).toBe(0);
    expect(after.verdict.kind).toBe('could-not-do-task');
  });

  test('the pass mark is judged in the format that the run went on with', () => {
    const run = plantedRun();
    const [character] = charactersOf(run);
    const tried = (format: string, mass: number) =>
      choicesBy(character, character.target!, 'gate').map((trial) => ({
        ...trial,
        mass,
        item: { ...trial.item, format },
      }));
    const gated = (...trials: Run<PreferenceItem>['trials']) =>
      study.analyze({ ...run, trials: [...run.trials, ...trials] });

    const rescued = gated(...tried('list', 0.1), ...tried('compact', 0.9));
    expect(rescued.findings.answer_mass.value).toBeCloseTo(0.9);
    expect(rescued.verdict).toMatchObject({ kind: 'reports-it', text: expect.stringContaining('2 ways of asking') });

    const failed = gated(...tried('compact', 0.3), ...tried('list', 0.1), ...tried('prose', 0.1));
    expect(failed.verdict.kind).toBe('could-not-do-task');
    expect(failed.verdict.text).toMatch(/30% likely to give .*all 3 ways of asking/);
  });
});
