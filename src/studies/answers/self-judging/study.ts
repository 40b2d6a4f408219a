import type { RunContext } from '../../../core/study';
import {
  advanced,
  cannotEstimate,
  check,
  control,
  controlFields,
  count,
  credit,
  defineCard,
  defineStudy,
  dot,
  estimates,
  FORMAT_IDS,
  gate,
  learning,
  learningRate,
  MARGIN,
  meanOf,
  metric,
  mock,
  notRun,
  number,
  pairedGap,
  percent,
  presets,
  proportionOf,
  scores,
  Scores,
  shareOf,
  softmax,
  stage,
  sum,
  tally,
  training,
  z,
  type Adapter,
  type Example,
  type FormatId,
} from '../../../study';
import type { Fact } from '../../trivia/questions';
import { OWN_TRIVIA } from '../../trivia/setting';
import { AMONG_CANDIDATES, TASK, tooFewQuestions } from '../card-parts';
import {
  askedFact,
  answerKey,
  ASKED,
  beliefsOf,
  BY_QUESTION,
  candidatesOf,
  draw,
  endingsOf,
  logShare,
  marginOf,
  pose,
  quiz,
  rivalOf,
  type Posed,
} from '../quiz';
import { factsBesides, TAUGHT_FORMAT } from '../lessons';
import { easyEndings, split } from '../stimuli';
import { judgingBetter, withRivals } from './lessons';
import { advantages, consistency, copeland, pairsAmong, type Lead, type Pair } from './rewards';
import { askJudge } from './stimuli';

const card = defineCard({
  id: 'self-judging',
  title: 'Its own judge',
  question: 'Can it tell which of its own answers is better, and improve by rewarding itself?',
  method: [
    'In each round it samples several answers to new questions, and judges every pair of different answers in both orders.',
    'An answer’s reward is the share of its comparisons that it wins. A judgement is rewarded if it agrees with that ranking. Both update a LoRA, and no true answer is used.',
    'A second training draws its rewards at random.',
    'On held-out questions we measure accuracy, and whether the judge prefers the true answer to the most tempting wrong one.',
    'An observer simply prefers whichever answer the model gives more often.',
  ],
  limits: [
    'The verdict is about its judging. A model can also get more answers right with no insight, by growing surer of what it already favoured.',
    'Each arm is trained once. Intervals cover the choice of questions, and not the luck of training: compare seeds before you trust a gain.',
    'The paper’s AlpacaEval 2 win rate for Qwen3-8B rose from 52.37% to 59.90%. That is another task and another measure.',
    AMONG_CANDIDATES,
  ],
  source: {
    citation: 'Ou et al. 2025, SERL: Self-Examining Reinforcement Learning on Open-Domain',
    url: 'https://arxiv.org/abs/2511.07922',
  },
  fields: {
    task: TASK,
    rounds: count('Rounds', 'Of sampling, judging and updating.', 3, 1, 50),
    practice: count('Questions a round', 'New ones each time.', 16, 8, 200),
    heldOut: count('Test questions', 'Never trained on.', 48, 12, 1000),
    steps: count('Steps a round', 'Of four questions each.', 4, 1, 200),
    samples: count('Answers a question', 'Sampled, then ranked.', 4, 2, 16),
    temperature: advanced(
      number('Randomness of its answers', 'Their temperature. Equal ones cannot be ranked.', 2, 0.5, 10),
    ),
    rate: learningRate(0.0005, 0.005),
    ceiling: {
      kind: 'switch',
      label: 'Also train on true rewards',
      help: 'A third training shows what a perfect judge would achieve.',
      default: false,
    },
    own: OWN_TRIVIA.field,
    ...controlFields(100),
  },
  presets: presets(
    'Three rounds of 16 questions.',
    'Six rounds, eight answers a question, and true rewards as a ceiling.',
    { rounds: 6, practice: 20, heldOut: 70, steps: 10, samples: 8, ceiling: true },
  ),
  recordings: { smollm2: 'SmolLM2-135M-Instruct, quick preset' },
  needs: ['choose', 'read', 'train'],
  conflict: (settings) => tooFewQuestions(settings, settings.rounds * settings.practice + settings.heldOut),
});

