import type { StudyCard } from '../core/study';
import { studyMismatch } from './request';
import { shippedDigests } from './shipped-evidence';
import { evidenceOf } from '../studies/across/evidence';
import { proposalFor } from '../studies/across/proposal';
import { STUDY_CARDS } from '../studies/catalogue';
import { CATALOGUE, isToy } from '../subjects/catalogue';

/** The first toy that can take a study. Failing that, the smallest model that passed its gate, or else the smallest. */
export async function defaultModel(study: StudyCard): Promise<string> {
  const able = CATALOGUE.filter(({ card }) => !studyMismatch(study, card));
  const [first = CATALOGUE[0]] = able;
  if (able.length < 2 || isToy(first.card.id)) return first.card.id;
  const own = STUDY_CARDS.filter(({ id }) => id === study.id);
  return (proposalFor(study, evidenceOf(await shippedDigests(own)), able)?.model ?? first).card.id;
}
