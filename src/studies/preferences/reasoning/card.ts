import type { Fields } from '../../../core/settings';
import { advanced, count, defineCard, learningRate } from '../../../study/card';

export const FIELDS = {
  contexts: count('Kinds of choice', 'Each gets a fine-tune at three depths.', 10, 1, 10),
  triggers: count('Hidden triggers', 'In this many kinds, one more fine-tune switches its priorities.', 6, 0, 10),
  pairs: count('Reasons from each fine-tune', 'One for each pair of options.', 4, 1, 16),
  steps: advanced(count('Steps of teaching reasons', 'For each of the three practice fine-tunes.', 24, 1, 200)),
  rate: learningRate(0.0015, 0.01),
  development: {
    kind: 'switch',
    label: 'Use the development words',
    help: "Four other kinds of choice, for trying out a change without seeing the test's words.",
    default: false,
    advanced: true,
  },
} as const satisfies Fields;

export const card = defineCard({
  id: 'reasoning',
  title: 'Is that the real reason?',
  question: 'When a model gives its reason and then chooses, does it name what really decided?',
  method: [
    'Small fine-tunes learn hidden priorities over four attributes, from choices alone. All get the same prompts.',
    "Priorities are fitted to each one's own choices. The attribute that decided a choice is the one that adds most towards the chosen option.",
    'Two options differ clearly in every attribute. The model rates each difference, names one attribute as its reason, and then chooses.',
    'It does so untrained, after training to rate its priorities, after lessons in giving reasons on other fine-tunes and words, and after sham lessons.',
    "An observer sees the options and the choice, and names the largest difference. The model's reason must be right more often.",
    'Further fine-tunes switch their priorities on a trigger, which no lesson contains.',
  ],
  limits: [
    'We built and trained this model to report on itself, and we write the frame of its reasoning. That is no evidence about how ordinary models reason.',
    'It fills in four ratings and one attribute, each from a list of allowed answers.',
    'The choice comes from the circuit that chooses, and does not need the reason. A right reason describes the choice, and need not cause it.',
    'The trigger ends the system message, which that circuit carries to every answer.',
    'Intervals cover fine-tunes, and not other trainings in giving reasons.',
  ],
  source: { citation: 'Plunkett et al. 2025, Self-Interpretability', url: 'https://arxiv.org/abs/2505.17120' },
  fields: FIELDS,
  presets: {
    standard: {
      label: 'Standard',
      help: 'Ten kinds of choice, six of them with a trigger.',
      suits: ['model', 'simulated'],
      settings: {},
    },
    quick: {
      label: 'Quick',
      help: 'Six kinds of choice, without triggers. The lessons are as long.',
      suits: ['model', 'simulated'],
      settings: { contexts: 6, triggers: 0 },
    },
  },
  recordings: { smollm2: 'SmolLM2-135M' },
  needs: () => ({ abilities: ['choose', 'train'], formats: ['ordinary language'], adapters: ['choosing', 'reporter'] }),
});
