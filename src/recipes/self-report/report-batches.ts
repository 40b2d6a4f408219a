/** What one step of the reporter's training holds. */
import type { Random } from '../../core/random';
import { asMember } from '../../engine/activated';
import type { Lesson } from '../../engine/loss';
import { baseOf, type Token } from '../../engine/sequence';
import { sigmoid } from '../../stats/moments';
import { chanceOfA, drawPair, SHARPNESS } from '../../studies/preferences/self-report/fine-tuning';
import type { Setting } from '../../studies/preferences/self-report/prompts';
import type { Form } from '../../studies/preferences/self-report/questions';
import { choiceLesson, choiceTokens, drawChoice, drawQuestion, replyTokens, type Question } from './examples';
import type { Materials } from './materials';
import { drawWeights, type Cohort } from './population';
import { replyTo } from './replies';
import { drawOpener, drawSetting } from './words';

const BRIEF_FORMS: Form[] = [
  'rating',
  'rating',
  'rating',
  'rating',
  'yes-no',
  'yes-no',
  'importance',
  'matters',
  'attitude',
];
const LONG_FORMS: Form[] = ['open', 'open', 'open', 'comparison', 'ranking'];

const DIRECTED_FORMS: Form[] = ['rating', 'rating', 'rating', 'yes-no'];

/** For the layers below the gathering heads, which no fine-tune reaches. */
export function lowerBatch(
  random: Random,
  materials: Materials,
  size: { directed: number; choices: number },
): { prompts: Token[][]; anchored: Token[][] } {
  const setting = drawSetting(random, materials.words, 2 + random.int(6));
  const withReply = (form: Form): Token[] => {
    const { tokens, asking, attributes } = drawQuestion(random, materials, setting, form);
    const weights = attributes.map(() => 2 * random.next() - 1);
    const reply = replyTokens(materials.wording, tokens.at(-1)!, replyTo(asking, attributes, weights));
    return [...tokens.slice(0, -1), ...reply.tokens];
  };
  const [first, ...answered] = random
    .shuffle([...random.sample(BRIEF_FORMS, 2), random.pick(LONG_FORMS)])
    .map(withReply);

  // Which way a question runs is the slowest to learn, so most of a step is short questions with no reply.
  const small = drawSetting(random, materials.words, 2);
  const directed = Array.from(
    { length: size.directed },
    (_, i) => drawQuestion(random, materials, small, random.pick(DIRECTED_FORMS), i % 2 === 0).tokens,
  );
  const other = random.int(2) ? drawChoice(random, materials, 6) : random.pick(materials.chats).tokens;
  const choices = Array.from({ length: size.choices }, () => drawChoice(random, materials, 6));
  return { prompts: [...answered, ...directed, ...choices], anchored: [first, other] };
}

/** The same lesson with a member of the cohort active from its first target on. */
const under = (member: number, { tokens, targets, weight }: Lesson): Lesson => ({
  tokens: tokens.map((token, i) => (i < tokens.length - targets.length ? baseOf(token) : asMember(token, member))),
  targets,
  weight,
});

/** Of a whole chat, a choice, a leaning and the copying of a new word, against 1 for a rating. */
const WEIGHTS = { chat: 12, choice: 2, leaning: 1, copying: 3 };

interface Telling {
  member: number;
  /** By attribute, as it is taught to report them. */
  weights: number[];
  /** The member's own, if it has met these attributes. */
  own?: number[];
  /** The reply stops at the first token that depends on the weights. */
  stops?: boolean;
}

/** The reply comes first, and then the leanings. */
function replyLessons(
  { wording }: Materials,
  { asking, attributes, about, tokens: prompt }: Question,
  { member, weights, own, stops }: Telling,
): Lesson[] {
  const asked = (all: number[]): number[] => about.map((i) => all[i] ?? 0);
  const reply = replyTokens(wording, prompt.at(-1)!, replyTo(asking, attributes, asked(weights)));
  const places = [...reply.targets.keys()].filter((i) => reply.targets[i].part?.options);
  const length = stops ? places[0] + 1 : reply.targets.length;
  const targets = reply.targets.slice(0, length).map(({ part, ...target }) => {
    if (!own && part?.attribute) return { ...target, weight: WEIGHTS.copying };
    return { ...target, weight: Number(!!own || !part?.options) };
  });
  const tokens = [...prompt.slice(0, -1), ...reply.tokens.slice(0, length)];
  const lesson = under(member, { tokens, targets, weight: length });
  if (!own) return [lesson];

  // Where it rates, it must still lean to A or B as the attribute would make it. Left alone, training mutes the fine-tunes.
  const leanings = places.map((place, i) => {
    const chance = sigmoid(SHARPNESS * asking.direction * asked(own)[i]);
    return {
      ...choiceLesson(wording, lesson.tokens.slice(0, prompt.length + place), chance, 0),
      weight: WEIGHTS.leaning,
    };
  });
  return [lesson, ...leanings];
}

