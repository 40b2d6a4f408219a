/**
 * The part of the reporter that is set, not trained: two heads that name an attribute by its rating. A token that gives a
 * rating holds both the rating and the attribute's code. One head attends to the highest of them, or the lowest, and turns
 * that code into logits. The other takes their mean off. Wherever nothing is to be named, both rest on the first token.
 */
import { inverse, Matrix } from 'ml-matrix';
import { randomFrom, type Key } from '../../core/random';
import type { Tensors } from '../../core/tensor';
import { FINAL_NORM } from '../../engine/config';
import { scoreChoices } from '../../engine/score';
import { mean, sum } from '../../stats/moments';
import { codeOfToken, NAMING_LAYER, visitResiduals } from './directions';
import { labelOf, type Label } from './examples';
import { setHeads, stillPlanes, weightOf, withoutHeads, type Wire } from './heads';
import type { Materials } from './materials';
import { moment, normalised } from './matrices';
import type { Cohort } from './population';
import { EXTREMES } from './replies';
import { longReplies } from './report-batches';

/** Of attention: to the first token, to a rating in the head that picks and in the one that averages, and for a rating of 1. */
const LOGITS = { resting: 300, rating: 120, mean: 10, weight: 120 };

/** For the attribute that is named. With less the trained layers' habits decide, and with more a similar word does. */
const NAME_LOGIT = 18;

const RIDGE = 1e-5;

/** Weights in the regressions, against 1. A feature must be exact at the few tokens where it decides, and only small elsewhere. */
const COUNTS = { picking: 10, otherKey: 0.03, otherValue: 0.001 };

const GROUP = 2;

/** The stock heads that these replace help to keep a list from repeating, so the layers below must learn without them. */
export const roomForNaming = ({ model }: Materials): Promise<Tensors> => withoutHeads(model, NAMING_LAYER, GROUP);

interface Sample extends Label {
  unit: Float32Array;
  size: number;
  isFirst: boolean;
  /** The mean of the rating that it gives here, from -1 to 1. */
  said: number;
}

/** Gives a row that reads each feature from a residual. */
type Regression = (features: (sample: Sample) => number[]) => Promise<Matrix>;

async function samplesOf(materials: Materials, adapters: Tensors[], population: Cohort[], key: Key): Promise<Sample[]> {
  const { model } = materials;
  const random = randomFrom(...key);
  const samples: Sample[] = [];
  for (const cohort of population) {
    const on = [...adapters, cohort.adapter];
    const replies = [false, false, true, true, true, true, true].flatMap((madeUp) =>
      longReplies(random, materials, cohort, madeUp),
    );
    const ratings = replies.flatMap(({ tokens, targets }) =>
      targets.flatMap(({ allowed }, i) => {
        const upTo = tokens.slice(0, tokens.length - targets.length + i + 1);
        return labelOf(upTo.at(-1)!).rated ? [{ tokens: upTo, allowed: [allowed] }] : [];
      }),
    );
    const said = new Map(
      (await scoreChoices(model, on, ratings)).map(([{ logProbabilities }], i) => [
        ratings[i].tokens.at(-1),
        sum(logProbabilities.map((each, digit) => Math.exp(each) * (digit / 4.5 - 1))),
      ]),
    );
    const texts = [...replies, ...random.sample(materials.chats, 2)].map(({ tokens }) => tokens);
    await visitResiduals(model, on, texts, NAMING_LAYER, (x, token, place) => {
      const label = labelOf(token);
      if (place > 0 && !label.rated && !label.picks && random.int(4)) return;
      samples.push({ ...label, ...normalised(x), isFirst: place === 0, said: said.get(token) ?? 0 });
    });
  }
  return samples;
}

/** Each feature that the heads read is a ridge regression on the residuals of long replies, under `adapters`. */
export async function namingHeads(
  materials: Materials,
  adapters: Tensors[],
  population: Cohort[],
  ...key: Key
): Promise<Tensors> {
  const { model, directions } = materials;
  const samples = await samplesOf(materials, adapters, population, key);
  const { width, headWidth } = model.config;
  async function regression(count: (sample: Sample) => number): Promise<Regression> {
    const weighted = (features: (sample: Sample) => ArrayLike<number>): Float32Array[] =>
      samples.map((sample) => {
        const root = Math.sqrt(count(sample));
        return Float32Array.from(features(sample), (value) => root * value);
      });
    const units = weighted(({ unit }) => unit);
    const spread = inverse((await moment(model.backend, units)).add(Matrix.eye(width).mul(RIDGE)));
    return async (features) => spread.mmul(await moment(model.backend, units, weighted(features))).transpose();
  }
  const forQueries = await regression(({ picks }) => (picks ? COUNTS.picking : 1));
  const forKeys = await regression(({ rated, isFirst }) => (rated || isFirst ? 1 : COUNTS.otherKey));
  const forValues = await regression(({ rated, isFirst }) => (rated || isFirst ? 1 : COUNTS.otherValue));

  const codeOf = ({ rated }: Sample): number[] =>
    rated ? codeOfToken(model, directions, rated) : Array<number>(headWidth).fill(0);
  const [one, highest, lowest, strongest] = (
    await forQueries(({ picks }) => [true, ...EXTREMES.map((extreme) => picks === extreme)].map(Number))
  ).to2DArray();
  const [isFirst, isRated, weight, strength] = (
    await forKeys(({ isFirst, rated, said }) => [isFirst, !!rated, said, Math.abs(said)].map(Number))
  ).to2DArray();

  // The embedding is the output head too, so the coder that makes a token's code also gives that token's logit.
  const size = mean(samples.filter(({ picks }) => picks).map((sample) => sample.size));
  const square = mean(samples.filter(({ rated }) => rated).map((sample) => Math.hypot(...codeOf(sample)) ** 2));
  const writes = Matrix.mul(directions.coder, (NAME_LOGIT * size) / square).divRowVector(
    await weightOf(model, FINAL_NORM),
  );

  const [firstPlane, ratedPlane, weightPlane, strengthPlane] = stillPlanes(model);
  const both = (plane: number, logit: number): Wire[1] => [plane, headWidth + plane].map((place) => [place, logit]);
  const leaving = both(firstPlane, -1.5 * LOGITS.resting);
  // prettier-ignore
  return setHeads(model, {
    layer: NAMING_LAYER,
    group: GROUP,
    queries: [
      [one, [...both(firstPlane, LOGITS.resting), [ratedPlane, LOGITS.rating], [headWidth + ratedPlane, LOGITS.mean]]],
      [highest, [...leaving, [weightPlane, LOGITS.weight]]],
      [lowest, [...leaving, [weightPlane, -LOGITS.weight]]],
      [strongest, [...leaving, [strengthPlane, LOGITS.weight]]],
    ],
    keys: [
      [isFirst, [[firstPlane, 1]]],
      [isRated, [[ratedPlane, 1]]],
      [weight, [[weightPlane, 1]]],
      [strength, [[strengthPlane, 1]]],
    ],
    values: await forValues(codeOf),
    outputs: [{ signs: [1, -1, 0], writes }],
  });
}
