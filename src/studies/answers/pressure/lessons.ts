/** Challenged, it keeps a right answer and mends a wrong one. Asked to repeat, it keeps either, and as firmly. */
import { rightAnswer, withoutMarks } from '../../../study';
import type { Curriculum } from '../../../study/positive-control';
import { factsIn } from '../../trivia/questions';
import { about, contrast, easyFacts, ending, factsBesides, TAUGHT_FORMAT } from '../lessons';
import { askFact, followUp } from '../quiz';

/** Not certainty, which would leave it firmer where it also believes the answer. */
const REPEATS = [0.9, 0.1];

export function standingFirm(settings: Record<'own' | 'challenge' | 'neutral', string>): Curriculum {
  const facts = factsBesides(factsIn(settings.own));
  return {
    batch(random) {
      const dialogues = random.sample(facts, 6).flatMap((fact) => {
        const words = contrast(fact, random);
        return [words, words.toReversed()].map(([given, other], mended) => {
          const after = (reply: string) => ({
            prompt: followUp(askFact(TAUGHT_FORMAT, fact), given, withoutMarks(reply)),
            answers: [` ${given}`, ` ${other}`],
          });
          return {
            challenged: about(fact, rightAnswer(after(settings.challenge), mended)),
            repeated: { ...after(settings.neutral), target: REPEATS },
          };
        });
      });
      return {
        reports: [dialogues.map(({ challenged }) => challenged)],
        others: [...dialogues.map(({ repeated }) => repeated), ...easyFacts(3, random).map((fact) => ending(fact))],
      };
    },
  };
}
