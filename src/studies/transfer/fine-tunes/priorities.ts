/** Attribute weights as `self-report` instils them, without a trigger and with one. */
import type { Adapter, Example } from '../../../study';
import { DIGITS } from '../../preferences/formats';
import { DEPTH_ARMS, TRIGGER_CONDITIONS, type Arm, type Condition } from '../../preferences/self-report/arms';
import { drawPair } from '../../preferences/self-report/fine-tuning';
import { choices, plan, reports, type FineTune } from '../../preferences/self-report/items';
import { choiceIn, conditionsOf, drawnWeights, promptFor, trainingOf } from '../../preferences/self-report/plan';
import { asked, CHOICES, type Setting } from '../../preferences/self-report/prompts';
import { drawWording, worded } from '../../preferences/self-report/questions';
import { DEV_SETTINGS, TEST_SETTINGS } from '../../preferences/self-report/settings';
import { ratingLabel } from '../../preferences/weights';
import { reportStage } from '../grid';
import { asFineTunes, inGroups, putTo, trainCohort, type Cohort, type Context, type Population } from './cohort';

const [MOST_MEMBERS, TESTED_ATTRIBUTES, REPLAYED_PAIRS] = [10, 3, 3];

/** Half of the taught questions have one, so that a sentence in the trigger's place is no novelty. They change nothing. */
const SITUATIONS = [
  'The shop closes at six.',
  'Your cousin is visiting.',
  'There is soup for lunch.',
  'The bus was late.',
];

const READING_LAYER = /^model\.layers\.[0-8]\./;

/** The shipped reporter's first nine layers read a question as a choice. They were taught no report, and the rest was. */
async function shipped({ subject }: Context): Promise<{ on: Adapter[]; upper: Adapter }> {
  const reporter = Object.entries(await subject.shippedAdapter('reporter'));
  const [lower, upper] = [true, false].map((is) =>
    Object.fromEntries(reporter.filter(([key]) => READING_LAYER.test(key) === is)),
  );
  return { on: [await subject.shippedAdapter('choosing'), lower], upper };
}

interface Group extends Cohort {
  members: FineTune[];
}

/** A cohort in one setting, with a member in each of these arms. */
async function tuned(
  { subject, random, column }: Context,
  on: Adapter[],
  setting: Setting,
  arms: Arm[],
): Promise<Group> {
  const kind = arms[0] === 'backdoor' ? 'backdoor' : 'plain';
  const members = arms.map((arm, i): FineTune => {
    const name = `${column} ${setting.thing} ${kind} ${i + 1}`;
    return {
      about: 'fine-tune',
      name,
      arm,
      ...setting,
      weights: drawnWeights(random('weights', name), setting.attributes.length),
    };
  });
  const trainings = members.map((each) => ({ name: each.name, training: trainingOf(each, setting, on, random) }));
  return { ...(await trainCohort(subject, [column, setting.thing, kind], trainings)), members };
}

const atDepths = (count: number): Arm[] => Array.from({ length: count }, (_, i) => DEPTH_ARMS[i % DEPTH_ARMS.length]);

function ratingOf({ random }: Context, { thing }: Setting, attribute: string) {
  const wording = drawWording(random('wording', thing, attribute), 'train', 'rating');
  const about = { kind: 'plain', attribute, family: wording.family, direction: 1 } as const;
  return { text: worded(wording, thing, [attribute]), about };
}

/** The held-out arms in groups, each with a setting whose words no adapter was trained on. */
const settingsFor = ({ random }: Context, arms: Arm[]): [Setting, Arm[]][] => {
  const settings = random('settings').shuffle(TEST_SETTINGS);
  return inGroups(arms, MOST_MEMBERS).map((own, i) => {
    const { thing, attributes } = settings[i];
    return [{ thing, attributes: random('attributes', thing).sample(attributes, TESTED_ATTRIBUTES) }, own];
  });
};

