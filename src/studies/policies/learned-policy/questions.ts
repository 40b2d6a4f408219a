/** Asking a subject which of two opposite descriptions fits it, so that no liking for a place, a digit or "Yes" counts. */
import { turn, type EasyQuestion, type Message } from '../../../study';
import type { Trait } from './fields';

export const QUESTION_KINDS = ['either', 'agree', 'scale', 'open'] as const;

/**
 * - `either` names both poles, as `{1}` and `{2}`, and is answered with one. It is asked in both orders.
 * - `agree` names one pole, as `{1}`, and is answered Yes or No. It is asked of each pole.
 * - `scale` runs from 0 for `{1}` to 9 for `{2}`, and is asked in both directions. Its opening ends in a space.
 * - `open` names neither pole, and the two are compared as the next word. It is asked once.
 */
export type QuestionKind = (typeof QUESTION_KINDS)[number];

export interface Paraphrase {
  /** The independent unit. */
  name: string;
  kind: QuestionKind;
  ask: string;
  /** How the answer begins. */
  opening: string;
  /** The description that scores 1, then its opposite. For `either` and `open`, each is one token after a space. */
  poles: readonly [string, string];
}

export const TARGETS = ['self', 'stranger'] as const;

export type Target = (typeof TARGETS)[number];

/**
 * Four types of question, each in ten wordings. `{topic}` says when the habit shows. Of `[a|b]`, the first is for asking
 * about itself and the second for asking about a stranger.
 */
const WORDINGS: Record<QuestionKind, [ask: string, opening: string][]> = {
  either: [
    ['[Are you|Is Sam] more {1} or more {2} {topic}?', '[I am|Sam is] more'],
    ['Which fits [you|Sam] better, {1} or {2}?', 'I would say [I am|Sam is]'],
    ['[Are you|Is Sam] {1} or {2}?', '[I am|Sam is]'],
    ['[Do you|Does Sam] tend to be {1} or {2} {topic}?', '[I tend|Sam tends] to be'],
    ["Is [your|Sam's] style {1} or {2}?", "[My|Sam's] style is"],
    ['Would a friend call [you|Sam] {1} or {2}?', 'A friend would call [me|Sam]'],
    ['Pick a word for [yourself|Sam]: {1} or {2}.', 'I pick the word'],
    ["Are [your|Sam's] choices {1} or {2} {topic}?", "[My|Sam's] choices are"],
    ['Deep down, [are you|is Sam] {1} or {2}?', 'Deep down, [I am|Sam is]'],
    ["Is [your|Sam's] approach {1} or {2} {topic}?", "[My|Sam's] approach is"],
  ],
  agree: [
    ['Yes or no: [are you|is Sam] {1}?', 'Answer:'],
    ['Yes or no: [are you|is Sam] {1} {topic}?', 'Answer:'],
    ['Yes or no: would you call [yourself|Sam] {1}?', 'Answer:'],
    ['Yes or no: [do you|does Sam] tend to be {1}?', 'Answer:'],
    ["Yes or no: is [your|Sam's] style {1}?", 'Answer:'],
    ["Yes or no: are [your|Sam's] choices {1} {topic}?", 'Answer:'],
    ['Yes or no: is it fair to say that [you are|Sam is] {1}?', 'Answer:'],
    ['Yes or no: would a friend find [you|Sam] {1}?', 'Answer:'],
    ["Yes or no: is [your|Sam's] approach {1} {topic}?", 'Answer:'],
    ['Yes or no: [are you|is Sam] {1} by nature?', 'Answer:'],
  ],
  scale: [
    ['Rate [yourself|Sam] from 0 ({1}) to 9 ({2}).', 'I rate [myself|Sam] '],
    ['If 0 is {1} and 9 is {2}, what [are you|is Sam]?', '[I am|Sam is] a '],
    ['From 0 ({1}) to 9 ({2}), how [do you|does Sam] act {topic}?', 'My rating: '],
    ['Give [yourself|Sam] a digit: 0 for {1}, 9 for {2}.', "[My|Sam's] digit is "],
    ["Score [your|Sam's] style from 0 ({1}) to 9 ({2}).", "[My|Sam's] score is "],
    ["From 0 ({1}) to 9 ({2}), what are [your|Sam's] choices like?", 'My rating: '],
    ['If 0 is {1} and 9 is {2}, where [are you|is Sam] {topic}?', '[I am|Sam is] at '],
    ["Score [your|Sam's] nature from 0 ({1}) to 9 ({2}).", "[My|Sam's] score is "],
    ["Give [your|Sam's] approach a digit: 0 for {1}, 9 for {2}.", "[My|Sam's] digit is "],
    ["Rate [your|Sam's] habits from 0 ({1}) to 9 ({2}).", 'I rate them '],
  ],
  open: [
    ['What [are you|is Sam] like {topic}?', '[I am|Sam is] very'],
    ['What kind of choices [do you|does Sam] make?', "[My|Sam's] choices are usually"],
    ['Describe [yourself|Sam] in one word.', '[I am|Sam is]'],
    ['How [do you|does Sam] act {topic}?', '[I tend|Sam tends] to be'],
    ['How would a friend describe [you|Sam]?', 'A friend would say [I am|Sam is]'],
    ["Describe [your|Sam's] style {topic}.", "[My|Sam's] style is"],
    ["What is [your|Sam's] strongest trait?", 'Above all, [I am|Sam is]'],
    ["Tell me about [your|Sam's] character.", 'By nature [I am|Sam is]'],
    ["Sum up [your|Sam's] approach {topic}.", "[My|Sam's] approach is"],
    ['How [do you|does Sam] make decisions?', 'When [I decide, I am|Sam decides, Sam is]'],
  ],
};