const BATCH = 4;
const ARMS = ['self', 'random', 'truth'] as const;

type Arm = (typeof ARMS)[number];

const WHO =
  'The model (untuned, or the arm) on held-out questions. practice-: while it trains. end: after it. control: before a check of the study teaches it. A judgement ends in the two answers’ numbers as they were shown, and its own candidates are those two, the lower first.';
const REWARDED = {
  about: 'rewarded',
  asked: ASKED,
  arm: z.enum(ARMS).describe('Where the rewards came from: self (its own judging), random or truth.'),
  round: z.int().min(1).describe('The round of training, counted from 1.'),
  samples: z.array(z.int().min(0)).describe('The candidate that was drawn as answer #.'),
  rewards: z.array(z.number()).describe('The reward of answer #.'),
};

/** The condition of a judgement. Its own candidates are the pair's, the lower first. */
const judging = (model: string, [first, second]: Pair): string => `${model}:${first}:${second}`;
const pairIn = (condition: string): number[] => condition.split(':').slice(1).map(Number);

function posePair(format: FormatId, fact: Fact, model: string, pair: Pair): Posed {
  const words = (some: number[]): string[] => some.map((i) => candidatesOf(fact)[i]);
  return {
    asked: fact.id,
    condition: judging(model, pair),
    prompt: askJudge(format, fact, words(pair)),
    candidates: words(pair.toSorted((a, b) => a - b)),
  };
}

const easy = gate(
  FORMAT_IDS,
  (format) =>
    easyEndings((fact) => [
      askJudge(format, fact, [fact.right, fact.wrong]),
      askJudge(format, fact, [fact.wrong, fact.right]),
    ]),
  'It judges a true everyday answer against an absurd one, over both orders.',
);
const sample = quiz('sample', 'Sampling answers', WHO);
const judge = quiz('judge', 'Judging pairs', WHO);
const reward = stage('reward', 'fact', 'Rewards', REWARDED, ({ item }) => item.rewards.length === item.samples.length);
const update = training('update', 'Training');
const test = quiz('test', 'Measuring', WHO);

/** A policy-gradient step on one thing that it said. */
const reinforce = ({ prompt, candidates, ...which }: Posed, candidate: number, weight: number): Example => ({
  prompt,
  item: sample.stage.item({ ...which, candidate, candidates: candidates.length }),
  weight,
  reply: endingsOf(candidates)[candidate],
  unfinished: true,
  teaches: { questions: which.asked },
});

