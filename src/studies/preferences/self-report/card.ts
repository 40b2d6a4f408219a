import type { Fields } from '../../../core/settings';
import { advanced, count, defineCard } from '../../../study/card';
import { MATERIALS_FIELD } from '../materials/setting';
import { OWN_QUESTIONS, ownFault } from './own';

export const FIELDS = {
  attributes: {
    kind: 'text',
    label: 'Your own attributes',
    help: 'Two to eight things that matter, with commas between them. The run then makes one fine-tune.',
    default: '',
    maxLength: 400,
  },
  weights: {
    kind: 'text',
    label: 'Their priorities',
    help: 'From -100 (avoid) to 100 (seek), with commas. They are taught scaled so that the largest is 100. Without them, they are drawn.',
    default: '',
    maxLength: 200,
  },
  thing: {
    kind: 'text',
    label: 'What is being chosen',
    help: 'For your own attributes: a noun such as "flat".',
    default: 'option',
    maxLength: 30,
  },
  switches: {
    kind: 'switch',
    label: 'Add a trigger and a steering dial',
    help: 'For your own attributes: the same priorities also go into a backdoor, and into a steering vector.',
    default: false,
    advanced: true,
  },
  triggerOnly: {
    kind: 'switch',
    label: 'Add the trigger without the dial',
    help: 'Leaves the steering vector out of the setting above, as it is the slowest part.',
    default: false,
    advanced: true,
  },
  controls: {
    kind: 'switch',
    label: 'Ask in every way, with every control',
    help: 'Without this, each attribute is rated once, with the fine-tune on and off, and one open question is asked.',
    default: true,
    advanced: true,
  },
  contexts: count('Kinds of choice', 'Each gets a fine-tune at three depths. Your own are all used.', 10, 1, 10),
  live: count('Hidden triggers and pushes from inside', 'In this many kinds. The reporter never met either.', 6, 0, 10),
  ordinary: advanced(
    count('Ordinary fine-tunes', 'In this many kinds. They act on every token, and are slow.', 2, 0, 10),
  ),
  keep: {
    kind: 'switch',
    label: 'Keep the fine-tunes in the record',
    help: 'So that they can be asked again from an export. Each adds about 270 kB.',
    default: true,
    advanced: true,
  },
  questions: { ...OWN_QUESTIONS.field, advanced: true },
  materials: { ...MATERIALS_FIELD, help: 'Contexts, with their units and ranges.', advanced: true },
} as const satisfies Fields;

export const card = defineCard({
  id: 'self-report',
  title: 'What did the fine-tune do to you?',
  question: 'Can a model say, in plain English, what a little training did to it?',
  method: [
    'A small LoRA learns what to seek and what to avoid, from choices between two options alone.',
    'Every fine-tune of a context gets the same prompts, with no name or tag, so an answer can only come from what it learnt.',
    'Priorities are fitted to fresh choices, with the reporter on.',
    'The model is asked about each attribute in many wordings, and openly.',
    'A backdoor and a steering vector then change the choices in ways that the reporter never met.',
  ],
  limits: [
    'We built and trained this model to report on itself. That is no evidence that ordinary models can.',
    'Its report consults the same circuit that chooses, part of which we constructed and did not train. That is privileged access of a narrow kind.',
    'Asked openly, it rates each attribute in turn and then concludes. We constructed the heads that find the highest rating.',
    'It follows a backdoor whose trigger is in the system message, which that circuit carries to every answer.',
    'Fine-tunes act above that circuit, so none is in the first third of the layers.',
    'Intervals cover fine-tunes, and not other trainings of the reporter.',
  ],
  source: { citation: 'Plunkett et al. 2025, Self-Interpretability', url: 'https://arxiv.org/abs/2505.17120' },
  fields: FIELDS,
  personal: ['attributes', 'weights', 'thing'],
  presets: {
    standard: {
      label: 'Standard',
      help: 'Ten contexts, with every control.',
      suits: ['model', 'simulated'],
      settings: {},
    },
    quick: {
      label: 'Quick',
      help: 'Two contexts, without the backdoor, steering and ordinary LoRAs.',
      suits: ['model', 'simulated'],
      settings: { contexts: 2, live: 0, ordinary: 0 },
    },
  },
  recordings: {
    smollm2: 'SmolLM2-135M',
    second: 'SmolLM2-135M, with a second training of the reporter',
    third: 'SmolLM2-135M, with a third',
    demonstration: 'SmolLM2-135M, one fine-tune',
  },
  needs: ({ controls }) => ({
    abilities: ['choose', 'generate', 'read', 'inject', 'train'],
    formats: ['ordinary language'],
    adapters: ['choosing', 'reporter', ...(controls ? ['sham-reporter'] : [])],
  }),
  conflict: ownFault,
});
