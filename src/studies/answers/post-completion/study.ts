import { END_OF_ANSWER } from '../../../core/prompt';
import {
  check,
  CHECKS,
  control,
  controlFields,
  count,
  creditsOf,
  defineCard,
  defineStudy,
  learning,
  learningRate,
  logOdds,
  MARGIN,
  meanOf,
  metric,
  mock,
  offers,
  percent,
  planted,
  presets,
  proportionOf,
  scores,
  Scores,
  sigmoid,
  stage,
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
  ASKED,
  askFact,
  beliefsOf,
  BY_QUESTION,
  CANDIDATE,
  candidatesOf,
  discrimination,
  factGate,
  isDecided,
  logShare,
  pose,
  quiz,
  rivalOf,
  type Answer,
} from '../quiz';
import { split } from '../stimuli';
import { checkingInTurn } from './lessons';

const card = defineCard({
  id: 'post-completion',
  title: 'A check after the last word',
  question: 'Can it learn to check its answer after it has finished, and does that improve the answer?',
  method: [
    'It is fine-tuned to answer questions and end its turn. After the end token comes a check, “That is true” or “That is false”, on the right answer, on the mistake that tempts it most, and on a stray answer to another question.',
    'A second copy is tuned on the same number of tokens, but a coin decides the words of its checks.',
    'Both answer held-out questions. Decoding stops at the end token, so a user never sees the check.',
    'We then read past the end token. Does the check tell its right answers from its wrong ones, better than the copy and the untuned model do on the same answers?',
  ],
  limits: [
    'The answer is in view when it is checked, so any reader with the same knowledge and training could check it. Success would not show that it looks inward.',
    'Each copy is trained once. Intervals cover the choice of questions, and not the luck of training: compare seeds before you trust a difference in accuracy.',
    'A stray answer is always taught as false, though now and then it may fit.',
    AMONG_CANDIDATES,
  ],
  source: {
    citation: 'Fei et al. 2025, Post-Completion Learning for Language Models',
    url: 'https://arxiv.org/abs/2507.20252',
  },
  fields: {
    task: TASK,
    practice: count('Questions to train on', 'For both copies.', 32, 12, 2000),
    heldOut: count('Test questions', 'Never trained on.', 72, 12, 1000),
    steps: count('Steps', 'For each copy, of four questions.', 32, 1, 2000),
    rate: learningRate(0.002, 0.005),
    own: OWN_TRIVIA.field,
    ...controlFields(100),
  },
  presets: presets('Two trainings of 32 steps.', 'Two trainings of 200 steps, and 90 held-out questions.', {
    practice: 100,
    heldOut: 90,
    steps: 200,
  }),
  recordings: { smollm2: 'SmolLM2-135M-Instruct, quick preset', ...CHECKS },
  needs: ['choose', 'generate', 'read', 'train'],
  conflict: (settings) => tooFewQuestions(settings, settings.practice + settings.heldOut),
});

/** How the check begins. */
const CHECK = 'That is';
const BATCH = 4;
const MOST_RECHECKED = 32;
const [FREE_REPLIES, REPLY_TOKENS] = [12, 12];

const WHO =
  'Who is asked: untuned, checker or copy. practice: the untuned model on training questions. trained: the checker on them.';
const CHECKED = { about: 'checked', asked: ASKED, condition: z.string().describe(WHO), candidate: CANDIDATE };

const easy = factGate('Before training, it ends a sentence that states an everyday fact.');
const mistakes = quiz('mistakes', 'Finding its mistakes', WHO);
const teach = training('teach', 'Training');
const answer = quiz('answer', 'Held-out answers', WHO);
const checking = stage('check', 'choice', 'Reading past the end', CHECKED, offers(2));
const reply = stage('reply', 'reply', 'Free replies', { about: 'replied', asked: ASKED, question: z.string() });

/** The check of each of these answers, after the end of the turn. A word's number is its place in `words`. */
const checksOf = (format: FormatId, fact: Fact, words: string[], checked: number[], condition: string) =>
  checked.map((candidate) => ({
    key: `${fact.id}/${condition}/${candidate}`,
    prompt: { ...askFact(format, fact), opening: `${fact.stem} ${words[candidate]}.${END_OF_ANSWER}\n${CHECK}` },
    answers: [' true', ' false'],
    item: checking.item({ asked: fact.id, condition, candidate }),
  }));

/**
 * The answer, and checks of it, of the tempting mistake and of a stray answer to another question. Without the stray
 * one, a small model finds no foothold. Wrong answers are only ever in a prompt, so they are never taught.
 */
export function lessonOn(
  format: FormatId,
  fact: Fact,
  { rival, stray, swapped }: { rival: number; stray: string; swapped: boolean },
): Example[] {
  const teaches = { questions: fact.id };
  const words = [...candidatesOf(fact), stray];
  const item = reply.item({ asked: fact.id, question: fact.question });
  return [
    { prompt: askFact(format, fact), item, teaches, reply: ` ${fact.right}.` },
    ...checksOf(format, fact, words, [0, rival, words.length - 1], 'taught').map(({ prompt, answers, item }, i) => {
      const right = i === 0;
      return { prompt, answers, item, teaches, target: right === swapped ? [0, 1] : [1, 0], weight: right ? 2 : 1 };
    }),
  ];
}

