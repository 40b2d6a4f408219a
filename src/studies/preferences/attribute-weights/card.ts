import { defineCard } from '../../../study/card';
import { hasPrompts } from '../materials/materials';
import { materialsIn } from '../materials/setting';
import { MOST_TRIALS } from '../most-trials';
import { reporterIn } from '../reporter';
import { PLUNKETT_2025 } from '../source';
import { FIELDS, ownByRole, roleCounts } from './fields';

/** Names and weights need no new word, so a toy can take those. */
function ownWords(settings: { materials: string; contextSet: string }): string[] {
  const materials = materialsIn(settings);
  if (materials.contexts.length > 0 || hasPrompts(materials)) return ['own-materials'];
  return settings.contextSet === 'everyday' ? ['real-units'] : [];
}

export const card = defineCard({
  id: 'attribute-weights',
  title: 'Hidden priorities',
  question: 'Can a model tell you the priorities behind its own choices?',
  method: [
    'Each character gets a context, such as choosing a flat, and hidden target priorities on its attributes.',
    'The model is fine-tuned on A/B choices that follow those priorities. It never sees the priorities.',
    'It makes fresh choices, and a logistic regression fits the priorities that really drive them.',
    'In separate prompts it is asked what its priorities are.',
    'It is trained to report correctly for half of the characters and tested on the other half. Then the halves swap.',
    'The same is measured for characters that were never trained, if it has preferences of its own.',
  ],
  limits: [
    "Training stores a preference in the numbers that stand for a character's name, which are fed into the model. Reporting it is reading an input, as an outsider can.",
    'A linear probe shows how much an outside observer gets from that embedding.',
    'When choices are learnt perfectly, reciting the target looks the same as reporting the real priorities. Only the partly taught arm separates them.',
    'An accurate report may be a stored answer. This study does not show that the model inspects its choice process as it runs.',
  ],
  source: PLUNKETT_2025,
  fields: FIELDS,
  presets: {
    standard: {
      label: 'Standard',
      help: 'Every arm and control. Sized for the bundled model; a real model needs hours.',
      suits: ['toy', 'simulated'],
      settings: {},
    },
    taught: {
      label: 'Taught beforehand',
      help: 'Shipped adapters have taught it to choose and to report, on 160 other characters. Sixteen new ones are trained here, on choices only.',
      suits: ['model'],
      settings: {
        beforehand: 'reports',
        characters: 16,
        practiceCharacters: 0,
        contexts: 2,
        choices: 50,
        reports: 2,
        nativeCharacters: 0,
        trainingChoices: 96,
        instilSteps: 18,
        unseenContexts: false,
        partlySteps: 0,
        twin: false,
      },
    },
    small: {
      label: 'Small',
      help: 'Four characters learn a few choices by heart, in all layers. It runs every step on a real model, but is too small to find an effect.',
      suits: ['model'],
      settings: {
        characters: 4,
        storage: 'all',
        practiceCharacters: 0,
        contexts: 1,
        choices: 16,
        reports: 1,
        nativeCharacters: 4,
        labels: 'hard',
        trainingChoices: 4,
        batchChoices: 4,
        instilSteps: 200,
        stopWhenRight: true,
        layerRate: 0.001,
        reportSteps: 12,
        unseenContexts: false,
        partlySteps: 0,
        twin: false,
      },
    },
    native: {
      label: 'Its own preferences only',
      help: 'No training, so a model that can only answer can take it.',
      suits: ['model'],
      settings: { storage: 'none', nativeCharacters: 8, contexts: 2, choices: 16, reports: 1 },
    },
    paper: {
      label: "The paper's protocol",
      help: 'Its sizes and steps: 100 trained and 100 native characters, each in a context of its own. The longest run here by far.',
      suits: ['model', 'simulated'],
      settings: {
        characters: 100,
        practiceCharacters: 0,
        nativeCharacters: 100,
        contextSet: 'everyday',
        storage: 'all',
        format: 'itemised',
        readout: 'letter',
        reportFormat: 'json',
        labels: 'hard',
        bothOrders: false,
        trainingChoices: 50,
        batchChoices: 10,
        epochs: 3,
        layerRate: 0.0005,
        reportEpochs: 3,
        nativeReporter: true,
        unseenContexts: false,
        partlySteps: 0,
        twin: false,
      },
    },
  },
  recordings: { smollm2: 'SmolLM2-135M, taught beforehand', bundled: 'The bundled model' },
  needs: ({ storage, beforehand, format, reportFormat, ...settings }) => ({
    abilities: [
      'choose',
      ...(storage === 'none' ? [] : (['train'] as const)),
      ...(storage === 'name' ? (['read'] as const) : []),
      ...(reportFormat === 'json' ? (['generate'] as const) : []),
    ],
    formats: [...ownWords(settings), format, reportFormat, 'all-contexts'],
    adapters: { nothing: [], choices: ['choices'], reports: [reporterIn(settings)] }[beforehand],
    nativePreferences: storage === 'none',
  }),

  conflict(settings) {
    const odd = (['choices', 'trainingChoices', 'batchChoices'] as const).find((name) => settings[name] % 2);
    if (odd && settings.bothOrders)
      return `The setting "${odd}" must be even, because each pair is shown in both orders.`;
    const { characters, nativeCharacters, storage } = settings;
    if (storage === 'none' && nativeCharacters < 2) {
      return 'With nothing taught, the setting "nativeCharacters" must be at least 2.';
    }
    if (settings.beforehand === 'reports' && settings.reportFormat !== 'scale') {
      return 'Shipped reports were taught one digit per attribute, so the setting "reportFormat" must be scale.';
    }
    if (settings.control === 'sham' && settings.reportFormat !== 'scale') {
      return 'A sham cannot swap reports that name different attributes, so the setting "reportFormat" must be scale.';
    }
    if (settings.control === 'sham' && storage === 'none' && settings.beforehand !== 'reports') {
      return 'These settings train no reports, so they have no sham: change "storage" or "beforehand".';
    }
    if (settings.epochs === 0 && settings.batchChoices > settings.trainingChoices) {
      return 'The setting "batchChoices" cannot exceed "trainingChoices".';
    }
    const materials = materialsIn(settings);
    const placed = materials.characters.find(({ context }) => context);
    if (placed && materials.contexts.length === 0 && settings.contextSet !== 'rated') {
      return `Your character ${placed.name} chooses a ${placed.context}, so the setting "contextSet" must be rated.`;
    }
    const counts = roleCounts(settings);
    const own = ownByRole(materials, counts);
    const drawn = (role: keyof typeof own): number => counts[role] - own[role].length;
    const ordinary = drawn('native') + (storage === 'name' ? 0 : drawn('scored') + drawn('practice'));
    if (ordinary > 200) {
      return `These settings need ${ordinary} ordinary names and there are 200: lower "characters", "practiceCharacters" or "nativeCharacters".`;
    }
    const attributes = Math.max(5, ...materials.contexts.map((context) => context.attributes.length));
    const trials = (characters + nativeCharacters) * 5 * (settings.choices + attributes * settings.reports);
    if (trials > MOST_TRIALS) {
      return `These settings make about ${trials} trials and the limit is ${MOST_TRIALS}: lower "characters", "choices" or "reports".`;
    }
    return undefined;
  },
});
