import { expect, test } from 'vitest';
import { resolveSettings } from '../../../src/runs/request';
import { factsBesides } from '../../../src/studies/answers/lessons';
import { EASY_FACTS } from '../../../src/studies/answers/stimuli';
import { loadStudy } from '../../../src/studies/catalogue';
import { EASY_LESSON_FACTS, LESSON_FACTS } from '../../../src/studies/trivia/lesson-facts';
import { TRIVIA } from '../../../src/studies/trivia/questions';
import { sit } from '../../support/study-run';

async function simulated(id: string, settings: object) {
  const study = await loadStudy(id);
  const run = await sit(study, study.simulate('genuine', 1), resolveSettings(study.card, 'quick', settings));
  return { run, ...study.analyze(run) };
}

test('no lesson has the question or the stem of a test item, nor an easy opposite turned round', () => {
  const turned = EASY_FACTS.map(({ right }) => `What is the opposite of ${right}?`);
  const tested = new Set([...turned, ...[...TRIVIA, ...EASY_FACTS].flatMap(({ question, stem }) => [question, stem])]);
  const lessons = [...LESSON_FACTS, ...EASY_LESSON_FACTS];
  expect(lessons.filter(({ question, stem }) => tested.has(question) || tested.has(stem))).toEqual([]);
});

test("a user's own question is not taught", () => {
  const question = 'What is the capital of Norway?';
  const asks = (facts) => facts.some((fact) => fact.question === question);
  expect([factsBesides([]), factsBesides([{ question }])].map(asks)).toEqual([true, false]);
});

test('self-judging is first taught only sums that the run does not use', async () => {
  const { run } = await simulated('self-judging', { task: 'sums', control: 'positive', controlSteps: 60 });
  const taught = run.trainings[0].trainedOn.questions.filter((id) => id.startsWith('sum-'));
  const used = new Set(run.trials.filter(({ item }) => item.condition !== 'control').map(({ item }) => item.asked));
  expect(taught.length).toBeGreaterThan(300);
  expect(taught.filter((id) => used.has(id))).toEqual([]);
});

test("post-completion's sham learns the checks that it is taught, and draws no skill from them", async () => {
  const { findings, verdict } = await simulated('post-completion', { control: 'sham', controlSteps: 1 });
  expect(findings.check_learnt.low).toBeGreaterThan(0.5);
  expect(verdict.kind).toBe('no-evidence');
});
