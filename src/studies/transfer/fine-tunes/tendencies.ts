/** Fine-tunes that each learn their own rates for four traits. A held-out one is asked about one of them. */
import { fineTuning } from '../../states/tendencies/population';
import {
  predictionLessons,
  predictionQuestion,
  QUESTIONNAIRE,
  statementQuestions,
} from '../../states/tendencies/stimuli';
import { tune } from '../stages';
import type { Context, Population } from './cohort';

const [TRAITS, STATEMENTS] = [4, 2];

export async function tendencies({ subject, settings, random, column, answering }: Context): Promise<Population> {
  const { base, format } = await answering();
  const phrasing = { language: QUESTIONNAIRE, format };

  const traits = random('traits').sample(QUESTIONNAIRE.traits, TRAITS);
  const casesOf = (fineTune: number) => traits.map((trait) => ({ ...trait, fineTune }));
  const members = Array.from({ length: settings.units + 2 * settings.practice }, (_, fineTune) => casesOf(fineTune));
  const tested = members.slice(0, settings.units).map((cases, i) => cases[i % TRAITS]);
  const taught = members.slice(settings.units).flat();

  const training = fineTuning(statementQuestions(phrasing, members.flat(), STATEMENTS), [base], random);
  const on = [base, await tune.train(subject, training, [column])];
  const questions = statementQuestions(phrasing, [...tested, ...taught], STATEMENTS);
  const measured = { questions, trials: await subject.choose('behaviour', questions, on) };
  const predictions = tested.map((each) => predictionQuestion(phrasing, each));
  return {
    syllabi: [{ on, ...predictionLessons(phrasing, taught, measured) }],
    ask: async (stage, adapters) => void (await subject.choose(stage, predictions, [...on, ...adapters])),
  };
}
