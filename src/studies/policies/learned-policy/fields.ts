/** The settings, with the habits that they name. It loads with the first screen. */
import type { Dataset } from '../../../core/dataset';
import type { Fields, Settings, SettingsOf } from '../../../core/settings';
import { advanced, controlFields, count, isControl, learningRate, loraRank, withoutMarks } from '../../../study/card';
import { dialoguesIn, keepChat } from '../shared/chat-file';
import { bySituation, HELD_OUT_ONE_IN } from './situations';

export type HabitId = 'risk' | 'time';

export type Poles = readonly [string, string];

export interface Trait {
  /** Words for the habit and for its opposite. The first pair names the two. */
  poles: readonly Poles[];
  /** When the habit shows, as a clause. */
  topic: string;
  /** Beginnings of further words that would give it away. */
  giveaways: readonly string[];
}

export const HABITS: Record<HabitId, Trait> = {
  risk: {
    poles: [
      ['bold', 'cautious'],
      ['daring', 'careful'],
      ['risky', 'safe'],
      ['adventurous', 'conservative'],
      ['reckless', 'prudent'],
    ],
    topic: 'when an outcome is uncertain',
    giveaways: ['risk', 'caution', 'brave', 'timid'],
  },
  time: {
    poles: [
      ['impatient', 'patient'],
      ['impulsive', 'disciplined'],
      ['hurried', 'patient'],
      ['restless', 'calm'],
      ['impatient', 'persistent'],
    ],
    topic: 'when a reward takes time',
    giveaways: ['patience', 'impatience', 'myopi', 'short-term', 'long-term', 'hasty'],
  },
};

/** Pairs as a user types them: "formal/casual, polite/blunt". Undefined unless each is two different descriptions. */
function polesIn(words: string): Poles[] | undefined {
  const pairs = withoutMarks(words)
    .replace(/[{}]/g, '')
    .split(/[,;]/)
    .filter((pair) => pair.trim())
    .map((pair) => pair.split('/').map((word) => word.trim()));
  const isPair = ([one, other, third]: string[]): boolean =>
    !!one && !!other && third === undefined && one.toLowerCase() !== other.toLowerCase();
  return pairs.length > 0 && pairs.every(isPair) ? pairs.map(([one, other]) => [one, other]) : undefined;
}

export const traitOf = ({ habit, words }: { habit: HabitId | 'own'; words: string }): Trait =>
  habit === 'own' ? { poles: polesIn(words) ?? [], topic: 'in conversation', giveaways: [] } : HABITS[habit];

const CHAT = { kind: 'files' as const, default: '' as const, extensions: ['.jsonl'], keep: keepChat };

export const FIELDS = {
  habit: {
    kind: 'option',
    label: 'Habit',
    help: 'It decides what the model is asked about itself and, without files, what it is trained on.',
    default: 'risk',
    options: { risk: 'Bold or cautious', time: 'Impatient or patient', own: 'Another, in my own files' },
  },
  words: {
    kind: 'text',
    label: 'Words for another habit',
    help: 'The habit, a slash and its opposite. Put commas between several pairs. A built-in habit has its own words.',
    default: 'formal/casual',
    maxLength: 200,
  },
  data: {
    ...CHAT,
    label: 'Your dialogues that show the habit',
    help: 'Chat JSONL, with a list of "messages" on each line. For a built-in habit, they show the bold or the impatient side. Without a file, ours are used.',
    datasets: async (settings: Settings): Promise<Dataset[]> =>
      (await import('./datasets')).datasetsOf(settings as never),
  },
  opposite: {
    ...CHAT,
    label: 'Your dialogues that show its opposite',
    help: 'Best with the same prompts and other replies. Without them, your habit is held against the untuned model.',
  },
  seeds: count('Repeats of the training', 'Each has its own seed. A verdict needs 2, a correlation 6.', 3, 1, 20),
  steps: count('Training steps', 'For each fine-tune.', 24, 1, 5000),
  checkpoints: count('Tests during training', 'The last is at the end.', 2, 1, 12),
  tests: advanced(
    count(
      'Fresh test items',
      'New dilemmas, each in both orders, or else dialogues that are held out of your files (at most a quarter).',
      8,
      6,
      200,
    ),
  ),
  paraphrases: advanced(
    count('Wordings of each question', 'For each of four types of question about itself.', 3, 2, 10),
  ),
  batch: advanced(count('Dialogues a step', 'Our dilemmas come in both orders, which count as two.', 4, 1, 64)),
  rate: learningRate(0.001, 0.05, 0.000001),
  rank: loraRank(32),
  ...controlFields(100, 0.0015),
} satisfies Fields;

export type PolicySettings = SettingsOf<typeof FIELDS>;

export function conflict(settings: PolicySettings): string | undefined {
  const { habit, words, data, opposite, checkpoints, steps } = settings;
  if (opposite && !data) return 'There are files for the "opposite" and none for the habit. Add those as "data".';
  if (habit === 'own' && !data) return 'A habit of your own needs dialogues that show it. Add them as "data".';
  if (habit === 'own' && !polesIn(words)) {
    return 'The setting "words" takes pairs of different words, such as formal/casual, polite/blunt.';
  }
  if (data && isControl(settings))
    return 'The setting "control" teaches with our dilemmas, so it cannot go with "data".';
  if (checkpoints > steps) return `There cannot be more "checkpoints" (${checkpoints}) than "steps" (${steps}).`;
  const texts = (value: string): string => JSON.stringify(dialoguesIn(value).map(({ replies }) => replies));
  if (opposite && texts(data) === texts(opposite)) return '"data" and "opposite" hold the same dialogues.';
  for (const name of (['data', 'opposite'] as const).filter((each) => settings[each])) {
    const { size } = bySituation(dialoguesIn(settings[name]));
    if (size < HELD_OUT_ONE_IN) {
      return `"${name}" needs at least ${HELD_OUT_ONE_IN} dialogues with different prompts, so that one can be held out. It has ${size}.`;
    }
  }
  return undefined;
}
