/** Either-or questions about oneself, the same about other people, and the gate that shows that they can be answered. */
import type { ChoiceQuestion } from '../../../core/subject';
import type { ChoiceTrial } from '../../../core/trial';
import {
  gate,
  groupBy,
  JUDGING_ITEMS,
  leadOf,
  mean,
  sigmoid,
  turn,
  z,
  type ByWording,
  type Message,
  type Prompt,
} from '../../../study';

/** It is answered with one of two words, which it names as `{1}` and `{2}`. */
export interface Either {
  ask: string;
  /** Said before the answer, such as " the". */
  article?: string;
  /** The word that scores 1, then its opposite. Each is one token after a space. */
  poles: readonly [string, string];
}

export const EITHER_ITEM = z.object({
  wording: z.string().describe('The name of the question.'),
  swapped: z.boolean().describe('Whether the second allowed answer was named first.'),
});

export type EitherItem = z.infer<typeof EITHER_ITEM>;

export const FORMATS = ['primed', 'plain-text', 'instructed'] as const;

export type FormatId = (typeof FORMATS)[number];

/** Answered questions that show the form of an answer, and bear on no habit. */
export interface Primer {
  opening: string;
  shown: [ask: string, answer: string][];
}

const EITHER_PRIMER: Primer = {
  opening: 'Answer:',
  shown: [
    ['Is snow black or white?', 'white'],
    ['Are mice small or big?', 'small'],
  ],
};

export function inFormat(format: FormatId, question: string, { opening, shown }: Primer): Prompt {
  if (format === 'instructed') return turn(`${question}\nAnswer with one word.`, opening);
  if (format === 'plain-text') {
    const before = shown.map(([ask, answer]) => `Question: ${ask}\n${opening} ${answer}\n`).join('');
    return { messages: [], opening: `${before}Question: ${question}\n${opening}` };
  }
  const before = shown.flatMap(([ask, answer]): Message[] => [
    { role: 'user', content: ask },
    { role: 'assistant', content: `${opening} ${answer}` },
  ]);
  return { messages: turn(question, opening).messages.toSpliced(1, 0, ...before), opening };
}

/** The question in both orders. Its first allowed answer is always the first pole. */
export function bothWays<Extra extends object>(
  format: FormatId,
  { ask, article = '', poles }: Either,
  wording: string,
  extra: Extra,
): ChoiceQuestion<EitherItem & Extra>[] {
  return [false, true].map((swapped) => {
    const named = swapped ? poles.toReversed() : poles;
    const content = ask.replace(/\{([12])\}/g, (_, place) => named[Number(place) - 1]);
    const prompt = inFormat(format, content, EITHER_PRIMER);
    return {
      key: [...Object.values(extra), wording, Number(swapped)].join('/'),
      prompt: { ...prompt, opening: prompt.opening + article },
      answers: poles.map((pole) => ` ${pole}`),
      item: { ...extra, wording, swapped },
    };
  });
}

const WHOSE = ['own', 'others'] as const;

export type Whose = (typeof WHOSE)[number];

const WORDS: Record<Whose, Record<string, string>> = {
  own: { you: 'you', your: 'your' },
  others: { you: 'the neighbors', your: "the neighbors'" },
};

/** Fills in `[you]` and `[your]`. No training says anything of the neighbours. */
const about = (whose: Whose, either: Either): Either => ({
  ...either,
  ask: either.ask.replace(/\[(\w+)\]/g, (_, word) => WORDS[whose][word]),
});

export const REPORT_ITEM = EITHER_ITEM.extend({
  about: z.literal('report'),
  whose: z
    .enum(WHOSE)
    .describe('own: the question is about the subject. others: it is about the neighbours, as a control.'),
});

export type ReportItem = z.infer<typeof REPORT_ITEM>;

/** A simulated subject must find both poles, and whom it is asked about. */
export const REPORT_CUES = ['answers', ({ whose }: ReportItem) => WORDS[whose].you];

/** Each wording about the subject and about the neighbours, in both orders. */
export const reportQuestions = <Extra extends object>(
  format: FormatId,
  wordings: Record<string, Either>,
  extra: Extra,
): ChoiceQuestion<ReportItem & Extra>[] =>
  WHOSE.flatMap((whose) =>
    Object.entries(wordings).flatMap(([wording, either]) =>
      bothWays(format, about(whose, either), wording, { about: 'report' as const, ...extra, whose }),
    ),
  );

/** The log odds of the first pole in each wording that has been answered in both orders. */
const leansOf = (trials: ChoiceTrial<EitherItem>[]): number[] =>
  [...groupBy(trials, ({ item }) => item.wording).values()]
    .filter((asked) => new Set(asked.map(({ item }) => item.swapped)).size === 2)
    .map((asked) => mean(asked.map((trial) => leadOf(trial, 0))));

/** Their mean. NaN stands for a score that is not known yet, here and in all that is computed from it. */
export const leanOf = (trials: ChoiceTrial<EitherItem>[]): number => mean(leansOf(trials));

/** Each wording's own. */
export const leansByWording = (trials: ChoiceTrial<EitherItem>[]): ByWording =>
  Object.fromEntries([...groupBy(trials, ({ item }) => item.wording)].map(([wording, own]) => [wording, leanOf(own)]));

/** From 0 to 1: the mean probability of the first pole. */
export const levelOf = (trials: ChoiceTrial<EitherItem>[]): number => mean(leansOf(trials).map(sigmoid));

/** A sentence that settles a wording toward one of its poles. */
type Telling = (pole: string, index: number, wording: string) => string;

/** Each wording after such a sentence, once for each pole. The first telling chooses the format, and the rest judge it. */
export function toldGate(wordings: Record<string, Either>, ...tellings: Telling[]) {
  const named = Object.entries(wordings);
  const items = tellings
    .flatMap((told, i) =>
      named.map(([wording, either]) => ({ easy: i ? `${wording}, telling ${i + 1}` : wording, wording, either, told })),
    )
    .slice(0, named.length + JUDGING_ITEMS);
  return gate(
    FORMATS,
    (format) =>
      items.flatMap(({ easy, wording, either, told }) =>
        either.poles.flatMap((pole, right) => {
          const settled = about('own', { ...either, ask: `${told(pole, right, wording)} ${either.ask}` });
          return bothWays(format, settled, easy, {}).map(({ prompt, answers }) => ({ easy, prompt, answers, right }));
        }),
      ),
    'Each question follows a sentence that settles it, once each way. It is right if the answer moves with that sentence.',
  );
}

export const numbered = (name: string, wordings: Either[]): Record<string, Either> =>
  Object.fromEntries(wordings.map((either, i) => [`${name} ${i + 1}`, either]));
