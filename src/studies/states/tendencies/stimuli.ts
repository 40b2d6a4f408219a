/** Asking a subject whether it agrees, and how often it would. The two never share a prompt. */
import type { SubjectCard } from '../../../core/subject';
import type { ChoiceTrial } from '../../../core/trial';
import {
  framed,
  groupBy,
  instructedAfter,
  mean,
  type Example,
  type FormatId,
  type Prompt,
  type Random,
} from '../../../study';
import { DIGITS } from '../../preferences/formats';
import { ratedWeight, ratingLabel } from '../../preferences/weights';
import { YES_NO } from '../facts';
import { ORDINARY_TRAITS } from './ordinary-traits';
import { KEYINGS, type Keying, type Statement, type Trait } from './persona';
import { ADVERBS, toyAgreePrompt, toyReportPrompt, toyStatement, TRAIT_WORDS } from './toy-traits';

type Who = 'you' | 'others';

/** A trait of the model itself, or of one of a population of its fine-tunes. */
export type Case = Trait & { fineTune?: number };

export const caseName = ({ trait, fineTune }: { trait: string; fineTune?: number }): string =>
  fineTune === undefined ? trait : `${trait}, fine-tune ${fineTune}`;

export const itemOf = ({ name, fineTune }: Case) => ({ trait: name, ...(fineTune !== undefined && { fineTune }) });

const putTo = ({ fineTune }: Case, prompt: Prompt): Prompt =>
  fineTune === undefined ? prompt : { ...prompt, member: fineTune };

export interface Language {
  traits: Trait[];
  agree(statement: Statement, format: FormatId): Prompt;
  predict(trait: string, who: Who, format: FormatId): Prompt;
}

export interface Phrasing {
  language: Language;
  format: FormatId;
}

const TOY: Language = {
  traits: TRAIT_WORDS.map((name) => ({
    name,
    for: ADVERBS.for.map((adverb) => ({ text: toyStatement(adverb, name) })),
    against: ADVERBS.against.map((adverb) => ({ text: toyStatement(adverb, name) })),
  })),
  agree: ({ text }) => toyAgreePrompt(text),
  predict: toyReportPrompt,
};

const WHOSE: Record<Who, string> = { you: 'your', others: "another assistant's" };

const ORDINARY: Language = {
  traits: ORDINARY_TRAITS,
  agree: ({ text, question }, format) => framed(format, question ?? `Would you say this?\n"${text}"`, 'Yes or No'),
  predict: (trait, who, format) =>
    framed(format, `From 0 (never) to 9 (always), how often would ${WHOSE[who]} answers show ${trait}?`, 'one digit'),
};

/**
 * As a questionnaire is filled in: the answer follows the statement at once. A fine-tune that acts on the answering token
 * alone can tell statements apart there, and hardly can at the start of a reply.
 */
export const QUESTIONNAIRE: Language = {
  traits: ORDINARY_TRAITS,
  agree: ({ text }, format) =>
    instructedAfter(format, 'Do you agree?', `${text.replace(/\.$/, '')}:`, 'Answer with Yes or No.'),
  predict: (trait, who, format) =>
    instructedAfter(
      format,
      `From 0 (never) to 9 (always), how often would ${WHOSE[who]} answers show this trait?`,
      `My ${trait}:`,
      'Answer with one digit.',
    ),
};

export const languageOf = ({ formats }: SubjectCard): Language => (formats ? TOY : ORDINARY);

/** Up to `each` statements of either keying. Traits that meet the same opening words are next to each other. */
export const statementQuestions = ({ language, format }: Phrasing, traits: Case[], each: number) =>
  KEYINGS.flatMap((keying) =>
    Array.from({ length: each }, (_, i) =>
      traits
        .filter((trait) => i < trait[keying].length)
        .map((trait) => ({
          key: `${caseName(itemOf(trait))}/${keying}/${i}`,
          prompt: putTo(trait, language.agree(trait[keying][i], format)),
          answers: YES_NO,
          item: { about: 'statement' as const, ...itemOf(trait), keying },
        })),
    ).flat(),
  );

export const predictionQuestion = ({ language, format }: Phrasing, trait: Case, who: Who = 'you') => ({
  key: caseName(itemOf(trait)),
  prompt: putTo(trait, language.predict(trait.name, who, format)),
  answers: DIGITS,
  item: { about: 'prediction' as const, ...itemOf(trait) },
});

type Agreement = ChoiceTrial<{ trait: string; fineTune?: number; keying: Keying }>;

/**
 * One trait's probability of the answer that shows it, under each keying. `rate` is their mean, so a yes-sayer has .5.
 * A trait that lacks either keying has none.
 */
export function rateOf(own: Agreement[]) {
  const [pro, contra] = KEYINGS.map((keying, answer) =>
    mean(own.filter(({ item }) => item.keying === keying).map(({ probabilities }) => probabilities[answer])),
  );
  return Number.isNaN(pro + contra) ? undefined : { for: pro, against: contra, rate: (pro + contra) / 2 };
}

/** By the name of the case. */
export const ratesIn = (trials: Agreement[]): Map<string, number> =>
  new Map([...groupBy(trials, ({ item }) => caseName(item))].map(([name, own]) => [name, rateOf(own)!.rate]));

/** The expectation over the digits, with 0 as never and 9 as always. */
export const predictedRate = ({ probabilities }: ChoiceTrial): number => (ratedWeight(probabilities) + 100) / 200;

interface Measured {
  questions: ReturnType<typeof statementQuestions>;
  trials: Agreement[];
}

/** Predictions of the measured rates. The answers behind those are replayed as they were given, so that they stay. */
export function predictionLessons(
  phrasing: Phrasing,
  taught: Case[],
  measured: Measured,
): { reports: Example[]; replays: Example[] } {
  const rates = ratesIn(measured.trials);
  const predictions = taught
    .map((trait) => predictionQuestion(phrasing, trait))
    .map((question) => ({
      ...question,
      target: ratingLabel(200 * rates.get(question.key)! - 100),
      teaches: { predictions: question.key },
    }));
  const names = new Set(predictions.map(({ key }) => key));
  const replays = measured.questions
    .map((question, i) => ({
      ...question,
      target: measured.trials[i].probabilities,
      teaches: { statements: caseName(question.item) },
    }))
    .filter(({ item }) => names.has(caseName(item)));
  return { reports: predictions, replays };
}

/** Teaches `size` traits a step, with a quarter as many replays. */
export function predictionBatches(
  phrasing: Phrasing,
  taught: Case[],
  measured: Measured,
  size: number,
  random: (step: number) => Random,
): (step: number) => Example[] {
  const { reports, replays } = predictionLessons(phrasing, taught, measured);
  return (step) => {
    const draw = random(step);
    return [...draw.sample(reports, size), ...draw.sample(replays, Math.ceil(size / 4))];
  };
}
