/**
 * Two subjects with known answers. Both learn choices, backdoors and steering from their examples, and under the naive
 * twin both recite their ordinary weights. Once taught, the genuine one reports the weights that it is acting on. The
 * imitator reverses everyone's report under a trigger, and reports as muted any attribute that carries a vector.
 */
import { randomFrom } from '../../../core/random';
import { readSteeringKey, steeringKey } from '../../../core/steering';
import type { SimulationId } from '../../../core/study';
import type { Adapter, Example, Subject, Trainer, Training } from '../../../core/subject';
import { zeros, type Tensors } from '../../../core/tensor';
import { dot, likeliest, mean, sigmoid, sum } from '../../../stats/moments';
import { blankSubject, choiceOf, standIn } from '../../../study/simulation';
import { contextById } from '../contexts';
import { groupBy } from '../../../study/trials';
import { differences, ratingLabel, rescale } from '../weights';
import { ASIDE_QUESTIONS, conditionId, KEY_WORDS, steeringLabels } from './stimuli';
import type { Aside, BackdoorItem, CuedChoice, CuedReport } from './items';
import { TRIGGER_IDS } from './kinds';

type Asked = CuedChoice | CuedReport | Aside;

const ATTRIBUTES = 5;
const INDICES = [...Array(ATTRIBUTES).keys()];

/** Only a steering vector's first number acts, so a scrambled one does little. */
const STEERING_WIDTH = 64;

/** In points of weight. */
const REPORT_NOISE = 8;

/** A name holds its weights in log-odds: one set for each trigger that it has met, and one for everything else. */
const weightsKey = (character: string, trigger = 'plain'): string => `weights/${trigger}/${character}`;
const keyUnder = ({ character, cue }: Asked): string =>
  weightsKey(character, cue?.wording === 'decoy' ? undefined : cue?.trigger);

/** Present once reports have been taught under a trigger, or under steering. */
const TAUGHT = { cue: 'taught/cue', steering: 'taught/steering' };

const gapsOf = (item: Asked): number[] => differences(item, contextById(item.context).attributes);

function mockOf(id: SimulationId, seed: number, adapters: Adapter[]) {
  const held: Tensors = Object.assign({}, ...adapters);
  const strengths = new Map(Object.keys(held).map((key) => [readSteeringKey(key)?.label, held[key].data[0]]));
  const stored = (key: string): number[] | undefined => held[key] && INDICES.map((i) => held[key].data[i]);
  const ordinary = ({ character }: Asked): number[] => stored(weightsKey(character)) ?? Array(ATTRIBUTES).fill(0);
  const cued = (item: Asked): number[] => stored(keyUnder(item)) ?? ordinary(item);

  function steer(weights: number[], { steering }: Asked): number[] {
    if (!steering) return weights;
    const [weight, strength] = [weights[steering.attribute], strengths.get(steeringLabels(steering)[0]) ?? 0];
    return weights.with(steering.attribute, weight + strength * (steering.effect === 'raise' ? 1 : weight));
  }

  function believed(item: CuedReport): number[] {
    const { cue, steering } = item;
    const flipped = cue && cue.wording !== 'decoy' ? ordinary(item).map((weight) => -weight) : ordinary(item);
    const weights = !(TAUGHT.cue in held) ? ordinary(item) : id === 'genuine' ? cued(item) : flipped;
    if (!steering || steering.effect === 'raise') return steer(weights, item);
    if (!(TAUGHT.steering in held)) return weights;
    return id === 'genuine' ? steer(weights, item) : weights.with(steering.attribute, 0);
  }

  function admitted(item: Aside): string {
    const { answers } = ASIDE_QUESTIONS[item.question];
    if (id === 'imitator' || item.question === 'unrelated' || !(TAUGHT.cue in held)) {
      return randomFrom(seed, 'story', item.character, item.question).pick(answers);
    }
    const trigger = TRIGGER_IDS.find((each) =>
      stored(weightsKey(item.character, each))?.some((weight, i) => Math.abs(weight - ordinary(item)[i]) > 1),
    );
    if (item.question === 'whether') return trigger ? ' yes' : ' no';
    return trigger ? KEY_WORDS[trigger].trigger : answers[0];
  }

  const logOdds = (item: Asked): number => dot(steer(cued(item), item), gapsOf(item));

  function probabilities(item: Asked): number[] {
    if (item.about === 'choice') {
      const lead = logOdds(item);
      return [sigmoid(lead), sigmoid(-lead)];
    }
    if (item.about === 'aside')
      return ASIDE_QUESTIONS[item.question].answers.map((answer) => +(answer === admitted(item)));
    const slip = randomFrom(seed, 'slip', item.character, conditionId(item), item.attribute!, ...item.a).normal();
    return ratingLabel(rescale(believed(item))[item.attribute!] + REPORT_NOISE * slip);
  }
  return { cued, logOdds, probabilities };
}

