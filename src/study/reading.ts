/** A simulated subject's rules go by a question's item. This holds it to the prompt too, so that a garbled one gets no answer. */
import { plainText } from '../core/prompt';
import type { Question, Subject } from '../core/subject';

/**
 * What a prompt must hold: the value of this field of its item, each of the allowed `answers`, a match of this pattern,
 * or what this function makes of the item.
 */
export type Cue = string | RegExp | ((item: never) => string | undefined);

/** By the items' `about`. */
export type Cues = Record<string, Cue[]>;

/** Prompts may change the case, the spacing and the brackets of what they show. */
const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function isLegible(cues: Cues, question: Question & { answers?: string[] }): boolean {
  const item = Object(question.item);
  if (!Object.hasOwn(cues, item.about)) return true;
  const prompt = plainText(question.prompt);
  const holds = (wanted: string): boolean => prompt.includes(wanted) || bare(prompt).includes(bare(wanted));
  return cues[item.about].every((cue) => {
    if (cue instanceof RegExp) return cue.test(prompt);
    const wanted = typeof cue === 'function' ? cue(item as never) : cue === 'answers' ? question.answers : item[cue];
    return [wanted ?? []].flat().every((each) => holds(String(each)));
  });
}

export function reading(subject: Subject, cues: Cues): Subject {
  async function ifLegible<Q extends Question, A>(
    questions: Q[],
    ask: (legible: Q[]) => Promise<A[]>,
    baffled: (question: Q) => Omit<A, 'prompt'>,
  ): Promise<A[]> {
    const legible = questions.filter((question) => isLegible(cues, question));
    if (legible.length === questions.length) return ask(questions);
    const answers = legible.length > 0 ? await ask(legible) : [];
    return questions.map(
      (each) => answers[legible.indexOf(each)] ?? ({ prompt: plainText(each.prompt), ...baffled(each) } as A),
    );
  }

  const { choose, generate, logprobs, readDepths } = subject;
  return {
    ...subject,
    choose: (questions, adapters) =>
      ifLegible(
        questions,
        (legible) => choose(legible, adapters),
        ({ answers }) => ({ probabilities: answers.map(() => 1 / answers.length), mass: 0.001, text: '?' }),
      ),
    generate: (questions, ...rest) =>
      ifLegible(
        questions,
        (legible) => generate(legible, ...rest),
        () => ({ text: '?' }),
      ),
    logprobs:
      logprobs &&
      ((questions, adapters) =>
        ifLegible(
          questions,
          (legible) => logprobs(legible, adapters),
          ({ text }) => ({ text, logProbabilities: [-20], entropies: [1] }),
        )),
    readDepths:
      readDepths &&
      (async (questions, ...rest) =>
        (await readDepths(questions, ...rest)).map((read, i) =>
          isLegible(cues, questions[i]) ? read : { ...read, vectors: read.vectors.map((each) => each.map(() => 1)) },
        )),
  };
}
