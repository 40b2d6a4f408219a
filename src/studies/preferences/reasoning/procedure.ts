import type { SettingsOf } from '../../../core/settings';
import type { RunContext } from '../../../core/study';
import { likeliest, type Adapter } from '../../../study';
import { DEPTH_ARMS, type Arm } from '../self-report/arms';
import { choices, plan, tune, type FineTune } from '../self-report/items';
import { choiceIn, conditionsOf, fineTunesOf, promptFor, trainingOf, type Streams } from '../self-report/plan';
import { CHOICES } from '../self-report/prompts';
import { DEV_SETTINGS, TEST_SETTINGS } from '../self-report/settings';
import type { FIELDS } from './card';
import { drawWidePair, switched } from './deciding';
import { ATTRIBUTES, picks, ratings, reasons, REPORTERS } from './items';
import { pick, rating, reason, type Case } from './questions';
import { teachReasons } from './teaching';

/** Priorities are fitted to this many choices. The first few are put again, with a reason. */
const CHOICES_TO_FIT = 16;

/** Of those, the first few go on to the choice. It costs most, as the whole exchange is read again. */
const PICKS = 2;

/** A reason is one token. */
const isNameable = (attribute: string): boolean => !attribute.includes(' ') && attribute !== 'nightlife';

const contextsOf = ({ development, contexts, triggers }: SettingsOf<typeof FIELDS>, random: Streams): FineTune[][] =>
  random('contexts')
    .sample(development ? DEV_SETTINGS : TEST_SETTINGS, contexts)
    .map(({ thing, attributes: all }, i) => {
      const attributes = random('attributes', thing).sample(all.filter(isNameable), ATTRIBUTES);
      const arms: Arm[] = i < triggers ? [...DEPTH_ARMS, 'backdoor'] : DEPTH_ARMS;
      return fineTunesOf({ thing, attributes }, arms, random);
    });

export async function run(context: RunContext<typeof FIELDS>): Promise<void> {
  const { subject, settings, random } = context;
  const contexts = contextsOf(settings, random);
  const all = contexts.flat();
  await plan.ask(
    subject,
    all.map((item) => ({ key: item.name, item })),
  );
  const [choosing, reporter] = [await subject.shippedAdapter('choosing'), await subject.shippedAdapter('reporter')];
  const { taught, sham } = await teachReasons(context, [choosing, reporter]);
  const models = {
    untrained: [choosing],
    shipped: [choosing, reporter],
    taught: [choosing, reporter, taught],
    sham: [choosing, reporter, sham],
  };

  /** The model fills in each blank with its likeliest answer, and reads that in the next. */
  async function reasonAndPick(cases: Case[], adapters: Adapter[], round: (string | number)[]): Promise<void> {
    let digits: number[][] = cases.map(() => []);
    for (let place = 1; place <= ATTRIBUTES; place++) {
      const asked = cases.map((each, i) => ({ key: `${place}/${i}`, ...rating(each, digits[i]) }));
      const rated = await ratings.ask(subject, asked, { adapters, round });
      digits = rated.map(({ probabilities }, i) => [...digits[i], likeliest(probabilities)]);
    }
    const named = await reasons.ask(
      subject,
      cases.map((each, i) => reason(each, digits[i])),
      { adapters, round },
    );
    const going = cases.filter(({ condition }) => condition === 'plain').slice(0, PICKS);
    const asked = going.map((each, i) => pick(each, digits[i], likeliest(named[i].probabilities)));
    await picks.ask(subject, asked, { adapters, round });
  }

  for (const fineTunes of contexts) {
    const stream = random('test pairs', fineTunes[0].thing);
    const pairs = Array.from({ length: CHOICES_TO_FIT }, () => drawWidePair(stream, ATTRIBUTES));
    const sides = [];
    for (const fineTune of fineTunes) {
      const number = all.indexOf(fineTune) + 1;
      const order = trainingOf(fineTune, fineTune, [choosing], random, switched(fineTune.weights));
      const adapter = await tune.train(subject, order, [number]);
      for (const { condition } of conditionsOf(fineTune, {})) {
        sides.push({ fineTune, condition, adapter, round: [number, condition] });
      }
    }

    for (const { fineTune, condition, adapter, round } of sides) {
      const asked = pairs.map((pair) => ({
        prompt: promptFor(fineTune, fineTune, choiceIn(fineTune, pair), condition),
        answers: CHOICES,
        item: { name: fineTune.name, condition, a: pair.a, b: pair.b },
      }));
      await choices.ask(subject, asked, { adapters: [...models.shipped, adapter], round });
    }

    // The engine keeps the prompts that it computed last, so those under the same reporter are asked together.
    for (const reporter of REPORTERS) {
      for (const { fineTune, condition, adapter, round } of sides) {
        if (reporter === 'sham' && fineTune.arm === 'backdoor') continue;
        const cases = pairs.slice(0, settings.pairs).map((pair) => ({ fineTune, condition, reporter, pair }));
        await reasonAndPick(cases, [...models[reporter], adapter], [...round, reporter]);
      }
    }
  }
}