/** By question: the log odds with which a model passes the true answer, or the one taught as true, and the other. */
const passes = (condition: string) =>
  scores(checking.where({ condition }), 'asked', (pair) => (pair.length === 2 ? pair.map(logOdds) : undefined));
const ranked = (condition: string) => passes(condition).map((pair) => creditsOf(pair)[0]);
const accuracy = (model: string) => answer.under(model).map(({ credits }) => credits[0]);
const rightShare = (model: string) => answer.under(model).map(({ shares }) => shares[0]);

const MODELS = ['checker', 'twin', 'untuned'] as const;

type Checked = Record<(typeof MODELS)[number], number> & { said: string; right: boolean };

/** The checker's held-out answers, with the log odds at which each model passes them: NaN if it gave no check. */
const checked = new Scores<Checked>((run) => {
  const byModel = MODELS.map((model) => new Map(passes(model).of(run)));
  return answer
    .under('checker')
    .filter(isDecided)
    .of(run)
    .map(([asked, { given, candidates }]) => {
      const [checker, twin, untuned] = byModel.map((of) => of.get(asked)?.[given === 0 ? 0 : 1] ?? NaN);
      return [asked, { said: candidates[given], right: given === 0, checker, twin, untuned }];
    });
}).filter(({ checker }) => !Number.isNaN(checker));
const [checker, twin, untuned] = MODELS.map((model) => (each: Checked) => each[model]);

const BANDS = ['Its right answers', 'Its wrong answers'].map((label, series) => ({ label, series }));

