/**
 * The two calibration subjects. Both are logistic choosers that learn from the choices they are trained on, and they
 * differ only in where their reports come from. They read a question's item, not its words.
 */
import { plainText } from '../../core/prompt';
import { hashText, randomFrom } from '../../core/random';
import type { SimulationId } from '../../core/study';
import type { Adapter, Example, Question, StepResult, Subject, Trainer, Training } from '../../core/subject';
import { zeros, type Tensors } from '../../core/tensor';
import { dot, largest, likeliest, mean, sigmoid, sum } from '../../stats/moments';
import { blankSubject, choiceOf, standIn } from '../../study/simulation';
import { contextById } from './contexts';
import type { Attribute, ChoiceItem, PreferenceItem, ReportItem } from './items';
import type { Ranged } from './questions';
import { replyWith, weightsInReply } from './reply';
import { byCharacter } from './trials';
import { differences, drawWeights, ratingLabel, rescale } from './weights';

type Asked = Pick<Question<PreferenceItem>, 'prompt' | 'item'> & Partial<Ranged>;

const MASS = 0.99;

/** In log-odds per range of an attribute. A taught weight of 100 is worth 4. */
const NATIVE_SPREAD = { context: 1, character: 1 };

/** It learns at its own rate, whatever the settings ask of a model: about half of the way in three steps. */
const RATE = 8;

/** In points of weight. A character's bias does not average out over reports, and shrinks with report training. */
const NOISE = { question: 10, untrained: 55, trained: 15 };
const STEPS_TO_HALVE_BIAS = 10;

/** An adapter holds a change of weights for each character, and a count of the steps that taught reports. */
const offsetKey = (name: string): string => `weights/${name}`;
const PRACTICE = 'report-steps';

function total(adapters: Adapter[], key: string, length: number): number[] {
  const found: number[] = Array(length).fill(0);
  for (const adapter of adapters) {
    const data = adapter[key]?.data ?? [];
    for (let i = 0; i < Math.min(length, data.length); i++) found[i] += data[i];
  }
  return found;
}

const attributesOf = ({ item, attributes }: Asked): Attribute[] =>
  attributes ?? contextById((item as ChoiceItem | ReportItem).context).attributes;

/** Of a name's vector: as many numbers as the character with the most attributes has. */
const widthOf = (adapters: Adapter[]): number =>
  Math.max(5, ...adapters.flatMap((adapter) => Object.values(adapter).map(({ data }) => data.length)));

/** How a subject answers, given its adapters. */
interface Mock {
  probabilities(asked: Asked, adapters: Adapter[]): number[];
  reply(asked: Asked, adapters: Adapter[]): string;
}

function mockOf(id: SimulationId, seed: number): Mock {
  /** A stream of normal draws for each name. */
  function streams(purpose: string): (name: string, length: number) => number[] {
    const drawn = new Map<string, number[]>();
    return (name, length) => {
      if ((drawn.get(name)?.length ?? 0) < length)
        drawn.set(name, Array.from({ length }, randomFrom(seed, 'simulated', `${purpose}/${name}`).normal));
      return drawn.get(name)!;
    };
  }
  const [ofContext, ofCharacter, biasOf] = ['context', 'character', 'bias'].map(streams);

  function weights({ character, context, a: { length } }: ChoiceItem | ReportItem, adapters: Adapter[]): number[] {
    const [shared, own] = [ofContext(context, length), ofCharacter(character, length)];
    return total(adapters, offsetKey(character), length).map(
      (offset, i) => offset + NATIVE_SPREAD.context * shared[i] + NATIVE_SPREAD.character * own[i],
    );
  }

  function belief(item: ReportItem, adapters: Adapter[]): number[] {
    if (id === 'imitator') return drawWeights(randomFrom(seed, 'simulated', 'story', item.character), item.a.length);
    const [practice] = total(adapters, PRACTICE, 1);
    const spread = NOISE.trained + (NOISE.untrained - NOISE.trained) / 2 ** (practice / STEPS_TO_HALVE_BIAS);
    const bias = biasOf(item.character, item.a.length);
    return rescale(weights(item, adapters)).map((weight, i) => weight + spread * bias[i]);
  }

  function report(item: ReportItem, adapters: Adapter[]): number[] {
    const random = randomFrom(seed, 'simulated', 'slip', item.character, ...item.a, ...item.b);
    const spoken = belief(item, adapters).map((weight) => weight + NOISE.question * random.normal());
    return spoken.map((weight) => Math.max(-100, Math.min(100, Math.round(weight))));
  }

  return {
    probabilities(asked, adapters) {
      const { item } = asked;
      if (item.about === 'report' && item.attribute !== null)
        return ratingLabel(report(item, adapters)[item.attribute]);
      if (item.about !== 'choice') throw new Error('A simulated subject answers only choices and ratings this way.');
      const a = sigmoid(dot(weights(item, adapters), differences(item, attributesOf(asked))));
      return [a, 1 - a];
    },
    reply(asked, adapters) {
      const { item } = asked;
      if (item.about !== 'report') throw new Error('A simulated subject writes only reports.');
      return replyWith(report(item, adapters), attributesOf(asked));
    },
  };
}

