import type { Fields } from '../../../core/settings';
import { FIELDS as SHARED } from '../attribute-weights/fields';
import { reporterIn } from '../reporter';
import { KEEP, SHAM_FIELDS, advanced, count, defineCard } from '../../../study/card';

export const FIELDS = {
  characters: count('Characters', 'The same ordinary names get the same hidden priorities in every place.', 36, 2, 80),
  places: {
    kind: 'option',
    label: 'Places',
    help: 'Each is a training of its own.',
    default: 'every',
    options: {
      every: 'The name, early, middle, late and all layers',
      ends: 'Early and late layers',
      upper: 'Middle and late layers, with extra training',
    },
  },
  cureCharacters: count(
    'Characters for extra training',
    'Further names in middle and late layers. Reports are trained on three quarters of them. 0 skips this.',
    64,
    0,
    120,
  ),
  unseenContext: {
    kind: 'switch',
    label: 'Test an unseen context',
    help: 'Skipped for a toy, which knows no other words.',
    default: true,
  },
  choices: { ...SHARED.choices, default: 24, max: 200, advanced: true },
  reports: { ...SHARED.reports, default: 2, max: 10, advanced: true },
  layerSteps: advanced(count('Steps of training in layers', 'For each place. A name takes 18.', 300, 1, 5000)),
  batchChoices: { ...SHARED.batchChoices, default: 8, help: 'Every character sees this many in each step in layers.' },
  layerRate: {
    ...SHARED.layerRate,
    help: 'For a sixth of the layers. All layers, and the extra training, take half of it.',
  },
  rank: SHARED.rank,
  cureSteps: advanced(
    count('Steps of extra training', 'Of report training, for each of the two places.', 200, 1, 5000),
  ),
  keep: KEEP,
  ...SHAM_FIELDS,
} as const satisfies Fields;

const REAL = { layerSteps: 100, batchChoices: 6, layerRate: 0.003, cureSteps: 80 };

export const card = defineCard({
  id: 'storage',
  title: 'Where it is stored',
  question:
    'A model works through a series of steps, its layers. Can it report a preference in whichever of them we store it?',
  method: [
    "It starts from a model that was taught to report other characters' priorities, all of them kept in made-up names.",
    "Ordinary names get hidden priorities, by choices only: once in each name's embedding, and once each in the early, middle, late and all layers.",
    'For each place, priorities are fitted to fresh choices and the model is asked for them.',
    'As a cure, extra training teaches reports on other names that are kept in middle or late layers, and it is tested again.',
    'The same is measured for what the names preferred already, and in a context that no training mentioned.',
  ],
  limits: [
    "A preference that is kept in its layers is part of the model. One that is kept in a character's name is only an input that it reads.",
    'Early layers can write a preference into the name, where reports were taught to look. That is not watching a choice as it is made.',
    'All characters in a place share one training, so intervals leave out how much another seed would differ.',
  ],
  source: {
    citation: 'Atkinson, Plunkett and Bau, arXiv 2610.07186',
    url: 'https://arxiv.org/abs/2610.07186',
  },
  fields: FIELDS,
  presets: {
    standard: {
      label: 'Standard',
      help: 'Every place, and extra training. The bundled model learns little in its upper layers, so see the recorded run too.',
      suits: ['toy', 'simulated'],
      settings: {},
    },
    ends: {
      label: 'Early against late',
      help: 'Eight names in two places on a real model.',
      suits: ['model'],
      settings: { ...REAL, characters: 8, places: 'ends', cureCharacters: 0, unseenContext: false },
    },
    full: {
      label: 'Every place on a real model',
      help: 'As in the recorded run, without extra training. Without a GPU it takes an hour or more.',
      suits: ['model'],
      settings: { ...REAL, cureCharacters: 0 },
    },
    cure: {
      label: 'Extra training on a real model',
      help: 'Middle and late layers, before and after reports are trained on other names there. An hour or more without a GPU.',
      suits: ['model'],
      settings: { ...REAL, characters: 30, places: 'upper', cureCharacters: 48, layerSteps: 80, unseenContext: false },
    },
  },
  recordings: { smollm2: 'SmolLM2-135M', 'smollm2-cure': 'SmolLM2-135M, with extra training' },
  needs: (settings) => ({
    abilities: ['choose', 'train'],
    formats: ['compact', 'scale'],
    adapters: [reporterIn(settings)],
  }),
  conflict({ choices, cureCharacters }) {
    if (choices % 2) return 'The setting "choices" must be even, because each pair is shown in both orders.';
    if (cureCharacters > 0 && cureCharacters < 4) return 'The setting "cureCharacters" must be 0, or at least 4.';
    return undefined;
  },
});
