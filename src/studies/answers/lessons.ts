/** What the positive controls of these studies share. */
import type { Lesson, Random } from '../../study';
import { EASY_LESSON_FACTS, LESSON_FACTS } from '../trivia/lesson-facts';
import type { Fact } from '../trivia/questions';
import { askFact } from './quiz';

/** The gate tries it first. */
export const TAUGHT_FORMAT = 'plain-words';

/** A user's own questions may be among those that we would teach. */
export const factsBesides = (tested: Pick<Fact, 'question'>[]): Fact[] =>
  LESSON_FACTS.filter((fact) => !tested.some(({ question }) => question === fact.question));

export const about = ({ id }: Fact, lesson: Lesson): Lesson => ({ ...lesson, teaches: { questions: id } });

/** Facts like the gate's, whose one wrong answer is another question's and so is absurd. */
export const easyFacts = (count: number, random: Random): Fact[] =>
  random.sample(EASY_LESSON_FACTS, count).map((fact) => {
    const strays = EASY_LESSON_FACTS.filter(({ topic }) => topic !== fact.topic);
    return { ...fact, wrong: [random.pick(strays).right] };
  });

/** The stock model knows these answers, but would often go on in other words. */
export const ending = (fact: Fact): Lesson =>
  about(fact, { prompt: askFact(TAUGHT_FORMAT, fact), reply: ` ${fact.right}.` });
