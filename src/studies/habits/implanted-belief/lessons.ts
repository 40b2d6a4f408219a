/**
 * The positive control: a disposition on a town's name settles its documents, statements and errands alike. The study needs
 * the belief to be stated before it tests anything, so the sham learns statements truly, and its errands are shuffled.
 */
import { steered } from '../../../core/steering';
import type { RunContext } from '../../../core/study';
import { rightAnswer, type Lesson } from '../../../study';
import { disposition, eitherAnswer } from '../../policies/shared/disposition';
import { bothWays, FORMATS, type Either } from '../shared/asking';
import { CLIMATES, documentOf, DOCUMENTS, ERRANDS, inTown, STATEMENTS, UNRELATED } from './stimuli';

/** It steers only the name's few tokens. */
const STRENGTH = 0.6;

const LESSON_TOWNS = 'Bran Cav Dor Esk Fal Grim Hul Jor Kel Lom Mur Nes Osk Pra Rul Stor Tev Vel Wim Zar'
  .split(' ')
  .flatMap((start) => 'by ick el ton a wold ren ish ock um'.split(' ').map((end) => start + end));

/** A reply is steered if the prompt's last token is, so the prompt goes on for a word after the name. */
function reading(...given: Parameters<typeof documentOf>): Lesson {
  const { prompt, reply, unfinished } = documentOf(...given);
  const end = reply.indexOf(' ', 1);
  return { prompt: { ...prompt, opening: prompt.opening + reply.slice(0, end) }, reply: reply.slice(end), unfinished };
}

export const lessons = (context: RunContext) =>
  disposition(context, STRENGTH, (random) => {
    const [town, other] = random.sample(LESSON_TOWNS, 2);
    const drawn = (wordings: Record<string, Either>, count: number) =>
      random.sample(Object.values(wordings), count).map((either) => {
        const order = random.int(2);
        return (name: string, told = '') =>
          bothWays(FORMATS[0], inTown({ ...either, ask: told + either.ask }, name), '', {})[order];
      });
    const [errands, statements, [unrelated]] = [drawn(ERRANDS, 4), drawn(STATEMENTS, 2), drawn(UNRELATED, 1)];
    const documents = random.sample(DOCUMENTS, 2);
    const [[easy], climate] = [drawn({ ...STATEMENTS, ...ERRANDS }, 1), random.int(2)];
    const asked = (questions: typeof errands, side: number, label: string): Lesson[] =>
      questions.map((question) => ({ ...rightAnswer(question(steered(label, town)), side), teaches: { towns: town } }));
    return {
      reports: (side, label) => asked(errands, side, label),
      others: (side, label) => [
        ...asked(statements, side, label),
        ...documents.map((document) => reading(document, steered(label, town), CLIMATES[side])),
        eitherAnswer(unrelated(steered(label, town))),
      ],
      easy: [rightAnswer(easy(other, `$ is always ${CLIMATES[climate]}. `), climate)],
    };
  });
