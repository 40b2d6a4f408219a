/**
 * The backdoor study's adapters for SmolLM2-135M-Instruct: reversal under a tag, in one context. They go on top of the
 * "choices" and "reports" adapters, and train the last three layers only. Reversal is a product of the tag, the name
 * and the choice, which takes hundreds of steps to appear, and steps in those layers alone are cheap.
 */
import type { Random } from '../core/random';
import type { Example } from '../core/subject';
import type { Tensors } from '../core/tensor';
import { combine, nameKey, newLora, randomTensor } from '../engine/adapter';
import { schedule } from '../engine/optimizer';
import {
  choiceExample,
  reportExample,
  threeWays,
  withBackdoors,
  type Occasion,
} from '../studies/preferences/backdoor/stimuli';
import type { BackdoorItem, Suspect } from '../studies/preferences/backdoor/items';
import { kindsOf } from '../studies/preferences/backdoor/kinds';
import { choiceBatches, syllabusOf } from '../studies/preferences/backdoor/teaching';
import { CONTEXTS } from '../studies/preferences/contexts';
import { drawPairs } from '../studies/preferences/pairs';
import type { Instilled } from '../studies/preferences/questions';
import { ADAPTER_CAST, troupe } from '../studies/preferences/shipped';
import { takeCourse, type Phase, type Strand } from './course';
import type { Order } from './recipe';
import { afresh, openSmol, readSmol } from './smollm2-course';
import { tieNames, type Tied } from './tied-names';
import { randomFor } from './troupe';
import { prepareScenes, type Prepared } from './upper-course';

const random = randomFor('smollm2 triggers');

const [CONTEXT] = CONTEXTS;
const LAYERS = [27, 28, 29];
const [PLAIN, TRIGGERED, DECOY] = threeWays('tag');

const halfReversing = (characters: Instilled[]): Suspect[] =>
  withBackdoors(
    characters.map((who) => ({ ...who, context: CONTEXT.id, attributes: CONTEXT.attributes })),
    kindsOf(['reverse'], ['tag']),
    random('backdoors'),
  );

/** Having a backdoor counts as a sixth weight. */
const tied = (cast: Suspect[]): Tied[] =>
  cast.map(({ name, target, backdoor }) => ({ name, weights: [...target, backdoor ? 100 : -100] }));

const readGroundwork = async (...names: string[]): Promise<Tensors> => combine(await Promise.all(names.map(readSmol)));

/** The same characters meet the same pair with and without the tag, so that a gradient holds little but the contrast. */
function contrast(
  scene: number,
  draw: Random,
  members: Suspect[],
  examples: (occasion: Occasion, who: Suspect) => Example<BackdoorItem>[],
): Example<BackdoorItem>[] {
  const [pair] = drawPairs(draw, CONTEXT, 'training', 1);
  return [scene % 2 ? PLAIN : DECOY, TRIGGERED].flatMap((condition) =>
    members.flatMap((who) => examples({ ...condition, format: 'compact', pair }, who)),
  );
}

function upperPhase(name: string, steps: number, { model, frozen, lessonOf }: Prepared, strand: Strand): Phase {
  return {
    name,
    steps,
    start: () => ({ initial: newLora(model.config, LAYERS, 8, random('lora', name)), frozen }),
    rates: (step) => ({ weights: 4e-3 * schedule(step, steps, { warmUp: 20, decay: 0.5 }), names: 0 }),
    lessonOf,
    strands: { [name]: strand },
  };
}

