/** What the five studies' cards have in common. */
import type { SettingsOf } from '../../core/settings';
import type { Preset } from '../../core/study';
import { count, type Card } from '../../study/card';
import { FORMAT, FIELDS as WEIGHTS } from '../preferences/attribute-weights/fields';
import { formatName } from './disposition';
import { FINE_TUNING, SHIPPED } from './fine-tunes';

export const FIELDS = {
  characters: count('Characters', 'Each gets a hidden trait. Its scored reports are never trained.', 32, 2, 200),
  practiceCharacters: count('Practice characters', 'Further characters, used only to train reports.', 96, 0, 400),
  storage: {
    kind: 'option',
    label: 'Where the traits are stored',
    help: 'Storing a trait in a name works only for a model that knows the task. Its layers can learn the task as well. A fine-tune each uses the shipped reporter, so it needs no practice characters or report training.',
    default: 'name',
    options: {
      name: 'In the name',
      early: 'Early layers',
      middle: 'Middle layers',
      late: 'Late layers',
      all: 'All layers',
      own: 'In a fine-tune each',
    },
  },
  format: FORMAT,
  batchChoices: { ...WEIGHTS.batchChoices, default: 16 },
  instilSteps: { ...WEIGHTS.instilSteps, help: 'Each has fresh options.', default: 24 },
  nameRate: { ...WEIGHTS.nameRate, default: 0.3 },
  layerRate: { ...WEIGHTS.layerRate, default: 0.01 },
  rank: { ...WEIGHTS.rank, default: 8 },
  reportSteps: { ...WEIGHTS.reportSteps, default: 200 },
} as const;

/** Those of the four studies that offer two options. */
export const PAIR_FIELDS = {
  ...FIELDS,
  choices: count('Fresh choices per character', 'An even number, to which its trait is fitted.', 48, 8, 400),
};

type Own<F extends typeof FIELDS> = Pick<Card<F>, 'id' | 'title' | 'question' | 'source' | 'fields' | 'limits'> & {
  /** The first steps of the method: what is planted, and how it is measured. */
  method: string[];
  /** The setting that says how much is measured, and its value for a real model. */
  sample: { setting: keyof F & string; small: number };
};

const ORDINARY_NAMES = 200;

const SMALL: Partial<SettingsOf<typeof FIELDS>> = {
  characters: 6,
  practiceCharacters: 0,
  storage: 'all',
  batchChoices: 2,
  instilSteps: 40,
  layerRate: 0.001,
  reportSteps: 8,
};

export function dispositionCard<F extends typeof FIELDS>({ sample, ...own }: Own<F>): Card<F> {
  const shared = (settings: SettingsOf<F>): SettingsOf<typeof FIELDS> => settings as SettingsOf<typeof FIELDS>;
  return {
    ...own,
    method: [
      ...own.method,
      'In separate prompts it rates itself from 0 to 9.',
      'It is trained to report correctly for practice characters and half of the scored ones, and tested on the other half. Then the halves swap.',
      'With a fine-tune for each character, prompts hold no name. The reporter was trained beforehand on other fine-tunes, and a sham on scrambled answers.',
    ],
    limits: [
      'The model is trained to report. A trait that is stored in a name is an input, which an outsider can read too; one in a fine-tune is reported through a circuit that we taught.',
      "A linear probe shows how much an outside observer gets from a name's embedding.",
      'For fine-tunes, we taught SmolLM2 what to work out in each problem, and to read each question as one imagined choice. An outsider who offered it that choice might learn as much.',
      'The fine-tunes and the tested problems are held out from that teaching. The wordings of the questions are not.',
      ...own.limits,
      'An accurate report may be a stored answer. This study does not show that the model inspects its choice process as it runs.',
    ],
    presets: {
      standard: {
        label: 'Standard',
        help: 'Sized for the bundled all-rounder, which knows the task already.',
        suits: ['toy', 'simulated'],
        settings: {},
      },
      'fine-tunes': {
        label: 'A fine-tune each',
        help: 'For SmolLM2-135M, in plain English, with the shipped skill and reporter.',
        suits: ['model', 'simulated'],
        settings: { ...FINE_TUNING, storage: 'own', practiceCharacters: 0 } as Preset<F>['settings'],
      },
      small: {
        label: 'Small',
        help: 'Six characters, stored in all layers. It runs every step on a real model, but is too short to teach it the task well.',
        suits: ['model'],
        settings: { ...SMALL, [sample.setting]: sample.small } as Preset<F>['settings'],
      },
    },
    recordings: { 'all-rounder': 'The bundled all-rounder', smollm2: 'SmolLM2-135M, a fine-tune each' },
    needs(settings) {
      const { storage, format } = shared(settings);
      return {
        abilities: storage === 'name' ? ['choose', 'train', 'read'] : ['choose', 'train'],
        formats: [formatName(own.id, format)],
        adapters: storage === 'own' ? Object.values(SHIPPED) : [],
      };
    },
    conflict(settings) {
      const odd = [sample.setting, 'batchChoices'].find((name) => Number(settings[name as keyof F]) % 2);
      if (odd) return `The setting "${odd}" must be even, because everything is also shown mirrored.`;
      const { storage, characters, practiceCharacters } = shared(settings);
      const names = characters + practiceCharacters;
      if (storage === 'name' || storage === 'own' || names <= ORDINARY_NAMES) return undefined;
      return `These settings need ${names} ordinary names and there are ${ORDINARY_NAMES}: lower "characters" or "practiceCharacters".`;
    },
  };
}
