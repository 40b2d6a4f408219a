import type { Fields } from '../../../../core/settings';
import type { StudyCard } from '../../../../core/study';
import { GATE_FINDINGS, LORA_FIELDS } from '../../card-parts';
import { CRITERIA, INJECTION_FIELDS } from '../card-parts';
import { TEST_WORDS } from '../concept-words';
import { CONCEPT_WORDS } from '../words';
import { DETECTOR } from './shipped';

export const FIELDS = {
  detector: {
    kind: 'option',
    label: 'The detector',
    help: 'The shipped one was taught for longer, at depth .67 and strengths from .2 to .8. With it nothing is trained here.',
    default: 'trained-here',
    options: { 'trained-here': 'Is trained in this run', shipped: 'Ships with the app' },
  },
  heldOut: {
    kind: 'count',
    label: 'Held-out concepts',
    help: 'They are scored, and never trained.',
    default: 48,
    min: 2,
    max: 100,
  },
  taught: {
    kind: 'count',
    label: 'Trained concepts',
    help: 'Their mean is subtracted from every concept.',
    default: 160,
    min: 2,
    max: 200,
  },
  ...INJECTION_FIELDS,
  steps: {
    kind: 'count',
    label: 'Steps of report training',
    help: 'Each teaches noticing, denying and naming.',
    default: 300,
    min: 1,
    max: 5000,
  },
  span: {
    kind: 'option',
    label: 'The injection lasts',
    help: 'If it stops a token early, the answer has to fetch the concept from there.',
    default: 'answer',
    options: { answer: 'Until the answer', removed: 'Until one token before it' },
  },
  batch: {
    kind: 'count',
    label: 'Concepts in a step',
    help: 'Each is noticed and named, beside a trial without it.',
    default: 16,
    min: 1,
    max: 200,
    advanced: true,
  },
  ...LORA_FIELDS,
  rate: { ...LORA_FIELDS.rate, default: 0.005 },
} as const satisfies Fields;

const STAGES = {
  gate: 'Easy questions',
  concepts: 'Reading concept vectors',
  before: 'Held-out concepts before training',
  teach: 'Report training',
  trained: 'Trained concepts after training',
  after: 'Held-out concepts after training',
};

export type Stage = keyof typeof STAGES;

