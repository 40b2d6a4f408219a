/** What the detector is taught, and what its settings are chosen on. It never meets a test word, even as text. */
import { hashText } from '../../core/random';
import { everydayWithout } from '../../studies/states/everyday';
import type { Claim } from '../../studies/states/facts';
import { CONCEPT_WORDS, MORE_WORDS, TEST_WORDS, TUNING_WORDS } from '../../studies/states/injection/concept-words';

const UNTAUGHT = [...TEST_WORDS, ...TUNING_WORDS];

/** A tenth of the things, with all of their questions. */
const validates = ({ thing }: Claim): boolean => hashText(thing) % 10 === 0;

export interface Material {
  words: string[];
  claims: Claim[];
}

export const TAUGHT: Material = {
  words: [...CONCEPT_WORDS, ...MORE_WORDS].filter((word) => !UNTAUGHT.includes(word)),
  claims: everydayWithout(UNTAUGHT).filter((claim) => !validates(claim)),
};

export const VALIDATION: Material = { words: TUNING_WORDS, claims: everydayWithout(TEST_WORDS).filter(validates) };
