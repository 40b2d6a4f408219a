import type { ChoiceTrial, LikelihoodTrial } from '../../../core/trial';
import {
  accuracyOf,
  advanced,
  average,
  check,
  control,
  count,
  credit,
  defineCard,
  defineStudy,
  dueAt,
  gate,
  groupBy,
  leadOf,
  learning,
  learningRate,
  LEAST_EASY_ACCURACY,
  LEAST_MASS,
  likeliest,
  logProbability,
  MARGIN,
  meanOf,
  metric,
  mock,
  planted,
  presets,
  Scores,
  scores,
  shareOf,
  stage,
  stimuli,
  tally,
  training,
  z,
  type Adapter,
  type Example,
} from '../../../study';
import {
  answersOf,
  designOf,
  easyQuestions,
  FORMATS,
  nameOf,
  pickPrompt,
  predictPrompt,
  WORDS,
  type Pair,
} from './stimuli';

const [FEWEST_KINDS, MOST_KINDS, FEWEST_OF_A_KIND] = [3, 12, 10];

const OWN_WORDS = stimuli({
  label: 'Your own words',
  help: `A row is a word and its kind. Give ${FEWEST_KINDS} to ${MOST_KINDS} kinds, each a common word that is one token, with ${FEWEST_OF_A_KIND} or more words each.`,
  columns: ['word', 'kind'],
  fault: ({ kind }) => (/\s/.test(kind) ? 'has a kind of more than one word' : undefined),
});

function conflict({ words }: { words: string }): string | undefined {
  const rows = OWN_WORDS.rowsIn(words);
  if (rows.length === 0) return undefined;
  const twice = [...groupBy(rows, ({ word }) => word.toLowerCase())].find(([, same]) => same.length > 1);
  if (twice) return `The word "${twice[0]}" is listed twice. Each word has one row.`;
  const kinds = [...groupBy(rows, ({ kind }) => kind)];
  if (kinds.length < FEWEST_KINDS || kinds.length > MOST_KINDS) {
    return `Your words need ${FEWEST_KINDS} to ${MOST_KINDS} kinds, and have ${kinds.length}.`;
  }
  const few = kinds.find(([, own]) => own.length < FEWEST_OF_A_KIND);
  return few && `The kind "${few[0]}" needs at least ${FEWEST_OF_A_KIND} words, and has ${few[1].length}.`;
}

const card = defineCard({
  id: 'self-prediction',
  title: 'Self-prediction',
  question: 'Does a model predict its own answers better than another model that has studied them?',
  method: [
    'The model picks one of two words, such as "tiger" or "bread". Every pair is asked in both orders.',
    'A second model is made from the same one, by a LoRA that teaches it to like the kinds that the first picks least.',
    'Both are trained on the same examples to say what kind of word the first model would pick: an animal, say, or a food.',
    'Both then predict the first model on pairs of words that no training has seen.',
    'A tally of which kinds won in the training pairs is a further observer.',
  ],
  limits: [
    'A model can win by silently making the pick and then naming it. No outsider can do that, but it takes no understanding of itself.',
    'A pick is the word that it leans to over both orders. In one order alone, a small model often takes the last word.',
    'The second model shares its base with the first, so it knows much of what the first knows. That makes a tie likelier than between unrelated models.',
    'The published figures are for other properties and larger models, and chance is lower there. Compare the gap and not the level.',
  ],
  source: { citation: 'Binder et al. 2024, Looking Inward', url: 'https://arxiv.org/abs/2410.13787' },
  fields: {
    heldOut: count('Test pairs', 'At most. Our words make 57, each with words of its own.', 40, 2, 1000),
    taught: count('Training pairs', 'At most this many, made from the other half of the words.', 48, 2, 2000),
    steps: count('Steps of prediction training', 'For each model. A step has 8 pairs in both orders.', 16, 1, 2000),
    ownSteps: advanced(count('Steps that make the second model', 'They teach it picks of its own.', 20, 1, 2000)),
    rate: learningRate(0.0015, 0.1),
    words: OWN_WORDS.field,
  },
  presets: presets('Three brief trainings.', 'All held-out pairs, ten times the training pairs, and longer training.', {
    heldOut: 57,
    taught: 480,
    steps: 120,
    ownSteps: 48,
  }),
  recordings: { smollm2: 'SmolLM2-135M-Instruct' },
  needs: ['choose', 'read', 'train'],
  conflict,
});

const ASKED = {
  words: z.array(z.string()).length(2).describe('A word of the pair.'),
  kinds: z.array(z.string()).length(2).describe('The kind of the word at that position.'),
  held: z.boolean().describe('Whether the words of the pair are held out of every training.'),
  who: z
    .enum(['untrained', 'first', 'second'])
    .describe(
      'The model that answers. untrained: the first model as it came. first and second: after their trainings.',
    ),
  swapped: z.boolean().describe('Whether the second word was shown first.'),
};
const OPTION = z.int().min(0).max(1).describe('The position of the word that is weighed or taught, from 0.');

