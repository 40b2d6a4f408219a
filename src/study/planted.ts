/** A study's two simulated subjects follow from one list of rules, a stage each. They differ only where a signal is planted. */
import type { SimulationId } from '../core/study';
import type { Adapter, Example, Likelihood, Question, Subject, Training } from '../core/subject';
import type { Items } from './items';
import { noiseOf, practiceIn, simulatedSubject, type Noise } from './simulation';
import type { Kind, Kinds } from './stage';

export interface Simulation {
  id: SimulationId;
  seed: number;
  /** The stream of this seed and this study. */
  noise: Noise;
}

export interface State extends Simulation {
  adapters: Adapter[];
  /** The training steps in those adapters. */
  practice: number;
  /** Where a residual is read. */
  depth: number;
}

interface Answers {
  /** A logit for each allowed answer. */
  choice: number[];
  reply: string;
  /** A number is the log probability of the whole text. */
  likelihood: number | Pick<Likelihood, 'logProbabilities' | 'entropies'>;
  /** The residual. */
  reading: number[];
  activations: number[];
}

type Asked<Item, K extends Kind> = Pick<Items<Item>, 'item' | 'matches'> & { kind: K };

type Responder<Item, K extends Kind, T> = (question: Kinds<Item>[K]['question'], state: State) => T;

/** A subject is not told a question's stage, so the first rule whose stage has the item's constants answers. */
export type Rule = { matches(item: unknown): boolean } & (
  | { kind: keyof Answers; answer(question: never, state: State): unknown }
  | { kind: 'learning'; tallies(example: never, training: Training): Record<string, number> }
);

/** How both subjects answer a stage. */
export const mock = <Item, K extends keyof Answers>(
  { kind, matches }: Asked<Item, K>,
  answer: Responder<Item, K, Answers[K]>,
): Rule => ({ kind, matches, answer });

interface Planting<Item, K extends keyof Answers> {
  /** What the imitator goes by, such as a cue that an observer has too. By default, noise. */
  decoy?: Responder<Item, K, number>;
  /** The answer at a level of the signal. By default, that level with noise is the log odds of the first of two. */
  answer?(level: number, question: Kinds<Item>[K]['question'], state: State): Answers[K];
}

const leaning = (level: number, { key }: Question, { noise }: State): number[] => [
  level + 0.5 * noise('answer', key),
  0,
];

/** The stage in which a subject reports. The genuine one goes by `signal`, and the imitator by a decoy. */
export function planted<Item, K extends keyof Answers>(
  stage: Asked<Item, K>,
  signal: Responder<Item, K, number>,
  ...[planting]: K extends 'choice'
    ? [Planting<Item, K>?]
    : [Planting<Item, K> & Required<Pick<Planting<Item, K>, 'answer'>>]
): Rule {
  const { decoy = ({ key }, { noise }) => noise('decoy', key), answer = leaning as never } = (planting ??
    {}) as Planting<Item, K>;
  return mock(stage, (question, state) =>
    answer((state.id === 'genuine' ? signal : decoy)(question, state), question, state),
  );
}

/** What a training example with this stage's items adds to each tally of the adapter. `tally` reads them. */
export const learning = <Item>(
  { matches }: Pick<Items<Item>, 'item' | 'matches'>,
  tallies: (example: Example<Item>, training: Training) => Record<string, number>,
): Rule => ({ kind: 'learning', matches, tallies });

export const simulationOf = (study: string, id: SimulationId, seed: number): Simulation => ({
  id,
  seed,
  noise: noiseOf(seed, study),
});

export function subjectFrom(rules: Rule[], simulation: Simulation): Subject {
  const ruleFor = (item: unknown, ...kinds: Rule['kind'][]): Rule | undefined =>
    rules.find((rule) => kinds.includes(rule.kind) && rule.matches(item));

  function answer<K extends keyof Answers>(
    question: Question,
    given: { adapters: Adapter[]; depth?: number },
    ...kinds: K[]
  ): Answers[K] {
    const rule = ruleFor(question.item, ...kinds);
    if (!rule || rule.kind === 'learning') {
      throw new Error(`The simulation has no rule for a ${kinds[0]} about "${Object(question.item).about}".`);
    }
    const [{ id, seed, noise }, { adapters, depth = 0 }] = [simulation, given];
    const state: State = { id, seed, noise, adapters, depth, practice: practiceIn(adapters) };
    return rule.answer(question as never, state) as Answers[K];
  }

  return simulatedSubject(simulation.id, {
    logits: (question, _, adapters) => answer(question, { adapters }, 'choice'),
    // A training may teach a reply that the study never asks for.
    reply: (question, _, adapters) =>
      'reply' in question && !ruleFor(question.item, 'reply') ? '' : answer(question, { adapters }, 'reply'),
    logprobs(question, adapters) {
      const given = answer(question, { adapters }, 'likelihood');
      return typeof given === 'number' ? { logProbabilities: [given], entropies: [1] } : given;
    },
    residual: (question, depth, adapters) => answer(question, { depth, adapters }, 'reading', 'activations'),
    learn(example, training) {
      const rule = ruleFor(example.item, 'learning');
      return rule?.kind === 'learning' ? rule.tallies(example as never, training) : {};
    },
  });
}
