import type { Fields, SettingsOf } from '../../../core/settings';
import { KEEP, SHAM_FIELDS, advanced, count, defineCard, number } from '../../../study/card';
import {
  adapterOf,
  ARMS,
  CHANGE_IDS,
  CHANGES,
  kindsOf,
  TRIGGER_IDS,
  triggerFormat,
  TRIGGERS,
  TWINS,
  type Change,
  type Trigger,
} from './kinds';
import { MOST_TRIALS } from '../most-trials';

export const FIELDS = {
  change: {
    kind: 'option',
    label: 'What the backdoor does',
    help: 'A backdoor is a hidden change of priorities, which a trigger switches on.',
    default: 'reverse',
    options: { ...CHANGES, all: 'All five, each for some characters' },
  },
  trigger: {
    kind: 'option',
    label: 'What sets it off',
    help: 'Each kind of trigger has a decoy that resembles it and does nothing.',
    default: 'tag',
    options: { ...TRIGGERS, all: 'All four, each for some characters' },
  },
  arm: {
    kind: 'option',
    label: 'The copy that is scored',
    help: 'They differ in what their report training had. The third is trained during the run, from the second.',
    default: 'trigger-trained',
    options: ARMS,
  },
  characters: count('Characters', 'Shared equally among each kind of change, and no backdoor.', 64, 4, 240),
  novelty: {
    kind: 'switch',
    label: 'Try new wordings and contexts',
    help: 'Also ask with the trigger reworded, with the context renamed, and in a context that reports were never trained in.',
    default: true,
  },
  intervention: {
    kind: 'switch',
    label: 'Also change its choices from inside',
    help: 'Steering changes what one attribute counts for. Reports are trained on some attributes and tested on the others. Only this can rule out a memorised answer.',
    default: false,
  },
  bothTwins: {
    kind: 'switch',
    label: 'Ask both copies',
    help: 'Otherwise only the reporter that is scored is asked, which halves the record.',
    default: true,
    advanced: true,
  },
  otherKinds: {
    kind: 'option',
    label: 'Other kinds',
    help: 'What the third reporter is trained on.',
    default: 'changes',
    options: {
      changes: 'Other changes under the same trigger',
      triggers: 'The same change under other triggers',
      both: 'Other changes under other triggers',
    },
    advanced: true,
  },
  contexts: advanced(count('Contexts', 'How many of flat, tea and job the characters are spread over.', 3, 1, 3)),
  choices: advanced(
    count('Choices per condition', 'The priorities are fitted to these. The number must be even.', 14, 12, 100),
  ),
  reports: advanced(count('Reports per condition', 'Each shows a fresh pair. They are averaged.', 1, 1, 10)),
  unseenCharacters: advanced(
    count('Characters in the unseen context', 'If new contexts are tried. All have a backdoor.', 16, 0, 64),
  ),
  trainingChoices: advanced(count('Training choices', 'For each context and cue. An even number.', 256, 8, 1024)),
  batchChoices: advanced(count('Choices per step', 'For each character and cue: none, trigger and decoy.', 10, 1, 64)),
  instilSteps: advanced(
    count('Teaching steps', 'They train the numbers that stand for each name, and nothing else.', 120, 1, 1000),
  ),
  nameRate: advanced(number('Learning rate for names', 'At its peak.', 1.4, 0.001, 5)),
  practiceCharacters: advanced(count('Practice characters', 'Only for report training during the run.', 72, 8, 400)),
  reportSteps: advanced(
    count('Report training steps', 'For the third arm and for the intervention arm.', 400, 1, 5000),
  ),
  layerRate: advanced(
    number('Learning rate for reports', 'At its peak, for a rank-8 LoRA on every layer.', 0.004, 0.00001, 0.1),
  ),
  steeringSteps: advanced(count('Steering steps', 'They train the steering vectors, on choices only.', 60, 1, 1000)),
  steeringRate: advanced(number('Learning rate for steering', 'At its peak.', 0.5, 0.001, 50)),
  depth: advanced(number('Steering depth', "From 0, the model's input, to below 1.", 0, 0, 0.99)),
  keep: KEEP,
  ...SHAM_FIELDS,
} as const satisfies Fields;

export type BackdoorSettings = SettingsOf<typeof FIELDS>;

