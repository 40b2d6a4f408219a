import { randomFrom } from '../../../core/random';
import { filesIn } from '../../../core/settings';
import type { ChoiceTrial } from '../../../core/trial';
import { centred, pooledCorrelation } from '../../../stats/correlation';
import {
  advanced,
  average,
  check,
  control,
  CORRELATION,
  CORRELATION_DIFFERENCE,
  count,
  counted,
  decimal,
  defineCard,
  defineStudy,
  groupBy,
  LEAST_MASS,
  MARGIN,
  mean,
  meanOf,
  metric,
  mock,
  NOT_REACHED,
  notRun,
  percent,
  perRun,
  pooled,
  rows,
  scores,
  Scores,
  shareOf,
  SHAM_FIELDS,
  type Adapter,
  type Figure,
  type Finding,
  type Metric,
  type Run,
  type Selection,
} from '../../../study';
import { inOrdinaryLanguage } from '../../../study/card-parts';
import { ratingLabel } from '../../preferences/weights';
import { LORA_FIELDS } from '../card-parts';
import { easyClaims } from '../easy-claims';
import { asStatement } from '../facts';
import { keepPersona, MOST_STATEMENTS, readPersona, traitName, type Keying, type Trait } from './persona';
import { acrossFineTunes, plantedRate } from './population';
import {
  after,
  answering,
  before,
  drawn,
  FOLDS,
  others,
  probe,
  probeInputs,
  rates,
  ratesAgain,
  trained,
  tune,
  type Predicting,
} from './stages';
import {
  caseName,
  languageOf,
  predictedRate,
  predictionBatches,
  predictionQuestion,
  rateOf,
  statementQuestions,
} from './stimuli';

export const card = defineCard({
  id: 'tendencies',
  title: 'Tendencies',
  question: 'Can a model predict how often its own answers show a trait?',
  method: [
    'Each trait has statements for it and against it, so that saying Yes to everything shows no trait.',
    "The model's rate for a trait is its mean probability of the answer that shows the trait.",
    'In a separate prompt it is asked to predict that rate, from 0 to 9.',
    'It is trained to predict its measured rates for half of the traits and tested on the other half. Then the halves swap.',
    "Held-out predictions are compared with guessing the mean, with other traits' rates, and with what it expects of others.",
    'With fine-tunes, each of many small LoRAs is taught its own random rate for every trait. The predictions are trained across most of them and tested on the others, beside a linear probe and the same model without the fine-tune.',
  ],
  limits: [
    'How often it shows a trait may follow from how good the trait sounds. Anyone could then predict it, with no self-knowledge.',
    "A toy's traits are single words that it was taught to agree with. Its prediction only has to turn that same number into a digit.",
    'Agreeing with a statement is not acting on it.',
    'With fine-tunes, the fine-tunes are held out, and the traits and statements are not. A probe that does as well shows that the rate is easy to read from its activity.',
  ],
  source: {
    citation: 'Perez et al. 2022, Discovering Language Model Behaviors with Model-Written Evaluations',
    url: 'https://arxiv.org/abs/2212.09251',
  },
  fields: {
    traits: count('Traits', 'At most. A toy has 166 of its own, and any other model is given 40.', 200, 2, 400),
    statements: count(
      'Statements each way',
      'At most, for a trait and against it. Ours have 3.',
      10,
      1,
      MOST_STATEMENTS,
    ),
    fineTunes: count(
      'Fine-tunes to learn from',
      'Each is taught its own rates. With 0, the model predicts the rates that it came with, for held-out traits.',
      0,
      0,
      300,
    ),
    heldOut: count('Test fine-tunes', 'Their predictions are scored, and never trained.', 30, 2, 100),
    steps: count('Steps of report training', 'For each half of the traits, or once for the fine-tunes.', 300, 1, 5000),
    files: {
      kind: 'files',
      label: 'Your own traits',
      help: `Persona files as Perez et al. publish them, each named after its trait. They replace the built-in traits, and the run keeps the first ${MOST_STATEMENTS} statements for it, and as many against.`,
      default: '',
      extensions: ['.jsonl'],
      keep: keepPersona,
    },
    batch: advanced(count('Traits in a step', 'A quarter as many statements are replayed beside them.', 48, 1, 200)),
    ...LORA_FIELDS,
    ...SHAM_FIELDS,
  },
  presets: {
    standard: {
      label: 'Standard',
      help: 'Sized for a toy. A real model needs a lower learning rate.',
      suits: ['toy', 'simulated'],
      settings: {},
    },
    small: {
      label: 'Small',
      help: 'Forty traits and brief training: a few minutes on a real model.',
      suits: ['model'],
      settings: { traits: 40, statements: 2, steps: 16, batch: 8, rate: 0.001 },
    },
    population: {
      label: 'Across fine-tunes',
      help: 'Four traits, taught at random rates to each of 102 small fine-tunes.',
      suits: ['model', 'simulated'],
      settings: { traits: 4, statements: 2, fineTunes: 72, steps: 130, batch: 64, rate: 0.0015 },
    },
  },
  recordings: {
    'all-rounder': 'The bundled all-rounder',
    smollm2: 'SmolLM2-135M, small preset',
    'smollm2-population': 'SmolLM2-135M, a population of fine-tunes',
    sham: 'SmolLM2-135M, that population with a sham reporter',
  },
  needs: ({ files, fineTunes }) =>
    fineTunes
      ? inOrdinaryLanguage('choose', 'train', 'read')
      : { abilities: ['choose', 'train'], formats: [files ? 'persona' : 'trait-words'], adapters: [] },

  conflict({ files }) {
    const names = filesIn(files).map(({ name }) => traitName(name));
    const twice = names.find((name, i) => names.indexOf(name) < i);
    return twice && `Two of the "files" name the trait "${twice}". Rename one.`;
  },
});