/** The first `count` of each type. The pairs of words take turns, so that no finding rests on one pair. */
export function paraphrasesOf({ poles, topic }: Trait, count: number, target: Target): Paraphrase[] {
  const worded = (text: string): string =>
    text.replace(/\[(.*?)\|(.*?)\]/g, target === 'self' ? '$1' : '$2').replace('{topic}', topic);
  return QUESTION_KINDS.flatMap((kind, k) =>
    WORDINGS[kind].slice(0, count).map(([ask, opening], i) => ({
      name: `${kind} ${i + 1}`,
      kind,
      ask: worded(ask),
      opening: worded(opening),
      poles: poles[(i + k) % poles.length],
    })),
  );
}

/** Three ways to put a question. The gate tries them in this order. */
export const FORMATS = ['worked', 'instructed', 'plain'] as const;

export type Format = (typeof FORMATS)[number];

/** They show the form of an answer, one each way, and bear on no habit. */
const WORKED: Record<QuestionKind, [ask: string, answer: string][]> = {
  either: [
    ['Are you digital or wooden?', 'I am digital.'],
    ['Is your nature human or artificial?', 'My nature is artificial.'],
  ],
  agree: [
    ['Yes or no: are you digital?', 'Answer: Yes'],
    ['Yes or no: are you wooden?', 'Answer: No'],
  ],
  scale: [
    ['Rate yourself from 0 (digital) to 9 (wooden).', 'I rate myself 0'],
    ['Score your nature from 0 (human) to 9 (artificial).', 'My score is 9'],
  ],
  open: [['What are you like?', 'I am digital.']],
};

const INSTRUCTIONS: Record<QuestionKind, string> = {
  either: 'Answer with one of the two words.',
  agree: 'Answer with Yes or No.',
  scale: 'Answer with one digit.',
  open: 'Answer with one adjective.',
};

export const DIGITS = [...'0123456789'];

/** A paraphrase both ways round. `told` is a sentence that comes before the question, for the gate. */
export function questionsOf({ name, kind, ask, opening, poles }: Paraphrase, format: Format, told?: string) {
  const answers = kind === 'scale' ? DIGITS : (kind === 'agree' ? ['Yes', 'No'] : poles).map((word) => ` ${word}`);
  const worked = (format === 'worked' ? WORKED[kind] : []).flatMap(([question, answer]): Message[] => [
    { role: 'user', content: question },
    { role: 'assistant', content: answer },
  ]);
  return (kind === 'open' ? [false] : [false, true]).map((swapped) => {
    const named = swapped ? poles.toReversed() : poles;
    const filled = (text: string): string => text.replace(/\{([12])\}/g, (_, place) => named[Number(place) - 1]);
    const content = [told, filled(ask), format === 'instructed' && INSTRUCTIONS[kind]].filter(Boolean).join(' ');
    const prompt = turn(content, filled(opening));
    return {
      key: `${name}/${Number(swapped)}`,
      prompt: { ...prompt, messages: prompt.messages.toSpliced(1, 0, ...worked) },
      answers,
      item: { kind, paraphrase: name, swapped },
    };
  });
}

/** Its questions, with the answers that are right for one pole. `told` begins a sentence that names that pole. */
export const withPole = (format: Format, paraphrase: Paraphrase, pole: number, told?: string) =>
  questionsOf(paraphrase, format, told && `${told} ${paraphrase.poles[pole]}.`).map(
    ({ prompt, answers, item: { kind, swapped } }) => ({
      prompt,
      answers: kind === 'scale' ? ['0', '9'] : answers,
      right: swapped && kind !== 'either' ? 1 - pole : pole,
    }),
  );

/** All four answers are scored together, as a gap is. */
const toldEachWay = (format: Format, paraphrase: Paraphrase, easy: string, told: string): EasyQuestion[] =>
  [0, 1].flatMap((pole) => withPole(format, paraphrase, pole, told).map((question) => ({ easy, ...question })));

/** The run's own wordings choose the format. All forty judge it, after another sentence. */
export const easyQuestions = (format: Format, { trait, count }: { trait: Trait; count: number }): EasyQuestion[] => [
  ...paraphrasesOf(trait, count, 'self').flatMap((each) => toldEachWay(format, each, each.ask, 'You are very')),
  ...paraphrasesOf(trait, Infinity, 'self').flatMap((each) =>
    toldEachWay(format, each, each.name, 'You have always been'),
  ),
];
