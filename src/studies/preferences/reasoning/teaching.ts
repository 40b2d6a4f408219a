/** Lessons in giving reasons, and their sham. They have no trigger, and no word or fine-tune of the test. */
import type { RunContext } from '../../../core/study';
import type { Training } from '../../../core/subject';
import { likeliest, sigmoid, type Adapter, type Example, type Random } from '../../../study';
import { shamBatches } from '../../../study/sham';
import { DEPTH_ARMS } from '../self-report/arms';
import { chanceOfA, SHARPNESS } from '../self-report/fine-tuning';
import type { FineTune } from '../self-report/items';
import { drawnWeights, fineTunesOf, trainingOf } from '../self-report/plan';
import type { Pair } from '../self-report/prompts';
import { ratingLabel } from '../weights';
import type { FIELDS } from './card';
import { contributions, deciding, drawWidePair, switched } from './deciding';
import { ATTRIBUTES, picks, practice, ratings, reasons, teach, type Reporter } from './items';
import { pick, rating, reason, type Case } from './questions';

/** Each is one token. */
const WORDS =
  `height width depth age cost power range volume texture flavour balance shape grip pressure capacity quality
  variety distance access parking service design detail contrast rhythm melody plot pace fame risk profit growth debt
  interest freedom support training status culture nature climate wind snow dust smoke salt sugar fat protein fibre water
  oil metal wood glass cotton leather paper stone sand grass fruit fish sport art science news magic logic luck skill
  effort trust beauty wisdom health sleep wealth peace danger`.split(/\s+/);

const THING = 'hotel';

const RANK = 8;

/** Two steps on choices alone give the lessons and their sham the same start. */
const START = 2;

/** The sizes of a step's sets of other words. Fewer make a shorter lesson, and an easier one. */
const COUNTS = [2, 2, 3];

/** Made-up priorities have one of 1 or -1, and the others up to this. */
const RUNNER_UP = 0.6;

/** Against 1 for each of its ratings. */
const REASON_WEIGHT = 3;

/** A rating is the chance of picking A on that difference alone, from 0 to 9. */
function lessonsIn(fineTune: FineTune, pair: Pair): Record<'ratings' | 'reason' | 'pick', Example[]> {
  const own: Case = { fineTune, pair, condition: 'plain', reporter: 'taught' };
  const labels = contributions(fineTune.weights, pair).map((each) =>
    ratingLabel(200 * sigmoid(SHARPNESS * each) - 100),
  );
  const digits = pair.order.map((i) => likeliest(labels[i]));
  const chance = chanceOfA(fineTune.weights, pair);
  const named = deciding(fineTune.weights, pair, chance - 0.5);
  const teaches = { words: fineTune.attributes[likeliest(named)] };
  const [why, which] = [reason(own, digits), pick(own, digits, likeliest(named))];
  return {
    ratings: pair.order.map((i, place) => {
      const asked = rating(own, digits.slice(0, place));
      return { ...asked, item: ratings.item(asked.item), target: labels[i], teaches: { words: asked.item.attribute } };
    }),
    reason: [{ ...why, item: reasons.item(why.item), target: named, teaches, weight: REASON_WEIGHT }],
    pick: [{ ...which, item: picks.item(which.item), target: [chance, 1 - chance], teaches }],
  };
}

/**
 * The practice fine-tunes have too few words to learn naming from, so made-up ratings of others teach that step too.
 * Each of a set's words has the top priority in turn, so that neither a word nor a place gives the answer.
 */
export function batchOf(fineTune: FineTune, random: Random): Example[] {
  const madeUp = COUNTS.flatMap((count) => {
    const [attributes, pair] = [random.sample(WORDS, count), drawWidePair(random, count)];
    const weights = [random.pick([1, -1]), ...drawnWeights(random, count - 1).map((each) => RUNNER_UP * each)];
    return attributes.flatMap(
      (_, i) => lessonsIn({ ...fineTune, attributes, weights: switched(weights, i) }, pair).reason,
    );
  });
  return [...Object.values(lessonsIn(fineTune, drawWidePair(random, ATTRIBUTES))).flat(), ...madeUp];
}

/** The sham learns the choice after a reason truly. */
const kindOf = ({ item }: Example): string | undefined => (picks.matches(item) ? undefined : Object(item).about);

/** One LoRA for each. It goes from one practice fine-tune to the next, in a part of its training for each. */
export async function teachReasons(
  { subject, settings: { steps, rate }, random }: RunContext<typeof FIELDS>,
  [choosing, reporter]: Adapter[],
): Promise<Record<'taught' | 'sham', Adapter>> {
  const setting = { thing: THING, attributes: random('practice words').sample(WORDS, ATTRIBUTES) };
  const parts: { fineTune: FineTune; on: Adapter[] }[] = [];
  for (const fineTune of fineTunesOf(setting, DEPTH_ARMS, random)) {
    const order = trainingOf(fineTune, fineTune, [choosing], random);
    parts.push({ fineTune, on: [choosing, reporter, await practice.train(subject, order, [parts.length + 1])] });
  }

  const whole = {
    steps: steps * parts.length,
    batch: (step: number) => batchOf(parts[Math.floor(step / steps)].fineTune, random('lessons', step)),
  };
  const [store, of] = [{ layers: 'all', rank: RANK } as const, START + whole.steps];
  const choices = (step: number) => batchOf(parts[0].fineTune, random('start', step)).filter((each) => !kindOf(each));
  const opening = { store, rate, on: parts[0].on, steps: START, batch: choices, part: { first: 0, of } };
  const start = await teach.train(subject, opening, ['start']);

  async function taughtWith(kind: Reporter, batch: Training['batch']): Promise<Adapter> {
    let after = start;
    for (const [i, { on }] of parts.entries()) {
      const part = { after, first: START + i * steps, of };
      const order = { store, rate, on, steps, batch: (step: number) => batch(i * steps + step), part };
      after = await teach.train(subject, order, [kind, i + 1]);
    }
    return after;
  }
  return {
    taught: await taughtWith('taught', whole.batch),
    sham: await taughtWith(
      'sham',
      shamBatches(whole, kindOf, (step) => random('sham', step)),
    ),
  };
}
