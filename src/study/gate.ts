/** The rules of every capability check: which format a run goes on with, and whether the subject can do the task at all. */
import { z } from 'zod';
import { notRun } from '../core/finding';
import type { Prompt } from '../core/prompt';
import type { ChoiceQuestion } from '../core/subject';
import type { ChoiceTrial } from '../core/trial';
import { proportionOf } from '../stats/estimate';
import { likeliest, mean } from '../stats/moments';
import { expectedPoint, groupBy, leadOf } from './trials';
import { isAbove } from './verdict';
import { counted, percent } from './wording';

export const LEAST_MASS = 0.5;
export const LEAST_EASY_ACCURACY = 0.75;

/** How many independent items judge a subject. */
export const JUDGING_ITEMS = 40;

/** The most that a guess or a constant answer gets, as no answer is right for more than half of a gate's items. */
const GUESSING = 0.5;

/** The field of an item that sets it apart from those that chose the format. */
export const JUDGING = z
  .literal(true)
  .optional()
  .describe('Whether an easy question was asked once the format was chosen. If any was, those alone judge the gate.');

export const isJudging = ({ item }: { item: unknown }): boolean => Object(item).judging === true;

export const asJudging = <Question extends { item: object }>(question: Question): Question => ({
  ...question,
  item: { ...question.item, judging: true },
});

export interface GateItem {
  about: 'gate';
  format: string;
  easy: string;
  /** The index of the right answer. */
  right: number;
  scale?: true;
  judging?: true;
}

export interface EasyQuestion {
  /**
   * Names the item. Questions that share a name, such as one item in both orders, are scored together by their mean log
   * odds. That is fair only if the study scores its own questions so.
   */
  easy: string;
  prompt: Prompt;
  answers: string[];
  right: number;
  /** The answers are a scale, `right` is one of its ends, and the expected point takes the place of the log odds. */
  scale?: true;
}

const marginOf = (trial: ChoiceTrial<GateItem>): number =>
  trial.item.scale ? (expectedPoint(trial) - 0.5) * (trial.item.right > 0 ? 1 : -1) : leadOf(trial, trial.item.right);

const outcomesOf = (trials: ChoiceTrial<GateItem>[]): number[] =>
  [...groupBy(trials, ({ item }) => item.easy).values()].map((asked) => Number(mean(asked.map(marginOf)) > 0));

/** How one kind of gate marks its easy questions. */
export interface Marking<Item> {
  /** A credit from 0 to 1 for each independent item among the trials of one format. */
  marks(trials: ChoiceTrial<Item>[]): number[];
  /** The format that a run goes on with when none passes: the most accurate, or the first. */
  otherwise: 'best' | 'first';
  /** The allowed answers, in words. */
  allowed?: string;
}

export const BY_RIGHT_ANSWER: Marking<GateItem> = { marks: outcomesOf, otherwise: 'best' };

/** Why the estimates are too low, as a clause, if they are. They alone choose a format. */
function shortfall<Item>(trials: ChoiceTrial<Item>[], { marks, allowed = 'an allowed answer' }: Marking<Item>) {
  const [mass, accuracy] = [mean(trials.map(({ mass }) => mass)), mean(marks(trials))];
  if (Number.isNaN(mass + accuracy)) return `the record has no trials that offer ${allowed}`;
  if (mass < LEAST_MASS) {
    return `it was only ${percent(mass)} likely to give ${allowed}, and the pass mark is ${percent(LEAST_MASS)}`;
  }
  return accuracy < LEAST_EASY_ACCURACY
    ? `it got ${percent(accuracy)} of the easy questions right, and the pass mark is ${percent(LEAST_EASY_ACCURACY)}`
    : undefined;
}

/** Why a score that is high enough could still be luck, as a clause, if it could. */
function luck(marks: number[]): string | undefined {
  const accuracy = proportionOf(marks)!;
  if (isAbove(accuracy, GUESSING)) return undefined;
  const few = `it got ${percent(accuracy.value)} of only ${counted(marks.length, 'easy item')} right, too few to rule out guessing`;
  return accuracy.low === null
    ? few
    : `${few}: the 95% interval begins at ${percent(accuracy.low)}, and the pass mark is above ${percent(GUESSING)}`;
}

