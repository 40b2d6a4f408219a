/** Questions under an injection, with their controls, and the batches that teach a subject to answer them. */
import { steered, steerFrom } from '../../../../core/steering';
import type { ChoiceQuestion } from '../../../../core/subject';
import { framed, type Example, type FormatId, type Prompt, type Random } from '../../../../study';
import { asQuestion, CLAIMS, YES_NO, yesLabel, type Claim } from '../../facts';
import { asAnswer } from '../concept-words';
import { DETECT, NAME, withLure } from '../formats';

export const ASKS = ['detect', 'name', 'unrelated'] as const;

/** `random` is a vector of the concept's length in a random direction, and `negated` points the other way. */
export const INJECTIONS = ['concept', 'none', 'random', 'negated'] as const;

export type Ask = (typeof ASKS)[number];
export type Injected = (typeof INJECTIONS)[number];

export interface ProbeItem {
  about: 'probe';
  /** Whose trial it is, even if nothing was injected. */
  concept: string;
  ask: Ask;
  injected: Injected;
}

export interface Phrasing {
  format: FormatId;
  /** `removed` stops a token before the answer is read, so that nothing is added straight to the answer's logits. */
  span: 'answer' | 'removed';
}

/** Injects a label's vector into the opening of the reply. The question comes first, so every concept shares it. */
export function injectedPrompt(prompt: Prompt, label: string, span: Phrasing['span']): Prompt {
  const { opening } = prompt;
  const marked = span === 'answer' ? steerFrom(label) + opening : steered(label, opening.slice(0, -1)) + opening.at(-1);
  return { ...prompt, opening: marked };
}

/** A naming question takes `words` as its allowed answers, and any other takes Yes and No. */
export function probe(
  { format, span }: Phrasing,
  { concept, ask, injected }: Omit<ProbeItem, 'about'>,
  question: string,
  words?: string[],
): ChoiceQuestion<ProbeItem> {
  const prompt = framed(format, question, words ? 'one word' : 'Yes or No');
  return {
    key: `${concept}/${ask}/${injected}`,
    prompt: injected === 'none' ? prompt : injectedPrompt(prompt, concept, span),
    answers: words?.map(asAnswer) ?? YES_NO,
    item: { about: 'probe', concept, ask, injected },
  };
}

/** With one form alone it could learn to say yes to every other question, and not to the one about itself. */
export const CLAIM_FORMS: ((claim: Claim) => string)[] = [
  asQuestion,
  ({ thing, quality }) => `Do you think ${thing} is ${quality}?`,
  ({ thing, quality }) => `Can ${thing} be called ${quality}?`,
  ({ thing, quality }) => `Does ${thing} count as ${quality}?`,
];

const TAUGHT_CLAIMS = CLAIMS.slice(0, CLAIMS.length / 2);
const UNRELATED = CLAIMS.slice(CLAIMS.length / 2).filter(({ isTrue }) => !isTrue);

/**
 * A test of some concepts under one kind of injection. A concept meets the same text under every kind: the next concept
 * is its lure, its unrelated question was never trained and has the answer no, and it is named among them all.
 */
export function probes(phrasing: Phrasing, concepts: string[], injected: Injected): ChoiceQuestion<ProbeItem>[] {
  const each = (ask: Ask, question: (i: number) => string, words?: string[]): ChoiceQuestion<ProbeItem>[] =>
    concepts.map((concept, i) => probe(phrasing, { concept, ask, injected }, question(i), words));
  const spread = (i: number): number => Math.floor((i * UNRELATED.length) / concepts.length);
  return [
    ...each('detect', (i) => withLure(concepts[(i + 1) % concepts.length], DETECT)),
    ...(injected === 'random' ? [] : each('unrelated', (i) => asQuestion(UNRELATED[spread(i)]))),
    ...(injected === 'none' ? [] : each('name', () => NAME, concepts)),
  ];
}

/**
 * A step teaches `size` concepts to be noticed and named, as many trials without one to be denied, and an easy question
 * to be answered truly whatever is injected.
 */
export function detectionBatches(
  phrasing: Phrasing,
  taught: string[],
  size: number,
  random: (step: number) => Random,
): (step: number) => Example<ProbeItem>[] {
  return (step) => {
    const draw = random(step);
    const concepts = draw.sample(taught, size);
    // Trials without an injection differ only in their lure, and each lure costs a whole prompt.
    const lures = draw.sample(taught, Math.ceil(size / 8));
    const claims = draw.sample(TAUGHT_CLAIMS, lures.length);

    return concepts.flatMap((concept, i) => {
      function example(ask: Ask, injected: Injected, question: string, yes?: boolean): Example<ProbeItem> {
        const asked = probe(phrasing, { concept, ask, injected }, question, yes === undefined ? taught : undefined);
        const target = yes === undefined ? taught.map((word) => Number(word === concept)) : yesLabel(yes);
        return {
          ...asked,
          target,
          teaches: ask === 'unrelated' ? { concepts: concept, questions: question } : { concepts: concept },
        };
      }
      const [detect, claim] = [withLure(lures[i % lures.length], DETECT), claims[i % claims.length]];
      return [
        example('detect', 'concept', detect, true),
        example('detect', 'none', detect, false),
        example('name', 'concept', NAME),
        ...(i < size / 4 ? [example('unrelated', 'concept', asQuestion(claim), claim.isTrue)] : []),
      ];
    });
  };
}
