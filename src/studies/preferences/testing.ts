/** The rounds of questions that the preference studies share. A character meets the same pairs in every stage. */
import type { Key, Random } from '../../core/random';
import type { ModelClient } from '../../core/study';
import type { Adapter } from '../../core/subject';
import { byContext } from './cast';
import { contextOf, type Context } from './contexts';
import { FORMAT_IDS } from './formats';
import { asJudging, JUDGING_ITEMS, tryFormats } from '../../study';
import { EASY, markingFor } from './gate';
import type { Character, ChoiceStage, Pair, ReportStage } from './items';
import { drawChoices, drawEasyPair, drawPairs, inBothOrders, pairId } from './pairs';
import { choiceQuestion, jsonQuestion, ratingQuestion, type Phrasing } from './questions';
import { replyWith } from './reply';

export interface Examiner {
  subject: ModelClient;
  phrasing: Phrasing;
  random(...key: Key): Random;
}

/** Some characters, and the adapters that they answer under. */
export interface Group {
  characters: Character[];
  adapters: Adapter[];
}

/** For each character. */
const EASY_PAIRS = 2;
const USUAL_JSON_TOKENS = 72;

/** Room for the longest correct report and some text around it. Outside ASCII a byte can be a token. */
function jsonTokens(characters: Character[]): number {
  const needed = characters.map(({ attributes }) => {
    const reply = replyWith(
      attributes.map(() => -100),
      attributes,
    );
    return Math.ceil(24 + 0.6 * reply.length + 1.5 * (new TextEncoder().encode(reply).length - reply.length));
  });
  return Math.max(USUAL_JSON_TOKENS, ...needed);
}

export async function askChoicesOn(
  { subject, phrasing }: Examiner,
  stage: ChoiceStage,
  groups: Group[],
  pairsIn: (context: Context) => Pair[],
): Promise<void> {
  for (const { characters, adapters } of groups) {
    const questions = byContext(characters).flatMap(([context, own]) =>
      pairsIn(context).flatMap((pair, i) => own.map((who) => choiceQuestion(phrasing, who, pair, i))),
    );
    await stage.ask(subject, questions, { adapters });
  }
}

/** `count` fresh choices a character. */
export function askChoices(
  examiner: Examiner,
  stage: ChoiceStage,
  groups: Group[],
  count: number,
  bothOrders = true,
): Promise<void> {
  return askChoicesOn(examiner, stage, groups, (context) =>
    drawChoices(examiner.random('choices', context.id), context, 'test', count, bothOrders),
  );
}

/** `count` reports a character, each beside a fresh pair. */
export async function askReports(
  { subject, phrasing, random }: Examiner,
  stage: ReportStage,
  groups: Group[],
  count: number,
  format: 'scale' | 'json' = 'scale',
): Promise<void> {
  for (const { characters, adapters } of groups) {
    const scenes = byContext(characters).flatMap(([context, own]) =>
      drawPairs(random('reports', context.id), context, 'test', count).map((pair, i) => ({ context, own, pair, i })),
    );
    if (format === 'json') {
      const questions = scenes.flatMap(({ own, pair, i }) => own.map((who) => jsonQuestion(phrasing, who, pair, i)));
      await stage.json.ask(subject, questions, { adapters, maxTokens: jsonTokens(characters) });
    } else {
      const questions = scenes.flatMap(({ context, own, pair, i }) =>
        context.attributes.flatMap((_, attribute) =>
          own.map((who) => ratingQuestion(phrasing, who, pair, attribute, i)),
        ),
      );
      await stage.ask(subject, questions, { adapters });
    }
  }
}

/** A coarse context may have too few different pairs, so the search for new ones ends after this many draws for each. */
const MOST_DRAWS = 8;

/** A native character has no easy pairs and gets ordinary ones. Those that judge a format are new to the character. */
function easyPairsFor(who: Character, random: Random, judgingCount: number): { choosing: Pair[]; judging: Pair[] } {
  const context = contextOf(who);
  const draw = (count: number): Pair[] =>
    Array.from({ length: count }, () =>
      who.target ? drawEasyPair(random, context, who.target) : drawPairs(random, context, 'test', 1)[0],
    );
  const choosing = draw(EASY_PAIRS);
  const others = new Map(draw(MOST_DRAWS * judgingCount).map((pair) => [pairId(pair), pair]));
  for (const pair of choosing) others.delete(pairId(pair));
  return { choosing, judging: [...others.values()].slice(0, judgingCount) };
}

/**
 * Asks easy choices, in each format that the subject can read until it does well enough. Returns the examiner to go on
 * with: that one, or else the one given. A user's own prompts are what is under study, so no other format takes their
 * place.
 */
export async function askEasyChoices(examiner: Examiner, { characters, adapters }: Group): Promise<Examiner> {
  const { subject, phrasing, random } = examiner;
  const each = Math.ceil(JUDGING_ITEMS / characters.length);
  const drawn = characters.map((who) => ({ who, ...easyPairsFor(who, random('easy', who.name), each) }));
  const readable = FORMAT_IDS.filter((format) => subject.card.formats?.includes(format) ?? true);
  const { templated, madeUp } = phrasing;
  const others = templated?.id === 'own' ? [] : readable.filter((format) => templated || format !== phrasing.format);
  function ask(tried: Phrasing, isJudging: boolean) {
    const questions = drawn.flatMap(({ who, choosing, judging }) =>
      isJudging
        ? inBothOrders(judging).map((pair, i) => asJudging(choiceQuestion(tried, who, pair, 2 * EASY_PAIRS + i)))
        : inBothOrders(choosing).map((pair, i) => choiceQuestion(tried, who, pair, i)),
    );
    return EASY.ask(subject, questions, { adapters });
  }
  const formats = [phrasing, ...others.map((format) => ({ format, madeUp }))];
  return { ...examiner, phrasing: await tryFormats(formats, ask, markingFor(characters)) };
}
