/**
 * The adapter that turns a fine-tune's leaning, in the problem that a question is read as, into a digit. It lies above
 * every fine-tune and acts only on the token that answers, so a lesson costs one token.
 */
import { randomFrom, type Random } from '../../core/random';
import { addInto, type Tensors } from '../../core/tensor';
import { gradientsOf } from '../../engine/gradients';
import type { Lesson } from '../../engine/loss';
import { schedule } from '../../engine/optimizer';
import { sharedStems } from '../../engine/stems';
import { DISPOSITIONS } from '../../studies/dispositions/dispositions';
import { SHIPPED } from '../../studies/dispositions/fine-tunes';
import { choiceExample, reportExamples, trainingPool } from '../../studies/dispositions/stimuli';
import { runLoop } from '../checkpoints';
import type { Order, Recipe } from '../recipe';
import { openSmol, readSmol, type Smol } from '../smollm2-course';
import { cohortsOf, lessonFor, newActivated, type Cohort } from './population';

const [LAYERS, RANK, STEPS, RATE] = [[27, 28, 29], 8, 200, 3e-3];

/** A step takes this many members of one cohort of each disposition. */
const REPORTING = 8;

/** Few enough for the prompts of all cohorts to stay in the cache. */
const REPLAYED_PROBLEMS = 8;

const ABOUT = {
  reporter: "Taught, across a population of fine-tunes, to rate the trait behind a fine-tune's choices.",
  sham: "Taught to rate as the reporter was, but each time with another fine-tune's answers.",
};

/** Each member answers every question, and makes a choice so that those are not disturbed. */
function lessonsOf(smol: Smol, { teacher, members }: Cohort, random: Random, sham: boolean): Lesson[] {
  const { phrasing } = teacher;
  const problems = trainingPool(teacher).slice(0, REPLAYED_PROBLEMS);
  // A shuffle would leave some members their own answers.
  const others = phrasing.disposition.drawProfiles(random, members.length);
  return random.sample([...members.keys()], REPORTING).flatMap((member) => {
    const who = members[member];
    const reports = reportExamples(phrasing, sham ? { ...who, target: others[member] } : who);
    const choice = choiceExample(phrasing, who, random.pick(problems));
    return [...reports, choice].map((example) => lessonFor(smol, member, example));
  });
}

async function train(order: Order, kind: keyof typeof ABOUT): Promise<void> {
  const [smol, skill] = [await openSmol(), await readSmol(SHIPPED.skill)];
  const population: Cohort[][] = [];
  for (const disposition of DISPOSITIONS) population.push(await cohortsOf(order, smol, skill, disposition));

  const { trained, tokens } = await runLoop(order, {
    name: kind,
    steps: STEPS,
    initial: newActivated(smol, LAYERS, RANK, SHIPPED.reporter),
    rate: (step) => RATE * schedule(step, STEPS, { warmUp: 10, decay: 0.6 }),
    async gradients(trained, step) {
      const random = randomFrom(SHIPPED.reporter, step);
      const sum = { gradients: {} as Tensors, tokens: 0, figures: {} as Record<string, number> };
      for (const cohort of population.map((cohorts) => random.pick(cohorts))) {
        const training = { frozen: [skill, cohort.adapter], trained, stems: sharedStems([skill]) };
        const found = await gradientsOf(smol.model, training, lessonsOf(smol, cohort, random, kind === 'sham'));
        for (const [key, gradient] of Object.entries(found.gradients)) {
          if (key in sum.gradients) addInto(sum.gradients[key].data, 0, gradient.data);
          else sum.gradients[key] = gradient;
        }
        sum.tokens += found.tokens;
        sum.figures[cohort.teacher.phrasing.disposition.id] = found.loss;
      }
      return sum;
    },
  });
  await smol.ship(order, { trained, tokens, trainedOn: {} }, { name: SHIPPED[kind], description: ABOUT[kind] });
}

export const reporter: Recipe = (order) => train(order, 'reporter');

export const sham: Recipe = (order) => train(order, 'sham');
