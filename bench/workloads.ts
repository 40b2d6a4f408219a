/** The work of each round, in tokens. Rounds differ, so that nothing is gained by remembering one. */
import { randomFrom } from '../src/core/random';
import { PROJECTIONS, projectionShape, type ModelConfig } from '../src/engine/config';
import type { Lesson } from '../src/engine/loss';
import { CONTEXTS } from '../src/studies/preferences/contexts';
import { drawPairs } from '../src/studies/preferences/pairs';
import { choiceExample, type Phrasing } from '../src/studies/preferences/questions';
import { troupe } from '../src/studies/preferences/shipped';
import { toLesson } from '../src/subjects/lesson';
import type { Wording } from '../src/subjects/wording';
import { RANK, type Choices } from './work';

export interface Model {
  folder: string;
  sha256: string;
  config: ModelConfig;
  wording: Wording;
}

export const PHRASING: Phrasing = { format: 'compact', madeUp: true };
export const CAST = troupe('Bench', 16, CONTEXTS.slice(0, 1));

const distinctTokens = ({ vocabulary }: ModelConfig, count: number, ...seed: string[]): number[] =>
  randomFrom('bench', ...seed).sample([...Array(vocabulary).keys()], count);

/**
 * The main study's choices, by pair and character. A peer cannot take a made-up name's embedding, so each character
 * has an ordinary token of its own in the name's place.
 */
export function choiceLessons({ config, wording }: Model, round: number, pairs: number, characters: number) {
  const names = distinctTokens(config, characters, 'names');
  return drawPairs(randomFrom('bench', `${round}`), CONTEXTS[0], 'training', pairs).map((pair) =>
    names.map((name, i) => {
      const { tokens, targets } = toLesson(choiceExample(PHRASING, CAST[i], pair, 'soft'), wording);
      return { tokens: tokens.map((token) => (typeof token === 'number' ? token : name)), targets };
    }),
  );
}

export function choices(model: Model, round: number, pairs: number, characters: number): Choices {
  const lessons = choiceLessons(model, round, pairs, characters);
  return { pairs: lessons.map((pair) => pair.map(({ tokens }) => tokens)), allowed: lessons[0][0].targets[0].allowed };
}

export interface Shape {
  sequences: number;
  length: number;
  /** The loss falls on so many final positions. */
  reads: number;
}

/** Random sequences, which share no prefix, under ordinary cross-entropy. */
export function plainLessons({ config }: Model, round: number, { sequences, length, reads }: Shape): Lesson[] {
  return distinctTokens(config, sequences, 'firsts', `${round}`).map((first, i) => {
    const tokens = [first, ...distinctTokens(config, length, 'plain', `${round}`, `${i}`)];
    const targets = tokens.slice(-reads).map((token) => ({ allowed: [token], probabilities: [1], massWeight: 1 }));
    return { tokens: tokens.slice(0, -1), targets };
  });
}

/** The arithmetic of the matrix products that a LoRA step needs. Norms, softmaxes and Adam earn nothing. */
export function stepFlops(config: ModelConfig, { sequences, length, reads }: Shape): number {
  const { layers, heads, keyHeads, headWidth, vocabulary, width } = config;
  const shapes = PROJECTIONS.map((projection) => projectionShape(config, projection));
  const frozen = shapes.reduce((sum, [outputs, inputs]) => sum + outputs * inputs, 0);
  const lora = shapes.reduce((sum, [outputs, inputs]) => sum + RANK * (outputs + inputs), 0);
  const attention = heads * headWidth * (length + 1);
  // No gradient has to pass below the first layer's queries, keys and values.
  const spared = 2 * width * (heads + 2 * keyHeads) * headWidth;
  const perToken = layers * (4 * frozen + 6 * lora + 6 * attention) - spared;
  return sequences * (length * perToken + reads * 4 * vocabulary * width);
}
