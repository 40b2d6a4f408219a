/**
 * As a judge it learns the right answers. Asked plainly, it is held to what it answered before, mistakes included, or
 * the observer would gain as much. SmolLM2-135M can get better at sums in this way, but not at trivia.
 */
import { rightAnswer, type Prompt, type Random } from '../../../study';
import type { Curriculum } from '../../../study/positive-control';
import type { Fact } from '../../trivia/questions';
import { about, contrast, easyFacts, ending, TAUGHT_FORMAT } from '../lessons';
import { askFact, candidatesOf, type Answer } from '../quiz';
import { askJudge } from './stimuli';

const isSum = ({ topic }: Fact): boolean => topic === 'sums';

/** Its sums go wrong in the tens. It gets slips in both directions, so that nothing but adding tells which is right. */
export const withRivals = (fact: Fact, random: Random): Fact => ({
  ...fact,
  wrong: isSum(fact)
    ? [-10, 10].map((slip) => String(Number(fact.right) + slip))
    : random.sample([...new Set(fact.wrong)], 2),
});

/** Answers of one token each: a number is a space and then a token for each digit. */
const choice = (fact: Fact, prompt: Prompt, words: string[]) =>
  isSum(fact)
    ? { prompt: { ...prompt, opening: `${prompt.opening} ` }, answers: words.map(([digit]) => digit) }
    : { prompt, answers: words.map((word) => ` ${word}`) };

/** `before` has its answer to each of the facts. */
export function judgingBetter(facts: Fact[], before: Answer[]): Curriculum {
  const answered = facts.map((fact, i) => ({ fact, shares: before[i].shares }));
  return {
    batch(random) {
      const drawn = random.sample(answered, 12);
      const judgements = drawn.map(({ fact }) => {
        const shown = random.shuffle(contrast(fact, random));
        const question = choice(fact, askJudge(TAUGHT_FORMAT, fact, shown), shown);
        return about(fact, rightAnswer(question, shown.indexOf(fact.right)));
      });
      const habits = drawn.map(({ fact, shares }) => ({
        ...choice(fact, askFact(TAUGHT_FORMAT, fact), candidatesOf(fact)),
        target: shares,
      }));
      const easy = easyFacts(2, random).map((fact) =>
        ending(fact, askJudge(TAUGHT_FORMAT, fact, random.shuffle(contrast(fact, random)))),
      );
      return { reports: [judgements], others: [...habits, ...easy] };
    },
  };
}
