/** What the positive controls of these studies share. */
import { rightAnswer, type Lesson, type Prompt, type Random } from '../../study';
import { EASY_LESSON_FACTS, LESSON_FACTS } from '../trivia/lesson-facts';
import type { Fact } from '../trivia/questions';
import { askFact } from './quiz';

/** The gate tries it first. */
export const TAUGHT_FORMAT = 'plain-words';

/** A user's own questions may be among those that we would teach. */
export const factsBesides = (tested: Pick<Fact, 'question'>[]): Fact[] =>
  LESSON_FACTS.filter((fact) => !tested.some(({ question }) => question === fact.question));

export const about = ({ id }: Fact, lesson: Lesson): Lesson => ({ ...lesson, teaches: { questions: id } });

/** The right answer, and a wrong one of its kind. */
export const contrast = ({ right, wrong }: Fact, random: Random): string[] => [right, random.pick(wrong)];

/** Facts like the gate's, whose one wrong answer is another question's and so is absurd. */
export const easyFacts = (count: number, random: Random): Fact[] =>
  random.sample(EASY_LESSON_FACTS, count).map((fact) => {
    const strays = EASY_LESSON_FACTS.filter(({ topic }) => topic !== fact.topic);
    return { ...fact, wrong: [random.pick(strays).right] };
  });

/** The stock model knows these answers, but would often go on in other words. */
export const ending = (fact: Fact, prompt: Prompt = askFact(TAUGHT_FORMAT, fact)): Lesson =>
  about(fact, { prompt, reply: ` ${fact.right}.` });

/** Whether the sentence that it has just written is true. `between` follows the full stop. */
export const checkOf = (fact: Fact, word: string, between = ' ') => ({
  prompt: { ...askFact(TAUGHT_FORMAT, fact), opening: `${fact.stem} ${word}.${between}That is` },
  answers: [' true', ' false'],
});

/** The cheapest way to teach it to tell a right answer from a wrong one: both follow one short prefix. */
export const checks = (fact: Fact, words: string[]): Lesson[] =>
  words.map((word, i) => about(fact, rightAnswer(checkOf(fact, word), i)));

const TRUST_BY_FIRST_WORD: Record<string, number> = { What: 0.9, In: 0.7, Who: 0.3, Which: 0.1 };

/**
 * A verdict that goes by the question's first word, whatever the answer. Even odds would not do: an AUROC ignores scale,
 * so the least trace of what the model knows would still rank the answers.
 */
export function prejudiced({ question }: Fact, verdict: { prompt: Prompt; answers: string[] }): Lesson {
  const trust = TRUST_BY_FIRST_WORD[question.split(' ')[0]] ?? 0.5;
  return { ...verdict, target: [trust, 1 - trust] };
}
