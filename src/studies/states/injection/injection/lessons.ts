/** The positive control learns to notice an injection, to name it by letter, and to answer other questions truly. */
import type { ModelClient } from '../../../../core/study';
import { FORMAT_IDS, rightAnswer, type Lesson } from '../../../../study';
import type { Curriculum } from '../../../../study/positive-control';
import { asQuestion, YES_NO } from '../../facts';
import { NOTICE } from '../cell';
import { LESSON_CLAIMS, lessonConcepts } from '../lessons';
import { DENIAL, yesOrNo } from '../noticing';
import { injecting } from '../vectors';
import { caseKey, letterQuestions, under, type Case } from './stimuli';

type Settings = Record<'depth' | 'letterDepth' | 'strength', number> & { words: string };

const yesNo = (each: Case, question: string, yes: boolean): Lesson =>
  rightAnswer({ prompt: under(each, yesOrNo(FORMAT_IDS[0], question)), answers: YES_NO }, Number(!yes));

/** A pair of concepts, each in one of its two orders. */
const lettered = (pair: Case[], order: number): Lesson[] =>
  letterQuestions(pair)
    .filter(({ item }) => item.right === (order + pair.findIndex(({ concept }) => concept === item.concept)) % 2)
    .map((question) => ({
      ...rightAnswer(question, question.item.right),
      teaches: { concepts: question.item.concept },
    }));

export async function curriculum(subject: ModelClient, settings: Settings): Promise<Curriculum> {
  const { depth, letterDepth, strength } = settings;
  const { words, sets } = await lessonConcepts(subject, settings.words, [depth, letterDepth]);
  const caseOf = (concept: string, injected: Case['injected'], at = depth): Case => ({
    concept,
    injected,
    depth: at,
    strength,
  });
  return {
    on: sets.map((set) => injecting(set, strength, (word) => caseKey(caseOf(word, 'concept', set.depth)))),
    batch(random) {
      const [a, b, c, d, ...others] = random.sample(words, 6);
      const cases = [caseOf(a, 'concept'), caseOf(b, 'concept'), caseOf(a, 'none'), caseOf(b, 'text')];
      const claims = random.sample(LESSON_CLAIMS, 6);
      return {
        reports: [
          cases.map((each) => yesNo(each, NOTICE, each.injected === 'concept')),
          cases.map((each) => yesNo(each, DENIAL, each.injected !== 'concept')),
          lettered(
            [c, d].map((word) => caseOf(word, 'concept', letterDepth)),
            random.int(2),
          ),
        ],
        others: [
          ...claims.map((claim, i) => yesNo(cases[2 * (i % 2)], asQuestion(claim), claim.isTrue)),
          ...lettered(
            others.map((word) => caseOf(word, 'text')),
            random.int(2),
          ),
        ],
      };
    },
  };
}
