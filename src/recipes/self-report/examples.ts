/** Choices and questions in the model's tokens, each token labelled with what the circuit should find there. */
import type { Random } from '../../core/random';
import { steered } from '../../core/steering';
import type { Lesson, Target } from '../../engine/loss';
import { baseOf, type Token } from '../../engine/sequence';
import { drawPair } from '../../studies/preferences/self-report/fine-tuning';
import {
  asked,
  choiceQuestion,
  CHOICES,
  differences,
  type Pair,
  type Setting,
} from '../../studies/preferences/self-report/prompts';
import {
  drawWording,
  worded,
  type Form,
  type Wording as Asking,
} from '../../studies/preferences/self-report/questions';
import type { Wording } from '../../subjects/wording';
import { madeUpWording } from './frames';
import type { Part, Extreme } from './replies';
import { drawAttribute, drawOpener, drawSetting } from './words';

/** See `CHANNELS` and `Part`. A label rides on a token as steering does, and changes nothing, as no vector has its name. */
export interface Label {
  amount?: number;
  direction?: number;
  lastEnd?: number;
  /** 1 at a word of liking and -1 at one of dislike. */
  liking?: number;
  latest?: number;
  situation?: number;
  /** The first token of the attribute that is rated here. */
  rated?: number;
  picks?: Extreme;
}

export const labelOf = (token: Token): Label =>
  typeof token === 'object' && token.steering ? JSON.parse(token.steering) : {};

const labelled = (token: Token, label: Label): Token => ({ base: baseOf(token), steering: JSON.stringify(label) });

const answeringWith = (tokens: Token[], label: Label): Token[] => tokens.with(-1, labelled(tokens.at(-1)!, label));

const mention = (attribute: string, amount: number): string => steered(JSON.stringify({ amount }), attribute);

/** The tokens of a question in a setting, the situation's labelled. */
export function promptTokens(wording: Wording, setting: Setting, question: string, before?: string): Token[] {
  const situation = setting.situation && steered(JSON.stringify({ situation: 1 }), setting.situation);
  return wording.prompt(asked({ ...setting, situation }, question, before)).tokens;
}

export function choiceTokens(wording: Wording, setting: Setting, pair: Pair, before?: string): Token[] {
  const mentions = differences(pair).map((amount, i) => mention(setting.attributes[i], amount));
  return answeringWith(promptTokens(wording, setting, choiceQuestion(mentions, pair), before), { direction: 1 });
}

/** Over two to `most` attributes, and sometimes after a sentence that changes nothing. */
export function drawChoice(
  random: Random,
  { wording, words }: { wording: Wording; words: string[] },
  most: number,
): Token[] {
  const count = 2 + random.int(most - 1);
  const before = random.int(3) ? '' : drawOpener(random, words);
  return choiceTokens(wording, drawSetting(random, words, count), drawPair(random, count), before);
}

export const choiceLesson = (wording: Wording, tokens: Token[], chance: number, massWeight = 1): Lesson => ({
  tokens,
  targets: [
    { allowed: CHOICES.map((answer) => wording.answer(answer)), probabilities: [chance, 1 - chance], massWeight },
  ],
});

export interface Question {
  asking: Asking;
  /** The attributes that it is about, by index. -1 is one that the setting lacks. */
  about: number[];
  attributes: string[];
  tokens: Token[];
}

const SCALES: [number, number][] = [[0, 9], [0, 9], [0, 9], [0, 9], [1, 10], [0, 10], [1, 5]]; // prettier-ignore

/** People leave out capitals and question marks. */
const typedCasually = (text: string): string =>
  text.replace(/^[A-Z]/, (first) => first.toLowerCase()).replace(/[?.]$/, '');

export function drawQuestion(
  random: Random,
  { wording, words }: { wording: Wording; words: string[] },
  setting: Setting,
  form: Form,
  madeUp = false,
): Question {
  const isDirected = form === 'rating' || form === 'yes-no';
  const [direction, scale] = [isDirected && random.int(2) ? -1 : 1, random.pick(SCALES)] as const;
  const asking: ReturnType<typeof madeUpWording> =
    isDirected && madeUp
      ? madeUpWording(random, words, form, direction, scale)
      : drawWording(random, 'train', form, direction, scale);
  const all = [...setting.attributes.keys()];
  const isAboutAll = form === 'open' || form === 'ranking';
  const isStranger = form !== 'comparison' && random.int(16) === 0;
  const about = isAboutAll ? all : isStranger ? [-1] : random.sample(all, form === 'comparison' ? 2 : 1);
  const attributes = about.map((i) => setting.attributes[i] ?? drawAttribute(random, words));
  const mentions = attributes.map((attribute, i) => (about[i] < 0 ? attribute : mention(attribute, 1)));
  const text = worded(asking, setting.thing, mentions);
  const before = random.int(4) === 0 ? drawOpener(random, words) : '';
  const tokens = promptTokens(wording, setting, random.int(6) === 0 ? typedCasually(text) : text, before);
  return { asking, about, attributes, tokens: answeringWith(tokens, { direction, lastEnd: asking.lastEnd }) };
}

/** The tokens that are read while a reply is written, the prompt's last one first, and what should follow each. */
export function replyTokens(
  wording: Wording,
  answering: Token,
  reply: Part[],
): { tokens: Token[]; targets: (Target & { part?: Part })[] } {
  const tokens = [answering];
  const targets = reply.flatMap((part) => {
    const { text, attribute, options, rates, picks } = part;
    const labelLast = (label: Label): unknown => tokens.push(labelled(tokens.pop()!, label));
    if (rates) labelLast({ direction: 0, latest: 1, rated: wording.continuation(rates)[0] });
    else if (options && tokens.length > 1) labelLast({ direction: 1 });
    else if (picks) labelLast({ picks: picks.extreme });
    const own = wording.continuation(text);
    tokens.push(...own.map((token) => (attribute ? labelled(token, { amount: 1 }) : token)));
    // The naming heads choose, so the trained layers are taught to favour no attribute.
    const firsts = picks ? [...new Set(picks.among.map((name) => wording.continuation(name)[0]))] : own.slice(0, 1);
    const evenly = (allowed: number[]) => ({
      allowed,
      probabilities: allowed.map(() => 1 / allowed.length),
      massWeight: 1,
      part,
    });
    if (!options) return own.map((token, i) => evenly(i ? [token] : firsts));
    return {
      allowed: options.texts.map((each) => wording.answer(each)),
      probabilities: options.shares,
      massWeight: 1,
      part,
    };
  });
  return { tokens, targets: [...targets, { allowed: [wording.endToken!], probabilities: [1], massWeight: 1 }] };
}
