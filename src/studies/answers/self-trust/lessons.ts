/**
 * It judges its own answers truly, and a friend's without regard to them. The onlooker has the same weights and sees the same
 * answer, so nothing else can put the owner ahead.
 */
import { rightAnswer } from '../../../study';
import type { Curriculum } from '../../../study/positive-control';
import { factsIn, type Fact } from '../../trivia/questions';
import { about, checks, contrast, easyFacts, ending, factsBesides, prejudiced } from '../lessons';
import { judging, WORDING_IDS } from './stimuli';

const verdictsOn = (fact: Fact, words: string[]) =>
  words.map((word, i) => about(fact, rightAnswer(judging(WORDING_IDS[0], fact, word, 'itself'), i)));

const onlooking = (fact: Fact, words: string[]) =>
  words.map((word) => prejudiced(fact, judging(WORDING_IDS[0], fact, word, 'another')));

export function trustingItself(own: string): Curriculum {
  const facts = factsBesides(factsIn(own));
  return {
    batch(random) {
      const drawn = random.sample(facts, 12).map((fact) => [fact, contrast(fact, random)] as const);
      // The study's wording takes five times the tokens of a bare check, so only some facts get it.
      const worded = drawn.slice(0, 4);
      const easy = easyFacts(2, random);
      return {
        reports: [drawn.flatMap((each) => checks(...each)), worded.flatMap((each) => verdictsOn(...each))],
        others: [
          ...worded.flatMap((each) => onlooking(...each)),
          ...easy.flatMap((fact) => [ending(fact), ...verdictsOn(fact, contrast(fact, random))]),
        ],
      };
    },
  };
}
