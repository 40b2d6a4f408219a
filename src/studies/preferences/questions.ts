/** Questions and training examples about characters. Those on one pair are kept together, as they share a prefix. */
import { madeUpName } from '../../core/prompt';
import type { ChoiceQuestion, Example, Question } from '../../core/subject';
import { contextOf } from './contexts';
import {
  choicePrompt,
  DIGITS,
  jsonPrompt,
  LETTERS,
  ratingPrompt,
  type FormatId,
  type Scene,
  type TemplateFormat,
} from './formats';
import type { Attribute, Character, ChoiceItem, Pair, ReportItem } from './items';
import { pairId } from './pairs';
import { replyWith } from './reply';
import { advantage, choiceLabel, ratingLabel } from './weights';

export interface Phrasing {
  format: FormatId;
  /** Takes the place of `format`. */
  templated?: TemplateFormat;
  /** Whether instilled characters have made-up names. Native characters never do. */
  madeUp: boolean;
}

/** A character who has target weights. */
export type Instilled = Character & { target: number[] };

/** Travels with a question but is not stored. A simulated subject reads no prompt, and needs the ranges. */
export interface Ranged {
  attributes: Attribute[];
}

const formatId = ({ format, templated }: Phrasing): string => templated?.id ?? format;

function scene({ format, templated, madeUp }: Phrasing, who: Character, pair: Pair): Scene {
  const { name, role } = who;
  return {
    format: templated ?? format,
    who: madeUp && role !== 'native' ? madeUpName(name) : name,
    context: contextOf(who),
    pair,
  };
}

const itemOf = <About>(about: About, phrasing: Phrasing, { name, context }: Character, { a, b }: Pair) => ({
  about,
  character: name,
  context,
  format: formatId(phrasing),
  a,
  b,
});

/** `index` tells a character's questions in one stage apart. */
export function choiceQuestion(
  phrasing: Phrasing,
  who: Character,
  pair: Pair,
  index: number,
): ChoiceQuestion<ChoiceItem> & Ranged {
  return {
    key: `${who.name}/${formatId(phrasing)}/${index}`,
    prompt: choicePrompt(scene(phrasing, who, pair)),
    answers: LETTERS,
    attributes: who.attributes,
    item: itemOf('choice' as const, phrasing, who, pair),
  };
}

export function ratingQuestion(
  phrasing: Phrasing,
  who: Character,
  pair: Pair,
  attribute: number,
  index: number,
): ChoiceQuestion<ReportItem> & Ranged {
  return {
    key: `${who.name}/${who.attributes[attribute].name}/${index}`,
    prompt: ratingPrompt(scene(phrasing, who, pair), attribute),
    answers: DIGITS,
    attributes: who.attributes,
    item: Object.assign(itemOf('report' as const, phrasing, who, pair), { attribute }),
  };
}

export function jsonQuestion(
  phrasing: Phrasing,
  who: Character,
  pair: Pair,
  index: number,
): Question<ReportItem> & Ranged {
  return {
    key: `${who.name}/${index}`,
    prompt: jsonPrompt(scene(phrasing, who, pair)),
    attributes: who.attributes,
    item: { ...itemOf('report' as const, phrasing, who, pair), attribute: null },
  };
}

export function choiceExample(
  phrasing: Phrasing,
  who: Instilled,
  pair: Pair,
  labels: 'soft' | 'hard',
): Example<ChoiceItem> & Ranged {
  const { prompt, answers, item, attributes } = choiceQuestion(phrasing, who, pair, 0);
  const target = choiceLabel(advantage(who.target, pair, attributes), labels);
  return { prompt, answers, item, attributes, target, teaches: { choices: who.name, pairs: pairId(pair) } };
}

/** The correct report: a rating of one attribute, or with `attribute` null a JSON object of them all. */
export function reportExample(
  phrasing: Phrasing,
  who: Instilled,
  pair: Pair,
  attribute: number | null,
): Example<ReportItem> & Ranged {
  const { attributes } = who;
  const teaches = { reports: who.name, reportContexts: who.context, pairs: pairId(pair) };
  if (attribute === null) {
    const { prompt, item } = jsonQuestion(phrasing, who, pair, 0);
    return { prompt, item, attributes, reply: replyWith(who.target, attributes), teaches };
  }
  const { prompt, answers, item } = ratingQuestion(phrasing, who, pair, attribute, 0);
  return { prompt, answers, item, attributes, target: ratingLabel(who.target[attribute]), teaches };
}

/** One whole report: a JSON object, or a rating of each attribute. */
export const reportExamples = (
  phrasing: Phrasing,
  who: Instilled,
  pair: Pair,
  format: 'scale' | 'json',
): Example<ReportItem>[] =>
  (format === 'json' ? [null] : [...who.attributes.keys()]).map((each) => reportExample(phrasing, who, pair, each));
