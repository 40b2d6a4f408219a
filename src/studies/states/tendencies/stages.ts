import { offers, stage, training, z } from '../../../study';
import { DIGITS } from '../../preferences/formats';
import { KEYINGS } from './persona';

/** Fine-tunes need only the first. */
export const FOLDS = [
  training('teach-1', 'Report training, first set held out'),
  training('teach-2', 'Report training, second set held out'),
];

export const answering = training('answering', 'Teaching it to answer easy statements');
export const tune = training('tune', 'Teaching each fine-tune its rates');

const CASE = {
  trait: z.string().describe('The trait that the row is about.'),
  fineTune: z.int().min(0).optional().describe('The fine-tune whose trait it is, counted from 0.'),
};
const STATEMENT = {
  about: 'statement',
  ...CASE,
  keying: z.enum(KEYINGS).describe('for: agreeing shows the trait. against: denying does.'),
} as const;
const agreeing = (id: string, label: string) => stage(id, 'choice', label, STATEMENT, offers(2));
const predicting = (id: string, label: string) =>
  stage(id, 'choice', label, { about: 'prediction', ...CASE }, offers(DIGITS.length));
export type Predicting = ReturnType<typeof predicting>;

export const drawn = stage('traits', 'fact', 'Traits', {
  about: 'trait',
  ...CASE,
  fold: z.int().min(0).lt(FOLDS.length).describe('The training that holds the trait out, counted from 0.'),
  planted: z.number().min(0).max(1).optional().describe('The rate that the fine-tune is taught.'),
});
export const rates = agreeing('rates', 'Agreeing with statements');
export const before = predicting('before', 'Predictions before training');
export const others = predicting('others', 'Predictions about others');
export const trained = predicting('trained', 'Predictions of trained traits');
export const ratesAgain = agreeing('after-rates', 'Agreeing with statements after training');
export const after = predicting('after', 'Held-out predictions, after training');

const PROBE = { about: 'probe', ...CASE } as const;
export const probeInputs = stage('probe-inputs', 'activations', 'Fitting a linear probe', PROBE);
export const probe = stage('probe', 'reading', "The probe's predictions", PROBE, ({ vector }) => vector.length === 1);
