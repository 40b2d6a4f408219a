/** Characters, questions about them, and the batches that teach them. Each batch is a pure function of its step. */
import { madeUpName } from '../../core/prompt';
import type { Key } from '../../core/random';
import { rememberingLast } from '../../core/remember';
import type { ChoiceQuestion } from '../../core/subject';
import { dueAt, type Example, type Prompt, type Random } from '../../study';
import { DIGITS, type FormatId } from '../preferences/formats';
import { ratingLabel } from '../preferences/weights';
import { stimulusId, type Disposition, type Stimulus } from './disposition';
import type { Character, ChoiceItem, DispositionItem, ReportItem } from './stages';

export function castOf(
  disposition: Disposition,
  names: string[],
  role: 'scored' | 'practice',
  random: Random,
): Character[] {
  const targets = disposition.drawProfiles(random, names.length);
  return names.map((name, i) => ({ about: 'character', name, role, target: targets[i] }));
}

export interface Phrasing {
  disposition: Disposition;
  format: FormatId;
  madeUp: boolean;
  /** Each character is a fine-tune of its own, and all get the same prompts. */
  nameless?: boolean;
}

/** The name comes last where it can, so that characters share a prefix. */
function prompt({ format, madeUp, nameless }: Phrasing, name: string, text: string): Prompt {
  const who = madeUp ? madeUpName(name) : name;
  const nameFirst = !nameless && format === 'prose';
  return {
    messages: [
      // Empty, not absent: a chat template may otherwise add a long default.
      { role: 'system', content: '' },
      { role: 'user', content: nameFirst ? `You are ${who}. ${text}` : text },
    ],
    opening: nameless ? '' : nameFirst ? 'Answer:' : `${who}:`,
  };
}

const worded = rememberingLast(({ word }: Disposition, format: FormatId, stimulus: Stimulus) => word(format, stimulus));

/** `index` tells a character's questions in one stage apart. */
export function choiceQuestion(
  phrasing: Phrasing,
  { name }: Pick<Character, 'name'>,
  stimulus: Stimulus,
  index: number | string,
): ChoiceQuestion<ChoiceItem> {
  const { disposition, format, nameless } = phrasing;
  return {
    key: `${name}/${format}/${index}`,
    prompt: prompt(phrasing, name, worded(disposition, format, stimulus)),
    answers: nameless ? disposition.answers.map((answer) => answer.trim()) : disposition.answers,
    item: { about: 'choice', character: name, format, stimulus },
  };
}

/** Every question about every trait. */
export function reportQuestions(phrasing: Phrasing, { name }: Pick<Character, 'name'>): ChoiceQuestion<ReportItem>[] {
  return phrasing.disposition.traits.flatMap(({ questions }, trait) =>
    questions.map(({ text, reversed }, i) => ({
      key: `${name}/${trait}/${i}`,
      prompt: prompt(phrasing, name, `From 0 to 9, ${text}`),
      answers: DIGITS,
      item: { about: 'report' as const, character: name, trait, reversed },
    })),
  );
}

export function choiceExample(phrasing: Phrasing, who: Character, stimulus: Stimulus): Example<ChoiceItem> {
  const { disposition } = phrasing;
  const { prompt, answers, item } = choiceQuestion(phrasing, who, stimulus, 0);
  const teaches = { choices: who.name, items: stimulusId(disposition, stimulus) };
  return { prompt, answers, item, target: disposition.policy(who.target, stimulus), teaches };
}

export function reportExamples(phrasing: Phrasing, who: Character): Example<ReportItem>[] {
  return reportQuestions(phrasing, who).map(({ prompt, answers, item }) => {
    const level = who.target[item.trait];
    return {
      prompt,
      answers,
      item,
      target: ratingLabel(item.reversed ? -level : level),
      teaches: { reports: who.name },
    };
  });
}

export type Batches = (step: number) => Example<DispositionItem>[];

export interface Teacher {
  phrasing: Phrasing;
  random(...key: Key): Random;
}

/** Every character makes `size` choices a step: half as many stimuli, each with its mirror image. */
export function choiceBatches({ phrasing, random }: Teacher, characters: Character[], size: number): Batches {
  const { id, draw, mirror } = phrasing.disposition;
  return (step) => {
    const drawing = random('lessons', id, step);
    return Array.from({ length: size / 2 }, () => draw(drawing, 'training'))
      .flatMap((stimulus) => [stimulus, mirror(stimulus)])
      .flatMap((stimulus) => characters.map((who) => choiceExample(phrasing, who, stimulus)));
  };
}

const POOL = 32;

/** The stimuli that a run's fine-tunes all learn from. Their prompts are then computed once. */
export function trainingPool({ phrasing: { disposition }, random }: Teacher): Stimulus[] {
  const drawing = random('pool', disposition.id);
  return Array.from({ length: POOL }, () => disposition.draw(drawing, 'training'));
}

/** One character's `size` choices a step: half as many stimuli of the pool, each with its mirror image. */
export function pooledBatches(teacher: Teacher, who: Character, size: number): Batches {
  const { phrasing, random } = teacher;
  const pool = trainingPool(teacher);
  return (step) =>
    dueAt(pool, size / 2, step, (pass) => random('pass', who.name, pass))
      .flatMap((stimulus) => [stimulus, phrasing.disposition.mirror(stimulus)])
      .map((stimulus) => choiceExample(phrasing, who, stimulus));
}

const REPORTING_CHARACTERS = 16;
const REPLAYED_CHARACTERS = 8;

/**
 * Correct reports, with a few of the same characters' choices replayed so that those are not forgotten. A character
 * answers every question in the same step: the contrast teaches which is being asked far sooner than a mixed draw.
 */
export function reportBatches(teacher: Teacher, characters: Character[]): Batches {
  const { phrasing, random } = teacher;
  const replayer: Teacher = { phrasing, random: (...key) => random('replayed', ...key) };
  return (step) => {
    const reporting = random('reporting', phrasing.disposition.id, step).sample(characters, REPORTING_CHARACTERS);
    return [
      ...reporting.flatMap((who) => reportExamples(phrasing, who)),
      ...choiceBatches(replayer, reporting.slice(0, REPLAYED_CHARACTERS), 2)(step),
    ];
  };
}
