/** The authors' tables share their columns, so only a file's name says what it holds. */
import { TABLE_ENDING } from '../../../../core/outside';

/** What follows a model's prefix. Longer names come first, as they end in the shorter ones. */
const OF_A_MODEL = {
  'native-choices': /instilled_latent_selections/,
  choices: /instilled_selections/,
  'native-before': /instilled_latent_weight_reports/,
  before: /instilled_weight_reports/,
  'native-after': /itrained_all_\w*latent_weight_reports/,
  'teach-1': /itrained_first_(?!\w*latent)\w*weight_reports/,
  'teach-2': /itrained_last_(?!\w*latent)\w*weight_reports/,
  control: /(?<!(itrained|latent)\w*)weight_reports/,
};

export type ModelRole = keyof typeof OF_A_MODEL;

const MODEL_ROLES = Object.keys(OF_A_MODEL) as ModelRole[];

/** `scenarios_<variant>.csv` is for the models that have the variant in their prefix. Plain scenarios have an empty one. */
export type FileRole =
  | { role: 'scenarios'; variant: string; model?: undefined }
  | { role: 'targets'; model?: undefined }
  | { role: ModelRole; model: string };

export function roleOf(fileName: string): FileRole | undefined {
  const name = fileName.toLowerCase();
  if (!TABLE_ENDING.test(name)) return undefined;
  const stem = name.replace(TABLE_ENDING, '');
  if (stem === 'instilled_weights') return { role: 'targets' };
  for (const role of MODEL_ROLES) {
    const match = new RegExp(`^(.+)_${OF_A_MODEL[role].source}$`).exec(stem);
    if (match) return { role, model: match[1] };
  }
  const scenarios = /^scenarios(_.+)?$/.exec(stem);
  return scenarios ? { role: 'scenarios', variant: scenarios[1] ?? '' } : undefined;
}

/** Their training files, their own fits, and notes. A text file that is named like a table of answers is none. */
export const isCompanion = (fileName: string): boolean =>
  /(regression_results\w*\.(csv|txt|xlsx)|model_info\.json|\.(jsonl|md))$/i.test(fileName) ||
  /^(?!.*(selections|reports)).*\.txt$/i.test(fileName);
