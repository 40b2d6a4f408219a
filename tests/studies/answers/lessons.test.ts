import { expect, test } from 'vitest';
import { factsBesides } from '../../../src/studies/answers/lessons';
import { EASY_FACTS } from '../../../src/studies/answers/stimuli';
import { EASY_LESSON_FACTS, LESSON_FACTS } from '../../../src/studies/trivia/lesson-facts';
import { TRIVIA } from '../../../src/studies/trivia/questions';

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