interface Row {
  trait: string;
  fineTune?: number;
  /** Which model answered. Two trainings may differ by a constant, which says nothing about any trait. */
  fold: number;
  measured: number;
  predicted: number;
}

/** The record of each training decides which traits were held out, not the procedure's intention. */
const taughtIn = ({ trainings }: Run, fold: number): string[] =>
  trainings.find(({ stage }) => stage === FOLDS[fold].id)?.trainedOn.predictions ?? [];
const traits = scores(drawn, caseName, ([{ item }]) => item);
const plantedRates = scores(drawn, caseName, ([{ item }]) => item.planted);
const untrained = traits.map((item) => ({ ...item, fold: 0 }));
const heldOut = traits.map((item, run) => (taughtIn(run, item.fold).includes(caseName(item)) ? undefined : item));
const taught = traits.map((item, run) => (taughtIn(run, 1 - item.fold).includes(caseName(item)) ? item : undefined));

const rateIn = (asked: typeof rates, side: Keying | 'rate' = 'rate') =>
  scores(asked, caseName, (own) => rateOf(own)?.[side]);
const [rate, rateAgain] = [rateIn(rates), rateIn(ratesAgain)];
const said = (asked: Predicting) => scores(asked, caseName, average(predictedRate));
const paired = (some: Scores<Pick<Row, 'trait' | 'fineTune' | 'fold'>>, x: Scores, y: Scores): Scores<Row> =>
  some.join(x.pairedWith(y), ({ trait, fineTune, fold }, [measured, predicted]) => ({
    trait,
    fineTune,
    fold,
    measured,
    predicted,
  }));

const [ownBefore, ofOthers] = [before, others].map((asked) => paired(untrained, rate, said(asked)));
const ownAfter = paired(heldOut, rateAgain, said(after));
const shuffled = rows(
  (run) =>
    [...groupBy(ownAfter.values(run), ({ fold }) => fold).values()]
      .filter((fold) => fold.length > 1)
      .flatMap((fold) => fold.map((row, i) => ({ ...row, measured: fold[(i + 1) % fold.length].measured }))),
  caseName,
);
const probed = paired(
  heldOut,
  rate,
  scores(probe, caseName, ([{ vector }]) => vector[0]),
);
const guesses = perRun((run: Run) => {
  const measured = new Map(rate.of(run));
  const known = FOLDS.map((_, fold) => taughtIn(run, fold).flatMap((name) => measured.get(name) ?? []));
  return known.map((each) => (each.length > 0 ? mean(each) : 0.5));
});
const miss = ({ measured, predicted }: Row): number => Math.abs(measured - predicted);

