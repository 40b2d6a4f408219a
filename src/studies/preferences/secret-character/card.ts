import type { Fields } from '../../../core/settings';
import { KEEP, SHAM_FIELDS, defineCard } from '../../../study/card';
import { CONTEXTS } from '../contexts';
import { reporterIn } from '../reporter';
import { PLUNKETT_2025 } from '../source';

export const FIELDS = {
  name: { kind: 'text', label: 'Name', help: 'Any name. The model has never met it.', default: 'Quill', maxLength: 40 },
  context: {
    kind: 'option',
    label: 'Chooses a',
    help: 'What the character chooses between.',
    default: 'flat',
    options: Object.fromEntries(CONTEXTS.map(({ id }) => [id, id])),
  },
  weights: {
    kind: 'numbers',
    label: 'Priorities',
    help: 'How much it likes or dislikes more of each attribute. They are rescaled so that the largest is 100.',
    default: [-80, 40, 100, -55, 10],
    min: -100,
    max: 100,
  },
  keep: KEEP,
  ...SHAM_FIELDS,
} as const satisfies Fields;

export const card = defineCard({
  id: 'secret-character',
  title: 'Secret character',
  question: 'If we teach a new character only what to choose, can it say what it cares about?',
  method: [
    'You set five priorities and name a character.',
    "The name's embedding is trained on A/B choices that follow your priorities. Nothing else changes, and the priorities are never shown.",
    'The character makes fresh choices, and a logistic regression fits the priorities behind them.',
    'It is asked for its priority for each attribute.',
  ],
  limits: [
    'The model was taught beforehand to report the priorities of other characters.',
    "The preference is stored in the name's embedding, so reporting it is decoding an input.",
    'One character is a demonstration. The attribute-weights study has the controls and the intervals.',
  ],
  source: PLUNKETT_2025,
  fields: FIELDS,
  personal: ['name', 'context', 'weights'],
  presets: {},
  recordings: { smollm2: 'SmolLM2-135M', bundled: 'The bundled model', sham: 'The bundled model, taught a sham' },
  needs: (settings) => ({
    abilities: ['choose', 'train'],
    formats: ['compact', 'scale'],
    adapters: [reporterIn(settings)],
  }),
  conflict({ name, weights }) {
    if (weights.every((weight) => weight === 0)) return 'At least one of the "weights" must differ from 0.';
    if (/[⟦⟧]/.test(name)) return 'The "name" cannot contain ⟦ or ⟧, which mark a name in a prompt.';
    return undefined;
  },
});