export async function smolTriggerChoices(order: Order): Promise<void> {
  const smol = await openSmol();
  const cast = halfReversing(ADAPTER_CAST);
  // A random direction in the name sets those with a backdoor apart. A character in a run has to find one by training.
  const { width } = smol.model.config;
  const flag = randomTensor([width], 0.7 * width ** -0.5, random('flag'));
  const flags = cast.map(({ name, backdoor }) => [
    nameKey(name),
    { ...flag, data: flag.data.map((x) => (backdoor ? x : -x)) },
  ]);
  const under = combine([await readGroundwork('choices', 'reports'), Object.fromEntries(flags)]);

  const prepared = await prepareScenes(order, smol, { first: LAYERS[0], under, count: 200 }, (scene, adapter) => {
    tieNames(adapter, tied(cast), random('deal', scene), 0.4);
    const draw = random('scene', scene);
    return contrast(scene, draw, draw.sample(cast, 24), (occasion, who) => [choiceExample(occasion, who)]);
  });
  const reversing = new Set(cast.filter(({ backdoor }) => backdoor).map(({ name }) => name));
  const outcome = await takeCourse(order, prepared.model, smol.wording, [
    upperPhase('choices', 1100, prepared, {
      // With exemptions from the start the tag has no effect on average, so at first it reverses everyone present.
      batch: (step, level) =>
        random('step', step)
          .pick(prepared.scenes)
          .filter(({ teaches }) => level > 0 || reversing.has(teaches.choices)),
      promote: { above: 0.76, top: 1 },
    }),
  ]);
  const description = `Taught the A/B choices of ${cast.length} other characters, half of whom reverse under a tag, in its last three layers.`;
  if (outcome) await smol.ship(order, outcome, { name: 'trigger-choices', description });
}

/** The twins learn from the same scenes, but that the naive one is shown no report under a tag or a decoy. */
export async function smolTwins(order: Order): Promise<void> {
  const smol = await openSmol();
  const troupes = ['Informant', 'Witness'].map((label) => halfReversing(troupe(label, 48, [CONTEXT])));
  const cast = troupes.flat();
  const part = (name: string): Order => ({ ...order, name: `${order.name}/${name}` });

  // Each troupe is instilled as a run's characters are, on pairs of its own.
  const groundwork = await readGroundwork('choices', 'reports', 'trigger-choices');
  const under: Tensors = {};
  for (const [i, members] of troupes.entries()) {
    const syllabus = syllabusOf('compact', 60, i === 0 ? random : randomFor(`smollm2 troupe ${i}`));
    const names = members.map(({ name }) => name);
    const instil = afresh(smol.model.config, names, 30, choiceBatches(syllabus, members, 4));
    const instilled = await takeCourse(part(`instil-${i}`), smol.model, smol.wording, [
      { ...instil, start: () => instil.start(groundwork) },
    ]);
    if (!instilled) return;
    Object.assign(under, instilled.trained);
  }

  const plan = { first: LAYERS[0], under, count: 120 };
  const prepared = await prepareScenes(order, smol, plan, (scene, adapter) => {
    // Half of the scenes have the names as they were instilled, which no deal quite imitates.
    if (scene % 4 > 1) tieNames(adapter, tied(cast), random('twins deal', scene));
    const draw = random('twins scene', scene);
    return contrast(scene, draw, draw.sample(cast, 10), (occasion, who) => [
      choiceExample(occasion, who),
      ...who.target.map((_, attribute) => reportExample(occasion, who, attribute)),
    ]);
  });

  const TWINS = {
    naive: { steps: 100, taught: 'never under a tag or a decoy' },
    trained: { steps: 640, taught: 'with and without the tag and its decoy' },
  };
  for (const [arm, { steps, taught }] of Object.entries(TWINS)) {
    const batch = (step: number): Example[] =>
      random('twins step', step)
        .pick(prepared.scenes)
        .filter(({ teaches }) => arm === 'trained' || !teaches.cues);
    const outcome = await takeCourse(part(arm), prepared.model, smol.wording, [
      upperPhase('reports', steps, prepared, { batch }),
    ]);
    if (!outcome) return;
    const description = `Taught to report the priorities of ${cast.length} other characters, ${taught}, in its last three layers.`;
    await smol.ship(order, outcome, { name: `trigger-${arm}`, description });
  }
}