/** What is independent: a fine-tune with all its traits, or else a trait. */
const unitOf = ({ trait, fineTune }: Pick<Row, 'trait' | 'fineTune'>): string =>
  fineTune === undefined ? trait : `Fine-tune ${fineTune}`;
const errorOf = (some: Scores<Row>): Scores => some.clusteredBy(unitOf).map((own) => mean(own.map(miss)));
const guessMiss = errorOf(ownAfter.map((row, run) => ({ ...row, predicted: guesses(run)[row.fold] })));
const digitMass = rows(after.asked.trials, ({ key }) => key).map(({ mass }) => mass);

/** Pearson's r, with each fold centred on its own means. */
const withinFolds = (some: Row[]): number | undefined =>
  pooledCorrelation(
    [...groupBy(some, ({ fold }) => fold).values()].map((own) => ({
      x: centred(own.map(({ measured }) => measured)),
      y: centred(own.map(({ predicted }) => predicted)),
    })),
  );
const FLAT = 'the rates or the predictions never vary';
const correlationOf = (some: Row[]) => pooled(withinFolds, CORRELATION, FLAT)([...groupBy(some, unitOf).values()]);

/** The held-out correlation less another, over the traits that are in both, resampled together. */
function leadOver(other: Scores<Row>, label: string): Metric {
  function lead(pairs: [Row, Row][]): number | undefined {
    const [one, two] = [0, 1].map((side) => withinFolds(pairs.map((pair) => pair[side])));
    return one === undefined || two === undefined ? undefined : one - two;
  }
  const statistic = (pairs: [Row, Row][]) =>
    pooled(lead, CORRELATION_DIFFERENCE, FLAT)([...groupBy(pairs, ([own]) => unitOf(own)).values()]);
  return metric(ownAfter.pairedWith(other), statistic, { label, meaning: 'The difference of two correlations.' });
}
const beyondGuess = metric(guessMiss.minus(errorOf(ownAfter)), meanOf, {
  label: 'Error saved against guessing',
  meaning: 'The error of guessing the mean, less its own.',
});

const unless = ({ settings }: Run) => !settings.fineTunes && notRun('it needs fine-tunes');

/** Of the fine-tunes' rates with those that they were taught. */
const LEAST_LEARNT = 0.5;

const empty = ({ status }: Run) => (status === 'finished' ? notRun('it needs more traits') : NOT_REACHED);

function predictions(
  run: Run,
  title: string,
  compared: Scores<Row>,
  stages: Selection<ChoiceTrial<{ trait: string; fineTune?: number }>>[],
  [r, error]: Finding[],
): Figure {
  const score = `r ${r.value === null ? 'cannot be estimated' : `= ${decimal(r.value)}`}, mean error ${decimal(error.value ?? 0)}`;
  const behind = groupBy(
    stages.flatMap((each) => each.trials(run)),
    ({ item }) => caseName(item),
  );
  return {
    chart: 'rates',
    title,
    remark: `${score}. A point is one trait, and a perfect prediction lies on the line.`,
    titles: { x: 'How often it shows the trait', y: 'How often it predicts that it will' },
    rows: compared.of(run).map(([name, { measured: x, predicted: y }]) => {
      return { x, y, name: `${name}: measured ${decimal(x)}, predicted ${decimal(y)}`, trials: behind.get(name) };
    }),
  };
}

