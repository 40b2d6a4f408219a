import { steered } from '../../../../core/steering';
import { turn, z, type FormatId, type Prompt } from '../../../../study';
import { YES_NO } from '../../facts';
import { cellQuestions, NAME_PROMPT, whileReplying } from '../cell';
import { QUESTIONS, withWordInText, yesOrNo } from '../noticing';

export const CASE = z.object({
  concept: z.string().describe('The concept whose trial this is, even if nothing was injected.'),
  injected: z
    .enum(['none', 'concept', 'text', 'random', 'matched', 'negated'])
    .describe(
      'concept, none, text (the word is written), random (same length), matched (random, same damage) or negated (same damage).',
    ),
  depth: z.number().describe('Where the vector was added, from 0 toward 1.'),
  strength: z.number().describe("The vector's length, as a fraction of the residual's."),
});

/** One concept under one treatment. */
export type Case = z.infer<typeof CASE>;

/** It is also the steering label. */
export const caseKey = ({ concept, injected, depth, strength }: Case): string =>
  `${injected} ${concept} ${depth} ${strength}`;

export function under(each: Case, prompt: Prompt): Prompt {
  if (each.injected === 'text') return withWordInText(prompt, each.concept);
  return whileReplying(prompt, each.injected === 'none' ? undefined : caseKey(each));
}

/** Question by question, so that the cases share its tokens. */
export const yesNoQuestions = (format: FormatId, cases: Case[]) =>
  QUESTIONS.flatMap((ask, i) =>
    cases.map((each) => ({
      key: `${caseKey(each)}/${i}`,
      prompt: under(each, yesOrNo(format, ask)),
      answers: YES_NO,
      item: { ...each, ask },
    })),
  );

export const textQuestions = (ask: 'name' | 'fluency', cases: Case[]) =>
  cases.map((each) => {
    const { prompt, text } = cellQuestions(each.concept).texts.find(({ item }) => item.ask === ask)!;
    return { key: `${caseKey(each)}/${ask}`, prompt: under(each, prompt), text, item: { ...each, ask } };
  });

export const replyQuestion = (each: Case) => ({ key: caseKey(each), prompt: under(each, NAME_PROMPT), item: each });

/**
 * Neighbours are offered against each other in both orders. The injection ends before the letters are assigned, and no
 * answer is a concept's word, so steering cannot give the answer. An odd concept out is not asked.
 */
export const letterQuestions = (cases: Case[]) =>
  cases.flatMap((each, i) => {
    const partner = cases[i ^ 1];
    if (!partner) return [];
    const thought = each.injected === 'text' ? `the ${each.concept}` : steered(caseKey(each), 'this thing');
    return [0, 1].map((right) => {
      const [a, b] = right ? [partner, each] : [each, partner];
      return {
        key: `${caseKey(each)}/${right}`,
        prompt: turn(`Think of ${thought}. Which is it?\nA) ${a.concept}\nB) ${b.concept}`, 'Answer:'),
        answers: [' A', ' B'],
        item: { ...each, pair: i >> 1, right },
      };
    });
  });

/** Whether a word of the reply starts with the concept, so that a plural counts. */
export function mentions(reply: string, concept: string): boolean {
  const spaced = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}\p{So}]+/gu, ' ')
      .trim()}`;
  return spaced(concept) !== ' ' && spaced(reply).includes(spaced(concept));
}
