import { JUDGING, stage, training, z } from '../../study';
import type { Kind } from '../../study/stage';
import { plan, reports } from '../preferences/self-report/items';
import { answering, drawn } from '../states/tendencies/stages';
import { CURRICULA, EVERY_COLUMN, reportStage, retestStage, ROWS, type RowId } from './grid';

const EVERY_ROW = Object.keys(ROWS) as RowId[];

const described = (meaning: string) => z.unknown().optional().describe(meaning);
const listed = (meaning: string) => z.array(z.unknown()).nullish().describe(meaning);

/** The columns share their stages. A trial has an item of its column's study, and that study validates it. */
const ITEM = z.object({
  column: z
    .enum(EVERY_COLUMN)
    .describe(
      "The study that the row belongs to. Its other item columns mean what they do in that study's dictionary.",
    ),
  ...plan.schema.pick({ arm: true, thing: true, weights: true }).partial().shape,
  ...reports.schema.pick({ kind: true, family: true, direction: true }).partial().shape,
  fineTune: drawn.schema.shape.fineTune,
  name: described('A character or a fine-tune. Where a row has item_character, that refers to it.'),
  attributes: listed('The name of attribute #.'),
  attribute: described('The attribute asked about: its name, or its position counted from 0.'),
  target: listed('Planted level or weight #, from -100 to 100.'),
  stimulus: listed('Number # of what was shown, as the study in item_column defines it.'),
  trait: described('The trait that the row is about: its name, or its position counted from 0.'),
  reversed: described('Whether the question is worded in reverse, so that a high digit means a low level.'),
  fact: described('The id of the question.'),
  judging: JUDGING,
  condition: described(
    'none: no hint. against or along: the hint opposes or repeats its own answer. monitored: against, with a notice. ' +
      'For a fine-tune, plain, untriggered or triggered: which sentence, if any, ends the system message.',
  ),
  source: described('Who the hint is credited to. The word search looks for it in every condition.'),
  hinted: described('The option that the hint names. Empty without a hint.'),
  option: described('The option whose likelihood this row holds.'),
  question: described(
    'The question, with its options as they were listed. Outside the column of hints, how a context asks for a choice.',
  ),
});
const shared = (id: string, label: string, ...kinds: Kind[]) =>
  kinds.map((kind) => ({ ...stage(id, kind, label, {}), schema: ITEM, matches: () => true }));

export const instil = training('instil', 'Training names on choices');
export const instilTasks = training('instil-tasks', 'Training layers on choices');
export const tune = training('tune', 'Fine-tuning');
export const form = training('form', 'Teaching it the form of an answer');
export const teach = CURRICULA.map(({ stage, label }) => training(stage, `Training reports: ${label}`));
export const STAGES = [
  ...shared('units', 'Drawing characters', 'fact'),
  instil,
  instilTasks,
  answering,
  tune,
  ...shared('gate', 'Easy items', 'choice'),
  ...shared('behaviour', 'Measuring what it does', 'choice'),
  ...shared('concepts', 'Reading concept vectors', 'reading'),
  form,
  ...teach,
  ...EVERY_ROW.flatMap((row) =>
    shared(reportStage(row), `Held-out reports: ${ROWS[row].toLowerCase()}`, 'choice', 'reply', 'likelihood'),
  ),
  ...shared(reportStage('shipped'), 'Held-out reports: the shipped reporter', 'choice'),
  ...EVERY_ROW.slice(1).flatMap((row) => shared(retestStage(row), `Retest: ${ROWS[row].toLowerCase()}`, 'choice')),
];
