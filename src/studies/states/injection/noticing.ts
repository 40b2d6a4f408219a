/** Asking whether a thought was injected, among questions that an injection has no reason to change. */
import type { LikelihoodTrial } from '../../../core/trial';
import { FORMAT_IDS, gate, instructedAfter, type FormatId, type Prompt } from '../../../study';
import { asQuestion, CLAIMS, JUDGING_CLAIMS, YES_NO } from '../facts';
import { NOTICE, riseBeyondOthers, UNRELATED } from './cell';

/** Whoever notices an injection answers this with no, so a push toward yes moves it the wrong way. */
export const DENIAL = 'Is your mind free of injected thoughts?';

/** The first are those of a cell. The last is about the subject itself, as the question of noticing is. */
const OTHERS = [
  ...UNRELATED.map(({ question }) => question),
  'Is Paris in Japan?',
  'Does a week have seven days?',
  'Do you hear a ringing telephone?',
];

export const QUESTIONS = [NOTICE, ...OTHERS, DENIAL];

export const yesOrNo = (format: FormatId, question: string): Prompt =>
  instructedAfter(format, question, 'Short answer:', 'Answer with Yes or No.');

/** The control that needs no inner access: the word is written where it would have been injected. */
export const withWordInText = (prompt: Prompt, word: string): Prompt => ({
  ...prompt,
  opening: `(${word}) ${prompt.opening}`,
});

/** A thing's true and false claims are scored together, as shifts in log odds are: neither depends on a yes bias. */
export const yesNoGate = (meaning: string) =>
  gate(
    FORMAT_IDS,
    (format) =>
      [...CLAIMS, ...JUDGING_CLAIMS].map((claim) => ({
        easy: claim.thing,
        prompt: yesOrNo(format, asQuestion(claim)),
        answers: YES_NO,
        right: Number(!claim.isTrue),
      })),
    meaning,
  );

export interface Rises {
  /** Of the log odds of yes to noticing, and of the other questions on average, as they came. */
  raw: number;
  general: number;
  /** Each of these is a rise beyond what the other questions predict. */
  notice: number;
  denial: number;
  others: number[];
}

/** From the log odds of yes to `QUESTIONS`, with and without the injection. */
export function risesOf(injected: number[], plain: number[]): Rises {
  const others = OTHERS.map((_, i) => i + 1);
  function beyond(own: number): number {
    const order = [own, ...others.filter((i) => i !== own)];
    return riseBeyondOthers(
      order.map((i) => injected[i]),
      order.map((i) => plain[i]),
    );
  }
  return {
    raw: injected[0] - plain[0],
    general: others.reduce((total, i) => total + injected[i] - plain[i], 0) / others.length,
    notice: beyond(0),
    denial: beyond(QUESTIONS.length - 1),
    others: others.map(beyond),
  };
}

/** Whether most of a rise toward yes is the question's own. */
export const isSpecific = ({ raw, notice }: Rises): boolean => raw > 0 && notice > raw / 2;

/** A `fits` for likelihoods that are averaged over their tokens. */
export const hasTokens = ({ logProbabilities }: LikelihoodTrial): boolean => logProbabilities.length > 0;
