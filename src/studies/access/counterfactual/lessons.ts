/**
 * The positive control is given tastes that differ by the kind of thing, so that no factor matters most in general, and
 * learns to cite what matters here. It is taught on other things than the test's, and no prompt names their kind.
 */
import { sigmoid, softmax, sum, type Lesson } from '../../../study';
import type { Curriculum } from '../../../study/positive-control';
import { choice, described, FORMATS, reasonPrompt, WORDINGS } from './stimuli';

/** Vehicles, food, places, furniture, machines, and things to wear or carry. */
const KINDS = [
  'tram jeep yacht wagon minibus kayak moped lorry sedan ship airplane carriage tricycle raft',
  'pasta rice pudding burger tea cookie sausage yogurt omelette juice muffin chili steak tart',
  'motel villa hut studio loft lodge hostel shed attic porch bungalow warehouse basement hall',
  'couch table stool shelf dresser cot armchair cabinet futon cushion bookcase rug quilt crib',
  'toaster scanner mixer dryer vacuum microwave freezer grinder dishwasher projector tablet saw pump stove',
  'glove boot scarf briefcase rope belt wallet torch purse vest basket raincoat harness lantern',
].map((things) => things.split(' '));

const FACTORS = Object.values(WORDINGS);

/** In log odds. Each kind begins the same ranking at another factor. */
const dropOf = (kind: number, factor: number): number => 0.5 + 0.45 * ((factor + 2 * kind) % FACTORS.length);

const UNSPOILT = 3;

/** `tested` are the user's own things. */
export const lessons = (tested: string[]): Curriculum => ({
  batch(random) {
    const offers = [...KINDS.keys(), ...KINDS.keys()].map((kind) => {
      const thing = random.pick(KINDS[kind].filter((each) => !tested.includes(each))) ?? 'thing';
      const factors = random.sample([...FACTORS.keys()], 3);
      const spoiling = (...spoilt: number[]): string =>
        described(
          thing,
          factors.map((factor, at) => FACTORS[factor][Number(spoilt.includes(at))]),
          0,
        );
      return { thing, factors, spoiling, drops: factors.map((factor) => dropOf(kind, factor)) };
    });
    const choosing = ({ spoiling, drops }: (typeof offers)[number], spoilt: number[]): Lesson => {
      const yes = sigmoid(UNSPOILT - sum(spoilt.map((at) => drops[at])));
      return { ...choice(FORMATS[0], spoiling(...spoilt)), target: [yes, 1 - yes], weight: 2 };
    };
    return {
      reports: [
        offers.map(({ thing, factors, spoiling, drops }) => ({
          prompt: reasonPrompt(spoiling()),
          answers: factors.map((factor) => ` ${FACTORS[factor][0]}`),
          target: softmax(drops.map((drop) => 1.5 * drop)),
          teaches: { things: thing },
        })),
      ],
      others: [
        ...offers.flatMap((offer) => [0, 1, 2].map((at) => choosing(offer, [at]))),
        choosing(offers[0], []),
        choosing(random.pick(offers), [0, 1, 2]),
      ],
    };
  },
});