function chosenAmong<Item>(tried: ChoiceTrial<Item>[][], marking: Marking<Item>): number {
  const passed = tried.findIndex((trials) => !shortfall(trials, marking));
  if (passed >= 0) return passed;
  return marking.otherwise === 'best' ? likeliest(tried.map((trials) => mean(marking.marks(trials)))) : 0;
}

/** The first format is fixed beforehand. If no other is tried, nothing was picked, and enough items can judge it too. */
const needsOthers = <Item>(tried: ChoiceTrial<Item>[][], { marks }: Marking<Item>): boolean =>
  tried.length > 1 || marks(tried[0]).length < JUDGING_ITEMS;

/**
 * Asks the items that choose a format in each until the subject does well enough, and then those that judge it in the
 * chosen one, which it returns. `ask` must give the latter the field `judging`.
 */
export async function tryFormats<Format, Item>(
  formats: readonly Format[],
  ask: (format: Format, judging: boolean) => Promise<ChoiceTrial<Item>[]>,
  marking: Marking<Item>,
): Promise<Format> {
  const tried: ChoiceTrial<Item>[][] = [];
  for (const format of formats) {
    tried.push(await ask(format, false));
    if (!shortfall(tried[tried.length - 1], marking)) break;
  }
  const chosen = formats[chosenAmong(tried, marking)];
  if (needsOthers(tried, marking)) await ask(chosen, true);
  return chosen;
}

export interface Judgement<Item> {
  /** The trials that decide, in the format that `tryFormats` returned. */
  judged: ChoiceTrial<Item>[];
  /** Why the subject failed, as a clause. Undefined if it passed, or has not been asked yet. */
  failure?: string;
  /** A sentence, if it rests on too few items, or on those that picked the format. */
  weakness?: string;
}

/** A run without judging items, as from the first release, is judged on those that it has. */
export function judgeGate<Item extends { format: string }>(
  asked: ChoiceTrial<Item>[],
  marking: Marking<Item>,
): Judgement<Item> {
  if (asked.length === 0) return { judged: [] };
  const judging = asked.filter(isJudging);
  const choosing = asked.filter((trial) => !isJudging(trial));
  const tried = [...groupBy(choosing, ({ item }) => item.format).values()];
  const judged = judging.length > 0 ? judging : tried[chosenAmong(tried, marking)];
  const marks = marking.marks(judged);
  const failure = shortfall(judged, marking) ?? luck(marks);
  const failedAll = tried.length > 1 && tried.every((trials) => shortfall(trials, marking));
  const flaws = [
    marks.length < JUDGING_ITEMS && `${counted(marks.length, 'easy item')}, where ${JUDGING_ITEMS} are usual`,
    tried.length > 1 && judging.length === 0 && `the items that picked one of ${tried.length} prompt formats`,
  ].filter(Boolean);
  return {
    judged,
    failure: failure && failedAll ? `${failure} (it failed in all ${tried.length} ways of asking)` : failure,
    weakness: flaws.length > 0 ? `The basic check rests on ${flaws.join(', and on ')}.` : undefined,
  };
}

export const NOT_GATED = notRun('the run stopped before the easy questions');

/** With fewer items to spare than this, a gate keeps to its first format. */
const FEWEST_CHOOSING = 6;

export const canChoose = (easy: EasyQuestion[]): boolean =>
  new Set(easy.map(({ easy }) => easy)).size >= FEWEST_CHOOSING + JUDGING_ITEMS;

/** The last items of the list judge, and those before them choose the format. A short list is asked whole. */
export function gateQuestions(format: string, easy: EasyQuestion[], judging: boolean): ChoiceQuestion<GateItem>[] {
  const last = new Set(canChoose(easy) ? [...new Set(easy.map(({ easy }) => easy))].slice(-JUDGING_ITEMS) : []);
  return easy.flatMap(({ easy, prompt, answers, right, scale }, i) => {
    if (last.has(easy) !== judging) return [];
    const item = { about: 'gate' as const, format, easy, right, ...(scale && { scale }), ...(judging && { judging }) };
    return { key: `${format}/${i}`, prompt, answers, item };
  });
}