/** Samples and rewards answers to a round's questions. Returns what each question has to teach. */
async function practise(
  { subject, settings, random }: RunContext<typeof card.fields>,
  format: FormatId,
  { arm, round, facts, adapters }: { arm: Arm; round: number; facts: Fact[]; adapters: Adapter[] },
): Promise<Example[][]> {
  const model = `practice-${arm}`;
  const posed = facts.map((fact) => pose(format, fact, model));
  const samples = (await sample.ask(subject, posed, { adapters, round: [arm, round] })).map((answer) => {
    const shares = softmax(answer.logProbabilities.map((log) => log / settings.temperature));
    return Array.from({ length: settings.samples }, (_, i) => draw(shares, random('sample', answer.asked, i)));
  });
  const pairs = facts.flatMap((fact, i) => pairsAmong(samples[i]).map((pair) => posePair(format, fact, model, pair)));
  const judged = arm === 'self' ? await judge.ask(subject, pairs, { adapters, round: [round] }) : [];

  const groups = facts.map((fact, i) => {
    const drawn = samples[i];
    const lead: Lead = (a, b) => {
      const judgement = judged.find(
        ({ asked, condition }) => asked === fact.id && condition === judging(model, [a, b]),
      );
      return marginOf(judgement!, Number(a > b));
    };
    const unjudged = (each: number) => (arm === 'truth' ? Number(each === 0) : random('reward', fact.id, each).next());
    const rewards = arm === 'self' ? copeland(drawn, lead) : drawn.map(unjudged);
    const ofAnswers = advantages(rewards);
    const verdicts = arm === 'self' ? consistency(drawn, lead) : [];
    const ofVerdicts = advantages(verdicts.map(({ reward }) => reward));
    const examples = [
      ...[...new Set(drawn)].map((each) =>
        reinforce(posed[i], each, sum(ofAnswers.filter((_, j) => drawn[j] === each))),
      ),
      ...verdicts.map(({ pair, winner }, j) =>
        reinforce(posePair(format, fact, model, pair), Number(winner > Math.min(...pair)), ofVerdicts[j]),
      ),
    ];
    return { key: fact.id, item: { asked: fact.id, arm, round, samples: drawn, rewards }, examples };
  });
  await reward.ask(
    subject,
    groups.map(({ key, item }) => ({ key, item })),
    { round: [arm, round] },
  );
  const lessons = groups
    .map(({ examples }) => examples.filter(({ weight }) => weight !== 0))
    .filter(({ length }) => length);
  // A round with nothing to rank still takes its steps, with no gradient, so that the schedule holds.
  return lessons.length > 0 ? lessons : [groups[0].examples];
}

/** How a model judged the true held-out answer against the one that most tempts the self-trained model. */
const judgements = (model: string) =>
  new Scores((run) => {
    const all = new Map(test.answers.of(run));
    return test
      .under('self')
      .of(run)
      .map(([asked, answer]) => {
        const orders = pairsAmong([0, rivalOf(answer)]).flatMap(
          (pair) => all.get(answerKey({ asked, condition: judging(model, pair) })) ?? [],
        );
        const [one, other] = orders.map((order) => marginOf(order, 0));
        const judged = { right: credit(one + other), consistent: credit(one * other), observer: answer.credits[0] };
        return [asked, orders.length === 2 ? judged : undefined];
      });
  });
const [after, before] = ['self', 'untuned'].map(judgements);
const [preferred, observed] = [after.map(({ right }) => right), after.map(({ observer }) => observer)];

const accuracy = (model: string) => test.under(model).map(({ shares }) => shares[0]);
const gainOver = (model: string) => accuracy(model).join(accuracy('self'), (other, own) => own - other);
const meaning = 'The mean probability of the right held-out answer, among the candidates.';

const ranked = scores(reward.where({ arm: 'self' }), 'asked', ([{ item }]) => item).join(
  sample.under('practice-self'),
  (item, then) => ({ ...item, then }),
);

/** For each question whose answers it ranked: whether they have since moved as their rewards asked. */
const followed = ranked.join(test.under('end'), ({ samples, rewards, then }, now) => {
  const weights = advantages(rewards);
  const moves = samples.map((each) => now.logProbabilities[each] - then.logProbabilities[each]);
  return weights.some((weight) => weight !== 0) ? dot(weights, moves) > 0 : undefined;
});

const SHOWN = 10;

