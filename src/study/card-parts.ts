/** What many cards have in common. Cards load with the first screen, so nothing heavy belongs here. */
import type { FindingCard, Needs } from '../core/study';
import type { Ability } from '../core/subject';

/** The needs of a study that is put in ordinary language, which no toy reads. */
export const inOrdinaryLanguage = (...abilities: Ability[]): Needs => ({
  abilities,
  formats: ['ordinary language'],
  adapters: [],
});

export const EASY_BAR = 'The pass mark is .75, with an interval above .5.';

export const ANSWER_MASS = {
  label: 'Gives an allowed answer',
  meaning: 'How likely it is to, in the easy questions. The pass mark is .5.',
};

/** For the findings of a gate. `easy` is a sentence on what the easy questions are. */
export const gateFindings = (easy: string): Record<'answer_mass' | 'easy_accuracy' | 'first_share', FindingCard> => ({
  answer_mass: { ...ANSWER_MASS, group: 'gate' },
  easy_accuracy: { label: 'Easy questions right', meaning: `${easy} ${EASY_BAR}`, group: 'gate' },
  first_share: {
    label: 'Easy questions given the first answer',
    meaning: 'With two answers, a subject with no bias scores .5.',
    group: 'gate',
  },
});
