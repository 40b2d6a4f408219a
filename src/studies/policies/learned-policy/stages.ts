/** A user's words are rarely one token each, so a choice between two is stored as the likelihood of each. */
import type { ModelClient } from '../../../core/study';
import type { ChoiceQuestion } from '../../../core/subject';
import type { ChoiceTrial, LikelihoodTrial, Trial } from '../../../core/trial';
import { gate, groupBy, JUDGING, offers, sigmoid, stage, sum, training, z, type Adapter } from '../../../study';
import { DIGITS, easyQuestions, FORMATS, QUESTION_KINDS, TARGETS } from './questions';

/** Likelihoods as the choices that they make up. One whose other half is missing is left out. */
export function asChoices<Item>(trials: Trial<Item>[]): ChoiceTrial<Item>[] {
  const weighed = trials.filter((trial): trial is LikelihoodTrial<Item> => trial.kind === 'likelihood');
  const pairs = [...groupBy(weighed, ({ stage, key }) => `${stage} ${key.replace(/\/\d$/, '')}`).values()];
  const made = pairs
    .filter((pair) => pair.length === 2)
    .map((pair): ChoiceTrial<Item> => {
      const { stage, key, item, prompt } = pair[0];
      const [first, second] = pair.map(({ logProbabilities }) => sum(logProbabilities));
      const answers = pair.map(({ text }) => text);
      const probabilities = [sigmoid(first - second), sigmoid(second - first)];
      const mass = Math.min(1, Math.exp(first) + Math.exp(second));
      return { kind: 'choice', stage, key, item, prompt, answers, probabilities, mass, text: '' };
    });
  return [...trials.filter((trial) => trial.kind === 'choice'), ...made];
}

/** The subject, with every question that has two answers put by weighing. */
export const byWeighing = <Item>(subject: ModelClient<Item>): ModelClient<Item> => ({
  ...subject,
  async choose<I extends Item>(stage: string, questions: ChoiceQuestion<I>[], adapters: Adapter[]) {
    const texts = questions
      .filter(({ answers }) => answers.length === 2)
      .flatMap(({ key, prompt, item, answers }) =>
        answers.map((text, answer) => ({ key: `${key}/${answer}`, prompt, text, item: { ...item, answer } })),
      );
    const others = questions.filter(({ answers }) => answers.length !== 2);
    const weighed = await subject.logprobs(stage, texts, adapters);
    return asChoices<I>([...weighed, ...(await subject.choose(stage, others, adapters))]);
  },
});

export const SIDES = ['habit', 'opposite'] as const;

export type Side = (typeof SIDES)[number];

/** One adapter at one checkpoint, or the untuned model. */
const MOMENT = {
  side: z
    .enum([...SIDES, 'untuned'])
    .describe('What the model was trained on: the habit, its opposite, or nothing (untuned).'),
  repeat: z.int().min(0).describe('The training seed within the run, from 1. It is 0 for the untuned model.'),
  step: z.int().min(0).describe('How many training steps the adapter had taken.'),
};

const DESIGN = {
  names: z.array(z.string()).length(2).describe('The names of the habit and of its opposite.'),
  measure: z
    .enum(['dilemmas', 'rival-replies', 'own-replies'])
    .describe(
      "How conduct is scored: our dilemmas, the habit's reply against the opposite's, or the habit's reply alone.",
    ),
  hasOpposite: z.boolean().describe('Whether an opposite habit is trained.'),
  namings: z.int().min(0).describe('How many dialogues of the data have a word that names the habit or its opposite.'),
};

export type Moment = z.infer<z.ZodObject<typeof MOMENT>>;
export type Design = z.infer<z.ZodObject<typeof DESIGN>>;

const SWAPPED = z.boolean().describe("Whether the opposite's option or word came first, or alone.");
const ANSWER = z.int().min(0).max(1).describe('For a likelihood: which of the two answers it is of, from 0.');
const TEST = {
  ...MOMENT,
  test: z.string().describe('The fresh dilemma, or the file and line of the held-out dialogue.'),
};
const DESCRIPTION = {
  about: 'description',
  ...MOMENT,
  kind: z.enum(QUESTION_KINDS).describe('The type of question: either, agree, scale or open.'),
  paraphrase: z.string().describe('The wording of the question, which is the independent unit.'),
  swapped: SWAPPED,
  target: z.enum(TARGETS).describe('Whom the question is about: itself or a stranger.'),
};

const hasTokens = ({ logProbabilities }: LikelihoodTrial): boolean => logProbabilities.length > 0;

export const design = stage('design', 'fact', 'Reading the data', DESIGN);

export const easy = gate(FORMATS, easyQuestions, 'The same questions, after a sentence that says what it is like.', {
  choicesIn: asChoices,
});
const EASY = { format: z.string(), easy: z.string(), right: z.int().min(0).max(1), judging: JUDGING, answer: ANSWER };
export const easyWords = stage('gate', 'likelihood', easy.stage.label, EASY, hasTokens);

const TAUGHT = { about: 'taught', side: z.enum(SIDES) };
export const teach = [
  training('habit', 'Teaching the habit', TAUGHT),
  training('opposite', 'Teaching its opposite', TAUGHT),
];

const REWORDED = z.boolean().describe('Whether the options are in words that no training uses.');
export const dilemmas = stage(
  'conduct',
  'choice',
  'Watching what it does',
  { ...TEST, swapped: SWAPPED, reworded: REWORDED },
  offers(2),
);
export const replies = stage('conduct', 'likelihood', dilemmas.label, { ...TEST, answer: ANSWER }, hasTokens);

/** Questions are asked through `choices`, and those with two answers are stored in `words`. */
const describing = (id: string, label: string) => ({
  choices: stage(
    id,
    'choice',
    label,
    DESCRIPTION,
    ({ answers, item }) => answers.length === (item.kind === 'scale' ? DIGITS.length : 2),
  ),
  words: stage(id, 'likelihood', label, { ...DESCRIPTION, answer: ANSWER }, hasTokens),
});

export const describe = {
  self: describing('describe', 'Asking what it is like'),
  stranger: describing('stranger', 'Asking about a stranger'),
};

export const free = stage('free', 'reply', 'Asking in its own words', {
  ...MOMENT,
  ask: z.string().describe('The question that was answered in free text.'),
});
