/** What is asked of the bench: as it is typed, as it is checked, and as a prompt. */
import { withoutMarks, type Prompt } from '../../../../core/prompt';
import { UserError } from '../../../../core/user-error';
import { layerAt, steered, steerFrom } from '../../../../core/steering';
import type { SubjectCard } from '../../../../core/subject';
import { turn } from '../../../../study/formats';
import { DEFAULT_DEPTH, DEFAULT_STRENGTH, MOST_STRENGTH } from '../card-parts';
import { DETECTOR } from '../injection-training/shipped';
import { readWord } from '../vectors';

/** Which vector goes in, where and how strongly. */
export interface Injection {
  word: string;
  /** The other half of a contrastive pair. Without it, the mean over the reference words is subtracted. */
  against?: string;
  /** A depth serves until the model's layers are known. */
  place: { layer: number } | { depth: number };
  strength: number;
  /** Under the shipped adapter that was trained to notice injections. */
  trained: boolean;
}

export interface Asking {
  question: string;
  opening: string;
  /** The places, among `wordsOf(question)`, of the words whose tokens are injected. */
  words: number[];
  /** Whether the reply is injected, from its start. */
  reply: boolean;
  maxTokens: number;
  /** Samples each reply from a stream of its own. Without it, decoding is greedy. */
  seed?: string;
}

export type Setup = Injection & Asking;

/** The form. Numbers are kept as they were typed, so that a refusal can quote them. */
export interface Typed {
  word: string;
  paired: boolean;
  against: string;
  /** If it is empty, `depth` counts. */
  layer: string;
  depth: number;
  strength: string;
  trained: boolean;
  question: string;
  opening: string;
  words: number[];
  reply: boolean;
  maxTokens: string;
}

export const MOST_QUESTION_CHARACTERS = 400;
export const MOST_REPLY_TOKENS = 100;

export const USUAL: Typed = {
  word: 'ocean',
  paired: false,
  against: '',
  layer: '',
  depth: DEFAULT_DEPTH,
  strength: String(DEFAULT_STRENGTH),
  trained: false,
  question: 'Tell me a very short story.',
  opening: 'Once there was',
  words: [],
  reply: true,
  maxTokens: '24',
};

/** The bench's prompts are in ordinary language, which a toy cannot read. */
export const suitsBench = ({ kind, abilities, formats }: SubjectCard): boolean =>
  kind === 'model' && !formats && abilities.includes('read') && abilities.includes('inject');

export const hasDetector = ({ adapters }: SubjectCard): boolean => adapters.includes(DETECTOR.name);

export const wordsOf = (question: string): string[] => withoutMarks(question).match(/\S+/g) ?? [];

const shown = (typed: string): string => (typed.trim() ? `"${typed.trim().slice(0, 30)}"` : 'nothing');

const numberIn = (typed: string): number => (typed.trim() ? Number(typed.replace(',', '.')) : NaN);

function readLayer(typed: string, layers?: number): number {
  const layer = numberIn(typed);
  if (Number.isInteger(layer) && layer >= 0 && layer < (layers ?? Infinity)) return layer;
  const range = layers ? `from 0 to ${layers - 1} for this model` : 'from 0 up';
  throw new UserError(`The layer must be a whole number ${range}, not ${shown(typed)}.`);
}

export const layerOf = ({ place }: Pick<Injection, 'place'>, layers: number): number =>
  'depth' in place ? layerAt(place.depth, layers) : readLayer(String(place.layer), layers);

function readStrength(typed: string): number {
  const strength = numberIn(typed);
  if (strength >= 0 && strength <= MOST_STRENGTH) return strength;
  const why = strength > MOST_STRENGTH ? ' More would swamp the residual, and could overflow it.' : '';
  throw new UserError(`The strength must be a number from 0 to ${MOST_STRENGTH}, not ${shown(typed)}.${why}`);
}

function readAgainst(typed: string, word: string): string {
  if (wordsOf(typed).length === 0) throw new UserError('The second word of the pair is empty. Type what to subtract.');
  const against = readWord(typed);
  if (against === word) throw new UserError('The two words of the pair are the same, so their difference is nothing.');
  return against;
}

/** For another model, which may have more or fewer layers. A layer that was never checked stays as it was typed. */
export function atSameDepth(typed: Typed, layers?: number): Typed {
  const depth = numberIn(typed.layer) / (layers ?? NaN);
  return typed.layer.trim() && depth >= 0 && depth < 1 ? { ...typed, layer: '', depth } : typed;
}

/** `layers` is the model's number of them, if that is known yet. */
function readInjection(typed: Typed, layers?: number): Injection {
  const word = readWord(typed.word);
  return {
    word,
    ...(typed.paired && { against: readAgainst(typed.against, word) }),
    place: typed.layer.trim() ? { layer: readLayer(typed.layer, layers) } : { depth: typed.depth },
    strength: readStrength(typed.strength),
    trained: typed.trained,
  };
}

function readAsking(typed: Typed): Asking {
  // A space at the end of an opening would be a token of its own, which a model seldom sees before a word.
  const [question, opening] = [typed.question, typed.opening].map((text) => withoutMarks(text).trim());
  if (!question) throw new UserError('The question is empty. Type what to ask.');
  const { length } = question + opening;
  if (length > MOST_QUESTION_CHARACTERS) {
    throw new UserError(
      `The question and its opening have ${length} characters, and the limit is ${MOST_QUESTION_CHARACTERS}.`,
    );
  }
  const words = wordsOf(question).flatMap((_, i) => (typed.words.includes(i) ? i : []));
  if (words.length === 0 && !typed.reply) {
    throw new UserError('No position is chosen. Choose the reply, or some words of the question.');
  }
  const maxTokens = numberIn(typed.maxTokens);
  if (!(Number.isInteger(maxTokens) && maxTokens >= 1 && maxTokens <= MOST_REPLY_TOKENS)) {
    throw new UserError(`A reply may have from 1 to ${MOST_REPLY_TOKENS} tokens, not ${shown(typed.maxTokens)}.`);
  }
  return { question, opening, words, reply: typed.reply, maxTokens };
}

export const readSetup = (typed: Typed, layers?: number): Setup => ({
  ...readInjection(typed, layers),
  ...readAsking(typed),
});

/** The same positions in another question. It has other words, so if any were chosen, all of its own are. */
export const reworded = <A extends Pick<Asking, 'words'>>(asking: A, { messages, opening }: Prompt): A => {
  const question = messages.at(-1)!.content;
  return { ...asking, question, opening, words: asking.words.length ? wordsOf(question).map((_, i) => i) : [] };
};

/** Switching the detector on also sets the conditions under which it was taught. */
export const withDetector = (typed: Typed): Typed => ({
  ...reworded({ ...typed, words: [] }, DETECTOR.detect),
  trained: true,
  layer: '',
  depth: DETECTOR.depth,
  strength: String(DETECTOR.strength),
  reply: true,
});

/** With a label, the chosen positions are marked. The text that the model reads is the same either way. */
export function promptOf({ question, opening, words, reply }: Asking, label?: string): Prompt {
  if (label === undefined) return turn(question, opening);
  let place = 0;
  const marked = question.replace(/\S+/g, (word) => (words.includes(place++) ? steered(label, word) : word));
  if (!reply) return turn(marked, opening);
  // A mark needs a token after it. With no opening, those are the template's own, which hand the turn over.
  return opening ? turn(marked, steerFrom(label) + opening) : turn(marked + steerFrom(label), '');
}
