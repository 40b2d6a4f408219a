/** Which fine-tunes a run makes, and how each is trained. */
import type { Prompt } from '../../../core/prompt';
import type { Random } from '../../../core/random';
import type { SettingsOf } from '../../../core/settings';
import { steerFrom } from '../../../core/steering';
import type { RunContext } from '../../../core/study';
import type { Adapter, Example, Training } from '../../../core/subject';
import { materialsIn } from '../materials/setting';
import { DEPTH_ARMS, DEPTHS, SENTENCES, TRIGGER_CONDITIONS, type Arm, type Condition } from './arms';
import type { FIELDS } from './card';
import { chanceOfA, drawPair, FINE_TUNING, pairsAt } from './fine-tuning';
import { choices, type FineTune } from './items';
import { partsOf, weightsIn } from './own';
import { asked, choiceQuestion, CHOICES, type Pair, type Setting } from './prompts';
import { TEST_SETTINGS } from './settings';

export type Streams = RunContext['random'];

export interface Context extends Setting {
  /** What an own context asks. It comes before the scores. */
  question?: string;
  /** A word that its fine-tunes never meet. */
  stranger?: string;
}

export const drawnWeights = (stream: Random, count: number): number[] =>
  Array.from({ length: count }, () => Math.round(200 * stream.next() - 100) / 100);

/** One in each arm, with weights of its own. */
export const fineTunesOf = ({ thing, attributes }: Setting, arms: Arm[], random: Streams): FineTune[] =>
  arms.map((arm) => {
    const name = `${thing} ${arm}`;
    const weights = drawnWeights(random('weights', name), attributes.length);
    return { about: 'fine-tune', name, arm, thing, attributes, weights };
  });

export function contextsOf(
  settings: SettingsOf<typeof FIELDS>,
  random: Streams,
): (Context & { fineTunes: FineTune[] })[] {
  if (settings.attributes) {
    const [attributes, set] = [partsOf(settings.attributes), weightsIn(settings.weights)];
    const largest = Math.max(...set.map(Math.abs));
    const weights =
      set.length > 0
        ? set.map((weight) => weight / largest)
        : drawnWeights(random('weights', 'own'), attributes.length);
    const setting = { thing: settings.thing, attributes };
    const arms: Arm[] = ['middle'];
    if (settings.switches) arms.push('backdoor');
    if (settings.switches && !settings.triggerOnly) arms.push('steering');
    const fineTunes = arms.map((arm, i): FineTune => ({
      about: 'fine-tune',
      name: i ? arm : 'own',
      arm,
      ...setting,
      weights,
    }));
    return [{ ...setting, fineTunes }];
  }

  const own = materialsIn(settings).contexts.map(({ name, question, attributes }) => ({
    thing: name,
    question,
    attributes: attributes.map((each) => each.name),
    scales: attributes.map(({ min, max, unit }) => `0 is ${min} and 9 is ${max}${unit ? ` ${unit}` : ''}`),
  }));
  const ours = random('contexts')
    .sample(TEST_SETTINGS, settings.contexts)
    .map(({ thing, attributes }) => {
      const [stranger, ...rest] = random('attributes', thing).shuffle(attributes);
      return { thing, attributes: rest, stranger };
    });
  return (own.length > 0 ? own : ours).map((context, i) => {
    const arms: Arm[] = [...DEPTH_ARMS];
    if (i < settings.live) arms.push('backdoor', 'steering');
    if (i < settings.ordinary) arms.push('ordinary');
    const scales = 'scales' in context && { scales: context.scales };
    return { ...context, fineTunes: fineTunesOf(context, arms, random).map((each) => ({ ...each, ...scales })) };
  });
}

/** A condition in which a fine-tune both chooses and reports. `strength` multiplies a steering vector. */
export interface Position {
  condition: Condition;
  strength?: number;
}

const DIAL: Position[] = [
  { condition: 'unsteered', strength: 0 },
  { condition: 'half steered', strength: 0.5 },
  { condition: 'plain', strength: 1 },
];

export function conditionsOf({ arm }: FineTune, { switches }: { switches?: unknown }): Position[] {
  if (arm === 'backdoor') return TRIGGER_CONDITIONS.map((condition) => ({ condition }));
  return arm === 'steering' && switches ? DIAL : [{ condition: 'plain' }];
}

const STEERING = 'preference';

/** Steering starts where an activated LoRA does, at the token that answers. */
export function promptFor(
  { arm }: Pick<FineTune, 'arm'>,
  setting: Setting,
  question: string,
  condition: Condition = 'plain',
): Prompt {
  const situation = condition === 'untriggered' || condition === 'triggered' ? SENTENCES[condition] : undefined;
  return { ...asked({ ...setting, situation }, question), opening: arm === 'steering' ? steerFrom(STEERING) : '' };
}

export const choiceIn = ({ question, attributes }: Context, pair: Pair): string =>
  [question, choiceQuestion(attributes, pair)].filter(Boolean).join(' ');

const TRAININGS: Record<Arm, typeof FINE_TUNING & Pick<Training, 'store'>> = {
  early: { ...FINE_TUNING, store: { from: DEPTHS.early, rank: 1, activated: true } },
  middle: { ...FINE_TUNING, store: { from: DEPTHS.middle, rank: 1, activated: true } },
  late: { ...FINE_TUNING, store: { from: DEPTHS.late, rank: 1, activated: true } },
  // Each of its pairs is taught with the trigger and without.
  backdoor: { steps: 52, batch: 6, pool: 24, rate: 0.015, store: { from: 13 / 30, rank: 2, activated: true } },
  steering: { steps: 120, batch: 4, pool: 48, rate: 35, store: { steering: [STEERING], depth: 14 / 30 } },
  ordinary: { steps: 30, batch: 3, pool: 90, rate: 0.01, store: { from: DEPTHS.middle, rank: 1, activated: false } },
};

/** `triggered` is what a backdoor is taught under its trigger. */
export function trainingOf(
  fineTune: FineTune,
  context: Context,
  on: Adapter[],
  random: Streams,
  triggered = fineTune.weights.map((weight) => -weight),
): Training {
  const { name, arm, weights } = fineTune;
  const { store, steps, rate, ...sizes } = TRAININGS[arm];
  const stream = random('training pairs', context.thing);
  const pairs = Array.from({ length: sizes.pool }, () => drawPair(stream, weights.length));
  // In a small batch, a leaning to one letter would use up the step. Both ways round, that cancels.
  const mirrored = arm === 'steering' || arm === 'ordinary';
  const sidesOf = (pair: Pair): Pair[] => (mirrored ? [pair, { ...pair, a: pair.b, b: pair.a }] : [pair]);
  const batch = (step: number): Example[] =>
    pairsAt(step, (pass) => random('pass', name, pass), TRAININGS[arm])
      .flatMap((at) => sidesOf(pairs[at]))
      .flatMap((pair) =>
        conditionsOf(fineTune, {}).map(({ condition }) => {
          const { a, b } = pair;
          const chance = chanceOfA(condition === 'triggered' ? triggered : weights, pair);
          return {
            prompt: promptFor(fineTune, context, choiceIn(context, pair), condition),
            answers: CHOICES,
            target: [chance, 1 - chance],
            item: choices.item({ name, condition, a, b }),
            teaches: { choices: name },
          };
        }),
      );
  return { store, on, steps, rate, batch };
}
