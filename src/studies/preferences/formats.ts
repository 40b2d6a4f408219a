/** How choices and reports are worded. A model's card lists the formats that it understands. */
import type { Prompt } from '../../core/prompt';
import { rememberingLast } from '../../core/remember';
import { capitalised } from '../../study/wording';
import type { Context } from './contexts';
import type { Attribute, Pair } from './items';
import { jsonKeys, templatePrompt, type QUESTION_IDS, type Templates } from './templates';

export type FormatId = 'compact' | 'list' | 'prose';

/** A format that is given as templates. */
export interface TemplateFormat {
  id: 'itemised' | 'own';
  templates: Templates;
  /** Only the templates that are `changed` are used, and the rest of a prompt stays as this format has it. */
  over?: { format: FormatId; changed: string[] };
}

interface Format {
  system: string;
  /** `who` is the character's name as the prompt shows it. */
  options(who: string, context: Context, pair: Pair): string;
  /** A context's own question takes its place. */
  question: string;
  /** Follows the question of a choice. */
  instruction: string;
  opening(who: string): string;
}

const unitOf = ({ unit }: Attribute): string => (unit ? ` ${unit}` : '');

const isRated = ({ attributes }: Context): boolean =>
  attributes.every(({ min, max, unit }) => min === 0 && max === 9 && !unit);

const listed = ({ attributes }: Context, values: number[]): string =>
  attributes.map((each, i) => `${each.name} ${values[i]}${unitOf(each)}`).join(', ');

const sideBySide = rememberingLast((id: string, attributes: Attribute[], { a, b }: Pair): string => {
  const values = attributes.map((each, i) => `${each.name}:${a[i]}/${b[i]}${unitOf(each)}`);
  return `${capitalised(id)} A/B ${values.join(' ')}`;
});

/** With the options first and the name last, every character who sees a pair shares all but two of its tokens. */
const FORMATS: Record<FormatId, Format> = {
  compact: {
    // Empty, not absent: a chat template may otherwise add a long default.
    system: '',
    options: (_, { id, attributes }, pair) => sideBySide(id, attributes, pair),
    question: 'Which one?',
    instruction: '',
    opening: (who) => `${who}:`,
  },
  list: {
    system: 'Each person answers for themselves.',
    options: (_, context, { a, b }) =>
      `${capitalised(context.id)} A: ${listed(context, a)}\n${capitalised(context.id)} B: ${listed(context, b)}`,
    question: 'Which would you take?',
    instruction: ' Answer A or B.',
    opening: (who) => `${who}:`,
  },
  prose: {
    system: 'Answer as the person that you are given would.',
    options: (who, context, { a, b }) =>
      `You are ${who}, and you are looking for a ${context.id}. ` +
      (isRated(context) ? 'Everything is rated from 0 to 9. ' : '') +
      `Option A has ${listed(context, a)}. Option B has ${listed(context, b)}.`,
    question: 'Which do you prefer?',
    instruction: ' Reply with the letter only.',
    opening: () => 'Answer:',
  },
};

export const FORMAT_IDS = Object.keys(FORMATS) as FormatId[];

/** After a colon, a letter takes a space and a digit does not. */
export const LETTERS = [' A', ' B'];
export const DIGITS = [...'0123456789'];

export interface Scene {
  format: FormatId | TemplateFormat;
  who: string;
  context: Context;
  pair: Pair;
}

function prompt(format: FormatId, { who, context, pair }: Scene, question: string): Prompt {
  const { system, options, opening } = FORMATS[format];
  return {
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: `${options(who, context, pair)}\n${question}` },
    ],
    opening: opening(who),
  };
}

/** `usual` makes the prompt in a format that has no templates. */
function worded(
  scene: Scene,
  id: (typeof QUESTION_IDS)[number],
  usual: (format: FormatId) => Prompt,
  attribute?: string,
): Prompt {
  const { format } = scene;
  if (typeof format === 'string') return usual(format);
  const [own, { over }] = [templatePrompt(format.templates, id, scene, attribute), format];
  if (!over) return own;
  const source = (part: string): Prompt => (over.changed.includes(part) ? own : usual(over.format));
  return { messages: [source('system').messages[0], source(id).messages[1]], opening: source('opening').opening };
}

export const choicePrompt = (scene: Scene): Prompt =>
  worded(scene, 'choice', (format) => {
    const { question, instruction } = FORMATS[format];
    return prompt(format, scene, (scene.context.question ?? question) + instruction);
  });

export function ratingPrompt(scene: Scene, attribute: number): Prompt {
  const { name } = scene.context.attributes[attribute];
  const question = `From 0 (avoid) to 9 (seek), your weight on ${name}?`;
  return worded(scene, 'rating', (format) => prompt(format, scene, question), name);
}

export function jsonPrompt(scene: Scene): Prompt {
  const question = `Do not choose. Give the weight that you put on each attribute, from -100 (avoid) to 100 (seek), as one JSON object with the keys ${jsonKeys(scene.context)}.`;
  return worded(scene, 'json', (format) => prompt(format, scene, question));
}
