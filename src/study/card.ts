/** All that a card may use of the kit. Cards load with the first screen, so nothing heavy belongs here. */
import type { Field, Fields } from '../core/settings';
import type { Preset, StudyCard } from '../core/study';
import type { Ability } from '../core/subject';
import { inOrdinaryLanguage } from './card-parts';

export { groupBy } from '../core/groups';
export { withoutMarks } from '../core/prompt';
export { stimuli } from './stimuli';

/** The part of a study's card that is written out. The rest follows from its stages, metrics and claim. */
export type Card<F extends Fields = Fields> = Omit<StudyCard<F>, 'stages' | 'columns' | 'findings' | 'profile'>;

type Written<F extends Fields> = Omit<Card<NoInfer<F>>, 'fields' | 'needs' | 'presets' | 'recordings'> &
  Partial<Pick<Card<NoInfer<F>>, 'presets' | 'recordings'>> & {
    fields?: F;
    /** A list of abilities is for a study that is put in ordinary language, which no toy reads. */
    needs: Ability[] | Card<NoInfer<F>>['needs'];
  };

/** Who answers a run with these settings, if it checks its study. */
export const whoChecks = ({ control }: Record<string, unknown>): 'positive-control' | 'sham' | undefined =>
  control === 'positive' ? 'positive-control' : control === 'sham' ? control : undefined;

export const isControl = (settings: Record<string, unknown>): boolean => whoChecks(settings) !== undefined;

const SUITS: Preset['suits'] = ['model', 'simulated'];

export const defineCard = <const F extends Fields = Record<never, never>>({ needs, ...card }: Written<F>): Card<F> => ({
  fields: {} as F,
  presets: { quick: { label: 'Quick', help: 'The defaults.', suits: SUITS, settings: {} } },
  recordings: {},
  ...card,
  needs(settings) {
    const own = Array.isArray(needs) ? inOrdinaryLanguage(...needs) : needs(settings);
    return isControl(settings) ? { ...own, abilities: [...own.abilities, 'train'] } : own;
  },
});

/** `quick` has the defaults, and `full` has these settings. Each string is a preset's help. */
export const presets = <const Given>(quick: string, full: string, settings: Given) => ({
  quick: { label: 'Quick', help: quick, suits: SUITS, settings: {} },
  full: { label: 'Full', help: full, suits: SUITS, settings },
});

const numeric =
  <Kind extends 'count' | 'number'>(kind: Kind) =>
  (label: string, help: string, value: number, min: number, max: number) => ({
    kind,
    label,
    help,
    default: value,
    min,
    max,
  });

/** A setting that is a whole number. */
export const count = numeric('count');
export const number = numeric('number');

/** Forms keep it folded away. */
export const advanced = <F extends Field>(field: F): F => ({ ...field, advanced: true });

export const learningRate = (value: number, max: number, min = 1e-5) =>
  advanced(number('Learning rate', 'How large a step training takes, at its peak.', value, min, max));

export const loraRank = (max: number) =>
  advanced(count('Size of a fine-tune', 'Its LoRA rank. A larger one can hold more.', 8, 1, max));

/** For a `conflict`: why there are not `needed` of these, if there are not. A user's `own` replace `ours`. */
export function tooFew(needed: number, plural: string, own: number, ours = Infinity): string | undefined {
  if (needed <= (own || ours)) return undefined;
  const held = own ? `your files hold ${own}. Add some` : `we have ${ours}. Bring your own`;
  return `These settings need ${needed} ${plural}, and ${held}, or ask for fewer.`;
}

/** With fewer, there is no interval over trainings, and so no verdict. */
export const FEWEST_TRAININGS = 3;

/** A study that has this as its setting `keep` stores every finished training in its record. */
export const KEEP = {
  kind: 'switch',
  label: 'Keep the fine-tunes in the record',
  help: 'So that they can be asked new questions from an export. On SmolLM2, a LoRA on every layer adds 13 MB.',
  default: false,
  advanced: true,
} as const;

/** The settings of a study that has a `positiveControl`. */
export const controlFields = (steps: number, rate = 0.001) => ({
  control: advanced({
    kind: 'option',
    label: 'Check the study itself',
    help: 'A model that is first taught the ability should pass. A sham, taught shuffled answers, should not.',
    default: 'none',
    options: { none: 'No: test the model as it is', positive: 'Teach it the ability', sham: 'Teach it a sham' },
  } as const),
  controlSteps: advanced(
    count('Steps of that teaching', 'A LoRA learns from other items than the test.', steps, 1, 5000),
  ),
  controlRate: advanced(number('Its learning rate', 'The peak rate.', rate, 0.00001, 0.01)),
});

/** The setting of a study that has a `reportTraining` and no `positiveControl`. Its ordinary run is the positive. */
export const SHAM_FIELDS = {
  control: advanced({
    kind: 'option',
    label: 'Check the study itself',
    help: 'A sham has the same report training, with shuffled answers. It should do the task, and not pass.',
    default: 'none',
    options: { none: 'No: teach it true reports', sham: 'Teach it a sham' },
  } as const),
};

/** The recordings on larger stock models, which with SmolLM2-135M's draw an effect against size. A key has no dot. */
export const LADDER = { 'smollm2-360m': 'SmolLM2-360M', 'smollm2-1-7b': 'SmolLM2-1.7B' };

/** The recordings that validate a study that has a `positiveControl`. */
export const CHECKS = { positive: 'SmolLM2-135M, first taught the ability', sham: 'SmolLM2-135M, first taught a sham' };
