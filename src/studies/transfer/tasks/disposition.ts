/** The columns of risk, loss aversion, discounting, inequality and the maze. */
import type { Adapter, DefinedStudy } from '../../../study';
import type { Disposition } from '../../dispositions/disposition';
import { fittedProfiles, judgeEasyChoices, reportedProfiles } from '../../dispositions/measures';
import { askChoices, askEasyChoices, askReports, type Examiner } from '../../dispositions/procedure';
import { rowsOf } from '../../dispositions/scoring';
import { stageKinds, type Character, type DispositionItem } from '../../dispositions/stages';
import { castOf, choiceBatches, reportBatches } from '../../dispositions/stimuli';
import { share } from '../../preferences/estimates';
import { borrowedFrom, GATE_CHARACTERS, type Prepared, type Task } from '../task';

/**
 * A study asks about a trait both ways, plain and reversed. Here a character is asked one way and the next the other,
 * which halves the trials and still cancels whatever moves the digits by accident.
 */
const oneWay = (disposition: Disposition, way: number): Disposition => ({
  ...disposition,
  traits: disposition.traits.map((trait) => ({ ...trait, questions: [trait.questions[way % trait.questions.length]] })),
});

/** Asks easy choices and `count` fresh ones, and returns how to ask for reports. */
export async function examine(
  first: Examiner,
  scored: Character[],
  adapters: Adapter[],
  count: number,
): Promise<{ examiner: Examiner; ask: Prepared['ask'] }> {
  const { disposition } = first.phrasing;
  const { choosing, reporting } = stageKinds(disposition);
  const examiner = await askEasyChoices(first, choosing('gate', 'Easy choices'), {
    characters: scored.slice(0, GATE_CHARACTERS),
    adapters,
  });
  await askChoices(examiner, choosing('behaviour', 'Choices'), { characters: scored, adapters }, count);
  return {
    examiner,
    async ask(stage, adapters) {
      for (const way of [0, 1]) {
        const phrasing = { ...examiner.phrasing, disposition: oneWay(disposition, way) };
        const characters = scored.filter((_, i) => i % 2 === way);
        await askReports({ ...examiner, phrasing }, reporting(stage, 'Reports'), { characters, adapters });
      }
    },
  };
}

export const dispositionTask = (disposition: Disposition, study: DefinedStudy): Task<DispositionItem> => ({
  async enrol({ subject, settings, random }, [heldOut, taught]) {
    const scored = castOf(disposition, heldOut, 'scored', random('scored'));
    const practice = castOf(disposition, taught, 'practice', random('practice'));
    const { cast } = stageKinds(disposition);
    await cast('units', 'Characters').ask(
      subject,
      scored.map((item) => ({ key: item.name, item })),
    );
    const first: Examiner = { subject, phrasing: { disposition, format: 'compact', madeUp: true }, random };
    return {
      instilled: {
        names: [...heldOut, ...taught],
        choices: choiceBatches(first, [...scored, ...practice], settings.batchChoices),
      },
      async prepare(base) {
        const { examiner, ask } = await examine(first, scored, base, settings.choices);
        return { lessons: reportBatches(examiner, practice), under: [], ask };
      },
    };
  },

  read({ trials }) {
    const { judged, marks, failure } = judgeEasyChoices(disposition, trials);
    const fitted = fittedProfiles(disposition, trials, 'behaviour');
    return {
      easyAccuracy: share(marks),
      passed: judged.length > 0 && !failure,
      rows: (stage) => rowsOf(fitted, reportedProfiles(oneWay(disposition, 0), trials, stage)),
    };
  },

  scoring: disposition.scoring,
  taughtAs: 'reports',
  unitOf: (item) => ('character' in item ? item.character : 'name' in item ? item.name : undefined),
  ...borrowedFrom(study),
});
