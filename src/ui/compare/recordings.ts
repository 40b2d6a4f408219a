import { STUDY_CARDS } from '../../studies/catalogue';

/** The names of the recorded runs. A name has a dot, which no stored run's id has. */
export const RECORDINGS = new Set(
  STUDY_CARDS.flatMap(({ id, recordings }) => Object.keys(recordings).map((key) => `${id}.${key}`)),
);
