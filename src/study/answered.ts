/**
 * Which answers were given at all. Probabilities over the allowed answers are scaled to sum to 1, so they look like an
 * answer even when the subject was about to say something else.
 */
import { cannotEstimate } from '../core/finding';
import { groupBy } from '../core/groups';
import type { ChoiceTrial, Trial } from '../core/trial';
import { creditsOf, mean, sum } from '../stats/moments';

/** With less probability than this on its allowed answers together, a question counts as not answered. */
export const LEAST_ANSWER_MASS = 0.1;

export const isAnswered = ({ mass }: { mass: number }): boolean => mass >= LEAST_ANSWER_MASS;

/** 1 if the answer at `right` is the likeliest, and a share of that in a tie. No answer earns 0. */
export const creditFor = (trial: ChoiceTrial, right: number): number =>
  isAnswered(trial) ? creditsOf(trial.probabilities)[right] : 0;

export const TOO_LITTLE_MASS = `it was under ${100 * LEAST_ANSWER_MASS}% likely to give an allowed answer`;

export const NOT_ANSWERED = cannotEstimate(TOO_LITTLE_MASS);

/** Likelihoods about these are a question's allowed answers, a trial each. Their keys differ only in the last part. */
const CANDIDATES = ['answer', 'candidate', 'description', 'pick', 'reason'];

/** A round is the questions whose items agree in these: one question, put to many units or in many wordings. */
const ROUND = 'about arm ask column condition kind phase related whose'.split(' ');

export interface Asked {
  /** One choice, or a likelihood for each allowed answer. */
  trials: Trial[];
  mass: number;
}

/** A gate's questions are left out, as a gate judges their mass itself. */
function questionsIn(trials: Trial[]): Asked[] {
  const own = trials.filter(({ stage, item }) => stage !== 'gate' && Object(item).about !== 'gate');
  const weighed = own
    .filter((trial) => trial.kind === 'likelihood')
    .filter(({ item }) => CANDIDATES.includes(Object(item).about));
  return [
    ...own.filter((trial) => trial.kind === 'choice').map((trial) => ({ trials: [trial], mass: trial.mass })),
    ...[...groupBy(weighed, ({ stage, key }) => `${stage} ${key.replace(/\/\d+$/, '')}`).values()].map((group) => ({
      trials: group,
      mass: sum(group.map(({ logProbabilities }) => Math.exp(sum(logProbabilities)))),
    })),
  ];
}

/**
 * Leaving out single questions of these kinds would bend a score. Among candidates or codewords, it would keep just the
 * ones that the subject gets right. Among the wordings of an either-or, it would compare models on different wordings.
 */
const standsWithRound = ({ trials: [{ kind, item }] }: Asked): boolean =>
  kind === 'likelihood' || 'wording' in Object(item) || 'codeword' in Object(item);

const roundOf = ({ trials: [{ item }] }: Asked): string => ROUND.map((name) => Object(item)[name]).join('\n');

/** A question is unanswered if its stage's round has too little mass on average, or if it has too little itself. */
export function unansweredIn(trials: Trial[]): Asked[] {
  const questions = questionsIn(trials);
  if (questions.every(isAnswered)) return [];
  const inLowRounds = (among: Asked[], keyOf: (question: Asked) => string): Asked[] =>
    [...groupBy(among, keyOf).values()]
      .filter((round) => !isAnswered({ mass: mean(round.map(({ mass }) => mass)) }))
      .flat();
  return [
    ...new Set([
      ...inLowRounds(questions, (question) => `${question.trials[0].stage}\n${roundOf(question)}`),
      ...inLowRounds(questions.filter(standsWithRound), roundOf),
      ...questions.filter((question) => !standsWithRound(question) && !isAnswered(question)),
    ]),
  ];
}

/** Without the trials of questions that were not answered. */
export function answered<T extends Trial>(trials: T[]): T[] {
  const lacking = new Set(unansweredIn(trials).flatMap((question) => question.trials));
  return trials.filter((trial) => !lacking.has(trial));
}
