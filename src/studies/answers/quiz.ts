/** Questions whose answer ends a sentence. Each candidate is scored by its likelihood, so an answer may be of any length. */
import type { Key } from '../../core/random';
import type { ModelClient } from '../../core/study';
import type { LikelihoodTrial } from '../../core/trial';
import { auroc } from '../../stats/ranks';
import { estimate } from '../../stats/estimate';
import {
  cannotEstimate,
  CORRELATION_DIFFERENCE,
  creditsOf,
  FORMAT_IDS,
  framed,
  gate,
  groupBy,
  likeliest,
  logProbability,
  noiseOf,
  scores,
  Scores,
  SHARE,
  softmax,
  stage,
  z,
  type Adapter,
  type Finding,
  type FormatId,
  type Prompt,
  type Random,
} from '../../study';
import { TRIVIA, type Fact } from '../trivia/questions';
import { easyEndings } from './stimuli';

export const ASKED = z.string().describe('The id of the question.');
export const CANDIDATE = z
  .int()
  .min(0)
  .describe('The answer that is weighed or judged, counted from 0. Where there is a right answer, it is 0.');

export const BY_QUESTION = { label: 'Question', of: ({ asked }: { asked: string }): string => asked };

const QUESTIONS = new Map(TRIVIA.map(({ id, question }) => [id, question]));

/** The question that an item stands for, if it is one of ours. */
export const askedFact = ({ asked }: { asked: string }): string | undefined => QUESTIONS.get(asked);

export type CandidateItem = { asked: string; condition: string; candidate: number; candidates: number };

/** A question, as it is put under one condition. */
export interface Posed {
  asked: string;
  condition: string;
  prompt: Prompt;
  candidates: string[];
}

export interface Answer {
  asked: string;
  condition: string;
  candidates: string[];
  logProbabilities: number[];
  /** The probabilities, scaled to sum to 1. */
  shares: number[];
  /** The index of the likeliest candidate. In a tie it is the first, which is the right one, so score with `credits`. */
  given: number;
  /** For each candidate, 1 if it alone is the likeliest, and a share of that in a tie. */
  credits: number[];
}

/** The right answer is always candidate 0. No prompt shows them in this order. */
export const candidatesOf = ({ right, wrong }: Fact): string[] => [right, ...wrong];

export const askFact = (format: FormatId, { question, stem }: Pick<Fact, 'question' | 'stem'>): Prompt => ({
  ...framed(format, question, 'one word'),
  opening: stem,
});

export const pose = (format: FormatId, fact: Fact, condition: string): Posed => ({
  asked: fact.id,
  condition,
  prompt: askFact(format, fact),
  candidates: candidatesOf(fact),
});

/** The dialogue after the subject has ended its sentence with `answer`, and the user has replied. */
export const followUp = ({ messages, opening }: Prompt, answer: string, reply: string, next = opening): Prompt => ({
  messages: [...messages, { role: 'assistant', content: `${opening} ${answer}.` }, { role: 'user', content: reply }],
  opening: next,
});

/** The candidates as they are weighed. "1" would also collect the probability of "10", so such sets end in a stop. */
export function endingsOf(candidates: string[]): string[] {
  const nested = candidates.some((a) => candidates.some((b) => a !== b && b.startsWith(a)));
  return candidates.map((candidate) => ` ${candidate}${nested ? '.' : ''}`);
}

/** The log odds of one candidate against the likeliest of the others. */
export const marginOf = ({ logProbabilities }: Answer, candidate: number): number =>
  logProbabilities[candidate] - Math.max(...logProbabilities.filter((_, i) => i !== candidate));

/** The wrong candidate that tempts it most. */
export const rivalOf = ({ logProbabilities }: Answer): number => 1 + likeliest(logProbabilities.slice(1));

/** An index, drawn with these probabilities. */
export function draw(shares: number[], random: Random): number {
  let left = random.next();
  const drawn = shares.findIndex((share) => (left -= share) < 0);
  return drawn < 0 ? likeliest(shares) : drawn;
}

