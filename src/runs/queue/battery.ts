/** The runs that fill in a subject's profile. */
import type { StudyCard } from '../../core/study';
import type { SubjectCard } from '../../core/subject';
import type { RunRequest } from '../browser/api';
import { defaultPreset, mismatch, readSeed, resolveSettings, SEED } from '../request';

export interface Offer {
  request: RunRequest;
  preset?: string;
  trains: boolean;
}

/** A study's quick preset on a subject, or else its default one. It is a reason if the subject cannot take that. */
function offerOf(card: StudyCard, subject: SubjectCard): Offer | string {
  const preset = card.presets.quick?.suits.includes(subject.kind) ? 'quick' : defaultPreset(card, subject);
  const settings = resolveSettings(card, preset, {});
  // One seed for every subject, so that columns share their items.
  const request = { study: card.id, model: subject.id, settings, seed: readSeed(SEED.default) };
  return (
    mismatch(card, settings, subject) ?? { request, preset, trains: card.needs(settings).abilities.includes('train') }
  );
}

/** Those that do not train come first. A real model is given quick presets only: the others take up to an hour. */
export function batteryFor(cards: StudyCard[], subject: SubjectCard): Offer[] {
  return cards
    .filter(({ profile }) => profile)
    .map((card) => offerOf(card, subject))
    .filter((offer) => typeof offer !== 'string')
    .filter(({ preset }) => preset === 'quick' || subject.kind !== 'model')
    .sort((a, b) => Number(a.trains) - Number(b.trains));
}
