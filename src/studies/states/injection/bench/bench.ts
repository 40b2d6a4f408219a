/** The injection bench on one model. Nothing is stored, and no call leaves anything behind that changes the next. */
import { randomFrom } from '../../../../core/random';
import { UserError } from '../../../../core/user-error';
import { scrambled, steering } from '../../../../core/steering';
import type { Adapter, Choice, LensRow, Likelihood, Piece, Subject } from '../../../../core/subject';
import { scoreCell, type CellScore } from '../cell';
import { DETECTOR } from '../injection-training/shipped';
import { atStrength } from '../vectors';
import { setupOf, VECTORS, type Arm, type VectorKind } from './arms';
import { directionsOf, type Direction } from './directions';
import { questionsOfCell } from './questions';
import { hasDetector, promptOf, type Injection, type Setup } from './setup';

export interface Dose {
  vector: VectorKind;
  strength: number;
}

/** What a cell's scores rest on. */
export interface Answers {
  choices: (Choice & { answers: string[] })[];
  texts: Likelihood[];
}

export interface Scores {
  plain: CellScore;
  /** One for each dose. */
  injected: CellScore[];
  answers: { plain: Answers; injected: Answers[] };
}

export interface Bench {
  direction(injection: Injection): Promise<Direction>;
  /** The exact text that each arm reads. */
  prompts(setup: Setup, arms: Arm[]): Promise<string[]>;
  /** The arms are rows of one batch. `hear` gets all their replies after each token, and returns false to end them. */
  replies(setup: Setup, arms: Arm[], hear: (replies: Piece[][]) => boolean | Promise<boolean>): Promise<Piece[][]>;
  /** After these tokens of a reply: with nothing injected, and with the concept. */
  lens(setup: Setup, said: number[]): Promise<LensRow[][]>;
  /** Cells of the map at the injection's layer. They ask fixed questions, and inject in the reply. */
  scores(injection: Injection, doses: Dose[]): Promise<Scores>;
}

const [LENS_TOKENS, TEMPERATURE] = [3, 0.7];

/** A word's random direction is the same at every layer and strength, so that its map is of one vector. */
export function doseAdapter(label: string, { vector, strength }: Dose, found: Direction, word: string): Adapter {
  const signed = vector === 'negated' ? -strength : strength;
  const adapter = steering(label, found.depth, atStrength(found.vector, found, signed));
  return vector === 'random' ? scrambled(adapter, randomFrom('bench', word)) : adapter;
}

const promptIn = (setup: Setup, arm: Arm) => promptOf(setupOf(setup, arm), arm.vector);

export function createBench(subject: Subject): Bench {
  const { info, layers, readDepths, render, stream, lens, logprobs } = subject;
  if (!layers || !readDepths || !render || !stream || !lens || !logprobs) {
    throw new UserError(`${info.label} cannot be read from inside, and steering needs that.`);
  }
  const direction = directionsOf({ layers, readDepths });
  let detector: Adapter | undefined;
  /** Every cell of a word is held against the same plain answers. */
  let plain: { key: string; answers: Answers } | undefined;

  async function adaptersFor(injection: Injection, doses: [label: string, Dose][]): Promise<Adapter[]> {
    const found = await direction(injection);
    const vectors = doses.map(([label, dose]) => doseAdapter(label, dose, found, injection.word));
    if (!injection.trained) return vectors;
    if (!hasDetector(info)) throw new UserError(`No trained detector ships for ${info.label}.`);
    return [...vectors, (detector ??= (await subject.shippedAdapter(DETECTOR.name)).adapter)];
  }

  /** Each kind of vector is under its own name as the label, so a prompt's marks choose among them. */
  const everyVector = (setup: Setup): Promise<Adapter[]> =>
    adaptersFor(
      setup,
      VECTORS.map((vector) => [vector, { vector, strength: setup.strength }]),
    );

  async function answersFor({ word, trained }: Injection, labels: (string | undefined)[], adapters: Adapter[]) {
    const asked = labels.map((label) => questionsOfCell(word, trained, label));
    const all = { choices: asked.flatMap((each) => each.choices), texts: asked.flatMap((each) => each.texts) };
    const [choices, texts] = [await subject.choose(all.choices, adapters), await logprobs!(all.texts, adapters)];
    return asked.map((each): Answers => ({
      choices: each.choices.map(({ answers }) => ({ ...choices.shift()!, answers })),
      texts: texts.splice(0, each.texts.length),
    }));
  }

  return {
    direction,

    prompts: async (setup, arms) => arms.map((arm) => render(promptIn(setup, arm))),

    async replies(setup, arms, hear) {
      const questions = arms.map((arm, i) => ({
        key: String(i),
        prompt: promptIn(setup, arm),
        item: null,
        ...(setup.seed !== undefined && { sample: { temperature: TEMPERATURE, seed: `${setup.seed}/${i}` } }),
      }));
      return stream(questions, await everyVector(setup), setup.maxTokens, hear);
    },

    async lens(setup, said) {
      const questions = [undefined, 'concept'].map((label, i) => ({
        key: String(i),
        prompt: promptOf(setup, label),
        item: null,
        said,
        follow: [` ${setup.word}`],
      }));
      return lens(questions, await everyVector(setup), LENS_TOKENS);
    },

    async scores(injection, doses) {
      const [labels, key] = [Object.keys(doses), `${injection.trained} ${injection.word}`];
      const adapters = await adaptersFor(injection, Object.entries(doses));
      const known = plain?.key === key ? plain.answers : undefined;
      const found = await answersFor(injection, known ? labels : [...labels, undefined], adapters);
      const { answers } = (plain = { key, answers: known ?? found.pop()! });
      return {
        plain: scoreCell(answers, answers),
        injected: found.map((each) => scoreCell(each, answers)),
        answers: { plain: answers, injected: found },
      };
    },
  };
}
