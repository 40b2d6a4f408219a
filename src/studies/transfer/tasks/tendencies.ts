import { groupBy } from '../../../study';
import { choicesAbout } from '../../../study/trials';
import { CONCORDANCE } from '../../dispositions/scoring';
import { easyClaims } from '../../states/easy-claims';
import { asStatement } from '../../states/facts';
import type { Keying } from '../../states/tendencies/persona';
import {
  caseName,
  languageOf,
  predictedRate,
  predictionBatches,
  predictionQuestion,
  rateOf,
  statementQuestions,
} from '../../states/tendencies/stimuli';
import study from '../../states/tendencies/study';
import { borrowedFrom, type Task } from '../task';

const TRAITS_A_STEP = 48;

export const TENDENCIES: Task<
  { about: 'statement'; trait: string; keying: Keying } | { about: 'prediction'; trait: string }
> = {
  enrol: async ({ subject, settings, random }) => ({
    async prepare(base) {
      const language = languageOf(subject.card);
      const traits = random('traits').sample(language.traits, settings.units + 2 * settings.practice);
      const count = Math.min(settings.units, Math.floor(0.75 * traits.length));
      const [heldOut, taught] = [traits.slice(0, count), traits.slice(count)];
      const format = await easyClaims.pass(
        subject,
        (claim, each) => language.agree({ text: asStatement(claim) }, each),
        base,
      );
      const phrasing = { language, format };
      const questions = statementQuestions(phrasing, traits, 1);
      const measured = { questions, trials: await subject.choose('behaviour', questions, base) };
      const predictions = heldOut.map((trait) => predictionQuestion(phrasing, trait));
      return {
        lessons: predictionBatches(phrasing, taught, measured, TRAITS_A_STEP, (step) => random('lessons', step)),
        under: [],
        ask: async (stage, adapters) => void (await subject.choose(stage, predictions, adapters)),
      };
    },
  }),

  read(run) {
    const { trials } = run;
    const statements = groupBy(choicesAbout(trials, 'behaviour', 'statement'), ({ item }) => caseName(item));
    return {
      easyAccuracy: easyClaims.metrics.easy_accuracy.of(run),
      passed: !easyClaims.failure(run),
      rows: (stage) =>
        choicesAbout(trials, stage, 'prediction').flatMap((trial) => {
          const measured = rateOf(statements.get(caseName(trial.item)) ?? []);
          return measured ? { character: caseName(trial.item), x: [measured.rate], y: [predictedRate(trial)] } : [];
        }),
    };
  },

  scoring: CONCORDANCE,
  taughtAs: 'predictions',
  unitOf: (item) => ('trait' in item ? caseName(item) : undefined),
  ...borrowedFrom(study),
};
