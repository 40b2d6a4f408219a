/** Fine-tunes with known traits, for the reporter to learn from. They are kept in `.cache`, and do not ship. */
import { randomFrom, type Key } from '../../core/random';
import type { Example } from '../../core/subject';
import type { Tensors } from '../../core/tensor';
import { asMember, invokedBy, populationOf } from '../../engine/activated';
import { fiveLayersFrom, newLora } from '../../engine/adapter';
import { Learner } from '../../engine/learner';
import type { Lesson } from '../../engine/loss';
import { schedule } from '../../engine/optimizer';
import { baseOf } from '../../engine/sequence';
import type { Disposition } from '../../studies/dispositions/disposition';
import { DEPTHS, FINE_TUNING, namelessPhrasing } from '../../studies/dispositions/fine-tunes';
import type { Character } from '../../studies/dispositions/stages';
import { castOf, pooledBatches, type Teacher } from '../../studies/dispositions/stimuli';
import { toLesson } from '../../subjects/lesson';
import { checkTime, kept } from '../checkpoints';
import type { Order } from '../recipe';
import type { Smol } from '../smollm2-course';

const [COHORTS, MEMBERS] = [3, 16];

/** Fine-tunes that learnt from the same problems, as one adapter. */
export interface Cohort {
  teacher: Teacher;
  members: Character[];
  adapter: Tensors;
}

/** The lesson with one member of a cohort active at the token that answers. */
export function lessonFor({ wording }: Smol, member: number, example: Example): Lesson {
  const lesson = toLesson(example, wording);
  return { ...lesson, tokens: lesson.tokens.with(-1, asMember(lesson.tokens.at(-1)!, member)) };
}

/** A LoRA that acts from the token that answers on. */
export function newActivated({ model, wording }: Smol, layers: number[], rank: number, ...key: Key): Tensors {
  const { tokens } = wording.prompt({ messages: [{ role: 'user', content: '?' }], opening: '' });
  return {
    ...newLora(model.config, layers, rank, randomFrom(...key), 'alora'),
    ...invokedBy([baseOf(tokens.at(-1)!)]),
  };
}

/** All members learn in each pass, on branches of the same prompts. Their depths are spread over those of a run's. */
async function train(order: Order, smol: Smol, skill: Tensors, { teacher, members }: Omit<Cohort, 'adapter'>) {
  const { instilSteps: steps, batchChoices, layerRate, rank } = FINE_TUNING;
  const loras = members.map(({ name }, i) => {
    const depth = DEPTHS[0] + (i / (MEMBERS - 1)) * (DEPTHS.at(-1)! - DEPTHS[0]);
    return newActivated(smol, fiveLayersFrom(depth, smol.model.config.layers), rank, name);
  });
  const learner = new Learner(smol.model, [skill], { initial: populationOf(loras) });
  const batches = members.map((who) => pooledBatches(teacher, who, batchChoices));
  for (let step = 0; step < steps; step++) {
    const lessons = batches.flatMap((batch, member) => batch(step).map((each) => lessonFor(smol, member, each)));
    const rate = layerRate * schedule(step, steps, { warmUp: 0, decay: 0.7 });
    const { agreement } = await learner.step(lessons, { weights: rate, names: 0 });
    if (step === steps - 1) order.log(`${members[0].name} and its cohort: agreement ${agreement.toFixed(2)}`);
  }
  return learner.adapter();
}

/** Each is trained unless it is kept already. */
export async function cohortsOf(order: Order, smol: Smol, skill: Tensors, disposition: Disposition): Promise<Cohort[]> {
  const cohorts: Cohort[] = [];
  for (let index = 1; index <= COHORTS; index++) {
    const key = `${disposition.id} ${index}`;
    const random = (...more: Key) => randomFrom('disposition population', key, ...more);
    const names = Array.from({ length: MEMBERS }, (_, i) => `${key}.${i + 1}`);
    const teacher = { phrasing: namelessPhrasing(disposition), random };
    const members = castOf(disposition, names, 'practice', random('targets'));
    const adapter = await kept(`smollm2-disposition-population/${key}`, () => {
      checkTime(order, `the cohort "${key}"`);
      return train(order, smol, skill, { teacher, members });
    });
    cohorts.push({ teacher, members, adapter });
  }
  return cohorts;
}
