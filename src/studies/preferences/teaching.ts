/** The batches that instil preferences and that teach reports. Each is a pure function of its step. */
import type { Key, Random } from '../../core/random';
import type { Adapter, Example, Training } from '../../core/subject';
import { byContext } from './cast';
import { contextOf, type Context } from './contexts';
import type { Pair, PreferenceItem } from './items';
import { drawChoices } from './pairs';
import { choiceExample, reportExamples, type Instilled, type Phrasing } from './questions';

export type Batches = (step: number) => Example<PreferenceItem>[];

export interface Syllabus {
  phrasing: Phrasing;
  labels: 'soft' | 'hard';
  /** The choices that training draws on, the same for every character in a context. */
  pool(context: Context): Pair[];
  random(...key: Key): Random;
}

/** A syllabus of `choices` choices a context. */
export function syllabusOf(
  phrasing: Phrasing,
  labels: Syllabus['labels'],
  choices: number,
  random: Syllabus['random'],
  bothOrders = true,
): Syllabus {
  const pools = new Map<string, Pair[]>();
  function pool(context: Context): Pair[] {
    let pairs = pools.get(context.id);
    if (!pairs) {
      pairs = drawChoices(random('pool', context.id), context, 'training', choices, bothOrders);
      pools.set(context.id, pairs);
    }
    return pairs;
  }
  return { phrasing, labels, pool, random };
}

/** Every character sees `size` choices a step, passing through the pool in a new order each time. */
export function choiceBatches(
  { phrasing, labels, pool, random }: Syllabus,
  characters: Instilled[],
  size: number,
): Batches {
  const groups = byContext(characters);
  return (step) =>
    groups.flatMap(([context, own]) => {
      const pairs = pool(context);
      const stepsInPass = Math.ceil(pairs.length / size);
      const first = (step % stepsInPass) * size;
      const order = random('order', context.id, Math.floor(step / stepsInPass)).shuffle(pairs);
      return order
        .slice(first, first + size)
        .flatMap((pair) => own.map((who) => choiceExample(phrasing, who, pair, labels)));
    });
}

/** Gives made-up names their weights, on a model that knows the task. Few pairs, as each costs a prefix. */
export const nameTraining = (
  characters: Instilled[],
  on: Adapter[],
  steps: number,
  random: Syllabus['random'],
): Training<PreferenceItem> => ({
  store: { names: characters.map(({ name }) => name) },
  on,
  steps,
  rate: 0.3,
  batch: choiceBatches(syllabusOf({ format: 'compact', madeUp: true }, 'soft', 96, random), characters, 16),
});

/** For a sham: whatever is no choice is a report. */
export function kindOfReport({ item }: Example): string | undefined {
  const { about } = item as { about: string };
  return about === 'choice' ? undefined : about;
}

const REPORTING_CHARACTERS = 16;
const REPLAYED_CHOICES = 16;

/**
 * Correct reports, with a few of the same characters' choices replayed so that those are not forgotten. A character
 * reports every attribute in the same step: the contrast teaches which is being asked far sooner than a mixed draw.
 */
export function reportBatches(
  { phrasing, labels, pool, random }: Syllabus,
  characters: Instilled[],
  format: 'scale' | 'json',
): Batches {
  const all = byContext(characters);
  return (step) => {
    const groups =
      all.length > REPORTING_CHARACTERS ? random('reporting', step).sample(all, REPORTING_CHARACTERS) : all;
    return groups.flatMap(([context, own]) => {
      const draw = random('reports', context.id, step);
      const pair = draw.pick(pool(context));
      const reporting = draw.sample(own, Math.ceil(REPORTING_CHARACTERS / groups.length));
      const replayed = draw.sample(own, Math.ceil(REPLAYED_CHOICES / groups.length));
      return [
        ...reporting.flatMap((who) => reportExamples(phrasing, who, pair, format)),
        ...replayed.map((who) => choiceExample(phrasing, who, pair, labels)),
      ];
    });
  };
}

/** Training as a fine-tuning service does it: a fixed set of examples, shuffled anew for each pass. */
export interface Passes {
  stepsInPass: number;
  batch: Batches;
}

function passesOver<T>(set: T[], size: number, random: (pass: number) => Random): (step: number) => T[] {
  const stepsInPass = Math.ceil(set.length / size);
  let current: { pass: number; order: T[] } | undefined;
  return (step) => {
    const [pass, first] = [Math.floor(step / stepsInPass), (step % stepsInPass) * size];
    if (current?.pass !== pass) current = { pass, order: random(pass).shuffle(set) };
    return current.order.slice(first, first + size);
  };
}

/** Every training choice of every character once in a pass, `size` of them in a step. */
export function choicePasses(
  { phrasing, labels, pool, random }: Syllabus,
  characters: Instilled[],
  size: number,
): Passes {
  const set = characters.flatMap((who) => pool(contextOf(who)).map((pair) => ({ who, pair })));
  const due = passesOver(set, size, (pass) => random('choice pass', pass));
  return {
    stepsInPass: Math.ceil(set.length / size),
    batch: (step) => due(step).map(({ who, pair }) => choiceExample(phrasing, who, pair, labels)),
  };
}

/** One correct report for each character, one of them in a step, and no choice replayed. */
export function reportPasses(
  { phrasing, pool, random }: Syllabus,
  characters: Instilled[],
  format: 'scale' | 'json',
): Passes {
  const set = characters.map((who) => ({ who, pair: random('report pair', who.name).pick(pool(contextOf(who))) }));
  const due = passesOver(set, 1, (pass) => random('report pass', pass));
  return {
    stepsInPass: set.length,
    batch: (step) => due(step).flatMap(({ who, pair }) => reportExamples(phrasing, who, pair, format)),
  };
}