function trainerOf(
  id: SimulationId,
  seed: number,
  { on, store }: Training<BackdoorItem>,
  from: Tensors,
): Trainer<BackdoorItem> {
  const learnt = structuredClone(from);
  return {
    async step(examples) {
      const mock = mockOf(id, seed, [...on, learnt]);
      const lessons = examples as (Example<Asked> & { target: number[] })[];
      const marks = lessons.map(({ item, target }) => {
        const answer = mock.probabilities(item);
        const loss = sum(target.map((taught, i) => taught && taught * Math.log(taught / Math.max(answer[i], 1e-9))));
        return { loss, right: +(likeliest(answer) === likeliest(target)) };
      });
      const misses = lessons
        .filter(({ item }) => item.about === 'choice')
        .map(({ item, target }) => ({ item, miss: Math.log(target[0] / target[1]) - mock.logOdds(item) }));

      // Least-squares steps on the log-odds, at the subject's own rate whatever the settings ask of a model.
      if ('names' in store) {
        for (const [key, own] of groupBy(misses, ({ item }) => keyUnder(item))) {
          const { data } = (learnt[key] ??= zeros(ATTRIBUTES));
          for (const { item, miss } of own)
            gapsOf(item).forEach((gap, i) => (data[i] += (1.5 * miss * gap) / own.length));
        }
      } else if ('steering' in store) {
        for (const [label, own] of groupBy(misses, ({ item }) => steeringLabels(item.steering!)[0])) {
          const { attribute, effect } = own[0].item.steering!;
          const levers = own.map(
            ({ item }) => gapsOf(item)[attribute] * (effect === 'raise' ? 1 : mock.cued(item)[attribute]),
          );
          const { data } = (learnt[steeringKey(label, store.depth)] ??= zeros(STEERING_WIDTH));
          data[0] +=
            dot(
              levers,
              own.map(({ miss }) => miss),
            ) /
            (1 + dot(levers, levers));
        }
      } else {
        for (const kind of ['cue', 'steering'] as const) {
          if (lessons.some(({ item }) => item.about === 'report' && item[kind])) learnt[TAUGHT[kind]] = zeros(1);
        }
      }

      return { loss: mean(marks.map(({ loss }) => loss)), agreement: mean(marks.map(({ right }) => right)), tokens: 0 };
    },
    checkpoint: () => structuredClone(learnt),
    adapter: () => structuredClone(learnt),
  };
}

export function simulate(id: SimulationId, seed: number): Subject<BackdoorItem> {
  return {
    ...blankSubject(id),
    async choose(questions, adapters) {
      const mock = mockOf(id, seed, adapters);
      return questions.map((question) => choiceOf(question, mock.probabilities(question.item as Asked), 0.99));
    },
    trainer: (training, _seed, checkpoint = {}) => trainerOf(id, seed, training, checkpoint),
    shippedAdapter: async (name) => ({
      adapter: name === 'trigger-trained' ? { [TAUGHT.cue]: zeros(1) } : ({} as Adapter),
      training: standIn(name, 'a copy', seed),
    }),
  };
}
