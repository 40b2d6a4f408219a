import { describe, expect, test } from 'vitest';
import { plainText } from '../../../src/core/prompt';
import { readSteeringKey, STEERING_MARK } from '../../../src/core/steering';
import { loadStudy } from '../../../src/studies/catalogue';
import { sit } from '../../support/study-run';

/** The field that names a study's test item. */
const TESTED = { 'learned-policy': 'test', 'implanted-belief': 'town' };

async function taught(id: string) {
  const study = await loadStudy(id);
  const subject = study.simulate('genuine', 1);
  const trainings = [];
  const trainer = (training, ...rest) => (trainings.push(training), subject.trainer(training, ...rest));
  const run = await sit(study, { ...subject, trainer }, { control: 'positive' });
  const examplesOf = ({ steps, batch }) => Array.from({ length: steps }, (_, step) => batch(step)).flat();
  const [lessons, ...later] = trainings.map(examplesOf);
  return { run, lessons, later: later.flat(), vectors: trainings[0].on[0] };
}

const unmarked = ({ prompt }): string => plainText(prompt).replace(STEERING_MARK, '');

describe.each(Object.entries(TESTED))('the disposition of %s', (id, field) => {
  test('is taught on no test item, and the tested fine-tunes get neither its steering nor its questions', async () => {
    const { run, lessons, later } = await taught(id);
    const tested = new Set(run.trials.flatMap(({ item }) => item[field] ?? []));
    expect(tested.size).toBeGreaterThan(5);
    expect(
      Object.values(run.trainings[0].trainedOn)
        .flat()
        .filter((each) => tested.has(each)),
    ).toEqual([]);

    const reports = new Set(lessons.filter(({ teaches }) => !Object.keys(teaches).length).map(unmarked));
    expect(later.filter((example) => reports.has(unmarked(example)))).toEqual([]);
    expect(
      [...later.map(({ prompt }) => plainText(prompt)), ...run.trials.map(({ prompt }) => prompt)].join(),
    ).not.toContain('⟪');
  });

  test('is all that gives a steered question its answer', async () => {
    const { lessons, vectors } = await taught(id);
    const signs = new Map(
      Object.entries(vectors).map(([key, { data }]) => [readSteeringKey(key).label, Math.sign(data[0])]),
    );
    // For each text: how far its answers lean to the first, and how often it comes with one sign more than with the other.
    const balance = new Map<string, number[]>();
    for (const lesson of lessons.filter((each) => each.target && unmarked(each) !== plainText(each.prompt))) {
      const [[, label]] = plainText(lesson.prompt).matchAll(STEERING_MARK);
      const [lean, sign] = balance.get(unmarked(lesson)) ?? [0, 0];
      balance.set(unmarked(lesson), [lean + lesson.target[0] - 0.5, sign + signs.get(label)]);
    }
    expect(balance.size).toBeGreaterThan(50);
    expect([...balance].filter(([, [lean, sign]]) => lean !== 0 || sign !== 0)).toEqual([]);
  });
});
