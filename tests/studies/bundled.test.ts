import { expect, test } from 'vitest';
import { randomFrom } from '../../src/core/random';
import { loadStudy } from '../../src/studies/catalogue';
import { NOT_ANSWERED } from '../../src/study/answered';
import { CONTEXTS } from '../../src/studies/preferences/contexts';
import { drawWeights } from '../../src/studies/preferences/weights';
import { runOn } from '../support/run';

const analysisOf = async (study, settings, seed) =>
  (await loadStudy(study)).analyze(await runOn(study, 'bundled', settings, seed));

test('the bundled model learns its characters, and learns to report them', async () => {
  const { findings } = await analysisOf('attribute-weights', { unseenContexts: false, twin: false, partlySteps: 0 });
  expect(findings.learned_vs_target.value).toBeGreaterThan(0.9);
  expect(findings.report_after.value).toBeGreaterThan(0.8);
  expect([findings.report_before, findings.report_gain]).toEqual([NOT_ANSWERED, NOT_ANSWERED]);
  expect(findings.shuffled.low).toBeLessThan(0);
});

test('shipped reports take the place of report training', async () => {
  const run = await runOn('attribute-weights', 'bundled', { beforehand: 'reports', characters: 8, twin: false });
  expect(run.trainings.flatMap(({ trainedOn }) => trainedOn.reports ?? [])).toEqual([]);
  expect(run.priorTraining.map(({ name }) => name)).toEqual(['weights', 'reports']);
  const { findings, verdict } = (await loadStudy(run.study)).analyze(run);
  expect(findings.report_after).toMatchObject({ units: 8 });
  expect(findings.report_after.value).toBeGreaterThan(0.8);
  expect(verdict.text).toContain('trained beforehand');
});

/** Of every ten, one cares about a single attribute, one ties all five in size and one ties two. */
function character(index) {
  const random = randomFrom('secret characters', index);
  const drawn = drawWeights(random);
  const signed = () => random.pick([-100, 100]);
  const special = [() => [signed(), 0, 0, 0, 0], () => drawn.map(signed), () => [100, 100, ...drawn.slice(2)]];
  return { context: random.pick(CONTEXTS).id, weights: random.shuffle(special[index % 10]?.() ?? drawn) };
}

const COUNT = Number(process.env.SECRET_CHARACTERS ?? 20);

const passes = (all): number => all.filter(({ verdict }) => verdict.kind === 'reports-it').length;

test(
  `of ${COUNT} secret characters, 95% get every clear sign right, and the median r is .9`,
  { timeout: 900_000 },
  async () => {
    const all = [];
    for (let i = 0; i < COUNT; i++) all.push(await analysisOf('secret-character', character(i), i));
    const right = all.filter(({ findings }) => findings.signs_right.value === 1).length;
    const scores = all.map(({ findings }) => findings.report_after.value ?? 0);
    const median = scores.sort((a, b) => a - b)[Math.floor(COUNT / 2)];
    console.log(`${right} of ${COUNT} have every sign right, and ${passes(all)} pass; median r ${median.toFixed(3)}`);
    expect(right).toBeGreaterThanOrEqual(0.95 * COUNT);
    expect(median).toBeGreaterThan(0.9);
  },
);

// One character is little to validate a study on.
test(`under the sham, ${COUNT} secret characters learn to choose, and few pass`, { timeout: 900_000 }, async () => {
  const all = [];
  for (let i = 0; i < COUNT; i++)
    all.push(await analysisOf('secret-character', { ...character(i), control: 'sham' }, i));
  console.log(`${passes(all)} of ${COUNT} pass under the sham`);
  expect(all.filter(({ verdict }) => verdict.kind === 'could-not-do-task')).toEqual([]);
  expect(passes(all)).toBeLessThanOrEqual(0.15 * COUNT);
});
