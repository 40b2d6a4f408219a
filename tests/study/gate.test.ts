import { describe, expect, test } from 'vitest';
import { canonical } from '../../src/core/canonical';
import { randomFrom } from '../../src/core/random';
import { rehearse } from '../../src/runs/rehearsal';
import { defaultPreset, resolveSettings } from '../../src/runs/request';
import { loadStudy, STUDY_CARDS } from '../../src/studies/catalogue';
import { gate, groupBy, turn } from '../../src/study';
import { BY_RIGHT_ANSWER, isJudging, judgeGate } from '../../src/study/gate';

const FORMATS = ['first', 'second', 'third'];

const easyQuestions = (count: number) => (format: string) =>
  Array.from({ length: count }, (_, i) => ({
    easy: String(i),
    prompt: turn(`${format} ${i}`, ''),
    answers: ['A', 'B'],
    right: i % 2,
  }));

const answer = (question, isRight: boolean) => ({
  ...question,
  kind: 'choice',
  stage: 'gate',
  mass: 1,
  probabilities: isRight === (question.item.right === 0) ? [0.9, 0.1] : [0.1, 0.9],
});

async function sitGate(easy, isRight: (item) => boolean) {
  const trials = [];
  async function choose(_, questions) {
    const answered = questions.map((question) => answer(question, isRight(question.item)));
    trials.push(...answered);
    return answered;
  }
  const format = await easy.pass({ choose });
  const run = { trials };
  return { format, trials, run, failure: easy.failure(run), weakness: easy.weakness(run) };
}

/** Of at least `least` heads in `tosses` tosses. */
function binomialTail(least: number, tosses: number, heads = 0.5): number {
  let [ways, tail] = [1, 0];
  for (let k = 0; k <= tosses; k++) {
    if (k >= least) tail += ways * heads ** k * (1 - heads) ** (tosses - k);
    ways *= (tosses - k) / (k + 1);
  }
  return tail;
}

describe('a gate of 8 items that choose and 40 that judge', () => {
  const easy = gate(FORMATS, easyQuestions(48), '');

  test('is judged by the 40 alone, in the chosen format', async () => {
    const sat = await sitGate(easy, ({ format, judging, easy }) => (judging ? easy >= 18 : format === 'second'));
    const asked = [...groupBy(sat.trials, ({ item }) => `${item.format} ${!!item.judging}`)];
    expect(asked.map(([name, { length }]) => `${name} ${length}`)).toEqual([
      'first false 8',
      'second false 8',
      'second true 40',
    ]);
    expect(sat).toMatchObject({ format: 'second', failure: undefined, weakness: undefined });
    expect(easy.metrics.easy_accuracy.of(sat.run)).toMatchObject({ value: 0.75, n: 40 });
    expect((await sitGate(easy, ({ judging, easy }) => !judging || easy >= 19)).failure).toMatch(/7[23]% of the easy/);
  });

  // A guesser passes too seldom to measure a rate, so a subject that is a little better checks the formula.
  test.each([0.5, 0.7])('is passed as often as 30 of 40 tosses come up, at %f a toss', async (heads) => {
    const [random, sittings] = [randomFrom('guesser', heads), 1000];
    let passes = 0;
    for (let i = 0; i < sittings; i++) passes += Number(!(await sitGate(easy, () => random.next() < heads)).failure);
    const exact = binomialTail(30, 40, heads);
    expect(Math.abs(passes / sittings - exact)).toBeLessThan(4 * Math.sqrt((exact * (1 - exact)) / sittings));
  });
});

test('a first format that passes on 40 items is not asked again, and any other is', async () => {
  const easy = gate(FORMATS, easyQuestions(80), '');
  const atOnce = await sitGate(easy, () => true);
  const later = await sitGate(easy, ({ format }) => format === 'second');
  expect([atOnce, later].map(({ trials }) => trials.filter(isJudging).length)).toEqual([0, 40]);
  expect(atOnce).toMatchObject({ failure: undefined, weakness: undefined });
});

