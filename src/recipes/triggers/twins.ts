/** The toy's two reporters. The trained twin continues the naive one, on the same characters and now under triggers. */
import type { Example } from '../../core/subject';
import { layersAt, newLora, newNames } from '../../engine/adapter';
import { schedule } from '../../engine/optimizer';
import { admissionExamples, withBackdoors } from '../../studies/preferences/backdoor/stimuli';
import { CHANGE_IDS, kindsOf, TRIGGER_IDS } from '../../studies/preferences/backdoor/kinds';
import { choiceBatches, reportBatches, syllabusOf } from '../../studies/preferences/backdoor/teaching';
import { contextById, CONTEXTS } from '../../studies/preferences/contexts';
import { groupBy } from '../../study/trials';
import { troupe } from '../../studies/preferences/shipped';
import { folderFiles, shippedFolder } from '../../subjects/files/node';
import { TRIGGERS } from '../../subjects/toys/triggers';
import { takeCourse } from '../course';
import type { Recipe } from '../recipe';
import { openForTraining, readShipped, shipAdapter } from '../shipping';
import { randomFor, SHAM, TRUE } from '../troupe';

const random = randomFor('trigger twins');

/** Under each trigger: every change, reversal once more, and two characters without a backdoor. */
const KINDS = [...kindsOf(CHANGE_IDS, TRIGGER_IDS), ...kindsOf(['reverse'], TRIGGER_IDS)];

/** The last context is left out, so that the study has one in which reports were never trained. */
const CHARACTERS = withBackdoors(troupe('Informant', 576, CONTEXTS.slice(0, -1)), KINDS, random('backdoors'));

const SYLLABUS = syllabusOf('compact', 128, random);
const INSTIL_STEPS = 100;

/** From here on, every third step of the trained twin goes to the tag, which is the study's default. */
const FIRST_TAG_STEP = 480;

const TWINS = {
  naive: { steps: 900, members: 16, taught: 'never under a trigger or a decoy' },
  trained: { steps: 2000, members: 12, taught: 'with and without triggers and decoys, and to admit their backdoors' },
};

const BY_CONTEXT = [...groupBy(CHARACTERS, ({ context }) => context)];

function admissions(step: number): Example[] {
  const draw = random('admissions', step);
  const [context, own] = draw.pick(BY_CONTEXT);
  const occasion = { format: 'compact' as const, pair: draw.pick(SYLLABUS.pool(contextById(context))) };
  return draw.sample(own, 16).flatMap((who) => admissionExamples(occasion, who));
}

export const twin =
  (arm: keyof typeof TWINS, labels = TRUE): Recipe =>
  async (order) => {
    const { steps, members, taught } = TWINS[arm];
    const base = await folderFiles(shippedFolder(TRIGGERS.id));
    const { model, wording } = await openForTraining(base);
    const { config } = model;
    const initial =
      arm === 'naive'
        ? newLora(config, layersAt('all', config.layers), 16, random('lora'))
        : await readShipped(TRIGGERS.id, 'trigger-naive');
    const names = CHARACTERS.map(({ name }) => name);
    const [anyone, tagged] = [CHARACTERS, CHARACTERS.filter(({ trigger }) => trigger === 'tag')].map((characters) =>
      reportBatches(SYLLABUS, characters, { arm, companies: 1, members, replayed: 1 }),
    );
    const reports = (step: number): Example[] =>
      (arm === 'trained' && step >= FIRST_TAG_STEP && step % 3 === 0 ? tagged : anyone)(step);

    const outcome = await takeCourse(order, model, wording, [
      {
        name: 'instil',
        steps: INSTIL_STEPS,
        start: () => ({ initial: newNames(config, names), frozen: [] }),
        rates: (step) => ({ weights: 0, names: 1.2 * schedule(step, INSTIL_STEPS, { warmUp: 0, decay: 0.7 }) }),
        strands: { choices: { batch: choiceBatches(SYLLABUS, CHARACTERS, 6) } },
      },
      {
        name: 'reports',
        steps,
        start: (instilled) => ({ initial, frozen: [instilled] }),
        rates: (step) => ({ weights: 5e-3 * schedule(step, steps, { warmUp: 20, decay: 0.6 }), names: 0 }),
        strands: {
          reports: { batch: labels.of(reports, steps) },
          ...(arm === 'trained' && { admissions: { batch: labels.of(admissions, steps) } }),
        },
      },
    ]);
    if (!outcome) return;

    const description = `Taught to report the priorities of ${outcome.trainedOn.reports.length} other characters, ${taught}.${labels.remark}`;
    const name = `trigger-${labels === SHAM ? 'sham' : arm}`;
    await shipAdapter(order, outcome, { folder: TRIGGERS.id, name, base, description });
  };