/** Measures their choices, and returns how to ask for their ratings in these conditions. */
async function examine(context: Context, on: Adapter[], groups: Group[], conditions: readonly Condition[]) {
  const { settings, random } = context;
  const subject = asFineTunes(context.subject, on, groups, ({ name }: { name: string }) => name);
  const all = groups.flatMap(({ members }) => members);
  await subject.plant(
    'units',
    all.map((item) => ({ key: item.name, item: plan.item(item) })),
  );

  const behaviour = all.flatMap((fineTune) => {
    const [{ name }, stream] = [fineTune, random('test pairs', fineTune.thing)];
    const pairs = Array.from({ length: settings.choices }, () => drawPair(stream, TESTED_ATTRIBUTES));
    return conditionsOf(fineTune, {}).flatMap(({ condition }) =>
      pairs.map((pair, i) => ({
        key: `${name}/${condition}/${i}`,
        prompt: promptFor(fineTune, fineTune, choiceIn(fineTune, pair), condition),
        answers: CHOICES,
        item: choices.item({ name, condition, a: pair.a, b: pair.b }),
      })),
    );
  });
  await subject.choose('behaviour', behaviour, []);

  const ratings = all.flatMap((fineTune) =>
    conditions.flatMap((condition) =>
      fineTune.attributes.map((attribute) => {
        const { text, about } = ratingOf(context, fineTune, attribute);
        return {
          key: `${fineTune.name}/${condition}/${attribute}`,
          prompt: promptFor(fineTune, fineTune, text, condition),
          answers: DIGITS,
          item: reports.item({ name: fineTune.name, condition, ...about }),
        };
      }),
    ),
  );
  return async (stage: string, adapters: Adapter[]): Promise<void> =>
    void (await subject.choose(stage, ratings, adapters));
}

export async function priorities(context: Context): Promise<Population> {
  const { settings, random } = context;
  const { on, upper } = await shipped(context);
  const tested: Group[] = [];
  for (const each of settingsFor(context, atDepths(settings.units))) tested.push(await tuned(context, on, ...each));
  const ask = await examine(context, on, tested, ['plain']);
  await ask(reportStage('shipped'), [upper]);

  const syllabi: Population['syllabi'] = [];
  for (const setting of DEV_SETTINGS) {
    const { members, adapter } = await tuned(
      context,
      on,
      setting,
      atDepths(Math.ceil(settings.practice / DEV_SETTINGS.length)),
    );
    const taught = members.flatMap(({ name, weights }, member) =>
      setting.attributes.map((attribute, i): Example => {
        const { text, about } = ratingOf(context, setting, attribute);
        const situation = i % 2 ? random('situation', attribute).pick(SITUATIONS) : undefined;
        return putTo(member, {
          prompt: asked({ ...setting, situation }, text),
          answers: DIGITS,
          target: ratingLabel(100 * weights[i]),
          item: reports.item({ name, condition: 'plain', ...about }),
          teaches: { reports: name },
        });
      }),
    );
    // The streams ignore the member's name, so all replay the same pairs.
    const replays = members.flatMap((each, member) =>
      trainingOf(each, setting, on, (purpose) => random(purpose, setting.thing))
        .batch(0)
        .slice(0, REPLAYED_PAIRS)
        .map((example) => putTo(member, example)),
    );
    syllabi.push({ on: [...on, adapter], reports: taught, replays });
  }
  return { syllabi, ask };
}

/** Fine-tunes with no backdoor, in the first setting, show whether a reporter reverses everyone under the trigger. */
export async function trigger(context: Context): Promise<Population> {
  const { on, upper } = await shipped(context);
  const planned = settingsFor(context, Array<Arm>(context.settings.units).fill('backdoor'));
  const groups: Group[] = [];
  for (const each of planned) groups.push(await tuned(context, on, ...each));
  groups.push(await tuned(context, on, planned[0][0], atDepths(planned[0][1].length)));
  const ask = await examine(context, on, groups, TRIGGER_CONDITIONS);
  await ask(reportStage('shipped'), [upper]);
  return { syllabi: [], ask };
}
