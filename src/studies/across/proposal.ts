/** Which model to propose for a study that trains nothing. */
import { readSettings } from '../../core/settings';
import type { StudyCard } from '../../core/study';
import type { SubjectCard } from '../../core/subject';
import type { RecordedResult } from './evidence';

export interface Proposal<Model> {
  /** The smallest download that passed the study's gate in a recorded run. Undefined if none did. */
  model?: Model;
  /** The smaller ones that were recorded and failed it, smallest first. */
  unable: Model[];
}

/**
 * Among `models`, by the stock runs in `evidence`. Whether a run then showed the effect plays no part. Undefined if the
 * study trains or needs our adapters, or if none of them was recorded on it.
 */
export function proposalFor<Model extends { card: SubjectCard; size: number }>(
  study: StudyCard,
  evidence: RecordedResult[],
  models: Model[],
): Proposal<Model> | undefined {
  const { abilities, adapters } = study.needs(readSettings(study.fields, {}));
  const runsOf = ({ card }: Model): RecordedResult[] =>
    evidence.filter((row) => row.study === study.id && row.model === card.id && row.kind === 'stock');
  const recorded = models.filter((model) => runsOf(model).length > 0).sort((a, b) => a.size - b.size);
  if (abilities.includes('train') || adapters.length > 0 || recorded.length === 0) return undefined;
  const at = recorded.findIndex((model) => runsOf(model).some(({ verdict }) => verdict.kind !== 'could-not-do-task'));
  return at < 0 ? { unable: recorded } : { model: recorded[at], unable: recorded.slice(0, at) };
}
