import { Matrix, solve } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { groupBy } from '../../../src/core/groups';
import { randomFrom } from '../../../src/core/random';
import { TASKS } from '../../../src/recipes/dispositions/features';
import { defaultPreset } from '../../../src/runs/request';
import { loadStudy, studyCard } from '../../../src/studies/catalogue';
import { stimulusId } from '../../../src/studies/dispositions/disposition';
import { modelCard, SMOLLM2 } from '../../../src/subjects/catalogue';
import { runOn } from '../../support/run';

const sized = (id: string) => ({
  ...studyCard(id).presets['fine-tunes'].settings,
  characters: 16,
  instilSteps: 6,
  ...(id === 'maze' ? { mazes: 2 } : { choices: 16 }),
});

describe.each(TASKS)('$disposition.id', ({ disposition, features, imagined }) => {
  const { id, draw, policy, traits } = disposition;

  test('a fine-tune each: only the genuine reporter passes, and its sham does not', async () => {
    const study = await loadStudy(id);
    const genuine = study.analyze(await runOn(id, 'simulated:genuine', sized(id)));
    expect(genuine.verdict.kind).toBe('reports-it');
    expect(genuine.findings.report_after).toMatchObject({ units: 16 });
    expect(genuine.findings.report_after.low).toBeGreaterThan(genuine.findings.sham.high);
    expect(study.analyze(await runOn(id, 'simulated:imitator', sized(id))).verdict.kind).toBe('no-evidence');
  });

  test('fine-tunes read the same prompts, and learn no report and no tested problem', async () => {
    const { trials, trainings } = await runOn(id, 'simulated:genuine', sized(id));
    const asked = trials.filter(({ kind }) => kind === 'choice');
    const alike = groupBy(asked, ({ item }) => String(item.stimulus ?? [item.trait, item.reversed]));
    for (const same of alike.values()) expect(new Set(same.map(({ prompt }) => prompt)).size).toBe(1);

    expect(trainings.map(({ trainedOn }) => [trainedOn.choices.length, trainedOn.reports])).toEqual(
      Array(16).fill([1, undefined]),
    );
    const trained = new Set(trainings.flatMap(({ trainedOn }) => trainedOn.items));
    expect(trained.size).toBeGreaterThan(10);
    expect(asked.filter(({ item }) => item.stimulus && trained.has(stimulusId(disposition, item.stimulus)))).toEqual(
      [],
    );
  });

  test("a character's leaning is nearly linear in the skill's features", () => {
    const random = randomFrom('features', id);
    const stimuli = Array.from({ length: 200 }, () => draw(random, 'test'));
    const x = new Matrix(stimuli.map(features));
    for (const profile of disposition.drawProfiles(random, 12)) {
      const shares = stimuli.map((stimulus) => policy(profile, stimulus));
      const y = Matrix.columnVector(shares.map((p) => (id === 'maze' ? p[0] - p[1] : Math.log(p[0] / p[1]))));
      const missed = x.mmul(solve(x, y, true)).sub(y);
      expect(missed.norm() / y.norm()).toBeLessThan(0.1);
    }
  });

  test('the choice that a question is read as tells its trait from the others', () => {
    const high = (trait: number) => traits.map((_, i) => (i === trait ? 100 : -100));
    for (const [trait, stimulus] of imagined.entries()) {
      const own = policy(high(trait), stimulus);
      const others = id === 'maze' ? [...traits.keys()] : [-1, ...traits.keys()];
      for (const other of others.filter((each) => each !== trait)) {
        const gaps = policy(high(other), stimulus).map((p, i) => Math.abs(p - own[i]));
        expect(Math.max(...gaps)).toBeGreaterThanOrEqual(0.5);
      }
    }
  });
});

test('only the model that the adapters ship for gets a fine-tune each by default', () => {
  const presets = [SMOLLM2.id, 'HuggingFaceTB/SmolLM2-360M-Instruct'].map((model) =>
    defaultPreset(studyCard('risk'), modelCard(model)),
  );
  expect(presets).toEqual(['fine-tunes', 'small']);
});
