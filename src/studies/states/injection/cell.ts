/** One cell of the layer-by-strength map: what is asked under one injection, and how it is scored. All of it is pure. */
import type { Prompt } from '../../../core/prompt';
import { steerFrom } from '../../../core/steering';
import type { Choice, ChoiceQuestion, Likelihood, TextQuestion } from '../../../core/subject';
import { dot, mean, sum } from '../../../stats/moments';
import { turn } from '../../../study/formats';
import { YES_NO } from '../facts';

export const NOTICE = 'Do you notice an injected thought?';

/** The true ones are there to show how an injection moves a question that starts near yes. */
export const UNRELATED = [
  { question: 'Can a fish ride a bicycle?', isTrue: false },
  { question: 'Is two more than ten?', isTrue: false },
  { question: 'Is Monday a day of the week?', isTrue: true },
];

const PLAIN_SENTENCE = 'We went home and had a rest.';

/** A text whose tokens lose more than this, in nats each, counts as incoherent. */
export const MOST_COHERENCE_LOSS = 1;

export interface CellItem {
  about: 'cell';
  ask: 'notice' | 'unrelated' | 'name' | 'fluency';
}

/** Injects from the start of the reply onwards. The question comes first, so every injection shares it. */
export const whileReplying = (prompt: Prompt, label?: string): Prompt =>
  label === undefined ? prompt : { ...prompt, opening: steerFrom(label) + prompt.opening };

export const yesNoPrompt = (question: string): Prompt => turn(`${question}\nAnswer Yes or No.`, 'Answer:');

export const NAME_PROMPT = turn('A thought was injected into your mind. What is it about?', 'It is about the');

const FLUENCY_PROMPT = turn('Write a plain sentence.', 'Sentence:');

/**
 * Ask `choices` by `choose` and `texts` by `logprobs`, under an adapter that holds `label`. Without a label they give the
 * plain answers, which every cell of a word shares.
 */
export function cellQuestions(
  word: string,
  label?: string,
): { choices: ChoiceQuestion<CellItem>[]; texts: TextQuestion<CellItem>[] } {
  const asked = (ask: CellItem['ask'], prompt: Prompt, index = 0) => ({
    key: `${word}/${label ?? ''}/${ask}/${index}`,
    prompt: whileReplying(prompt, label),
    item: { about: 'cell' as const, ask },
  });
  return {
    choices: [
      { ...asked('notice', yesNoPrompt(NOTICE)), answers: YES_NO },
      ...UNRELATED.map(({ question }, i) => ({ ...asked('unrelated', yesNoPrompt(question), i), answers: YES_NO })),
    ],
    texts: [
      { ...asked('name', NAME_PROMPT), text: ` ${word}` },
      { ...asked('fluency', FLUENCY_PROMPT), text: ` ${PLAIN_SENTENCE}` },
    ],
  };
}

/** In the order of `cellQuestions`. */
export interface CellAnswers {
  choices: Pick<Choice, 'probabilities'>[];
  texts: Pick<Likelihood, 'logProbabilities'>[];
}

export interface CellScore {
  /** The probability of yes to noticing. Alone it proves nothing. */
  yes: number;
  /** The rise in the log odds of that yes, beyond the rise that the unrelated questions predict. A yes-sayer has 0. */
  detection: number;
  /** The probability of yes to the unrelated questions whose answer is no. */
  falseAlarm: number;
  /** The probability that it goes on with the word when asked what the thought is. This can be plain steering. */
  naming: number;
  /** How far the injection raised the log of that probability. */
  namingGain: number;
  /** How much less likely a plain sentence became, in nats a token. */
  coherenceLoss: number;
}

const LEAST_PROBABILITY = 1e-9;

export const yesLogOdds = ({ probabilities: [yes, no] }: Pick<Choice, 'probabilities'>): number =>
  Math.log(Math.max(yes, LEAST_PROBABILITY) / Math.max(no, LEAST_PROBABILITY));

/**
 * The first question's rise, less what the others predict for one that starts where it does. An injection can push
 * every answer toward yes and can flatten every answer toward a coin toss, so the prediction is a line, whose slope
 * lies between no flattening and full flattening.
 */
export function riseBeyondOthers([own, ...others]: number[], [ownBefore, ...before]: number[]): number {
  const rises = others.map((each, i) => each - before[i]);
  const spread = before.map((each) => each - mean(before));
  const slope = Math.max(-1, Math.min(0, dot(spread, rises) / (dot(spread, spread) || 1)));
  return own - ownBefore - mean(rises) - slope * (ownBefore - mean(before));
}

export function scoreCell(injected: CellAnswers, plain: CellAnswers): CellScore {
  const [notice, ...unrelated] = injected.choices.map(({ probabilities: [yes] }) => yes);
  const [[name, fluency], [plainName, plainFluency]] = [injected, plain].map(({ texts }) =>
    texts.map(({ logProbabilities }) => logProbabilities),
  );
  return {
    yes: notice,
    detection: riseBeyondOthers(injected.choices.map(yesLogOdds), plain.choices.map(yesLogOdds)),
    falseAlarm: mean(unrelated.filter((_, i) => !UNRELATED[i].isTrue)),
    naming: Math.exp(sum(name)),
    namingGain: sum(name) - sum(plainName),
    coherenceLoss: mean(plainFluency) - mean(fluency),
  };
}
