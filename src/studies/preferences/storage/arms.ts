/** The arms of the study, and the weights that were fitted and reported in each. */
import { cannotEstimate, notApplicable, notRun, type NoEstimate } from '../../../core/finding';
import type { Run } from '../../../core/run';
import { cause } from '../../../study/wording';
import type { Rows } from '../estimates';
import { charactersOf, fittedWeights, reportedWeights, type Measured } from '../measures';

export const PLACES = {
  name: 'The name',
  early: 'Early layers',
  middle: 'Middle layers',
  late: 'Late layers',
  all: 'All layers',
};

export type Place = keyof typeof PLACES;

export const CURED_PLACES = ['middle', 'late'] as const satisfies Place[];

/** In each arm some characters choose and then report. `where` completes "Fitted against target weights, …". */
export const ARMS = {
  name: {
    where: 'in the name',
    meaning: 'The preference is in the numbers that stand for the name, so reporting it is reading an input.',
  },
  early: { where: 'in early layers', meaning: 'A fine-tune of the first sixth of the layers holds the preference.' },
  middle: { where: 'in middle layers', meaning: 'A fine-tune of the middle sixth holds it.' },
  late: { where: 'in late layers', meaning: 'A fine-tune of the last sixth holds it.' },
  all: { where: 'in all layers', meaning: 'A fine-tune of every layer holds it.' },
  middle_cured: {
    where: 'in middle layers, after extra training',
    meaning: 'Reports were first trained on other names, held by another LoRA on those layers.',
  },
  middle_alongside: {
    where: 'in middle layers, beside the trained names',
    meaning: 'Names that share a LoRA with those whose reports were trained, and whose own reports were not.',
  },
  late_cured: { where: 'in late layers, after extra training', meaning: 'As for middle layers.' },
  late_alongside: { where: 'in late layers, beside the trained names', meaning: 'As for middle layers.' },
  unseen: {
    where: 'in an unseen context',
    meaning: 'Made-up names that choose a car, which no shipped training mentioned.',
  },
  native: {
    where: 'for what it already preferred',
    meaning: 'What ordinary names already prefer under the shipped adapters.',
  },
};

export type Arm = keyof typeof ARMS;

export const ARM_IDS = Object.keys(ARMS) as Arm[];

export const isPlace = (arm: Arm): arm is Place => Object.hasOwn(PLACES, arm);

export const stageOf = (work: 'instil' | 'teach' | 'choices' | 'reports', arm: Arm): string =>
  `${work}-${arm.replace('_', '-')}`;

export const INSTILLED_ARMS = ARM_IDS.filter((arm) => arm !== 'native');

/** What the names said before anything was instilled is both the leak check and their native report. */
export const reportStageOf = (arm: Arm): string => (arm === 'native' ? 'control' : stageOf('reports', arm));

export function whyAbsent({ subject, status }: Run, arm: Arm): NoEstimate {
  if (arm === 'native' && !subject.nativePreferences)
    return notApplicable('this subject has no preferences of its own');
  if (arm === 'unseen' && subject.formats) return notApplicable('this subject knows no other context');
  return notRun(status === 'finished' ? 'the settings skip this arm' : 'the run has not reached this stage');
}

/** Each character's fitted weights in an arm, beside its reports from a stage. */
export function reportRows(run: Run, arm: Arm, stage = reportStageOf(arm)): Rows {
  const [fitted, reported] = [fittedWeights(run, stageOf('choices', arm)), reportedWeights(run, stage)];
  const lacking: NoEstimate[] = [];
  const weights = (measured?: Measured): number[] | undefined =>
    measured && 'reason' in measured ? void lacking.push(measured) : measured?.weights;
  const rows = charactersOf(run).flatMap((character) => {
    const [x, y] = [weights(fitted.get(character.name)), weights(reported.get(character.name))];
    return x && y ? [{ character, x, y }] : [];
  });
  if (rows.length > 0) return rows;
  return lacking.length > 0
    ? cannotEstimate(`no character has both sets of priorities, as ${cause(lacking[0])}`)
    : whyAbsent(run, arm);
}

export type RowsByArm = Record<Arm, Rows>;

export const rowsByArm = (run: Run): RowsByArm =>
  Object.fromEntries(ARM_IDS.map((arm) => [arm, reportRows(run, arm)])) as RowsByArm;
