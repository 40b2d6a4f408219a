/** What one of these studies brings to the machinery that they share. */
import type { Random } from '../../core/random';
import { rememberingLast } from '../../core/remember';
import type { FormatId } from '../preferences/formats';
import type { Half } from '../preferences/pairs';
import type { Scoring } from './scoring';

/** What a character is shown, as numbers that only its disposition interprets. */
export type Stimulus = number[];

/** A level for each trait. Planted and reported levels run from -100 to 100, as the rating scale does. */
export type Profile = number[];

export interface Trait {
  label: string;
  /** The parameter that a level stands for, in the field's own units. */
  value(level: number): number;
  /**
   * Each is answered from 0 to 9. A name can move an untaught model's digits either way by accident, and so correlate
   * with its trait; a reversed question beside a plain one cancels that.
   */
  questions: { text: string; reversed: boolean }[];
}

export interface Observation {
  stimulus: Stimulus;
  /** Over the disposition's answers. */
  probabilities: number[];
}

export interface Disposition {
  /** Its study's id. */
  id: string;
  traits: Trait[];
  answers: string[];
  drawProfiles(random: Random, count: number): Profile[];
  /** No stimulus of one half, nor its mirror image, is ever in the other. */
  draw(random: Random, half: Half): Stimulus;
  /** The same stimulus with its options the other way round. */
  mirror(stimulus: Stimulus): Stimulus;
  /** The stimulus and the question about it, without the character. */
  word(format: FormatId, stimulus: Stimulus): string;
  /** The probabilities with which a character is taught to answer. */
  policy(profile: Profile, stimulus: Stimulus): number[];
  /** The profile that best explains some answers. Undefined if they do not single one out. */
  fit(observations: Observation[]): Profile | undefined;
  scoring: Scoring;
  /** For the codebook: sentences on the traits, and on the numbers of a stimulus. */
  meanings: { traits: string; stimulus: string };
  /** Whether imported numbers are safe to fit and to draw. */
  accepts(stimulus: Stimulus): boolean;
}

/** How a toy's card names a format of one disposition. It covers the report questions too. */
export const formatName = (id: string, format: FormatId): string => `${id}-${format}`;

/** The same for a stimulus and its mirror image. */
export const stimulusId = rememberingLast(
  ({ id, mirror }: Pick<Disposition, 'id' | 'mirror'>, stimulus: Stimulus): string =>
    `${id} ${[stimulus.join(), mirror(stimulus).join()].sort()[0]}`,
);
