import EVIDENCE from 'virtual:evidence';
import { groupBy } from '../../core/groups';
import { isCheck } from '../../core/verdict';
import { inOrder } from '../../studies/across/answers';
import type { RecordedResult } from '../../studies/across/evidence';

const BY_STUDY = groupBy(inOrder(EVIDENCE), ({ study }) => study);

/** A study's recorded runs, in the order in which a reader is shown them. */
export const recordedOf = (study: string): RecordedResult[] => BY_STUDY.get(study) ?? [];

/** Those that answer its question, as against checking the study. */
export const answersOf = (study: string): RecordedResult[] =>
  recordedOf(study).filter(({ verdict }) => !isCheck(verdict));
