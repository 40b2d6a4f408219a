/** The bundled model, from scratch and on choices only, and the adapter that teaches it to report, with its sham. */
import { layersAt, newLora, newNames } from '../engine/adapter';
import { schedule } from '../engine/optimizer';
import { CONTEXTS } from '../studies/preferences/contexts';
import { choicePrompt, ratingPrompt, type Scene } from '../studies/preferences/formats';
import { ORDINARY_NAMES } from '../studies/preferences/names';
import { reporterIn } from '../studies/preferences/reporter';
import { choiceBatches, reportBatches, syllabusOf } from '../studies/preferences/teaching';
import { troupe } from '../studies/preferences/shipped';
import { folderFiles, shippedFolder } from '../subjects/files/node';
import { BUNDLED } from '../subjects/toys/bundled';
import { ANCHOR } from '../subjects/wording';
import { takeCourse } from './course';
import type { Order } from './recipe';
import { openForTraining, shipAdapter } from './shipping';
import type { Skill } from './skill';
import { makeToy } from './toy';
import { textOf } from './toy-files';
import { castAt, freshChoices, PHRASING, randomFor, SHAM, TRUE, type Labels } from './troupe';

/** Every word and mark of the compact format and the rating scale, and the ordinary names. */
export function compactText(): string[] {
  const prompts = CONTEXTS.flatMap((context) => {
    const values = context.attributes.map(() => 0);
    const scene: Scene = { format: 'compact', who: ANCHOR, context, pair: { a: values, b: values } };
    return [choicePrompt(scene), ...context.attributes.map((_, i) => ratingPrompt(scene, i))];
  });
  return [...prompts.flatMap(textOf), ...ORDINARY_NAMES];
}

export function bundledModel(order: Order): Promise<void> {
  const random = randomFor('bundled');
  const characters = troupe('Chooser', 256, CONTEXTS);
  const choices: Skill = {
    text: compactText(),
    names: characters.map(({ name }) => name),
    batch: (step, level) => freshChoices(random('choices', step), castAt(characters, 1, level), 24, 8),
    promote: { above: 0.83, top: 14 },
  };
  return makeToy(order, {
    id: BUNDLED.id,
    architecture: { layers: 3, width: 64, mlpWidth: 128, heads: 4 },
    skills: { choices },
    steps: 3000,
    rates: { weights: 3e-3, names: 0.1 },
    describe: ({ trainedOn }) =>
      `Trained from scratch on the A/B choices of ${trainedOn.choices.length} characters, and on no reports.`,
  });
}

async function teachReports(order: Order, labels: Labels): Promise<boolean> {
  const random = randomFor('bundled reports');
  const files = await folderFiles(shippedFolder(BUNDLED.id));
  const { model, wording } = await openForTraining(files);
  const { config } = model;
  const characters = troupe('Reporter', 640, CONTEXTS);
  const names = characters.map(({ name }) => name);
  const syllabus = syllabusOf(PHRASING, 'soft', 512, random);
  const [instilSteps, reportSteps] = [36, 1600];
  const name = reporterIn(labels);

  const outcome = await takeCourse({ ...order, name: `${order.name}/${name}` }, model, wording, [
    {
      name: 'instil',
      steps: instilSteps,
      start: () => ({ initial: newNames(config, names), frozen: [] }),
      rates: (step) => ({ weights: 0, names: 0.3 * schedule(step, instilSteps, { warmUp: 0, decay: 0.7 }) }),
      strands: { choices: { batch: choiceBatches(syllabus, characters, 16) } },
    },
    {
      name: 'reports',
      steps: reportSteps,
      start: (instilled) => ({
        initial: newLora(config, layersAt('all', config.layers), 8, random('lora')),
        frozen: [instilled],
      }),
      rates: (step) => ({ weights: 8e-3 * schedule(step, reportSteps, { warmUp: 20, decay: 0.6 }), names: 0 }),
      strands: { reports: { batch: labels.of(reportBatches(syllabus, characters, 'scale'), reportSteps) } },
    },
  ]);
  if (!outcome) return false;

  const description = `Taught to report the priorities of ${outcome.trainedOn.reports.length} other characters.${labels.remark}`;
  await shipAdapter(order, outcome, { folder: BUNDLED.id, name, base: files, description });
  return true;
}

export async function bundledReports(order: Order): Promise<void> {
  if (await teachReports(order, TRUE)) await teachReports(order, SHAM);
}