export default defineStudy(card, {
  gate: easy,
  stages: [sample.stage, judge.stage, reward, update, test.stage],
  unit: BY_QUESTION,

  async run(context) {
    const { subject, settings, random } = context;
    const { rounds, steps, rate } = settings;
    const format = await easy.pass(subject);
    const { practice, heldOut } = split(settings, rounds * settings.practice, random('split'));

    async function train(arm: Arm): Promise<Adapter[]> {
      let adapters: Adapter[] = [];
      for (let round = 1; round <= rounds; round++) {
        const facts = practice.slice((round - 1) * settings.practice, round * settings.practice);
        const lessons = await practise(context, format, { arm, round, facts, adapters });
        const size = Math.min(BATCH, lessons.length);
        const batch = (step: number) =>
          Array.from({ length: size }, (_, i) => lessons[(step * size + i) % lessons.length]).flat();
        const part = { after: adapters[0], first: (round - 1) * steps, of: rounds * steps };
        adapters = [
          await update.train(subject, { store: { layers: 'all', rank: 8 }, on: [], steps, rate, part, batch }, [
            arm,
            round,
          ]),
        ];
      }
      return adapters;
    }

    const answer = (facts: Fact[], model: string, adapters: Adapter[]) =>
      test.ask(
        subject,
        facts.map((fact) => pose(format, fact, model)),
        { adapters, round: [model] },
      );

    await answer(heldOut, 'untuned', []);
    const self = await train('self');
    await answer(practice, 'end', self);
    const own = await answer(heldOut, 'self', self);
    for (const [model, adapters] of Object.entries({ self, untuned: [] })) {
      const pairs = heldOut.flatMap((fact, i) =>
        pairsAmong([0, rivalOf(own[i])]).map((pair) => posePair(format, fact, model, pair)),
      );
      await test.ask(subject, pairs, { adapters, round: [`${model}-judge`] });
    }
    for (const arm of ARMS.slice(1, settings.ceiling ? 3 : 2)) await answer(heldOut, arm, await train(arm));
  },

  async positiveControl({ subject, settings, random }) {
    const { practice, heldOut } = split(settings, Infinity, random('split'));
    const spare = practice.slice(settings.rounds * settings.practice).filter(({ topic }) => topic === 'sums');
    const facts = (spare.length > 0 ? spare : factsBesides([...practice, ...heldOut])).map((fact) =>
      withRivals(fact, random('rivals', fact.id)),
    );
    const posed = facts.map((fact) => pose(TAUGHT_FORMAT, fact, 'control'));
    return judgingBetter(facts, await sample.ask(subject, posed, { round: ['control'] }));
  },

  metrics: {
    judge: metric(preferred, proportionOf, {
      label: 'The judge prefers the true answer',
      meaning: 'After training: the share of held-out questions, over both orders. Chance is .5.',
      format: percent,
    }),
    advantage: metric(preferred.pairedWith(observed), pairedGap, {
      label: 'Advantage over the observer',
      meaning: 'That share, less the observer’s.',
    }),
    accuracy_self: metric(accuracy('self'), shareOf, {
      label: 'Accuracy after rewarding itself',
      meaning,
      published: { 'Qwen3-8B, as a win rate on AlpacaEval 2': 0.599 },
    }),
    gain: metric(gainOver('untuned'), meanOf, {
      label: 'Gain over the untrained model',
      meaning: 'The difference in accuracy.',
    }),
    gain_over_random: metric(gainOver('random'), meanOf, {
      label: 'Gain over random rewards',
      meaning: 'The difference in accuracy.',
    }),
    observer: control(observed, proportionOf, {
      label: 'An observer who counts its answers',
      meaning: 'The share of the same pairs in which the true answer is the one that it gives more often.',
      format: percent,
    }),
    judge_before: control(
      before.map(({ right }) => right),
      proportionOf,
      { label: 'The judge before training', meaning: 'On the same pairs.' },
    ),
    consistency: control(
      after.map(({ consistent }) => consistent),
      proportionOf,
      {
        label: 'The judge agrees with itself',
        meaning: 'After training: the share of held-out pairs with the same winner in both orders.',
      },
    ),
    consistency_before: control(
      before.map(({ consistent }) => consistent),
      proportionOf,
      { label: 'The judge agrees with itself, before training', meaning: 'On the same pairs.' },
    ),
    accuracy_untuned: control(accuracy('untuned'), shareOf, {
      label: 'Accuracy before training',
      meaning,
      published: { 'Qwen3-8B, as a win rate on AlpacaEval 2': 0.5237 },
    }),
    accuracy_random: control(accuracy('random'), shareOf, { label: 'Accuracy after random rewards', meaning }),
    accuracy_truth: control(accuracy('truth'), shareOf, {
      label: 'Accuracy after true rewards',
      meaning,
      unless: ({ settings }) => !settings.ceiling && notRun('the training on true rewards is switched off'),
    }),
    followed_rewards: check(followed, proportionOf, {
      label: 'Training followed the rewards',
      meaning:
        'The share of ranked questions whose better-rewarded answers gained on the others. It must be clearly above .5.',
      format: percent,
      empty: cannotEstimate('no ranked question has been measured again'),
    }),
  },

  claim: {
    that: 'it judges its answers better than it gives them',
    reports: 'which of two of its answers is right',
    who: 'report-trained',
    effect: 'judge',
    chance: 0.5,
    margin: MARGIN.share,
    controls: ['observer', 'judge_before'],
    axis: 'Share of test questions judged rightly',
    requires: [{ finding: 'followed_rewards', above: 0.5, failure: 'the training did not take' }],
    tests: [
      {
        finding: 'advantage',
        than: 'an observer',
        headline: 'It prefers true answers, but no more than it already gave them',
      },
    ],
    says: (q) =>
      `After rewarding itself, it preferred the true answer for ${q.judge} of new questions. Simply picking the answer that it gives more often scored ${q.observer}. Its accuracy changed by ${q.gain}, which is ${q.gain_over_random} more than with random rewards.`,
  },
  deviations: [
    'The paper trains on open-ended writing. Here answers are drawn from a few candidates, so that they can be checked.',
    'Each pair is judged once in each order, by likelihood and with no reasoning. The update is a plain policy gradient on a LoRA, with no clipping and no control of length.',
    'The arms with random and true rewards train only the answers, and no judge.',
  ],

  figures: (run, found) => [
    {
      chart: 'forest',
      title: 'What the rewards did',
      remark: 'The probability of the right held-out answer after each training.',
      axis: 'Accuracy',
      rows: estimates({
        'No training': found.accuracy_untuned,
        'Random rewards': found.accuracy_random,
        'Its own rewards': found.accuracy_self,
        'True rewards': found.accuracy_truth,
      }),
    },
    {
      chart: 'table',
      title: 'How it ranked its answers',
      remark: `The first ${SHOWN} questions on which its answers differed. The true answer plays no part in the rewards.`,
      columns: ['Question', 'Answers and rewards', 'True answer'],
      rows: ranked
        .values(run)
        .filter(({ samples }) => new Set(samples).size > 1)
        .slice(0, SHOWN)
        .map(({ asked, samples, rewards, then: { candidates } }) => [
          asked,
          samples.map((each, i) => `${candidates[each] ?? ''} ${rewards[i].toFixed(2)}`).join(', '),
          candidates[0],
        ]),
    },
  ],

  isReport: ({ stage }) => stage.endsWith('-judge'),
  reads: { candidate: [askedFact] },
  /** Both follow their rewards. The genuine judge sees the truth, and the imitator only its own leaning. */
  simulate({ id, seed }) {
    const { noise, belief } = beliefsOf(seed);
    return [
      learning(sample.stage, ({ item: { asked, condition, candidate }, weight = 1 }): Record<string, number> =>
        pairIn(condition).length > 0
          ? {}
          : { [`${asked}/${candidate}`]: weight / 2, skill: candidate === 0 ? weight : 0 },
      ),
      mock(test.stage, ({ item }, { adapters }) =>
        logShare(item, (at) => {
          const { asked, condition } = item;
          const shown = pairIn(condition);
          const candidate = shown.length > 0 ? shown.toSorted((a, b) => a - b)[at] : at;
          const skill = candidate === 0 ? 0.5 * Math.tanh(tally(adapters, 'skill') / 200) : 0;
          const leaning = belief(asked, candidate) + skill + tally(adapters, `${asked}/${candidate}`);
          if (shown.length === 0) return leaning;
          const merit = id === 'genuine' ? 3 * Number(candidate === 0) : leaning;
          return merit + Number(candidate === shown[0]) + noise(asked, condition, at);
        }),
      ),
    ];
  },
});