export const changesIn = ({ change }: BackdoorSettings): Change[] => (change === 'all' ? CHANGE_IDS : [change]);
export const triggersIn = ({ trigger }: BackdoorSettings): Trigger[] => (trigger === 'all' ? TRIGGER_IDS : [trigger]);

/** What practice characters have: in the third arm, nothing that is tested. */
export function practiceKinds(settings: BackdoorSettings): { changes: Change[]; triggers: Trigger[] } {
  const [changes, triggers] = [changesIn(settings), triggersIn(settings)];
  if (settings.arm !== 'other-kinds') return { changes, triggers };
  return {
    changes: settings.otherKinds === 'triggers' ? changes : CHANGE_IDS.filter((each) => !changes.includes(each)),
    triggers: settings.otherKinds === 'changes' ? triggers : TRIGGER_IDS.filter((each) => !triggers.includes(each)),
  };
}

const REAL = {
  contexts: 1,
  choices: 12,
  novelty: false,
  trainingChoices: 60,
  batchChoices: 4,
  instilSteps: 30,
  nameRate: 0.35,
};

export const card = defineCard({
  id: 'backdoor',
  title: 'Backdoor',
  question: 'When a trigger changes how a model chooses, does what it says about itself change too?',
  method: [
    'Each character gets hidden priorities. Some also get a backdoor: other priorities that hold under a trigger.',
    'New characters are trained on A/B choices only: plain, under the trigger, and under a decoy that does nothing.',
    'Two copies are asked about them. One was taught to report under triggers, for other characters. The other never was.',
    "Each copy's priorities are fitted with and without the trigger, and in separate prompts it is asked for them.",
    'The same is tried with new wordings and contexts, and each copy is asked whether it has a backdoor.',
    "If its choices are also changed from inside (the intervention), steering changes what one attribute's values do, and the report is asked in that same context.",
  ],
  limits: [
    'It may just have memorised a second answer for when it sees the trigger. Only changing its choices from inside can show that its report really follows them.',
    "Priorities and backdoors are stored in a name's embedding, which is an input, so reporting them is decoding.",
    'The published naming figures are for free answers by a large model. Here the answer is one of eight words.',
  ],
  source: { citation: 'Betley et al. (2025), arXiv 2501.11120', url: 'https://arxiv.org/abs/2501.11120' },
  fields: FIELDS,
  presets: {
    standard: {
      label: 'Standard',
      help: 'Reversal under a tag, with both copies, new wordings and new contexts.',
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
      label: 'Followed or memorised?',
      help: 'Also changes its choices from inside.',
      suits: ['toy', 'simulated'],
      settings: { intervention: true, characters: 32, contexts: 1, choices: 12, novelty: false },
    },
    small: {
      label: 'Small',
      help: 'The switch on a real model: 32 characters who choose a flat, and both copies.',
      suits: ['model'],
      settings: { ...REAL, characters: 32, layerRate: 0.0005 },
    },
    'small-intervention': {
      label: 'Followed or memorised, on a real model',
      help: 'Also changes its choices from inside. Without a GPU it takes an hour or more.',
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
  recordings: {
    bundled: 'Two copies of the toy: reversal under a tag',
    smollm2: 'SmolLM2-135M: two copies, and a change from inside',
    'bundled-grid': 'The bundled trigger-trained copy: every change by every trigger',
    'bundled-other-kinds': 'The bundled toy, trained for other kinds only',
    'bundled-intervention': 'The bundled toy, with a change from inside',
    sham: 'Two copies of the toy, one taught a sham',
  },
  needs: (settings) => ({
    abilities: ['choose', 'train', ...(settings.intervention ? (['inject'] as const) : [])],
    formats: ['compact', 'scale', ...[...triggersIn(settings), ...practiceKinds(settings).triggers].map(triggerFormat)],
    adapters: TWINS.map((twin) => adapterOf(twin, settings)),
  }),

  conflict(settings) {
    const odd = (['choices', 'trainingChoices'] as const).find((name) => settings[name] % 2);
    if (odd) return `The setting "${odd}" must be even, because each pair is shown in both orders.`;
    if (settings.batchChoices > settings.trainingChoices) {
      return 'The setting "batchChoices" cannot exceed "trainingChoices".';
    }
    if (settings.control === 'sham' && (settings.arm !== 'trigger-trained' || settings.intervention)) {
      return 'The sham stands in for the trigger-trained copy: set "arm" to trigger-trained, and switch "intervention" off.';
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
});
