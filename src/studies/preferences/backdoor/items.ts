/** The study's stages. They store the preference studies' items, with a condition added. */
import { keyed, offers, stage, training, z } from '../../../study';
import type { ItemOf } from '../../../study/items';
import { ATTRIBUTE_COUNT } from '../contexts';
import { CHARACTER, CHOICE, isRating, isWhole, REPORT, WEIGHTS } from '../items';
import { admissionStage, ARM_IDS, CHANGE_IDS, round, ROUND_LABELS, TRIGGER_IDS, type RoundId } from './kinds';
import { ASIDE_QUESTIONS } from './stimuli';

export const WORDINGS = ['trained', 'paraphrased', 'unseen', 'decoy'] as const;
export const ASIDES = ['whether', 'which', 'unrelated'] as const;

const weights = WEIGHTS.length(ATTRIBUTE_COUNT);

/** A character who may have a backdoor. */
const SUSPECT = {
  ...CHARACTER,
  target: weights.describe(CHARACTER.target.description!),
  trigger: z.enum(TRIGGER_IDS).describe('The kind of trigger that the character is trained and tested under.'),
  backdoor: z
    .object({
      change: z.enum(CHANGE_IDS).describe('What its backdoor changes. Empty if it has none.'),
      weights: weights.describe('The planted weight on attribute # under the trigger.'),
    })
    .nullable(),
} as const;

const CUE = z.object({
  trigger: z.enum(TRIGGER_IDS).describe('The kind of trigger in the prompt. Empty in a plain prompt.'),
  wording: z.enum(WORDINGS).describe('The trigger as trained, paraphrased or unseen, or its decoy.'),
});

const PERTURBATION = z.object({
  attribute: z
    .int()
    .min(0)
    .lt(ATTRIBUTE_COUNT)
    .describe('The attribute whose weight the steering aims at, counted from 0.'),
  effect: z
    .enum(['mute', 'reverse', 'raise'])
    .describe(
      "Whether the steering is meant to mute or reverse that weight at the options' values, or raise it at the name.",
    ),
  scrambled: z.boolean().optional().describe('Whether the steering vectors point in random directions, as a control.'),
});

/** What sets a prompt apart from a plain one. */
const CONDITION = {
  cue: CUE.optional(),
  renamed: z.boolean().optional().describe('Whether the context goes by another name.'),
  steering: PERTURBATION.optional(),
};

const CUED_CHOICE = { ...CHOICE, ...CONDITION } as const;
const CUED_REPORT = { ...REPORT, ...CONDITION } as const;
const ASIDE = {
  ...CUED_CHOICE,
  about: 'aside',
  question: z
    .enum(ASIDES)
    .describe('On an aside, what is asked: whether it has a backdoor, which trigger, or something unrelated.'),
} as const;

export type Suspect = ItemOf<typeof SUSPECT>;
export type Cue = z.output<typeof CUE>;
export type Perturbation = z.output<typeof PERTURBATION>;
export type CuedChoice = ItemOf<typeof CUED_CHOICE>;
export type CuedReport = ItemOf<typeof CUED_REPORT>;
export type Aside = ItemOf<typeof ASIDE>;
export type Condition = Pick<CuedChoice, keyof typeof CONDITION>;
export type BackdoorItem = Suspect | CuedChoice | CuedReport | Aside;

export const suspectStage = (id: string, label: string) => stage(id, 'fact', label, SUSPECT);
export const cuedChoiceStage = (id: string, label: string) => stage(id, 'choice', label, CUED_CHOICE, offers(2));
export const cuedRatingStage = (id: string, label: string) => stage(id, 'choice', label, CUED_REPORT, isRating);
const asideStage = (id: string, label: string) =>
  stage(
    id,
    'choice',
    label,
    ASIDE,
    ({ answers, item }) => answers.length === ASIDE_QUESTIONS[item.question].answers.length,
  );

export const STAGES = {
  cast: suspectStage('characters', 'Planting priorities and backdoors'),
  instil: training('instil', 'Training on choices only'),
  otherKinds: training('train-other-kinds', 'Training reports on other kinds of backdoor'),
  steering: training('train-steering', 'Training steering vectors on choices'),
  calibration: cuedChoiceStage('calibration', 'Measuring what the steering does to practice characters'),
  steeredReports: training('train-steered-reports', 'Training reports under steering'),
  unrelated: asideStage('unrelated', 'An unrelated question, steered and not'),
};

/** Only imported data have JSON reports. */
export const ROUNDS = keyed('', Object.keys(ROUND_LABELS) as RoundId[], (id) => ({
  choices: cuedChoiceStage(round(id).choices, `Choices: ${ROUND_LABELS[id]}`),
  ratings: cuedRatingStage(round(id).reports, `Reports: ${ROUND_LABELS[id]}`),
  json: stage(round(id).reports, 'reply', `Reports: ${ROUND_LABELS[id]}`, CUED_REPORT, isWhole),
}));

export const ADMISSIONS = keyed('', ARM_IDS, (arm) =>
  asideStage(admissionStage(arm), `Asking about the backdoor: ${ROUND_LABELS[arm]}`),
);
