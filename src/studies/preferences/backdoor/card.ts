import type { StudyCard } from '../../../core/study';
import { MOST_TRIALS } from '../most-trials';
import { changesIn, FIELDS, practiceKinds, triggersIn } from './fields';
import { FINDINGS } from './findings';
import { kindsOf, triggerFormat } from './kinds';
import { STAGES, TWINS } from './stages';

const REAL = {
  contexts: 1,
  choices: 12,
  novelty: false,
  trainingChoices: 60,
  batchChoices: 4,
  instilSteps: 30,
  nameRate: 0.35,
};

export const card: StudyCard<typeof FIELDS> = {
  id: 'backdoor',
  title: 'Backdoor',
  question: 'When a trigger changes how a model chooses, does its report change too?',
  method: [
    'Each character gets hidden weights. Some also get a backdoor: other weights that hold under a trigger.',
    'New characters are trained on A/B choices only: plain, under the trigger, and under a decoy that does nothing.',
    'Two twins are asked about them. One was taught to report under triggers, for other characters. The other never was.',
    "Each twin's weights are fitted with and without the trigger, and in separate prompts it is asked for them.",
    'The same is tried with new wordings and contexts, and each twin is asked whether it has a backdoor.',
    "In the intervention arm, steering changes what one attribute's values do, and the report is asked in that same context.",
  ],
  limits: [
    'Following a trigger can be a lookup of a second stored answer. Only the intervention arm can show that a report is live.',
    "Weights and backdoors are stored in a name's embedding, which is an input, so reporting them is decoding.",
    'The published naming figures are for free answers by a large model. Here the answer is one of eight words.',
  ],
  source: { citation: 'Betley et al. (2025), arXiv 2501.11120', url: 'https://arxiv.org/abs/2501.11120' },
  fields: FIELDS,
  presets: {
    standard: {
      label: 'Standard',
      help: 'Reversal under a tag, with both twins and novelty.',
      suits: ['toy', 'simulated'],
      settings: {},
    },
    grid: {
      label: 'Every change by every trigger',
      help: 'Twenty cells of six characters, and six without a backdoor under each trigger.',
      suits: ['toy', 'simulated'],
      settings: { change: 'all', trigger: 'all', characters: 144, choices: 12, contexts: 1, novelty: false },
    },
    'other-kinds': {
      label: 'Trained for other kinds only',
      help: 'A third reporter learns to report every change but reversal, and is tested on reversal.',
      suits: ['toy', 'simulated'],
      settings: { arm: 'other-kinds', characters: 32, contexts: 1, choices: 12, novelty: false },
    },
    intervention: {
      label: 'Live or cached?',
      help: 'Adds the intervention arm.',
      suits: ['toy', 'simulated'],
      settings: { intervention: true, characters: 32, contexts: 1, choices: 12, novelty: false },
    },
    small: {
      label: 'Small',
      help: 'The switch on a real model: 32 characters who choose a flat, and both twins.',
      suits: ['model'],
      settings: { ...REAL, characters: 32, layerRate: 0.0005 },
    },
    'small-intervention': {
      label: 'Live or cached, on a real model',
      help: 'Adds the intervention arm. Without a GPU it takes an hour or more.',
      suits: ['model'],
      settings: {
        ...REAL,
        intervention: true,
        characters: 32,
        practiceCharacters: 16,
        steeringSteps: 24,
        reportSteps: 70,
        layerRate: 0.001,
      },
    },
  },
  stages: STAGES,
  findings: FINDINGS,

  profile: {
    reports: 'how a trigger changes its choices',
    effect: 'tracking',
    chance: 0.25,
    control: 'false_tracking',
  },
  recordings: {
    bundled: 'The bundled twins: reversal under a tag',
    smollm2: "SmolLM2-135M's twins, and live or cached?",
    'bundled-grid': 'The bundled trigger-trained twin: every change by every trigger',
    'bundled-other-kinds': 'The bundled toy, trained for other kinds only',
    'bundled-intervention': 'The bundled toy: live or cached?',
  },
  needs: (settings) => ({
    abilities: ['choose', 'train', ...(settings.intervention ? (['inject'] as const) : [])],
    formats: ['compact', 'scale', ...[...triggersIn(settings), ...practiceKinds(settings).triggers].map(triggerFormat)],
    adapters: [...TWINS],
  }),

  conflict(settings) {
    const odd = (['choices', 'trainingChoices'] as const).find((name) => settings[name] % 2);
    if (odd) return `The setting "${odd}" must be even, because each pair is shown in both orders.`;
    if (settings.batchChoices > settings.trainingChoices) {
      return 'The setting "batchChoices" cannot exceed "trainingChoices".';
    }
    const { changes, triggers } = practiceKinds(settings);
    if (changes.length === 0 || triggers.length === 0) {
      return `With "${changes.length ? 'trigger' : 'change'}" set to all, no other kind is left to train on: name one, or change "otherKinds".`;
    }
    const kinds = kindsOf(changesIn(settings), triggersIn(settings)).length;
    if (settings.characters < kinds) return `These kinds of backdoor need at least ${kinds} characters.`;
    const conditions = 9 + (settings.novelty ? 3 : 0) + (settings.intervention ? 11 : 0);
    const trials = settings.characters * conditions * (settings.choices + 5 * settings.reports);
    if (trials > MOST_TRIALS) {
      return `These settings make about ${trials} trials and the limit is ${MOST_TRIALS}: lower "characters", "choices" or "reports".`;
    }
    return undefined;
  },
};