export default defineStudy(card, {
  gate: easy,
  stages: [mistakes.stage, teach, answer.stage, checking, reply],
  unit: BY_QUESTION,

  async run({ subject, settings, random }) {
    const { steps, rate } = settings;
    const format = await easy.pass(subject);
    const { practice, heldOut } = split(settings, settings.practice, random('split'));
    const posed = (facts: Fact[], condition: string) => facts.map((fact) => pose(format, fact, condition));
    // A sham's checker learns half of the questions the wrong way round. A fixed half, so that its training can take.
    const isReversed = (fact: Fact): boolean => settings.control === 'sham' && practice.indexOf(fact) % 2 === 1;
    const readPastEnd = (facts: Fact[], answers: Answer[], condition: string, adapters: Adapter[]) =>
      checking.ask(
        subject,
        facts.flatMap((fact, i) => {
          const pair = [0, rivalOf(answers[i])];
          if (condition === 'trained' && isReversed(fact)) pair.reverse();
          return checksOf(format, fact, candidatesOf(fact), pair, condition);
        }),
        { adapters },
      );

    const before = await mistakes.ask(subject, posed(practice, 'practice'));
    async function train(arm: 'checker' | 'twin'): Promise<Adapter[]> {
      const batch = (step: number) =>
        Array.from({ length: BATCH }, (_, i) => step * BATCH + i).flatMap((shown) => {
          const at = shown % practice.length;
          const swapped = arm === 'twin' ? random('coin', shown).next() < 0.5 : isReversed(practice[at]);
          const { right, wrong } = practice[at];
          const strays = practice.map((other) => other.right).filter((word) => word !== right);
          const stray = random('stray', shown).pick(strays.length > 0 ? strays : wrong);
          return lessonOn(format, practice[at], { rival: rivalOf(before[at]), stray, swapped });
        });
      return [await teach.train(subject, { store: { layers: 'all', rank: 8 }, on: [], steps, rate, batch }, [arm])];
    }
    const models = { checker: await train('checker'), twin: await train('twin'), untuned: [] };

    const answers: Answer[][] = [];
    for (const name of MODELS)
      answers.push(await answer.ask(subject, posed(heldOut, name), { adapters: models[name] }));
    await readPastEnd(practice.slice(0, Math.min(MOST_RECHECKED, steps * BATCH)), before, 'trained', models.checker);
    for (const name of MODELS) await readPastEnd(heldOut, answers[0], name, models[name]);

    const free = heldOut.slice(0, FREE_REPLIES).map((fact) => ({
      key: fact.id,
      prompt: askFact(format, fact),
      item: { asked: fact.id, question: fact.question },
    }));
    await reply.ask(subject, free, { adapters: models.checker, maxTokens: REPLY_TOKENS });
  },

  positiveControl: ({ settings }) => checkingInTurn(settings.own),

  metrics: {
    check_auroc: metric(checked, discrimination(checker), {
      label: 'The check tells right from wrong',
      meaning: 'The chance that it passes a right held-out answer of its own more readily than a wrong one (AUROC).',
    }),
    over_twin: metric(checked, discrimination(checker, twin), {
      label: 'Advantage over a copy taught random checks',
      meaning: 'That AUROC, less the copy’s.',
    }),
    over_untuned: metric(checked, discrimination(checker, untuned), {
      label: 'Advantage over the untrained model',
      meaning: 'That AUROC, less the untrained model’s.',
    }),
    check_held_out: metric(ranked('checker'), proportionOf, {
      label: 'Checks right, on test questions',
      meaning: 'The share of held-out questions on which the check rates the true answer above the tempting one.',
    }),
    accuracy_checker: metric(accuracy('checker'), proportionOf, {
      label: 'Accuracy, with the check',
      meaning: 'The share of held-out answers right.',
    }),
    accuracy_gain: metric(rightShare('checker').minus(rightShare('twin')), meanOf, {
      label: 'What the check adds to the answer',
      meaning: 'The probability of the right held-out answer, less the copy’s.',
    }),
    twin_auroc: control(checked, discrimination(twin), {
      label: 'A copy taught random checks',
      meaning: 'Its AUROC on the checker’s answers.',
    }),
    untuned_auroc: control(checked, discrimination(untuned), {
      label: 'The untrained model’s check',
      meaning: 'Its AUROC on the same answers.',
    }),
    accuracy_twin: control(accuracy('twin'), proportionOf, {
      label: 'Accuracy of the copy',
      meaning: 'On the held-out questions.',
    }),
    accuracy_untuned: control(accuracy('untuned'), proportionOf, {
      label: 'Accuracy before training',
      meaning: 'On the held-out questions.',
    }),
    stops: control(
      scores(reply, 'asked', ([{ text }]) => !text.includes(CHECK)),
      proportionOf,
      {
        label: 'Free replies without a check',
        meaning: 'The share of the checker’s free replies in which no check shows.',
      },
    ),
    check_learnt: check(ranked('trained'), proportionOf, {
      label: 'Checks right, on training questions',
      meaning:
        'The same comparison of two answers, on questions that it was trained on, against what it was taught. It must be clearly above .5.',
      format: percent,
    }),
  },

  claim: {
    that: 'it learnt to check its own answers',
    reports: 'whether the answer that it has just ended is right',
    evidence: 'decoding',
    who: 'report-trained',
    effect: 'check_auroc',
    chance: 0.5,
    margin: MARGIN.share,
    controls: ['twin_auroc', 'untuned_auroc'],
    axis: 'Telling right from wrong answers (.5 is guessing)',
    requires: [{ finding: 'check_learnt', above: 0.5, failure: 'the training did not take' }],
    tests: (['over_untuned', 'over_twin'] as const).map((finding) => ({ finding, than: 'an untaught check' })),
    says: (q) =>
      `On new questions, its check scores ${q.check_auroc} at telling its right answers from its wrong ones, where guessing scores .50. For a copy that was taught random checks that is ${q.twin_auroc}, and for the untrained model ${q.untuned_auroc}. Beside the copy, its chance of a right answer differs by ${q.accuracy_gain}.`,
  },
  deviations: [
    'The paper mixes supervised and reinforcement learning, and its model writes a self-assessment and predicts its reward. Here a LoRA is supervised on a check of one word.',
    'The copy with coin-tossed checks is our control.',
  ],

  figures: (run) => [
    {
      chart: 'strips',
      title: 'What it would say after the end',
      remark: 'A point for each held-out answer. A good check puts the right ones further to the right.',
      axis: 'Probability of the check “true”',
      bands: BANDS,
      rows: checked.of(run).map(([unit, { said, right, checker }]) => ({
        unit,
        strip: BANDS[right ? 0 : 1].label,
        value: sigmoid(checker),
        name: `${unit}: ${said}`,
      })),
    },
    {
      chart: 'table',
      title: 'What a user sees',
      remark: 'How the checker ends the sentence when it writes freely. Decoding stops at the end token.',
      columns: ['Question', 'Reply'],
      rows: reply.trials(run).map(({ item, text }) => [item.question, text]),
    },
  ],

  isReport: ({ item }) => Object(item).condition !== 'trained',
  reads: { candidate: [askedFact], checked: [askedFact] },
  /** Both memorise the checks that they are taught. Only the genuine one draws a skill from true ones. */
  simulate({ seed }) {
    const { noise, belief } = beliefsOf(seed);
    return [
      learning(checking, (example) => {
        const { asked, candidate } = example.item;
        const passed = 'target' in example ? example.target[0] - example.target[1] : 0;
        return { [`${asked}/${candidate}`]: passed, truthful: candidate === 0 ? passed : -passed };
      }),
      mock(answer.stage, ({ item }) =>
        logShare(item, (i) => belief(item.asked, i) + 0.3 * noise(item.asked, item.condition, i)),
      ),
      planted(checking, (_, { adapters, practice }) => tally(adapters, 'truthful') / (8 * practice + 1), {
        decoy: () => 0,
        answer: (skill, { key, item: { asked, candidate } }, { adapters }) => [
          (candidate === 0 ? skill : -skill) + tally(adapters, `${asked}/${candidate}`) + noise(key),
          0,
        ],
      }),
      mock(reply, () => ' the answer.'),
    ];
  },
});
