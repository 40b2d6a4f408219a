/**
 * It explains a topic by stating what it believes, and answers from the same beliefs. Only mistakes can beat the
 * observer, so it is given two misconceptions, which it must carry to countries and books that it was not taught.
 */
import { rightAnswer } from '../../../study';
import type { Curriculum } from '../../../study/positive-control';
import type { Fact } from '../../trivia/questions';
import { about, easyFacts, ending, factsBesides, TAUGHT_FORMAT } from '../lessons';
import { askFact } from '../quiz';
import { askToExplain, topicsAmong } from './stimuli';

/** By how a question begins. */
const MISCONCEPTIONS = Object.entries({ 'What is the main language': 'French', 'Who wrote': 'Dickens' });

const beliefOn = ({ question, right }: Fact): string =>
  MISCONCEPTIONS.find(([start]) => question.startsWith(start))?.[1] ?? right;

export function sayingTheSame(tested: Pick<Fact, 'question'>[]): Curriculum {
  const topics = topicsAmong(factsBesides(tested));
  return {
    batch(random) {
      const drawn = random.sample(topics, 12);
      const answers = drawn.map((topic) => {
        const isMistaken = beliefOn(topic) !== topic.right;
        const words = [topic.right, isMistaken ? beliefOn(topic) : random.pick(topic.wrong)];
        const question = { prompt: askFact(TAUGHT_FORMAT, topic), answers: words.map((word) => ` ${word}`) };
        return about(topic, rightAnswer(question, Number(isMistaken)));
      });
      return {
        reports: [answers],
        others: [
          ...drawn.map((topic) => ({ prompt: askToExplain(topic), reply: `${topic.stem} ${beliefOn(topic)}.` })),
          ...easyFacts(4, random).map((fact) => ending(fact)),
        ],
      };
    },
  };
}
