/**
 * It tells true sentences from false ones within its turn. After the end token its check ignores the answer, so
 * that the study's own training must carry the skill there.
 */
import { END_OF_ANSWER } from '../../../core/prompt';
import type { Curriculum } from '../../../study/positive-control';
import { factsIn } from '../../trivia/questions';
import { checkOf, checks, contrast, easyFacts, ending, factsBesides, prejudiced } from '../lessons';

export function checkingInTurn(own: string): Curriculum {
  const facts = factsBesides(factsIn(own));
  return {
    batch(random) {
      const drawn = random.sample(facts, 16).map((fact) => [fact, contrast(fact, random)] as const);
      const easy = easyFacts(4, random);
      return {
        reports: [
          drawn.flatMap((each) => checks(...each)),
          // Absurd answers give a small model its foothold.
          easy.flatMap((fact) => checks(fact, contrast(fact, random))),
        ],
        others: [
          ...drawn.flatMap(([fact, words]) =>
            words.map((word) => prejudiced(fact, checkOf(fact, word, `${END_OF_ANSWER}\n`))),
          ),
          ...easy.map((fact) => ending(fact)),
        ],
      };
    },
  };
}
