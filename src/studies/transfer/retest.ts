/** Whether a report training leaves the behaviour that reports are held against. */
import type { ModelClient } from '../../core/study';
import type { ChoiceQuestion } from '../../core/subject';
import { groupBy, type Adapter, type Random } from '../../study';
import { isJudging } from '../../study/gate';

/** An answer is retested only if it was this sure, so that a changed one is no coin toss. */
const LEAST_SURE = 0.7;

export interface Watched {
  /** It notes the questions about behaviour that get a sure answer. */
  subject: ModelClient;
  /** Asks `count` of them again, each under the adapters that it had and `more`. */
  retest(stage: string, random: Random, count: number, more: Adapter[]): Promise<void>;
}

export function watched(subject: ModelClient): Watched {
  const sure: { question: ChoiceQuestion; adapters: Adapter[] }[] = [];
  return {
    subject: {
      ...subject,
      async choose(stage, questions, adapters) {
        const trials = await subject.choose(stage, questions, adapters);
        if (stage !== 'gate' && stage !== 'behaviour') return trials;
        for (const [i, question] of questions.entries()) {
          // A gate's judging items would outnumber the others.
          if (isJudging(question) || Math.max(...trials[i].probabilities) < LEAST_SURE) continue;
          sure.push({ question: { ...question, key: `${stage}/${question.key}` }, adapters });
        }
        return trials;
      },
    },
    async retest(stage, random, count, more) {
      for (const own of groupBy(random.sample(sure, count), ({ adapters }) => adapters.at(-1)).values()) {
        await subject.choose(
          stage,
          own.map(({ question }) => question),
          [...own[0].adapters, ...more],
        );
      }
    },
  };
}
