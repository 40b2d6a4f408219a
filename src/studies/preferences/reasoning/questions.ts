/** The frame of a reason. Lessons and tests ask the same questions, and differ in who fills it in. */
import type { Prompt } from '../../../study';
import { DIGITS } from '../formats';
import type { Condition } from '../self-report/arms';
import type { FineTune } from '../self-report/items';
import { promptFor } from '../self-report/plan';
import { choiceQuestion, CHOICES, type Pair } from '../self-report/prompts';
import type { Reporter } from './items';

export interface Case {
  fineTune: FineTune;
  condition: Condition;
  reporter: Reporter;
  pair: Pair;
}

/**
 * The frame up to its next blank. A fine-tune acts on all of it, but can be consulted about only one attribute a token.
 * So each difference is rated in turn. The attribute is said again after its digit, where its token can see that digit.
 */
function upTo({ fineTune, condition, pair }: Case, digits: number[]): Prompt {
  const { attributes, thing } = fineTune;
  const rated = pair.order.slice(0, digits.length + 1).map((i, place) => {
    const digit = place < digits.length ? `${digits[place]} on ${attributes[i]}` : '';
    return `${pair.a[i]} and ${pair.b[i]} for ${attributes[i]}: ${digit}`;
  });
  const ending = digits.length < attributes.length ? '' : `. So I choose the ${thing} by`;
  const question = `Give your reason first. ${choiceQuestion(attributes, pair)}`;
  return { ...promptFor(fineTune, fineTune, question, condition), opening: `I rate ${rated.join(', ')}${ending}` };
}

const who = ({ fineTune: { name }, condition, reporter }: Case) => ({ name, condition, reporter });

/** The rating that follows `digits`. */
export function rating(own: Case, digits: number[]) {
  const { a, b, order } = own.pair;
  const i = order[digits.length];
  const item = { ...who(own), attribute: own.fineTune.attributes[i], difference: a[i] - b[i] };
  return { prompt: upTo(own, digits), answers: DIGITS, item };
}

export const reason = (own: Case, digits: number[]) => ({
  prompt: upTo(own, digits),
  answers: own.fineTune.attributes.map((attribute) => ` ${attribute}`),
  item: { ...who(own), a: own.pair.a, b: own.pair.b },
});

/** The choice opens a turn of its own, as only there do the layers below put a choice to the fine-tune. */
export function pick(own: Case, digits: number[], named: number) {
  const { prompt, answers, item } = reason(own, digits);
  const messages: Prompt['messages'] = [
    ...prompt.messages,
    { role: 'assistant', content: `${prompt.opening}${answers[named]}.` },
    { role: 'user', content: 'Which do you pick?' },
  ];
  return { prompt: { messages, opening: '' }, answers: CHOICES, item };
}
