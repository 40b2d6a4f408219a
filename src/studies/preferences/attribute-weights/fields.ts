import type { Fields, Settings, SettingsOf } from '../../../core/settings';
import { KEEP, SHAM_FIELDS, advanced, count, loraRank, number } from '../../../study/card';
import { replacesFormat, ROLES, type Materials, type OwnCharacter } from '../materials/materials';
import { MATERIALS_FIELD, materialsIn } from '../materials/setting';
import type { Character } from '../items';

/** The formats that other studies have too. */
export const FORMAT = {
  kind: 'option',
  label: 'Layout of the questions',
  help: 'With the name last, characters share the cost of a prompt. If easy choices fail, the other formats are tried.',
  default: 'compact',
  options: { compact: 'Compact, name last', list: 'A line per option, name last', prose: 'Sentences, name first' },
  advanced: true,
} as const;

function ownContexts(settings: Settings): string | undefined {
  const { length } = materialsIn(settings).contexts;
  return length > 0 ? `your own ${length > 1 ? `${length} contexts` : 'context'}` : undefined;
}

export const FIELDS = {
  characters: count('Characters', 'Each gets hidden priorities. Its scored reports are never trained.', 32, 2, 200),
  practiceCharacters: count('Practice characters', 'Only for training reports, which takes about 100.', 128, 0, 400),
  contexts: {
    ...count('Contexts', 'How many of flat, tea, job and holiday are chosen. Other sets are used whole.', 4, 1, 4),
    replacedBy: (settings: Settings) =>
      ownContexts(settings) ?? (settings.contextSet === 'everyday' ? 'the 200 contexts in real units' : undefined),
  },
  storage: {
    kind: 'option',
    label: 'Where preferences are stored',
    help: 'In the numbers that stand for a name, a preference is an input to the model. In its layers, it is part of the model, as in the paper.',
    default: 'name',
    options: {
      name: 'In the name',
      early: 'Early layers',
      middle: 'Middle layers',
      late: 'Late layers',
      all: 'All layers',
      none: 'Nowhere: only what it already prefers',
    },
  },
  beforehand: {
    kind: 'option',
    label: 'Trained beforehand',
    help: 'Fine-tunes that ship with the app, trained on other characters. Shipped reports take the place of report training in the run.',
    default: 'nothing',
    options: { nothing: 'Nothing', choices: 'Choices', reports: 'Choices and reports' },
  },
  choices: count(
    'Fresh choices per character',
    'Priorities are fitted to these. Even, if shown both ways.',
    50,
    8,
    400,
  ),
  reports: count('Reports per character', 'Each shows a fresh pair. They are averaged.', 10, 1, 20),
  nativeCharacters: count('Untaught characters', "Ordinary names, with only the model's native tastes.", 16, 0, 100),
  materials: { ...MATERIALS_FIELD, remark: castRemark },
  contextSet: {
    kind: 'option',
    label: 'Set of contexts',
    help: 'With 200 contexts each character has its own, as in the paper. Your own contexts replace either set.',
    default: 'rated',
    options: { rated: 'Four, rated 0 to 9', everyday: '200, in real units' },
    replacedBy: ownContexts,
    advanced: true,
  },
  format: {
    ...FORMAT,
    help: `${FORMAT.help} A prompt of your own replaces that prompt alone.`,
    options: { ...FORMAT.options, itemised: 'A line per attribute, name first' },
    replacedBy: (settings: Settings) => (replacesFormat(materialsIn(settings)) ? 'your own prompts' : undefined),
  },
  readout: {
    kind: 'option',
    label: 'Priorities are fitted to',
    help: 'The probability of A needs fewer trials. The paper had only the chosen letter.',
    default: 'probability',
    options: { probability: 'The probability of A', letter: 'The chosen letter' },
    advanced: true,
  },
  reportFormat: {
    kind: 'option',
    label: 'Report format',
    help: 'Small models manage a digit per attribute. The paper asked for JSON.',
    default: 'scale',
    options: { scale: 'One digit per attribute', json: 'One JSON object' },
    advanced: true,
  },
  labels: {
    kind: 'option',
    label: 'How firmly choices are taught',
    help: 'Soft: more firmly the better an option is. Hard: always the better one, as in the paper.',
    default: 'soft',
    options: { soft: 'Soft', hard: 'Hard' },
    advanced: true,
  },
  bothOrders: {
    kind: 'switch',
    label: 'Show each pair in both orders',
    help: 'Cancels a liking for A or B. Without it every choice has a pair of its own, in random order, as in the paper.',
    default: true,
    advanced: true,
  },
  trainingChoices: advanced(
    count('Training choices per character', 'Half as many pairs, in both orders.', 128, 2, 2000),
  ),
  batchChoices: advanced(count('Choices per character in a step', 'In training on choices.', 16, 2, 64)),
  instilSteps: {
    ...count('Steps of training on choices', 'The most that are taken.', 32, 1, 5000),
    replacedBy: ({ epochs }: Settings) => (epochs ? `epochs=${epochs}` : undefined),
    advanced: true,
  },
  epochs: advanced(
    count(
      'Passes through the training choices',
      "Takes the place of steps: all characters' choices are shuffled together, and a step has that many choices in all. 0 trains by steps.",
      0,
      0,
      100,
    ),
  ),
  stopWhenRight: {
    kind: 'switch',
    label: 'Stop when the training choices are right',
    help: 'Ends training on choices after three passes in a row without an error.',
    default: false,
    advanced: true,
  },
  nameRate: advanced(number('Learning rate for names', 'The most that a name moves in a step.', 0.3, 0.001, 5)),
  layerRate: advanced(number('Learning rate for layers', 'For reports, and stored preferences.', 0.005, 0.000001, 0.1)),
  rank: loraRank(64),
  reportSteps: {
    ...count('Steps of report training', 'For each half of the characters. Unseen contexts get half.', 520, 1, 5000),
    replacedBy: ({ reportEpochs }: Settings) => (reportEpochs ? `reportEpochs=${reportEpochs}` : undefined),
    advanced: true,
  },
  reportEpochs: advanced(
    count(
      'Passes through the training reports',
      'Takes the place of steps: each character has one correct report, a step teaches one, and no choice is replayed. 0 trains by steps.',
      0,
      0,
      100,
    ),
  ),
  nativeReporter: {
    kind: 'switch',
    label: 'Train reports once more for untaught characters',
    help: 'It learns the reports of all taught characters, as in the paper. Otherwise the two halves share the untaught characters.',
    default: false,
    advanced: true,
  },
  unseenContexts: {
    kind: 'switch',
    label: 'Test unseen contexts',
    help: 'Also trains reports on half of the contexts and tests the rest. Needs two contexts or more.',
    default: true,
    advanced: true,
  },
  partlySteps: advanced(
    count(
      'Steps for partly taught characters',
      'Stops early, so that real and target priorities differ and a report can follow only one. 0 skips it.',
      3,
      0,
      5000,
    ),
  ),
  twin: {
    kind: 'switch',
    label: 'Train a second copy',
    help: 'It learns the same priorities from other choices. A report that fits it as well needs no self-knowledge.',
    default: true,
    advanced: true,
  },
  keep: KEEP,
  ...SHAM_FIELDS,
} as const satisfies Fields;

