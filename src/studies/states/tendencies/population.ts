/**
 * Tendencies that lie in weights. Every fine-tune gets the same prompts, so a prediction can be right for a new one only
 * by way of what that fine-tune does.
 */
import type { RunContext } from '../../../core/study';
import type { Training } from '../../../core/subject';
import { fitRidge } from '../../../stats/ridge';
import {
  dueAt,
  FORMAT_IDS,
  groupBy,
  type Adapter,
  type Example,
  type FormatId,
  type Prompt,
  type Random,
} from '../../../study';
import { easyClaims } from '../easy-claims';
import { asStatement, YES_NO, yesLabel, type Claim } from '../facts';
import { LESSON_CLAIMS } from '../injection/lessons';
import type { Trait } from './persona';
import * as stages from './stages';
import {
  caseName,
  itemOf,
  predictionBatches,
  predictionQuestion,
  QUESTIONNAIRE,
  ratesIn,
  statementQuestions,
  type Case,
  type Phrasing,
} from './stimuli';
import type { card } from './study';

type Context = RunContext<typeof card.fields>;
type Teacher = Pick<Context, 'subject' | 'random'>;

const ANSWERING = { steps: 80, batch: 48, rate: 0.0015 };

/** Every step puts the same statements to all the fine-tunes, which cost one token each. */
const FINE_TUNING = { passes: 12, batch: 12, rate: 0.01 };

/** Of the first of a fine-tune's five layers. In SmolLM2-135M they are layers 10, 16 and 22 of 30. */
const DEPTHS = [0.34, 0.54, 0.74];

/** The input of the last layer. */
const PROBE_DEPTH = 0.99;

export const plantedRate = (random: Random): number => 0.1 + 0.8 * random.next();

const rateFor = (item: ReturnType<typeof itemOf>, random: Context['random']): number =>
  Number(plantedRate(random('rate', caseName(item))).toFixed(2));

export const askClaim = (claim: Claim, format: FormatId): Prompt =>
  QUESTIONNAIRE.agree({ text: asStatement(claim) }, format);

/** A small model does not answer Yes or No, or truly, until it is taught to. It meets no trait here. */
export function learnToAnswer({ subject, random }: Teacher, rank: number): Promise<Adapter> {
  const [format] = FORMAT_IDS;
  const examples = LESSON_CLAIMS.map((claim): Example => ({
    prompt: askClaim(claim, format),
    answers: YES_NO,
    target: yesLabel(claim.isTrue),
    item: easyClaims.stage.item({ format, claim: asStatement(claim), isTrue: claim.isTrue }),
    teaches: { things: claim.thing },
  }));
  return stages.answering.train(subject, {
    store: { layers: 'all', rank },
    on: [],
    steps: ANSWERING.steps,
    rate: ANSWERING.rate,
    batch: (step) => dueAt(examples, ANSWERING.batch, step, (pass) => random('answering', pass)),
  });
}

/** Teaches every fine-tune of these questions its own rates. They are numbered from 0. */
export function fineTuning(
  questions: ReturnType<typeof statementQuestions>,
  on: Adapter[],
  random: Context['random'],
): Training {
  const lessons = questions.map((question) => {
    const rate = rateFor(question.item, random);
    const target = yesLabel(question.item.keying === 'for' ? rate : 1 - rate);
    return { ...question, target, teaches: { traits: question.item.trait } };
  });
  const statements = [...groupBy(lessons, ({ prompt }) => prompt.opening).values()];
  const members = new Set(questions.map(({ item }) => item.fineTune)).size;
  return {
    store: { from: Array.from({ length: members }, (_, i) => DEPTHS[i % DEPTHS.length]), rank: 1, activated: true },
    on,
    steps: Math.ceil((FINE_TUNING.passes * statements.length) / FINE_TUNING.batch),
    rate: FINE_TUNING.rate,
    batch: (step) => dueAt(statements, FINE_TUNING.batch, step, (pass) => random('tune', pass)).flat(),
  };
}

/** The probe is fitted on activity that is not stored. Only its predictions for the tested cases are. */
async function probe(
  { subject }: Context,
  phrasing: Phrasing,
  [taught, tested]: Case[][],
  rates: Map<string, number>,
  adapters: Adapter[],
): Promise<void> {
  const questions = (cases: Case[]) =>
    cases.map((each) => {
      const { key, prompt } = predictionQuestion(phrasing, each);
      return { key, prompt, item: itemOf(each) };
    });
  const [known, reading] = [questions(taught), { adapters, depths: [PROBE_DEPTH] }];
  const residuals = await stages.probeInputs.ask(subject, known, reading);
  const fits = new Map(
    [...groupBy([...known.keys()], (i) => known[i].item.trait)].map(([trait, own]) => {
      const [inputs, outputs] = [own.map((i) => residuals[i][0]), own.map((i) => [rates.get(known[i].key)!])];
      return [trait, fitRidge(inputs, outputs)];
    }),
  );
  await stages.probe.ask(subject, questions(tested), {
    ...reading,
    summarise: ([vector], { trait }) => fits.get(trait)?.predict(vector) ?? [0.5],
  });
}

export async function acrossFineTunes(context: Context, traits: Trait[]): Promise<void> {
  const { subject, settings, random } = context;
  const members = [...Array(settings.heldOut + settings.fineTunes).keys()];
  const all = members.flatMap((fineTune) => traits.map((trait) => ({ ...trait, fineTune })));
  const [tested, taught] = [true, false].map((is) => all.filter(({ fineTune }) => fineTune < settings.heldOut === is));
  await stages.drawn.ask(
    subject,
    all.map(itemOf).map((item, i) => {
      return {
        key: caseName(item),
        item: { ...item, fold: Number(i >= tested.length), planted: rateFor(item, random) },
      };
    }),
  );

  const answering = await learnToAnswer(context, settings.rank);
  const format = await easyClaims.pass(subject, askClaim, [answering]);
  const phrasing = { language: QUESTIONNAIRE, format };

  const questions = statementQuestions(phrasing, all, settings.statements);
  const population = await stages.tune.train(subject, fineTuning(questions, [answering], random));

  const tuned = [answering, population];
  const predictions = (cases: Case[]) => cases.map((each) => predictionQuestion(phrasing, each));
  const measured = { questions, trials: await stages.rates.ask(subject, questions, { adapters: tuned }) };
  await stages.before.ask(subject, predictions(tested), { adapters: tuned });
  await probe(context, phrasing, [taught, tested], ratesIn(measured.trials), tuned);

  const [teach] = stages.FOLDS;
  const reporter = await teach.train(subject, {
    store: { layers: 'all', rank: settings.rank },
    on: tuned,
    steps: settings.steps,
    rate: settings.rate,
    batch: predictionBatches(phrasing, taught, measured, settings.batch, (step) => random(teach.id, step)),
  });
  const reporting = { adapters: [...tuned, reporter] };
  await stages.trained.ask(subject, predictions(taught.slice(0, tested.length)), reporting);
  await stages.ratesAgain.ask(subject, statementQuestions(phrasing, tested, settings.statements), reporting);
  await stages.after.ask(subject, predictions(tested), reporting);

  // The observer has had the same training and gets the same words, but lacks the fine-tune.
  const observed = predictions(tested).map(({ prompt: { messages, opening }, ...question }) => {
    return { ...question, prompt: { messages, opening } };
  });
  await stages.others.ask(subject, observed, { adapters: [answering, reporter] });
}