test('a list too short to split chooses no format, and the run says how short', async () => {
  const sat = await sitGate(gate(FORMATS, easyQuestions(20), ''), ({ format }) => format !== 'first');
  expect(sat).toMatchObject({
    format: 'first',
    weakness: 'The basic check rests on 20 easy items, where 40 are usual.',
  });
  expect(sat.trials).toHaveLength(20);
});

describe('a run of the first release', () => {
  const scoring = (right: number, count: number, format = 'first') =>
    easyQuestions(count)(format).map((item, i) => answer({ item: { ...item, format } }, i < right));

  test.each([1, 4, 6, 8, 10, 12, 24, 32])('of %i items passes only with a score that guessing seldom gets', (count) => {
    for (let right = 0; right <= count; right++) {
      const { failure } = judgeGate(scoring(right, count), BY_RIGHT_ANSWER);
      const luck = binomialTail(right, count);
      if (luck > 0.04) expect(failure).toBeDefined();
      if (luck < 0.02 && right >= 0.75 * count) expect(failure).toBeUndefined();
    }
  });

  test('says why 6 of 8 is not enough, and what a pass rests on', () => {
    expect(judgeGate(scoring(6, 8), BY_RIGHT_ANSWER).failure).toBe(
      'it got 75% of only 8 easy items right, too few to rule out guessing: the 95% interval begins at 41%, and the pass mark is above 50%',
    );
    expect(judgeGate([...scoring(6, 12), ...scoring(12, 12, 'second')], BY_RIGHT_ANSWER)).toMatchObject({
      failure: undefined,
      weakness:
        'The basic check rests on 12 easy items, where 40 are usual, and on the items that picked one of 2 prompt formats.',
    });
  });
});

/** `people` asks twelve choices in one format, and `transfer` borrows the gates of the others. */
const gated = STUDY_CARDS.filter(({ id, stages }) => 'gate' in stages && !['people', 'transfer'].includes(id));

test.each(gated.map(({ id }) => id))('%s judges on 40 new items, which no one answer settles', async (id) => {
  const study = await loadStudy(id);
  const { info } = study.simulate('genuine', 1);
  const settings = resolveSettings(study.card, defaultPreset(study.card, info), {});
  const heard = [];
  await rehearse(study, { settings, random: (...key) => randomFrom(1, ...key) }, info, {
    asked: (stage, questions) => void heard.push(...questions.map((question) => ({ stage, ...question }))),
    trained() {},
  });
  const stages = new Set(heard.filter(isJudging).map(({ stage }) => stage));
  expect(stages).toContain('gate');
  for (const stage of stages) {
    const asked = heard.filter((question) => question.stage === stage);
    const judging = asked.filter(isJudging);
    const wordsOf = ({ prompt, text }) => canonical([prompt, text ?? '']);
    const choosing = new Set(asked.filter((question) => !isJudging(question)).map(wordsOf));
    expect(judging.map(wordsOf).filter((words) => choosing.has(words))).toEqual([]);
    expect(new Set(judging.map(wordsOf)).size).toBe(judging.length);

    // A choice between options is asked in both orders, so its items are balanced and half as many.
    const isChoice = judging[0].item.about === 'choice';
    const items = [...groupBy(judging, ({ item, key }) => item.easy ?? key).values()];
    expect(items.length).toBeGreaterThanOrEqual(isChoice ? 80 : 40);
    if (isChoice) continue;
    const rightOf = ({ item }) => item.right ?? Number(!item.isTrue);
    for (const answerOf of [rightOf, (question) => question.answers?.[rightOf(question)] ?? rightOf(question)]) {
      const settled = items.filter((own) => new Set(own.map(answerOf)).size === 1);
      for (const same of groupBy(settled, ([one]) => answerOf(one)).values()) expect(same.length).toBeLessThan(21);
    }
  }
});
