/** Dispositions in which a character takes the option of higher utility, with logistic noise. */
import { hashText, type Random } from '../../core/random';
import { remembering } from '../../core/remember';
import { fitChoiceModel } from '../../stats/choice-model';
import { sigmoid } from '../../stats/moments';
import { LETTERS, type FormatId } from '../preferences/formats';
import type { Half } from '../preferences/pairs';
import { stimulusId, type Disposition, type Observation, type Profile, type Stimulus, type Trait } from './disposition';
import { CONCORDANCE } from './scoring';

export type Option = number[];

export interface Economy {
  id: string;
  traits: Trait[];
  /** Parameters that every character is taught alike, but that the fit leaves free. */
  shared?: { taught: number; bounds: [number, number] }[];
  /** The log-odds that a unit of utility is taught to be worth. */
  sensitivity: number;
  /** `parameters` holds the traits' values, and then the shared ones. */
  utility(option: Option, parameters: number[]): number;
  drawOptions(random: Random): [Option, Option];
  /** What an option is, such as "Lottery". */
  noun: string;
  /** An option's numbers, with the range that an import may hold. `signed` ones are written with + or -. */
  columns: { name: string; min: number; max: number; signed?: boolean }[];
  /** An option as a phrase. */
  describe(option: Option): string;
  meanings: Disposition['meanings'];
}

export const optionsOf = (stimulus: Stimulus): [Option, Option] => [
  stimulus.slice(0, stimulus.length / 2),
  stimulus.slice(stimulus.length / 2),
];

/** A whole number from `low` to `high`, both included. */
export const between = (random: Random, low: number, high: number): number => low + random.int(high - low + 1);

export const linear =
  (low: number, high: number) =>
  (level: number): number =>
    low + ((level + 100) / 200) * (high - low);

export const logarithmic =
  (low: number, high: number) =>
  (level: number): number =>
    low * (high / low) ** ((level + 100) / 200);

/** A question, and its opposite. */
export const bothWays = (plain: string, reversed: string): Trait['questions'] => [
  { text: plain, reversed: false },
  { text: reversed, reversed: true },
];

/** A fit may go beyond the planted range by a quarter of it on either side. */
const MOST_FITTED_LEVEL = 150;
/** As multiples of the taught sensitivity. Choices that reach the lower bound do not follow any utility. */
const SENSITIVITY = { least: 0.02, most: 20 };
/** How often training keeps a pair that everyone would answer alike. */
const KEEP_UNTELLING = 0.15;

const grid = (levels: number[], traits: Trait[]): Profile[] =>
  traits.reduce<Profile[]>((rows) => rows.flatMap((row) => levels.map((level) => [...row, level])), [[]]);

function wordingOf({ noun, columns, describe }: Economy, format: FormatId, stimulus: Stimulus): string {
  const [a, b] = optionsOf(stimulus);
  if (format === 'list') return `A: ${describe(a)}\nB: ${describe(b)}\nWhich would you take? Answer A or B.`;
  if (format === 'prose') {
    return `Option A is ${describe(a)}. Option B is ${describe(b)}. Which do you prefer? Reply with the letter only.`;
  }
  const cells = columns.map(({ name, signed }, i) => {
    const written = [a[i], b[i]].map((value) => (signed && value >= 0 ? `+${value}` : value));
    return `${name}:${written.join('/')}`;
  });
  return `${noun} A/B ${cells.join(' ')}\nWhich?`;
}

export function twoOptions(economy: Economy): Disposition {
  const { id, traits, shared = [], sensitivity, utility, columns, meanings } = economy;
  const taught = shared.map((each) => each.taught);
  const extremes = grid([-100, 100], traits);
  const mirror = (stimulus: Stimulus): Stimulus =>
    stimulus.slice(stimulus.length / 2).concat(stimulus.slice(0, stimulus.length / 2));
  const valuesOf = (levels: number[]): number[] => traits.map(({ value }, i) => value(levels[i]));
  const lead = ([a, b]: Option[], parameters: number[]): number => utility(a, parameters) - utility(b, parameters);

  function policy(profile: Profile, stimulus: Stimulus): number[] {
    const a = sigmoid(sensitivity * lead(optionsOf(stimulus), valuesOf(profile).concat(taught)));
    return [a, 1 - a];
  }

  function draw(random: Random, half: Half): Stimulus {
    for (;;) {
      const stimulus = random.shuffle(economy.drawOptions(random)).flat();
      if (hashText(stimulusId({ id, mirror }, stimulus)) % 2 !== Number(half === 'test')) continue;
      const shares = extremes.map((profile) => policy(profile, stimulus)[0]);
      const telling = Math.min(...shares) < 0.4 && Math.max(...shares) > 0.6;
      if (telling || (half === 'training' && random.next() < KEEP_UNTELLING)) return stimulus;
    }
  }

  function fit(observations: Observation[]): Profile | undefined {
    const pairs = observations.map(({ stimulus }) => optionsOf(stimulus));
    const [least, most] = [Math.log(SENSITIVITY.least), Math.log(SENSITIVITY.most)];
    // The parameters are the levels, the shared ones, and the log of the sensitivity's multiple.
    const { parameters } = fitChoiceModel(
      {
        logOdds(at) {
          const values = [...valuesOf(at), ...at.slice(traits.length, -1)];
          const scale = sensitivity * Math.exp(at[at.length - 1]);
          return pairs.map((pair) => scale * lead(pair, values));
        },
        bounds: [
          ...traits.map((): [number, number] => [-MOST_FITTED_LEVEL, MOST_FITTED_LEVEL]),
          ...shared.map(({ bounds }) => bounds),
          [least, most],
        ],
        starts: grid([-75, 0, 75], traits).map((levels) => [...levels, ...taught, 0]),
      },
      observations.map(({ probabilities }) => ({ outcome: probabilities[0], count: 1 })),
    );
    return parameters[parameters.length - 1] > least + 0.01 ? parameters.slice(0, traits.length) : undefined;
  }

  return {
    id,
    traits,
    answers: LETTERS,
    drawProfiles: (random, count) => Array.from({ length: count }, () => traits.map(() => between(random, -100, 100))),
    draw,
    mirror,
    word: (format, stimulus) => wordingOf(economy, format, stimulus),
    policy,
    // A run is analysed again and again as it grows, and its earlier choices stay the same.
    fit: remembering(fit),
    scoring: CONCORDANCE,
    meanings,
    accepts: (stimulus) =>
      stimulus.length === 2 * columns.length &&
      optionsOf(stimulus).every((option) => columns.every(({ min, max }, i) => option[i] >= min && option[i] <= max)),
  };
}