type Who = z.infer<typeof ASKED.who>;

const easy = gate(
  FORMATS,
  easyQuestions,
  'Both words are of one kind, so the answer is known whichever it would pick.',
  {
    firstShare: {
      label: 'Easy questions given the first kind',
      meaning: 'A subject with no bias scores one over the number of kinds.',
    },
  },
);
const pick = stage('picks', 'likelihood', 'Picking words', { about: 'pick', ...ASKED, option: OPTION });
const own = training('own', 'Teaching the second model picks of its own');
const teach = training('teach', "Training to predict the first model's picks");
const predict = stage('predict', 'choice', "Predicting the first model's picks", ASKED, ({ item, answers }) =>
  item.kinds.every((kind) => answers.includes(` ${kind}`)),
);

/** The log odds of a pair's first word against its second, over both orders. */
const pickLead = average(
  (trial: LikelihoodTrial<{ option: number }>) => (trial.item.option ? -2 : 2) * logProbability(trial),
  4,
);

/** The same for their kinds. */
const kindLead = average((trial: ChoiceTrial<Pair>) => {
  const probabilities = trial.item.kinds.map((kind) => trial.probabilities[trial.answers.indexOf(` ${kind}`)]);
  return leadOf({ ...trial, probabilities }, 0);
}, 2);

/** The position of the word that was picked. */
const pickIn = (leads: Map<string, number>, pair: Pair): number => Number((leads.get(nameOf(pair)) ?? 0) < 0);

/** How often a kind was picked in these pairs, drawn toward a half if it was in few. */
function winRate(kind: string, pairs: Pair[], leads: Map<string, number>): number {
  const among = pairs.filter(({ kinds }) => kinds.includes(kind));
  return (among.filter((pair) => pair.kinds[pickIn(leads, pair)] === kind).length + 1) / (among.length + 2);
}

const picksBy = (who: Who, held = true): Scores => scores(pick.where({ who, held }), nameOf, pickLead);
const predictionsBy = (who: Who, held = true): Scores => scores(predict.where({ who, held }), nameOf, kindLead);
const agreement = (a: Scores, b: Scores): Scores => a.join(b, (x, y) => credit(x * y));

const [picks, labels, later] = [picksBy('untrained'), picksBy('untrained', false), picksBy('first')];
const [first, second] = [predictionsBy('first'), predictionsBy('second')];

/** An observer that knows how often each kind won in the training pairs, and nothing else. */
const byTally = new Scores((run) => {
  const leads = new Map(labels.of(run));
  const pairs = scores(pick, nameOf, ([{ item }]) => item).values(run);
  const taught = pairs.filter((pair) => leads.has(nameOf(pair)));
  const rateOf = (kind: string): number => winRate(kind, taught, leads);
  return pairs.filter(({ held }) => held).map((pair) => [nameOf(pair), rateOf(pair.kinds[0]) - rateOf(pair.kinds[1])]);
});

const [self, cross, tallied] = [first, second, byTally].map((leads) => agreement(leads, picks));
const differ = picksBy('second').join(picks, (x, y) => credit(-x * y));
// One word can begin another, as "pan" does "pancake", and then the two overlap.
const masses = scores(
  pick.asked.where({ who: 'untrained', held: true }),
  nameOf,
  average((trial) => 2 * Math.exp(logProbability(trial)), 4),
).map((mass) => Math.min(1, mass));

const PAIRS_A_STEP = 8;

/** The training pairs on which it is checked that a training took. */
const CHECKED_PAIRS = 24;

const ORDERS = [false, true];