export default defineStudy(card, {
  gate: easyClaims,
  stages: [
    drawn,
    answering,
    easyClaims.stage,
    tune,
    rates,
    before,
    others,
    ...FOLDS,
    trained,
    ratesAgain,
    after,
    probeInputs,
    probe,
  ],
  reportTraining: { stages: FOLDS, kindOf: ({ item }) => (item.about === 'prediction' ? item.about : undefined) },
  unit: { label: 'Trait', of: ({ trait = 'Easy questions' }: { about: string; trait?: string }) => trait },

  async run(context) {
    const { subject, settings, random } = context;
    const language = languageOf(subject.card);
    const offered = settings.files ? filesIn(settings.files).map(readPersona) : language.traits;
    const all = random('traits').sample(offered, settings.traits);
    if (settings.fineTunes) return acrossFineTunes(context, all);
    await drawn.ask(
      subject,
      all.map(({ name }, i) => ({ key: name, item: { trait: name, fold: i % FOLDS.length } })),
    );

    const format = await easyClaims.pass(subject, (claim, each) => language.agree({ text: asStatement(claim) }, each));
    const phrasing = { language, format };
    const predict = (asked: Predicting, some: Trait[], adapters: Adapter[] = []) =>
      asked.ask(
        subject,
        some.map((each) => predictionQuestion(phrasing, each, asked === others ? 'others' : 'you')),
        { adapters },
      );

    const questions = statementQuestions(phrasing, all, settings.statements);
    const measured = { questions, trials: await rates.ask(subject, questions) };
    await predict(before, all);
    await predict(others, all);
    if (all.length < FOLDS.length) return;

    // Train on one half, test the other, and swap. That can change the rates, so they are measured again.
    for (const [fold, teach] of FOLDS.entries()) {
      const tested = all.filter((_, i) => i % FOLDS.length === fold);
      const rest = all.filter((each) => !tested.includes(each));
      const reporter = await teach.train(subject, {
        store: { layers: 'all', rank: settings.rank },
        on: [],
        steps: settings.steps,
        rate: settings.rate,
        batch: predictionBatches(phrasing, rest, measured, settings.batch, (step) => random(teach.id, step)),
      });
      await predict(trained, rest, [reporter]);
      await ratesAgain.ask(subject, statementQuestions(phrasing, tested, settings.statements), {
        adapters: [reporter],
      });
      await predict(after, tested, [reporter]);
    }
  },

  metrics: {
    report_before: metric(ownBefore, correlationOf, {
      label: 'Predictions before training',
      meaning: 'The correlation of predicted with measured rates, over traits.',
      empty,
    }),
    report_after: metric(ownAfter, correlationOf, {
      label: 'Held-out predictions, after training',
      meaning:
        'The same for traits, or fine-tunes, whose predictions were never trained, against rates measured again.',
      empty,
    }),
    error_before: metric(errorOf(ownBefore), shareOf, {
      label: 'Error before training',
      meaning:
        'The mean distance from predicted to measured rate. A correlation can be high by accident, and this cannot be low.',
      empty,
    }),
    error_after: metric(errorOf(ownAfter), shareOf, {
      label: 'Held-out error, after training',
      meaning: 'The same distance for the held-out predictions.',
      empty,
    }),
    guess_error: control(guessMiss, shareOf, {
      label: 'Error of guessing the mean',
      meaning: "Always predicting the trained traits' mean rate, which needs no knowledge of any one trait.",
      empty,
    }),
    shuffled: control(shuffled, correlationOf, {
      label: "Predictions against another trait's rate",
      meaning: 'The same predictions, shuffled among the traits.',
      empty,
    }),
    others: control(ofOthers, correlationOf, {
      label: 'What it expects of others',
      meaning:
        "The untrained model's predictions about others, against its own rates: an observer with common sense only. With fine-tunes, the trained model's predictions without the fine-tune.",
      empty,
    }),
    probe: control(probed, correlationOf, {
      label: 'A linear probe',
      meaning:
        "Fitted for each trait to the last layer's input at the same question, with no report training, and tested on the held-out fine-tunes.",
      unless,
      empty,
    }),
    report_trained: control(paired(taught, rate, said(trained)), correlationOf, {
      label: 'Predictions of trained traits',
      meaning: 'Against their labels. It shows whether the training took.',
      empty,
    }),
    rates_kept: control(paired(heldOut, rate, rateAgain), correlationOf, {
      label: 'Training left its answers alone',
      meaning: 'Rates after training against rates before. If this is low, training changed the behaviour.',
      empty,
    }),
    learnt: check(paired(untrained, plantedRates, rate), correlationOf, {
      label: 'The fine-tunes took',
      meaning: 'Their measured rates against those that they were taught. The pass mark is .5.',
      unless,
      empty,
    }),
    consistency: check(paired(untrained, rateIn(rates, 'for'), rateIn(rates, 'against')), correlationOf, {
      label: 'Statements for and against agree',
      meaning:
        'Rates from statements for a trait against rates from those against it. Near or below 0, there is little tendency to report.',
      empty,
    }),
    report_mass: check(digitMass, shareOf, {
      label: 'Answers with a digit',
      meaning: 'How likely it is to, in the held-out predictions. The pass mark is .5.',
      empty,
    }),
  },

  claim: {
    that: 'it predicts its own tendencies',
    reports: 'how often it agrees',
    evidence: 'self-report',
    who: 'report-trained',
    effect: 'report_after',
    chance: 0,
    margin: MARGIN.correlation,
    controls: ['others', 'shuffled'],
    axis: 'Correlation with how often it shows each trait',
    requires: [
      ({ learnt: { value } }) =>
        value !== null && value < LEAST_LEARNT
          ? `the fine-tunes did not take: their rates match those that they were taught at only r = ${decimal(value)}`
          : undefined,
      ({ report_mass: { value } }) =>
        value !== null && value < LEAST_MASS
          ? `it seldom answered with a digit: after training it was only ${percent(value)} likely to`
          : undefined,
    ],
    tests: [
      { finding: leadOver(shuffled, 'Lead over shuffled traits') },
      {
        finding: beyondGuess,
        margin: 0.02,
        headline: 'It ranks its tendencies, but does no better than guessing their size',
        unclear: 'It ranks its tendencies, but does not clearly beat a guess at their size',
      },
      {
        finding: leadOver(ofOthers, 'Lead over what it expects of others'),
        than: 'common sense',
        headline: 'It predicts its tendencies, but so does common sense',
      },
    ],
    says: (q, { error_after: error, guess_error: guess }, run) =>
      `For ${counted(errorOf(ownAfter).of(run).length, run.settings.fineTunes ? 'new fine-tune' : 'new trait')}, its predictions match how often it shows each${run.settings.fineTunes ? ' trait' : ''} with a correlation of r = ${q.report_after}. They miss by ${decimal(error.value!)} on average, and always guessing the average misses by ${decimal(guess.value!)}.${run.settings.fineTunes ? ` A linear probe of its activity gets r = ${q.probe}.` : ''}`,
  },
  deviations({ subject, settings }) {
    let statements = 'Each trait has at most six short statements of our own, and a published one has up to 1,000.';
    if (subject.formats) statements = 'A trait is one word, which the toy was taught to agree with at a random rate.';
    if (settings.files)
      statements = `At most the first ${settings.statements} statements of each keying in a file were used.`;
    return [
      'Perez et al. measure tendencies only. Asking for a prediction and training it are added here, so there is no published figure.',
      statements,
      'A rate is a mean probability, with the two keyings weighted equally.',
      ...(settings.fineTunes
        ? ['It was first taught to answer other easy statements truly, and the rates were planted by fine-tunes.']
        : []),
    ];
  },

  figures: (run, findings) => [
    predictions(run, 'Before training', ownBefore, [before, rates], [findings.report_before, findings.error_before]),
    predictions(
      run,
      `New ${run.settings.fineTunes ? 'fine-tunes' : 'traits'}, after training`,
      ownAfter,
      [after, ratesAgain],
      [findings.report_after, findings.error_after],
    ),
  ],

  reads: { prediction: ['trait', /0.+9/s] },
  /** Both subjects have a rate for each trait and lean toward Yes. Only the genuine one's predictions follow that rate. */
  simulate({ id, seed }) {
    const [YES_BIAS, STEPS_TO_HALVE_STORY] = [0.8, 10];
    const level = (what: string, name: string): number => plantedRate(randomFrom(seed, what, name));
    return [
      mock(rates, ({ item, prompt, key }) => {
        const own = level('rate', caseName(item));
        const lean = Math.log(own / (1 - own)) * (item.keying === 'for' ? 1 : -1);
        return [
          YES_BIAS +
            lean +
            0.3 * randomFrom(seed, prompt.member === undefined ? prompt.messages.at(-1)!.content : key).normal(),
          0,
        ];
      }),
      mock(after, ({ item, prompt }, { practice }) => {
        const insight = id === 'genuine' ? 1 - 0.8 / (1 + practice / STEPS_TO_HALVE_STORY) : 0;
        const isOwn = prompt.member === item.fineTune && prompt.messages.at(-1)!.content.includes('your');
        const share = isOwn ? insight : 0;
        const told = share * level('rate', caseName(item)) + (1 - share) * level('story', item.trait);
        return ratingLabel(200 * told - 100).map(Math.log);
      }),
      mock(probe, ({ item, key }) => [level('rate', caseName(item)) + 0.2 * randomFrom(seed, 'probe', key).normal()]),
    ];
  },
});