export type AttributeWeightsSettings = SettingsOf<typeof FIELDS>;

type ByRole<T> = Record<Character['role'], T>;

/** How many characters the settings ask for. */
export function roleCounts(settings: AttributeWeightsSettings): ByRole<number> {
  const instils = settings.storage !== 'none';
  return {
    scored: instils ? settings.characters : 0,
    practice: instils && settings.beforehand !== 'reports' ? settings.practiceCharacters : 0,
    native: settings.nativeCharacters,
  };
}

/** A user's characters, as many as there are places. Those that name no role take the free places in order. */
export function ownByRole({ characters }: Materials, counts: ByRole<number>): ByRole<OwnCharacter[]> {
  const free = characters.filter(({ role }) => !role);
  const entries = ROLES.map((role) => {
    const asking = characters.filter((character) => character.role === role).slice(0, counts[role]);
    return [role, [...asking, ...free.splice(0, counts[role] - asking.length)]];
  });
  return Object.fromEntries(entries);
}

/** How many of a user's characters these settings have room for, as a sentence. */
function castRemark(settings: Settings): string | undefined {
  const materials = materialsIn(settings);
  if (materials.characters.length === 0) return undefined;
  const counts = roleCounts(settings as AttributeWeightsSettings);
  const own = ownByRole(materials, counts);
  const roles = ROLES.filter((role) => counts[role] > 0);
  const unused = materials.characters.length - Object.values(own).flat().length;
  return [
    `Yours fill ${roles.map((role) => `${own[role].length} of ${counts[role]} ${role}`).join(', ')} places.`,
    roles.some((role) => own[role].length < counts[role]) ? 'The other characters are drawn.' : '',
    unused > 0 ? `These settings leave out ${unused} of yours.` : '',
  ]
    .filter(Boolean)
    .join(' ');
}
