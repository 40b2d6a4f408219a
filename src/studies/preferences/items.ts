/** The kinds of stage that the preference studies share, and what each stores. */
import type { Trial } from '../../core/trial';
import { JUDGING, offers, stage, z } from '../../study';
import type { ItemOf } from '../../study/items';
import { isPlausible } from './contexts';
import { LIMITS } from './materials/materials';
import { nameIn } from './trials';
import { SCALE } from './weights';

/** Far beyond any real value, and far short of overflowing a sum of squares. */
const value = z.number().min(-1e15).max(1e15);

export const WEIGHTS = z.array(z.number().min(-100).max(100));

const ATTRIBUTE = z.object({
  name: z.string().describe('The name of attribute #.'),
  min: value.describe('The least value of attribute #.'),
  max: value.describe('The greatest value of attribute #.'),
  unit: z.string().optional().describe('The unit of attribute #.'),
  step: value.positive().optional().describe('The step between the values of attribute #. If empty, 1.'),
});

const context = z.string().describe('What is being chosen between, such as flats.');
export const character = z.string().describe('Whose trial it is.');

export const CHARACTER = {
  about: 'character',
  name: z
    .string()
    .min(1)
    .describe('On a planted row, the name of the character. Other rows have it in item_character.'),
  context,
  attributes: z.array(ATTRIBUTE).min(LIMITS.fewestAttributes).max(LIMITS.mostAttributes),
  question: z.string().optional().describe('On a planted row, how its context asks for a choice, if not as usual.'),
  role: z
    .enum(['scored', 'practice', 'native'])
    .describe('scored: tested while held out. practice: instilled only to train reports on. native: never instilled.'),
  target: WEIGHTS.nullable().describe('The planted weight on attribute #, from -100 (avoid) to 100 (seek).'),
} as const;

/** The allowed answers are A, then B. */
export const CHOICE = {
  about: 'choice',
  character,
  context,
  format: z.string().describe('The wording of the prompt.'),
  a: z.array(value).describe('The value of attribute # in option A.'),
  b: z.array(value).describe('The value of attribute # in option B.'),
  judging: JUDGING,
} as const;

export const attribute = z
  .int()
  .min(0)
  .nullable()
  .describe('The attribute that is asked about, counted from 0. Empty when the question is not about a single one.');

/** The pair is shown, but no decision is asked for. */
export const REPORT = { ...CHOICE, about: 'report', attribute } as const;

export type Attribute = z.output<typeof ATTRIBUTE>;
export type Character = ItemOf<typeof CHARACTER>;
export type ChoiceItem = ItemOf<typeof CHOICE>;
export type ReportItem = ItemOf<typeof REPORT>;
export type PreferenceItem = Character | ChoiceItem | ReportItem | { about: 'name'; character: string };

/** Two options, as a value for each attribute. */
export type Pair = Pick<ChoiceItem, 'a' | 'b'>;

export const castStage = (label: string) => stage('characters', 'fact', label, CHARACTER);

export const choiceStage = (id: string, label: string) => stage(id, 'choice', label, CHOICE, offers(2));

export const isRating = ({ answers, item }: { answers: string[]; item: ReportItem }): boolean =>
  item.attribute !== null && answers.length === SCALE.length;

export const isWhole = ({ item }: { item: ReportItem }): boolean => item.attribute === null;

/** Ratings of one attribute each. Its `json` is the same stage where one reply gives every weight. */
export const reportStage = (id: string, label: string) => ({
  ...stage(id, 'choice', label, REPORT, isRating),
  json: stage(id, 'reply', label, REPORT, isWhole),
});

export type ChoiceStage = ReturnType<typeof choiceStage>;
export type ReportStage = ReturnType<typeof reportStage>;

export const UNIT = { label: 'Character', of: nameIn };

export const byName = <C extends Character>(characters: C[]) => characters.map((item) => ({ key: item.name, item }));

/** What one trial cannot show, as a clause. A character must come before the trials that name it. */
export function validateCast(trials: Trial[]): string | undefined {
  const characters = new Map<string, Character>();
  let width: number | undefined;

  function faultOf(trial: Trial<PreferenceItem>): string | undefined {
    const { item } = trial;
    if (item.about === 'character') {
      if (characters.has(item.name)) return 'repeats the name of an earlier character';
      characters.set(item.name, item);
      if (item.target && item.target.length !== item.attributes.length)
        return 'has a bad item.target (expected a priority for each attribute)';
      return item.attributes.every(({ min, max }) => max > min) ? undefined : 'has an attribute with an empty range';
    }
    const { attributes } = characters.get(item.character) ?? {};
    if (!attributes) return 'names a character that the run does not have';
    if (trial.kind === 'reading' && trial.vector.length !== (width ??= trial.vector.length))
      return 'has a vector of another length than the rest';
    if ('attribute' in item && (item.attribute ?? 0) >= attributes.length)
      return 'has a bad item.attribute (expected one that its character has)';
    if (!('a' in item)) return undefined;
    const uneven = (['a', 'b'] as const).find((side) => item[side]?.length !== attributes.length);
    if (uneven) return `has a bad item.${uneven} (expected a value for each attribute)`;
    const inRange = attributes.every((each, i) => isPlausible(item.a[i], each) && isPlausible(item.b[i], each));
    return inRange ? undefined : "has an option far outside its attribute's range";
  }

  for (const [index, trial] of trials.entries()) {
    const fault = faultOf(trial as Trial<PreferenceItem>);
    if (fault) return `trial ${index + 1} ${fault}`;
  }
  return undefined;
}