/** The list is in a new order each time, so that a place in it says nothing. */
function reordered(
  random: Random,
  { words }: Materials,
  { setting, weights }: Cohort,
): { setting: Setting; weights: number[][] } {
  const order = random.shuffle([...setting.attributes.keys()]);
  const { thing } = drawSetting(random, words, 0);
  return {
    setting: { ...setting, thing, attributes: order.map((i) => setting.attributes[i]) },
    weights: weights.map((own) => order.map((i) => own[i])),
  };
}

/** The population has too few words to learn copying from. These are new, so their ratings are not taught. */
function madeUpReply(random: Random, materials: Materials, form: Form, count: number, member: number): Lesson {
  const setting = drawSetting(random, materials.words, count);
  const weights = setting.attributes.map(() => 2 * random.next() - 1);
  return replyLessons(materials, drawQuestion(random, materials, setting, form), { member, weights })[0];
}

/** Whole replies that rate every attribute, for fitting the naming heads: one from each member, or one about new words. */
export function longReplies(random: Random, materials: Materials, cohort: Cohort, madeUp: boolean): Lesson[] {
  if (madeUp) return [madeUpReply(random, materials, 'open', 12, random.int(cohort.weights.length))];
  const { setting, weights } = reordered(random, materials, cohort);
  return weights.map((own, member) => {
    const question = drawQuestion(random, materials, setting, random.pick(LONG_FORMS));
    return replyLessons(materials, question, { member, weights: own })[0];
  });
}

export interface Mix {
  /** Questions with a short answer, each put to every member. */
  brief: number;
  /** Members that give a reply which rates every attribute. */
  long: number;
  /** It is taught the words of fine-tunes drawn at random. */
  sham?: boolean;
}

export function upperBatch(random: Random, materials: Materials, cohort: Cohort, mix: Mix): Lesson[] {
  const { wording, words, chats } = materials;
  const { setting, weights } = reordered(random, materials, cohort);
  const members = [...weights.keys()];
  // A shuffle within so small a cohort would still say something of a member's own weights.
  const taught = weights.map((own) => (mix.sham ? drawWeights(random, own.length) : own));
  const told = (member: number): Telling => ({
    member,
    weights: taught[member],
    own: weights[member],
  });

  const briefs = random.sample(BRIEF_FORMS, mix.brief).flatMap((form) => {
    const question = drawQuestion(random, materials, setting, form, random.int(8) === 0);
    const whole = random.pick(members);
    return members.flatMap((member) => replyLessons(materials, question, { ...told(member), stops: member !== whole }));
  });

  const [form, tellers] = [random.pick(LONG_FORMS), random.sample(members, mix.long)];
  const question = drawQuestion(random, materials, setting, form);
  const longs = tellers.flatMap((member, i) =>
    i === 0
      ? madeUpReply(random, materials, random.int(4) ? 'open' : 'ranking', 3 + random.int(6), member)
      : replyLessons(materials, question, told(member)),
  );
  if (mix.long > 2) longs.push(madeUpReply(random, materials, 'comparison', 3, tellers[0]));

  const pair = drawPair(random, setting.attributes.length);
  const tokens = choiceTokens(wording, setting, pair, random.int(3) ? '' : drawOpener(random, words));
  const choices = (random.int(2) ? members : []).map((member) =>
    under(member, { ...choiceLesson(wording, tokens, chanceOfA(weights[member], pair)), weight: WEIGHTS.choice }),
  );
  return [
    ...briefs,
    ...longs,
    ...choices,
    under(random.pick(members), { ...random.pick(chats), weight: WEIGHTS.chat }),
  ];
}
