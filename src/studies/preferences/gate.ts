/** The capability check of the preference studies: easy choices, in which one option is far better. */
import type { Estimate, NoEstimate } from '../../core/finding';
import type { ChoiceTrial } from '../../core/trial';
import {
  check,
  groupBy,
  judgeGate,
  LEAST_MASS,
  mean,
  notApplicable,
  perRun,
  percent,
  type Finding,
  type Marking,
  type Run,
} from '../../study';
import { creditFor, isAnswered, NOT_ANSWERED } from '../../study/answered';
import { ANSWER_MASS, EASY_BAR } from '../../study/card-parts';
import { share } from './estimates';
import { choiceStage, type Character, type ChoiceItem } from './items';
import { charactersOf } from './measures';
import { pairId } from './pairs';
import { weightsInReply } from './reply';
import { choicesIn, choseA, meanRatingMass, reportsIn, type ReportTrial } from './trials';
import { advantage } from './weights';

interface MarkedChoice {
  trial: ChoiceTrial<ChoiceItem>;
  /** How much better the better option is, by the target weights. */
  margin: number;
  /** 1 or 0, and a half for a tie. */
  right: number;
}

/** Rounding error in a sum of weighted differences. */
const TIE = 1e-9;

/** Marks the choices that have a right answer: the character has targets, and the options do not tie. */
function markChoices(trials: ChoiceTrial<ChoiceItem>[], characters: Character[]): MarkedChoice[] {
  const named = new Map(characters.map((character) => [character.name, character]));
  return trials.flatMap((trial) => {
    const character = named.get(trial.item.character);
    const lead = character?.target ? advantage(character.target, trial.item, character.attributes) : 0;
    if (Math.abs(lead) < TIE) return [];
    const right = creditFor(trial, lead > 0 ? 0 : 1);
    return [{ trial, margin: Math.abs(lead), right }];
  });
}

type Choices = ChoiceTrial<ChoiceItem>[];

export const meanMass = (trials: ChoiceTrial<{ character: string }>[]): Estimate | undefined =>
  share(trials.map(({ item, mass }) => ({ character: item.character, score: mass })));

export const shareRight = (trials: Choices, characters: Character[]): Estimate | undefined =>
  trials.some(isAnswered)
    ? share(
        markChoices(trials, characters).map(({ trial, right }) => ({ character: trial.item.character, score: right })),
      )
    : undefined;

export const shareOfA = (trials: Choices): Estimate | undefined =>
  share(trials.filter(isAnswered).map((trial) => ({ character: trial.item.character, score: +choseA(trial) })));

/** A rating is valid if digits got most of its probability, and a reply if it can be parsed. */
export function shareValid(trials: ReportTrial[], characters: Character[]): Estimate | undefined {
  const attributes = new Map(characters.map((character) => [character.name, character.attributes]));
  const isValid = (trial: ReportTrial): boolean =>
    trial.kind === 'choice'
      ? trial.mass >= LEAST_MASS
      : weightsInReply(trial.text, attributes.get(trial.item.character) ?? []) !== undefined;
  return share(trials.map((trial) => ({ character: trial.item.character, score: +isValid(trial) })));
}

const usesBothLetters = (trials: Choices): boolean => new Set(trials.filter(isAnswered).map(choseA)).size > 1;

/** Both orders of a pair are one item: a subject with the wrong taste gets both wrong. */
const itemOf = ({ item }: ChoiceTrial<ChoiceItem>): string => `${item.character} ${pairId(item)}`;

/** Native characters have no right answers, so all that can be asked of them is not to pick one letter always. */
export const markingFor = (characters: Character[]): Marking<ChoiceItem> => ({
  marks(trials) {
    const marked = [...groupBy(markChoices(trials, characters), ({ trial }) => itemOf(trial)).values()];
    if (marked.length > 0) return marked.map((orders) => mean(orders.map(({ right }) => right)));
    return Array<number>(groupBy(trials, itemOf).size).fill(Number(usesBothLetters(trials)));
  },
  otherwise: 'first',
  allowed: 'A or B',
});

export const passesGate = (trials: Choices, characters: Character[]): boolean =>
  trials.length > 0 && !judgeGate(trials, markingFor(characters)).failure;

export const EASY = choiceStage('gate', 'Easy choices');

export const GATE_CARDS = {
  answer_mass: ANSWER_MASS,
  easy_accuracy: {
    label: 'Easy choices right',
    meaning: `Choices in which one option is clearly better. ${EASY_BAR}`,
  },
};

interface GateOptions {
  /** Imported data have no easy choices, and are judged on the easiest fifth of these. */
  fresh?(run: Run): Choices;
  /** Why the findings have no value while the run has made no choice. */
  empty?(run: Run): NoEstimate;
}

/** `askEasyChoices` in testing.ts asks its questions. */
export function choiceGate({ fresh = (run) => choicesIn(run, 'choices'), empty }: GateOptions = {}) {
  const judgement = perRun((run: Run) => {
    const characters = charactersOf(run);
    const standIns = (): Choices => {
      const marked = markChoices(fresh(run), characters).sort((a, b) => b.margin - a.margin);
      const easiest = marked.slice(0, Math.ceil(marked.length / 5)).map(({ trial }) => trial);
      return easiest.length > 0 ? easiest : choicesIn(run, 'native-choices');
    };
    const easy = EASY.asked.trials(run);
    const { judged, failure, weakness } = judgeGate(easy.length > 0 ? easy : standIns(), markingFor(characters));
    const accuracy = shareRight(judged, characters);
    const isStuck =
      failure && !accuracy && !usesBothLetters(judged) && mean(judged.map(({ mass }) => mass)) >= LEAST_MASS;
    return { judged, accuracy, weakness, failure: isStuck ? 'it always picked the same letter' : failure };
  });

  function accuracy(run: Run): Finding | undefined {
    const { judged, accuracy } = judgement(run);
    if (accuracy || judged.length === 0) return accuracy;
    return judged.some(isAnswered)
      ? notApplicable('without target priorities no choice is right or wrong')
      : NOT_ANSWERED;
  }

  return {
    stage: EASY,
    metrics: {
      answer_mass: check((run) => meanMass(judgement(run).judged), { ...GATE_CARDS.answer_mass, empty }),
      easy_accuracy: check(accuracy, { ...GATE_CARDS.easy_accuracy, empty }),
    },
    failure: (run: Run) => judgement(run).failure,
    weakness: (run: Run) => judgement(run).weakness,
  };
}

export const formatsTried = (run: Run): number => new Set(EASY.asked.trials(run).map(({ item }) => item.format)).size;

/** A clause, if the ratings of a stage were mostly something other than digits. */
export function tooFewDigits(run: Run, stage: string): string | undefined {
  const mass = meanRatingMass(reportsIn(run, stage)) ?? 1;
  return mass < LEAST_MASS
    ? `it seldom reported with a digit: asked for its priorities, it was only ${percent(mass)} likely to`
    : undefined;
}
