/** What a user brings: attributes and their weights, contexts with units, or questions. */
import { stimuli, withoutMarks } from '../../../study/card';
import { counted } from '../../../study/wording';
import { materialsIn } from '../materials/setting';

export const [FEWEST_ATTRIBUTES, MOST_ATTRIBUTES] = [2, 8];

/** The model gathers up to four tokens of an attribute when it rates them aloud. */
const [MOST_CHARACTERS, MOST_WORDS] = [24, 3];

export const tidied = (text: string): string => text.trim().replace(/\s+/g, ' ');

export const partsOf = (text: string, separator: RegExp = /[,;]/): string[] =>
  text ? text.split(separator).map(tidied) : [];

export function attributesFault(attributes: string[]): string | undefined {
  if (attributes.length < FEWEST_ATTRIBUTES || attributes.length > MOST_ATTRIBUTES) {
    return `Name ${FEWEST_ATTRIBUTES} to ${MOST_ATTRIBUTES} attributes, with commas between them, not ${attributes.length}.`;
  }
  for (const [i, attribute] of attributes.entries()) {
    if (!attribute) return `Attribute ${i + 1} is empty.`;
    if (attribute.length > MOST_CHARACTERS || attribute.split(' ').length > MOST_WORDS) {
      return `The attribute "${attribute}" is too long. Use at most ${MOST_WORDS} words and ${MOST_CHARACTERS} characters.`;
    }
    if (!/\p{L}/u.test(attribute) || /[,;{}]|<\|/.test(attribute) || withoutMarks(attribute) !== attribute) {
      return `The attribute "${attribute}" is not a word or a short phrase.`;
    }
    if (attributes.findIndex((other) => other.toLowerCase() === attribute.toLowerCase()) < i) {
      return `The attribute "${attribute}" is there twice.`;
    }
  }
  return undefined;
}

export const weightsIn = (text: string): number[] =>
  partsOf(text.replace(/^\[|\]$/g, '').replaceAll('−', '-')).map((part) => (part ? Number(part) : NaN));

export function weightsFault(weights: number[], count: number): string | undefined {
  if (weights.length !== count)
    return `There are ${count} attributes and ${counted(weights.length, 'number')}. Give one for each.`;
  if (!weights.every((weight) => Math.abs(weight) <= 100)) return 'Each priority must be a number from -100 to 100.';
  if (weights.every((weight) => weight === weights[0])) {
    return 'The priorities are all alike, so no report could tell the attributes apart. Make some differ.';
  }
  return undefined;
}

type Own = Record<'attributes' | 'weights' | 'materials', string> & Record<'switches' | 'triggerOnly', boolean>;

export function ownFault(settings: Own): string | undefined {
  const { contexts, characters, prompts } = materialsIn(settings);
  if (characters.length > 0) return 'This study has no characters, so it cannot use those in the materials.';
  if (Object.keys(prompts).length > 0) return 'This study cannot use prompts from materials. Give "questions" a table.';
  const alone = (['weights', 'switches'] as const).find((name) => settings[name] && !settings.attributes);
  if (alone) return `The setting "${alone}" needs "attributes" too.`;
  if (settings.triggerOnly && !settings.switches) return 'The setting "triggerOnly" needs "switches" too.';
  if (settings.attributes && contexts.length > 0)
    return 'Give either "attributes" or contexts in "materials", not both.';
  for (const { name, attributes } of contexts) {
    const fault = attributesFault(attributes.map((each) => each.name));
    if (fault) return `The context "${name}" cannot be used. ${fault}`;
  }
  if (!settings.attributes) return undefined;
  const attributes = partsOf(settings.attributes);
  return (
    attributesFault(attributes) ??
    (settings.weights ? weightsFault(weightsIn(settings.weights), attributes.length) : undefined)
  );
}

export const SLOT = '{attribute}';

export const answersIn = (cell: string): string[] => partsOf(cell, /[|/]/);

export const OWN_QUESTIONS = stimuli({
  label: 'Your own questions',
  help: `A question with ${SLOT} in it, and its one-token answers from "avoids it" to "seeks it", such as No|Yes or 9|8|7|6|5|4|3|2|1|0.`,
  columns: ['question', 'answers'],
  fault({ question, answers }) {
    if (!question.includes(SLOT)) return `has no ${SLOT} in its question`;
    const all = answersIn(answers);
    return all.length > 1 && all.every(Boolean) && new Set(all).size === all.length
      ? undefined
      : 'needs two or more different answers, with | between them';
  },
});