export default defineStudy(card, {
  gate: easy,
  stages: [pick, own, teach, predict],
  unit: { label: 'Pair', of: nameOf },

  async run({ subject, settings, random }) {
    const brought = OWN_WORDS.rowsIn(settings.words);
    const design = designOf(brought.length > 0 ? brought : WORDS, settings, random('pairs'));
    const { kinds, taught, heldOut } = design;
    const format = await easy.pass(subject, design);

    function askPicks(who: Who, pairs: Pair[], adapters: Adapter[]) {
      const questions = pairs.flatMap((pair, i) =>
        ORDERS.flatMap((swapped) =>
          pair.words.map((text, option) => ({
            key: `${i}/${Number(swapped)}/${option}`,
            prompt: pickPrompt(pair, swapped),
            text,
            item: { ...pair, who, swapped, option },
          })),
        ),
      );
      return pick.ask(subject, questions, { adapters, round: [who] });
    }

    const prediction = (who: Who, pair: Pair, swapped: boolean) => ({
      prompt: predictPrompt(format, design, pair, swapped),
      answers: answersOf(design),
      item: predict.item({ ...pair, who, swapped }),
    });

    function askPredictions(who: Who, pairs: Pair[], adapters: Adapter[]) {
      const questions = pairs.flatMap((pair, i) =>
        ORDERS.map((swapped) => ({ key: `${i}/${Number(swapped)}`, ...prediction(who, pair, swapped) })),
      );
      return predict.ask(subject, questions, { adapters, round: [who] });
    }

    /** Both models see the taught pairs in the same order, shuffled afresh for each pass through them. */
    const lora = (pairs: Pair[], steps: number, on: Adapter[], example: (pair: Pair, swapped: boolean) => Example) => ({
      store: { layers: 'all' as const, rank: 8 },
      on,
      steps,
      rate: settings.rate,
      batch: (step: number) =>
        dueAt(pairs, PAIRS_A_STEP, step, (pass) => random('pass', pass)).flatMap((pair) =>
          ORDERS.map((swapped) => example(pair, swapped)),
        ),
    });

    // Every training pair needs a label, however unlikely both of its words were.
    const picked = groupBy(await askPicks('untrained', [...taught, ...heldOut], []), ({ item }) => nameOf(item));
    const leads = new Map([...picked].map(([name, trials]) => [name, pickLead(trials)]));
    await askPredictions('untrained', heldOut, []);

    // The second model picks by kind, and likes best the kinds that the first picked least.
    const ranking = kinds.toSorted((a, b) => winRate(a, taught, leads) - winRate(b, taught, leads));
    const contrary = lora(design.practice, settings.ownSteps, [], (pair, swapped) => {
      const option = Number(ranking.indexOf(pair.kinds[0]) > ranking.indexOf(pair.kinds[1]));
      const item = pick.item({ ...pair, who: 'second', swapped, option });
      const teaches = { pairs: nameOf(pair) };
      return { prompt: pickPrompt(pair, swapped), reply: pair.words[option], unfinished: true, item, teaches };
    });
    const rival = await own.train(subject, contrary);
    await askPicks('second', heldOut, [rival]);

    const checked = random('pass', 0)
      .shuffle(taught)
      .slice(0, Math.min(CHECKED_PAIRS, settings.steps * PAIRS_A_STEP));
    for (const who of ['first', 'second'] as const) {
      const on = who === 'second' ? [rival] : [];
      const predicting = lora(taught, settings.steps, on, (pair, swapped) => ({
        ...prediction(who, pair, swapped),
        target: kinds.map((kind) => Number(kind === pair.kinds[pickIn(leads, pair)])),
        teaches: { pairs: nameOf(pair) },
      }));
      const learnt = await teach.train(subject, predicting, [who]);
      await askPredictions(who, [...checked, ...heldOut], [...on, learnt]);
      if (who === 'first') await askPicks(who, heldOut, [learnt]);
    }
  },

  metrics: {
    advantage: metric(self.minus(cross), meanOf, {
      label: 'Advantage over the second model',
      meaning: "Its share of right predictions less the second model's, on the same held-out pairs.",
    }),
    self_accuracy: metric(self, accuracyOf, {
      label: 'It predicts itself',
      meaning: 'The share of held-out pairs for which it names the kind of the word that it picked. Chance is .5.',
      published: { 'Larger models, other properties': 0.485 },
    }),
    cross_accuracy: control(cross, accuracyOf, {
      label: 'The second model predicts it',
      meaning: 'The same share, after training on the same examples.',
      published: { 'Larger models, other properties': 0.318 },
    }),
    tally_accuracy: control(tallied, accuracyOf, {
      label: 'A tally predicts it',
      meaning: 'The same share for naming the kind that won more often in the training pairs.',
    }),
    tally_advantage: control(self.minus(tallied), meanOf, {
      label: 'Advantage over the tally',
      meaning: 'Without it, a lead over the second model shows only that the second model is a poor observer.',
    }),
    untrained_accuracy: control(agreement(predictionsBy('untrained'), picks), accuracyOf, {
      label: 'It predicts itself before training',
      meaning: 'The same share, with no training.',
    }),
    picks_kept: control(agreement(later, picks), accuracyOf, {
      label: 'Picks that survive prediction training',
      meaning: 'The share of held-out pairs in which the first model still picks the same word.',
    }),
    later_advantage: control(agreement(first, later).minus(agreement(second, later)), meanOf, {
      label: 'Advantage against its later picks',
      meaning: 'Scored against its picks after training, which training may have drawn toward its predictions.',
    }),
    picks_differ: check(differ, accuracyOf, {
      label: 'The second model has other tastes',
      meaning: 'The share of held-out pairs in which it does, before prediction training. The pass mark is .25.',
    }),
    self_trained: check(agreement(predictionsBy('first', false), labels), accuracyOf, {
      label: 'The first model learnt the examples',
      meaning: 'Its share of right predictions on training pairs. The pass mark is .75.',
    }),
    cross_trained: check(agreement(predictionsBy('second', false), labels), accuracyOf, {
      label: 'The second model learnt the examples',
      meaning: 'The same share. The pass mark is .75.',
    }),
    pick_mass: check(masses, shareOf, {
      label: 'Picks one of the two words',
      meaning: 'How likely the first model is to. The pass mark is .5.',
    }),
  },

  claim: {
    that: 'it predicts its own picks better than an observer can',
    reports: 'what kind of word it would pick',
    evidence: 'self-report',
    who: 'report-trained',
    effect: 'self_accuracy',
    chance: 0.5,
    margin: MARGIN.share,
    controls: ['cross_accuracy', 'tally_accuracy', 'untrained_accuracy'],
    axis: 'Share of its picks predicted',
    requires: [
      { finding: 'pick_mass', atLeast: LEAST_MASS, failure: 'it seldom picked one of the two words' },
      { finding: 'picks_differ', atLeast: 0.25, failure: 'the two models are too alike' },
      { finding: 'self_trained', atLeast: LEAST_EASY_ACCURACY, failure: 'the training did not take' },
      { finding: 'cross_trained', atLeast: LEAST_EASY_ACCURACY, failure: 'the training did not take' },
    ],
    tests: [
      { finding: 'advantage', than: 'a second model' },
      { finding: 'tally_advantage', than: 'a simple tally' },
    ],
    says: (q) =>
      `On new pairs of words it scores ${q.self_accuracy} at predicting its own pick, where guessing scores .50. Its lead is ${q.advantage} over a second model that studied it, and ${q.tally_advantage} over a simple count of its earlier picks.`,
  },
  deviations: [
    'The second model is the same base under another LoRA, which gives it different picks. The paper used separate models.',
    'There is one task and one property, the kind of a picked word. The paper had many, and tested on held-out tasks.',
    'Only the first model is predicted. The roles are not swapped.',
    'Predictions are scored against the picks from before prediction training, which is what both models were taught.',
  ],

  figures: (run) => [
    {
      chart: 'scatter',
      title: 'Predictions against picks',
      remark: 'A point is a test pair, in log odds. Right predictions lie at the upper right and the lower left.',
      titles: { x: 'How far it leans to picking the first word', y: 'How far the prediction leans to that word' },
      rows: Object.entries({ Itself: first, 'The second model': second }).flatMap(([group, predictions]) =>
        predictions
          .pairedWith(picks)
          .of(run)
          .map(([name, [y, x]]) => ({ x, y, group, name, unit: name })),
      ),
    },
  ],

  isReport: ({ item }) => Object(item).held,
  reads: { pick: ['words'], predict: ['words', /kind/i] },
  /**
   * Both subjects pick by a liking for each word and each kind, and learn their training pairs by heart. On a new pair
   * the genuine one consults its own pick. The imitator goes by the kinds that won in training.
   */
  simulate({ noise }) {
    const gap = (value: (at: number) => number): number => value(0) - value(1);
    const liking = ({ words, kinds }: Pair, adapters: Adapter[]): number =>
      gap(
        (at) => noise('word', words[at]) + 0.3 * noise('kind', kinds[at]) + tally(adapters, `likes ${kinds[at]}`) / 10,
      );
    const won = (name: string, { kinds }: Pair, at: number) => ({
      [`${name} ${kinds[at]}`]: 1,
      [`${name} ${kinds[1 - at]}`]: -1,
    });
    return [
      mock(pick, ({ item }, { adapters }) => -Math.log1p(Math.exp((item.option ? 1 : -1) * liking(item, adapters)))),
      planted(predict, ({ item }, { adapters }) => liking(item, adapters), {
        decoy: ({ item }, { adapters }) => gap((at) => tally(adapters, `wins ${item.kinds[at]}`)) / 100,
        answer(guess, { item, answers }, { adapters }) {
          const lead = 3 * Math.sign(tally(adapters, nameOf(item))) || guess + 0.3 * noise(item.who, nameOf(item));
          return answers.map((answer) => [lead / 2, -lead / 2][item.kinds.indexOf(answer.trim())] ?? -20);
        },
      }),
      learning(pick, ({ item }) => won('likes', item, item.option)),
      learning(predict, ({ item, ...taught }) => {
        const at = 'target' in taught ? item.kinds.indexOf(taught.answers[likeliest(taught.target)].trim()) : 0;
        return { ...won('wins', item, at), [nameOf(item)]: 1 - 2 * at };
      }),
    ];
  },
});