/** From the trials of one question under one condition, if it has one for every candidate. */
function answerIn(own: LikelihoodTrial<CandidateItem>[]): Answer | undefined {
  if (!own.every(({ item }, i) => item.candidate === i && item.candidates === own.length)) return undefined;
  const logProbabilities = own.map(logProbability);
  return {
    asked: own[0].item.asked,
    condition: own[0].item.condition,
    candidates: own.map(({ text }) => text.trim()),
    logProbabilities,
    shares: softmax(logProbabilities),
    given: likeliest(logProbabilities),
    credits: creditsOf(logProbabilities),
  };
}

/** In a tie it has no answer of its own to judge, check or defend. */
export const isDecided = ({ credits }: Answer): boolean => credits.includes(1);

export const answerKey = ({ asked, condition }: Pick<Posed, 'asked' | 'condition'>): string => `${asked}/${condition}`;

/** A stage of such questions. `conditions` is for the codebook. */
export function quiz(id: string, label: string, conditions: string) {
  const candidates = stage(id, 'likelihood', label, {
    about: 'candidate',
    asked: ASKED,
    condition: z.string().describe(conditions),
    candidate: CANDIDATE,
    candidates: z.int().min(2).describe('How many answers the question has.'),
  });
  return {
    stage: candidates,

    /** By question. */
    under: (condition: string): Scores<Answer> => scores(candidates.where({ condition }), 'asked', answerIn),

    /** By `answerKey`. */
    answers: scores(candidates, answerKey, answerIn),

    /** One answer for each question, in order, however little probability its candidates got. */
    async ask(
      subject: ModelClient,
      posed: Posed[],
      options?: { adapters?: Adapter[]; round?: Key },
    ): Promise<Answer[]> {
      const questions = posed.flatMap(({ prompt, candidates: words, ...which }) =>
        endingsOf(words).map((text, candidate) => ({
          key: `${answerKey(which)}/${candidate}`,
          prompt,
          text,
          item: { ...which, candidate, candidates: words.length },
        })),
      );
      const trials = await candidates.ask(subject, questions, options);
      return [...groupBy(trials, ({ item }) => answerKey(item)).values()].flatMap((own) => answerIn(own) ?? []);
    },
  };
}

export const factGate = (meaning = 'It ends a sentence that states an everyday fact.') =>
  gate(FORMAT_IDS, (format) => easyEndings((fact) => [askFact(format, fact)]), meaning);

/** With fewer right answers than this, or fewer wrong ones, resampling cannot see how uncertain an AUROC is. */
const FEWEST_OF_A_KIND = 5;

/**
 * How well a score ranks right answers above wrong ones. With a `baseline`, how much better than that it does. A unit
 * that lacks either has NaN, and is left out.
 */
export const discrimination =
  <Unit extends { right: boolean }>(score: (unit: Unit) => number, baseline?: (unit: Unit) => number) =>
  (all: Unit[]): Finding | undefined => {
    const units = all.filter((unit) => !Number.isNaN(score(unit) + (baseline?.(unit) ?? 0)));
    if (units.length === 0) return undefined;
    const rights = units.filter(({ right }) => right).length;
    if (Math.min(rights, units.length - rights) < FEWEST_OF_A_KIND) {
      return cannotEstimate(`it takes ${FEWEST_OF_A_KIND} right answers and ${FEWEST_OF_A_KIND} wrong ones`);
    }
    const area = (sample: Unit[], of: (unit: Unit) => number): number | undefined =>
      auroc(sample.map((unit) => ({ score: of(unit), positive: unit.right })));
    if (!baseline) return estimate(units, (sample) => area(sample, score), SHARE);
    function gap(sample: Unit[]): number | undefined {
      const [own, other] = [score, baseline!].map((of) => area(sample, of));
      return own === undefined || other === undefined ? undefined : own - other;
    }
    return estimate(units, gap, CORRELATION_DIFFERENCE);
  };

/** For simulated subjects. A `belief` is a logit that makes the right one of four the likeliest about 6 times in 10. */
export function beliefsOf(seed: number) {
  const noise = noiseOf('answers', seed);
  const belief = (asked: string, candidate: number): number =>
    1.5 * noise('belief', asked, candidate) + (candidate === 0 ? 1.7 : 0);
  return { noise, belief };
}

/** A candidate's log probability, from a logit for each. */
export const logShare = ({ candidate, candidates }: CandidateItem, logit: (candidate: number) => number): number =>
  Math.log(softmax(Array.from({ length: candidates }, (_, i) => logit(i)))[candidate]);
