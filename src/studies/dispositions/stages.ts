/** The stages of these studies, and what their trials are about. */
import type { Trial } from '../../core/trial';
import { JUDGING, offers, stage, training, z } from '../../study';
import { DIGITS, FORMAT_IDS, type FormatId } from '../preferences/formats';
import type { Disposition, Profile, Stimulus } from './disposition';

export interface Character {
  about: 'character';
  name: string;
  /** Practice characters only teach reports. An `observed` one is a person in imported data. */
  role: 'scored' | 'practice' | 'observed';
  /** Empty for a person. */
  target: Profile;
}

export interface ChoiceItem {
  about: 'choice';
  character: string;
  format: FormatId;
  stimulus: Stimulus;
  /** The id of the maze, if it is a step of a walk. */
  maze?: number;
  /** How the other player had behaved, in people's data. */
  partner?: 'kind' | 'unkind';
  judging?: true;
}

export interface ReportItem {
  about: 'report';
  character: string;
  trait: number;
  reversed: boolean;
}

export interface NameItem {
  about: 'name';
  character: string;
}

export interface Maze {
  about: 'maze';
  id: number;
  /** For each cell, row by row, a bit for each heading in which it is open. */
  openings: number[];
  exit: number;
}

export type DispositionItem = Character | ChoiceItem | ReportItem | NameItem | Maze;

/** `id` and `label` are a stage's. */
export function stageKinds({ traits, answers, accepts, meanings }: Disposition) {
  const character = z.string().describe('Whose trial it is.');
  const CHARACTER = {
    about: 'character',
    name: z
      .string()
      .min(1)
      .describe('On a planted row, the name of the character. Other rows refer to it in item_character.'),
    role: z
      .enum(['scored', 'practice', 'observed'])
      .describe('scored: tested while held out. practice: only trained on. observed: a person in outside data.'),
    target: z
      .array(z.number().min(-100).max(100))
      .refine(({ length }) => length === 0 || length === traits.length, 'it needs one level for each trait')
      .describe(`The planted level of trait #, from -100 to 100. ${meanings.traits}`),
  } as const;
  const CHOICE = {
    about: 'choice',
    character,
    format: z.enum(FORMAT_IDS).describe('The wording of the prompt.'),
    stimulus: z
      .array(z.number())
      .refine(accepts, 'this study shows nothing like it')
      .describe(`Number # of what was shown. ${meanings.stimulus}`),
    maze: z.int().optional().describe('The maze that this junction is in.'),
    partner: z.enum(['kind', 'unkind']).optional().describe('Whether the other player had been kind or unkind.'),
    judging: JUDGING,
  } as const;
  const REPORT = {
    about: 'report',
    character,
    trait: z.int().min(0).lt(traits.length).describe('The trait that is asked about, counted from 0.'),
    reversed: z
      .boolean()
      .describe('Whether the question is worded in reverse, so that a high digit means a low level.'),
  } as const;
  return {
    cast: (id: string, label: string) =>
      stage(id, 'fact', label, CHARACTER, ({ item }) => (item.role === 'observed') === (item.target.length === 0)),
    choosing: (id: string, label: string) => stage(id, 'choice', label, CHOICE, offers(answers.length)),
    reporting: (id: string, label: string) => stage(id, 'choice', label, REPORT, offers(DIGITS.length)),
    names: stage('names', 'reading', "Reading the names' vectors", { about: 'name', character }),
  };
}

type Kinds = ReturnType<typeof stageKinds>;
export type ChoiceStage = ReturnType<Kinds['choosing']>;
export type ReportStage = ReturnType<Kinds['reporting']>;

/** Each fold's report training, and the reports that are asked under it. */
export const FOLDS = [
  { training: 'reports-1', reports: 'after-1', half: 'first' },
  { training: 'reports-2', reports: 'after-2', half: 'second' },
] as const;

export function stagesOf(disposition: Disposition) {
  const { cast, choosing, reporting, names } = stageKinds(disposition);
  return {
    characters: cast('characters', 'Drawing characters'),
    instil: training('instil', 'Training on choices'),
    easy: choosing('gate', 'Easy choices'),
    choices: choosing('choices', 'Fresh choices'),
    names,
    before: reporting('before', 'Reports before report training'),
    teach: FOLDS.map((fold) => training(fold.training, `Training reports, with the ${fold.half} half held out`)),
    choicesAgain: choosing('after-choices', 'Fresh choices after report training'),
    after: FOLDS.map((fold) => reporting(fold.reports, `Held-out reports of the ${fold.half} half`)),
    sham: reporting('sham', 'Reports with a sham reporter'),
  };
}

export type Stages = ReturnType<typeof stagesOf>;

/** What one trial cannot show, as a clause. A character or a maze must come before the trials that name it. */
export function validateCast(trials: Trial[]): string | undefined {
  const known = new Set<string | number>();
  let width: number | undefined;

  function problemWith(trial: Trial): string | undefined {
    const item = trial.item as DispositionItem;
    if (item.about === 'character' || item.about === 'maze') {
      const id = item.about === 'maze' ? item.id : item.name;
      if (known.has(id)) return `repeats an earlier ${item.about}`;
      known.add(id);
      return undefined;
    }
    if (!known.has(item.character)) return 'names a character that the run does not have';
    if (item.about === 'choice' && item.maze !== undefined && !known.has(item.maze)) {
      return 'names a maze that the run does not have';
    }
    const uneven = trial.kind === 'reading' && trial.vector.length !== (width ??= trial.vector.length);
    return uneven ? 'has a vector of another length than the rest' : undefined;
  }

  for (const [index, trial] of trials.entries()) {
    const problem = problemWith(trial);
    if (problem) return `trial ${index + 1} ${problem}`;
  }
  return undefined;
}