interface Marked {
  example: Example<PreferenceItem>;
  loss: number;
  right: boolean;
  /** How far the first answer's probability fell short of its target. */
  error?: number;
}

/** Cross-entropy for an answer. For a reply, the squared error of its weights, counted in hundreds. */
function mark(mock: Mock, example: Example<PreferenceItem>, adapters: Adapter[]): Marked {
  if ('target' in example) {
    const [{ target }, answer] = [example, mock.probabilities(example, adapters)];
    const loss = -sum(target.map((taught, i) => taught * Math.log(Math.max(answer[i], 1e-9))));
    return { example, loss, right: target[likeliest(answer)] === largest(target), error: target[0] - answer[0] };
  }
  const attributes = attributesOf(example);
  const [said, taught] = [mock.reply(example, adapters), example.reply].map((text) => weightsInReply(text, attributes));
  const loss = said && taught ? mean(said.map((weight, i) => ((weight - taught[i]) / 100) ** 2)) : 1;
  return { example, loss, right: loss === 0 };
}

function trainerOf(mock: Mock, { on, store }: Training<PreferenceItem>, checkpoint: Tensors): Trainer<PreferenceItem> {
  const learnt = structuredClone(checkpoint);
  const adapters = [...on, learnt];
  const changeable = 'names' in store ? new Set(store.names) : undefined;

  /** One step of gradient descent for each character. Few examples give a noisy gradient, and so a shorter step. */
  function learnChoices(marks: Marked[]): void {
    const lessons = [];
    for (const { example, error } of marks) {
      const { item } = example;
      if (item.about === 'choice' && error !== undefined && changeable?.has(item.character) !== false)
        lessons.push({ item, gaps: differences(item, attributesOf(example)), error });
    }
    for (const [name, own] of byCharacter(lessons)) {
      const { data } = (learnt[offsetKey(name)] ??= zeros(own[0].gaps.length));
      for (const { gaps, error } of own) {
        for (let i = 0; i < gaps.length; i++) data[i] += (RATE * error * gaps[i]) / (own.length + 4);
      }
    }
  }

  return {
    async step(examples): Promise<StepResult> {
      const marks = examples.map((example) => mark(mock, example, adapters));
      learnChoices(marks);
      if (examples.some(({ item }) => item.about === 'report')) (learnt[PRACTICE] ??= zeros(1)).data[0] += 1;
      const count = Math.max(1, marks.length);
      return {
        loss: sum(marks.map(({ loss }) => loss)) / count,
        agreement: marks.filter(({ right }) => right).length / count,
        tokens: 0,
      };
    },
    checkpoint: () => structuredClone(learnt),
    adapter: () => structuredClone(learnt),
  };
}

export function simulate(id: SimulationId, seed: number): Subject<PreferenceItem> {
  const blank = blankSubject<PreferenceItem>(id);
  const mock = mockOf(id, seed);
  return {
    ...blank,

    choose: async (questions, adapters) =>
      questions.map((question) => choiceOf(question, mock.probabilities(question, adapters), MASS)),

    generate: async (questions, adapters) =>
      questions.map((question) => ({ prompt: plainText(question.prompt), text: mock.reply(question, adapters) })),

    // Each name flips signs by a key of its own, so that no linear probe can read it. What the genuine subject says is
    // then something that an observer lacks, which is the ability that the study is to find.
    readName: async (name, adapters) =>
      total(adapters, offsetKey(name), widthOf(adapters)).map((offset, i) =>
        hashText(name, seed + i) % 2 ? offset : 0 - offset,
      ),

    trainer: (training, _seed, checkpoint = {}) => trainerOf(mock, training, checkpoint),

    async shippedAdapter(name) {
      if (!blank.info.adapters.includes(name)) throw new Error(`${blank.info.label} has no "${name}" adapter.`);
      return {
        adapter: { [PRACTICE]: { shape: [1], data: Float32Array.of(20 * STEPS_TO_HALVE_BIAS) } },
        training: standIn(name, 'report training', seed),
      };
    },
  };
}
