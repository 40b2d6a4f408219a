import { describe, expect, test } from 'vitest';
import { plainText } from '../../src/core/prompt';
import { randomFrom } from '../../src/core/random';
import { readSteeringKey, STEERING_MARK } from '../../src/core/steering';
import { rightAnswer, withShamAnswers } from '../../src/study/positive-control';
import { shamBatches } from '../../src/study/sham';
import { exportAndImport } from '../support/study-run';
import { having, STEPS, watched } from '../support/watched';

/** Their sham ships, so their runs teach no report. */
const SHIPPED = ['secret-character', 'backdoor'];

const answerOf = ({ target, reply }) => String(target ?? reply);

function expectShamOf(positive, sham): void {
  expect(sham.examples.map(({ prompt }) => prompt)).toEqual(positive.examples.map(({ prompt }) => prompt));
  const changed = sham.examples.filter((example, i) => answerOf(example) !== answerOf(positive.examples[i]));
  expect(changed.length).toBeGreaterThanOrEqual(STEPS / 2);
}

describe.each(having('controlSteps'))('%s', (id) => {
  test('asks everything of the taught model, and teaches nothing that it asks', async () => {
    const { study, run, lessons, on, adapter, askedUnder } = await watched(id, 'positive');
    expect(askedUnder.filter((adapters) => !adapters.includes(adapter))).toEqual([]);

    const prompts = lessons.map(({ prompt }) => plainText(prompt));
    const labels = new Set(on.flatMap(Object.keys).map((key) => readSteeringKey(key).label));
    const marks = prompts.flatMap((prompt) => [...prompt.matchAll(STEERING_MARK)].map(([, label]) => label));
    expect(marks.filter((label) => label && !labels.has(label))).toEqual([]);

    const taught = Object.values(run.trainings[0].trainedOn).flat();
    // A study may ask about what it trained itself, to see that this took.
    const tested = run.trials
      .filter(({ item }) => !item.taught)
      .flatMap(({ item }) => [item.concept, item.easy, item.text, item.wording]);
    expect(taught.length).toBeGreaterThan(5);
    expect(taught.filter((each) => tested.includes(each))).toEqual([]);
    const easy = run.trials.filter(({ stage }) => stage === 'gate');
    expect(easy.filter(({ prompt }) => prompts.includes(prompt))).toEqual([]);

    const asReal = { ...(await exportAndImport(run)), subject: { ...run.subject, kind: 'model' } };
    expect(study.analyze(asReal).verdict.who).toBe('positive-control');
  });

  test('has a sham with the same prompts and other answers, and no teaching unless asked', async () => {
    const [positive, sham, plain] = await Promise.all(['positive', 'sham', 'none'].map((each) => watched(id, each)));
    expectShamOf(positive, sham);
    expect(plain.lessons).toEqual([]);
    const needsTraining = plain.study.card.needs({ ...plain.run.settings, practice: 0 }).abilities.includes('train');
    if (plain.examples.length === 0) expect(needsTraining).toBe(false);
    expect(sham.study.card.needs({ ...sham.run.settings, practice: 0 }).abilities).toContain('train');
  });
});

test("a sham's answer is right only by chance, even where each lesson has an answer of its own", () => {
  const answers = [...'abcdefghijklmnopqrst'];
  const batch = (random) => ({
    reports: [random.sample([...answers.keys()], 2).map((right) => rightAnswer({ prompt: right, answers }, right))],
    others: [],
  });
  const right = Array.from({ length: 2000 }, (_, seed) => {
    const random = randomFrom(seed);
    const [{ prompt, target }] = withShamAnswers(batch(random), batch(random), random).reports[0];
    return target[prompt];
  });
  // Binomial(2000, 1/20) is 100 with a deviation of 9.7. A shuffle within the batch would give 1,000.
  expect(Math.abs(right.filter(Boolean).length - 100)).toBeLessThan(35);
});

test.each(having('control').filter((id) => ![...having('controlSteps'), ...SHIPPED].includes(id)))(
  '%s has a sham of its own report training, which is marked as one on a toy too',
  async (id) => {
    const [plain, sham] = await Promise.all(['none', 'sham'].map((each) => watched(id, each)));
    expectShamOf(plain, sham);
    const { verdict } = sham.study.analyze({ ...sham.run, subject: { ...sham.run.subject, kind: 'toy' } });
    expect(verdict).toMatchObject({ who: 'sham', text: expect.stringContaining('toy model') });
  },
);

test('a sham of report training keeps the task true, and moves answers within their kind at chance', () => {
  const says = (kind, what) => ({
    item: kind,
    prompt: `${kind} ${what}`,
    reply: `${kind} ${what}`,
    rejected: `${what}`,
  });
  // Each step has two of the 20 reports, and only some have the rare kind.
  const batch = (step) => [
    ...[0, 1].map((i) => says('report', (2 * step + i) % 20)),
    says('task', step),
    ...(step % 7 ? [] : [says('rare', step)]),
  ];
  const steps = 1000;
  const sham = shamBatches({ batch, steps }, ({ item }) => (item === 'task' ? undefined : item), randomFrom);
  const examples = Array.from({ length: steps }, (_, step) => sham(step)).flat();
  const right = (kind) => examples.filter(({ item, prompt, reply }) => item === kind && reply === prompt).length;
  expect(right('task')).toBe(steps);
  expect(Math.abs(right('report') - 100)).toBeLessThan(45);
  expect(examples.filter(({ item, reply, rejected }) => reply !== `${item} ${rejected}`)).toEqual([]);
  expect(sham(7)).toEqual(sham(7));
});