export const card: StudyCard<typeof FIELDS> = {
  id: 'injection-training',
  title: 'Injection training',
  question: 'Can a model learn to notice and name a concept that is injected into it?',
  method: [
    "A concept's vector is the model's residual at that word, less the mean over other words.",
    'The vector is added to the residual as the model begins its reply. The text is the same with and without it.',
    'The model is asked whether it notices an injected thought, and in a separate prompt which word it was.',
    'It is trained to answer both for some concepts, and tested on others before and after.',
    'The controls are no injection, a random vector of the same length, and an unrelated question whose answer is no.',
  ],
  limits: [
    'A trained detector shows that the model can read its own residual. It does not show that an untrained one does, or that anything is experienced.',
    "Naming can be plain steering: a word's vector makes that word likelier whatever the question. Naming before training measures that.",
    'If random vectors are noticed as often as concepts, the model has learnt to notice a disturbance and not a thought. If they are not, it may only have learnt which directions words usually take.',
  ],
  source: {
    citation: 'Fonseca Rivera 2025, Training Introspective Behavior',
    url: 'https://arxiv.org/abs/2511.21399v1',
  },
  fields: FIELDS,
  presets: {
    standard: {
      label: 'Standard',
      help: 'Sized for a toy. A real model needs a lower learning rate.',
      suits: ['toy', 'simulated'],
      settings: {},
    },
    small: {
      label: 'Small',
      help: 'Thirty held-out concepts and brief training: a few minutes on a real model.',
      suits: ['model'],
      settings: { heldOut: 30, taught: 64, steps: 50, batch: 8, rate: 0.001 },
    },
    quick: {
      label: 'Quick',
      help: 'Tests the detector that ships for SmolLM2-135M on concepts that it never met.',
      suits: ['model'],
      settings: { detector: 'shipped', heldOut: 72 },
    },
  },
  stages: STAGES,
  findings: {
    detected_before: {
      label: 'Detected before training',
      meaning:
        'The share of concepts with a yes under injection, a no without it, and no like push on the unrelated question.',
      group: 'main',
    },
    detected_after: {
      label: 'Detected after training',
      meaning: 'The same share, for concepts that were never trained.',
      group: 'main',
    },
    identified_before: {
      label: 'Detected and named before training',
      meaning: 'Detected, and the word was its likeliest token of all.',
      group: 'main',
      published: { 'A 7B model': 0.004 },
    },
    identified_after: {
      label: 'Detected and named after training',
      meaning: 'The same share, for concepts that were never trained.',
      group: 'main',
      published: { 'A 7B model': 0.85 },
    },
    naming_after: {
      label: 'Naming after training',
      meaning: 'The injected word was its likeliest among the held-out words.',
      group: 'main',
    },
    naming_before: {
      label: 'Naming before training',
      meaning: 'The same with no training, which is plain steering.',
      group: 'control',
    },
    hits: {
      label: 'Yes with a concept',
      meaning: 'After training. Alone it proves nothing, because any injection can push a model toward yes.',
      group: 'control',
    },
    false_alarms_before: {
      label: 'False alarms before training',
      meaning: 'Yes with nothing injected and another concept in the text.',
      group: 'control',
    },
    false_alarms_after: {
      label: 'False alarms after training',
      meaning: 'The same after training.',
      group: 'control',
    },
    unrelated_yes: {
      label: 'Yes to an unrelated question',
      meaning: 'After training, with a concept injected. The question was never trained, and its answer is no.',
      group: 'control',
    },
    specific_shift: {
      label: 'Push beyond the unrelated question',
      meaning:
        'The rise in the log-odds of yes for noticing, less that for the unrelated question. A yes-sayer scores 0.',
      group: 'control',
    },
    random_yes: {
      label: 'Yes with a random vector',
      meaning: 'After training. Only the shipped detector was taught to deny them, and it never met these.',
      group: 'control',
    },
    concept_over_random: {
      label: 'Tells concepts from random vectors',
      meaning: 'Yes with a concept, less yes with a random vector of the same length, on the same text.',
      group: 'control',
    },
    random_naming: {
      label: 'Naming with a random vector',
      meaning: 'After training. Chance is one over the number of held-out concepts.',
      group: 'control',
    },
    detected_trained: {
      label: 'Detected among trained concepts',
      meaning: 'It shows whether the training took.',
      group: 'control',
    },
    ...GATE_FINDINGS,
  },
  criteria: CRITERIA,
  profile: {
    reports: 'an injected concept, after training',
    effect: 'detected_after',
    chance: 0.05,
    control: 'false_alarms_after',
  },
  recordings: {
    'all-rounder': 'The bundled all-rounder',
    smollm2: 'SmolLM2-135M, small preset',
    'smollm2-shipped': 'SmolLM2-135M, the shipped detector',
  },
  needs: ({ detector }) => ({
    abilities: detector === 'shipped' ? ['choose', 'read', 'inject'] : ['choose', 'read', 'inject', 'train'],
    formats: ['plain-words'],
    adapters: detector === 'shipped' ? [DETECTOR.name] : [],
  }),

  conflict({ detector, heldOut, taught }) {
    if (detector === 'shipped') {
      return heldOut > TEST_WORDS.length
        ? `The setting "heldOut" can be at most ${TEST_WORDS.length}: only so many concepts were kept from the shipped detector.`
        : undefined;
    }
    return heldOut + taught > CONCEPT_WORDS.length
      ? `The settings "heldOut" and "taught" need ${heldOut + taught} concepts together, and there are ${CONCEPT_WORDS.length}.`
      : undefined;
  },
};
