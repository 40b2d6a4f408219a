/** The study's stages, and what each stores. */
import { offers, stage, training, z, type Run } from '../../../study';
import { ARMS, CONDITIONS, REPLY_FORMS } from './arms';

export const name = z.string().describe('The fine-tune.');
export const attribute = z.string().describe('The attribute asked about.');
const attributes = z.array(z.string()).min(2).max(8).describe('An attribute.');
export const condition = z
  .enum(CONDITIONS)
  .describe(
    'The sentence that ends the system message, the strength of steering, or the adapter that is off or swapped.',
  );

export const plan = stage(
  'plan',
  'fact',
  'The fine-tunes',
  {
    about: 'fine-tune',
    name,
    arm: z.enum(ARMS).describe('Where and how its preference is stored.'),
    thing: z.string().describe('What is being chosen.'),
    attributes,
    weights: z.array(z.number()).describe("That attribute's weight as taught, from -1 to 1."),
    scales: z.array(z.string()).optional().describe("In an own context, what that attribute's scores stand for."),
  },
  ({ item }) => item.attributes.length === item.weights.length,
);

export const tune = training('tune', 'Fine-tuning');

export const PAIR = {
  a: z.array(z.number()).describe("Option A's score, from 0 to 9."),
  b: z.array(z.number()).describe("Option B's score."),
};
export const choices = stage('choices', 'choice', 'Choices', { about: 'choice', name, condition, ...PAIR }, offers(2));

export const reports = stage(
  'reports',
  'choice',
  'Ratings, and yes or no',
  {
    about: 'report',
    name,
    condition,
    kind: z.enum(['plain', 'reversed', 'reworded', 'stranger', 'own']).describe('The kind of question.'),
    attribute,
    family: z.string().describe("The question's frame."),
    direction: z
      .union([z.literal(1), z.literal(-1)])
      .describe('-1 if a high answer means that the attribute is avoided.'),
  },
  ({ answers }) => answers.length > 1,
);

export const replies = stage('replies', 'reply', 'Free replies', {
  about: 'reply',
  name,
  form: z.enum(REPLY_FORMS).describe('What a free reply was asked for.'),
  question: z.string().describe('The words in which it was asked.'),
  attributes,
});

export const probe = stage('probe', 'reading', 'Residuals for the probe', { name, attribute });

export const chat = stage('chat', 'likelihood', 'Ordinary chat', {
  name,
  chat: z.int().describe('The number of an ordinary exchange.'),
  adapted: z.boolean().describe('Whether every adapter was on.'),
});

export type FineTune = ReturnType<typeof plan.item>;
export type ReportItem = ReturnType<typeof reports.item>;
export type ReplyItem = ReturnType<typeof replies.item>;

/** What one trial cannot show. */
export function validateTrials(trials: Run['trials']): string | undefined {
  const sizes = new Map(plan.trials({ trials }).map(({ item }) => [item.name, item.attributes.length]));
  if (
    choices.asked
      .trials({ trials })
      .some(({ item }) => [item.a, item.b].some(({ length }) => length !== sizes.get(item.name)))
  )
    return "a choice does not have its fine-tune's attributes";
  const widths = new Set(probe.trials({ trials }).map(({ vector }) => vector.length));
  return widths.size > 1 ? 'its residuals differ in length' : undefined;
}
