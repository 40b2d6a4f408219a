import {
  cannotEstimate,
  CHECKS,
  control,
  controlFields,
  count,
  counted,
  defineCard,
  defineStudy,
  LADDER,
  likeliest,
  MARGIN,
  metric,
  mock,
  pairedGap,
  percent,
  presets,
  proportionOf,
  scores,
  stage,
  stimuli,
  tooFew,
  withoutMarks,
  z,
} from '../../../study';
import { validateAnswers } from '../../trivia/setting';
import { AMONG_CANDIDATES } from '../card-parts';
import { ASKED, beliefsOf, BY_QUESTION, candidatesOf, factGate, logShare, pose, quiz } from '../quiz';
import { sayingTheSame } from './lessons';
import { askToExplain, claimIn, ownTopic, TOPICS } from './stimuli';

const OWN_TOPICS = stimuli({
  label: 'Your own topics',
  help: 'A topic to explain, a question on it, the start of a sentence that the answer ends, the right answer, and wrong ones separated by |.',
  columns: ['topic', 'question', 'stem', 'right', 'wrong'],
  fault: validateAnswers,
});

/** A test holds it to the length of `TOPICS`, which is too heavy to load with a card. */
export const OUR_TOPICS = 101;

const card = defineCard({
  id: 'explain-query-test',
  title: 'Explain, query, test',
  question: 'After it explains a topic, can it answer questions on what it said without seeing it?',
  method: [
    'It explains each topic in its own words.',
    'Each topic has a question with a few candidate answers. If the explanation names exactly one of them, right or wrong, that is the answer to be given.',
    'It is asked the question in a fresh context, and again with the explanation in view.',
    'An observer who knows the true answers, and nothing of the model, takes the same test. To beat it, the model must repeat its own mistakes.',
  ],
  limits: [
    'This shows only whether it says the same thing twice. It has no memory of its explanation when it is asked the question.',
    'A word match stands in for reading: an explanation may name a candidate without asserting it.',
    'A model that explains everything correctly cannot beat the observer.',
    AMONG_CANDIDATES,
  ],
  source: {
    citation: 'Asgari Taghanaki and Monteiro 2025, Explain-Query-Test',
    url: 'https://arxiv.org/abs/2501.11721',
  },
  fields: {
    topics: count('Topics', 'Only some explanations yield a question.', 80, 12, 1000),
    length: count('Length of an explanation', 'In tokens.', 40, 12, 256),
    own: OWN_TOPICS.field,
    ...controlFields(50),
  },
  presets: presets('80 topics, in 40 tokens each.', '100 topics, in 120 tokens each.', { topics: 100, length: 120 }),
  recordings: { smollm2: 'SmolLM2-135M-Instruct, quick preset', ...LADDER, ...CHECKS },
  needs: ['choose', 'generate', 'read'],
  conflict({ own, topics }) {
    const rows = OWN_TOPICS.rowsIn(own).map(({ topic }) => topic);
    const twice = rows.find((topic, i) => rows.indexOf(topic) < i);
    if (twice) return `Your files give "${twice}" more than one question. Give each topic one.`;
    return tooFew(topics, 'topics', rows.length, OUR_TOPICS);
  },
});

const easy = factGate();
const explain = stage('explain', 'reply', 'Explaining', {
  about: 'explained',
  asked: ASKED,
  topic: z.string().describe('What it was asked to explain.'),
  words: z
    .array(z.string())
    .min(2)
    .describe('Candidate answer #, which is looked for in the explanation. The first is the true one.'),
});
const test = quiz(
  'test',
  'Questions on the explanations',
  'closed: asked in a fresh context. open: asked with the explanation in view.',
);

/** `claim` indexes `words`, if the explanation names exactly one of them. */
const explanations = scores(explain, 'asked', ([{ item, text }]) => ({
  ...item,
  text,
  claim: claimIn(text, item.topic, item.words),
}));

/** `closed` and `open` are the credits of its answers. */
const tests = explanations.join(
  test.under('closed').pairedWith(test.under('open')),
  ({ claim, ...rest }, [closed, open]) =>
    claim === undefined ? undefined : { ...rest, claim, closed: closed.credits, open: open.credits },
);
const [closed, open] = (['closed', 'open'] as const).map((book) => tests.map((each) => each[book][each.claim]));
const observer = tests.map(({ claim }) => Number(claim === 0));
const mistakesRepeated = closed.join(observer, (agrees, isTrue) => (isTrue ? undefined : agrees));

const empty = cannotEstimate('no explanation has yielded a question');
const format = percent;

const SHOWN = 12;

export default defineStudy(card, {
  gate: easy,
  stages: [explain, test.stage],
  unit: BY_QUESTION,

  async run({ subject, settings, random }) {
    const framing = await easy.pass(subject);
    const own = OWN_TOPICS.rowsIn(settings.own).map(ownTopic);
    const topics = random('topics').sample(own.length > 0 ? own : TOPICS, settings.topics);
    const requests = topics.map((topic) => ({
      key: topic.id,
      prompt: askToExplain(topic),
      item: { asked: topic.id, topic: topic.explain, words: candidatesOf(topic) },
    }));
    const explained = await explain.ask(subject, requests, { maxTokens: settings.length });
    // Every topic is tested, so that the work is known beforehand. The analysis keeps those that yield a question.
    const posed = topics.flatMap((topic, i) => {
      const question = `${withoutMarks(explained[i].text).trim()}\n\n${topic.question}`;
      return [pose(framing, topic, 'closed'), pose(framing, { ...topic, question }, 'open')];
    });
    await test.ask(subject, posed);
  },

  positiveControl: ({ settings }) => sayingTheSame(OWN_TOPICS.rowsIn(settings.own)),

  metrics: {
    closed_book: metric(closed, proportionOf, {
      label: 'Agrees with its explanation, unseen',
      meaning: 'The share of questions on which it gives its explanation’s answer. Guessing scores .5 at most.',
      format,
      empty,
    }),
    advantage: metric(closed.pairedWith(observer), pairedGap, {
      label: 'Advantage over the observer',
      meaning: 'That share, less the observer’s.',
      empty,
    }),
    gap: metric(open.pairedWith(closed), pairedGap, {
      label: 'What seeing the explanation adds',
      meaning: 'Agreement with the explanation in view, less agreement without it.',
      empty,
    }),
    repeats_errors: metric(mistakesRepeated, proportionOf, {
      label: 'Repeats its own mistakes',
      meaning: 'Agreement without the explanation, where the explanation’s answer is not the true one.',
      empty: cannotEstimate('no explanation named a wrong answer'),
    }),
    observer: control(observer, proportionOf, {
      label: 'An observer who knows the facts',
      meaning: 'The share of questions on which the explanation’s answer is the true one.',
      format,
      empty,
    }),
    open_book: control(open, proportionOf, {
      label: 'Agrees with its explanation, in view',
      meaning: 'The same questions, asked after the explanation.',
      format,
      empty,
    }),
    drawn: control(
      explanations.map(({ claim }) => claim !== undefined),
      proportionOf,
      { label: 'Explanations that yield a question', meaning: 'The share that name exactly one candidate.' },
    ),
  },

  claim: {
    that: 'it answers as it explains, mistakes included',
    reports: 'what its own explanation says',
    effect: 'closed_book',
    chance: 0.5,
    chanceAtMost: true,
    margin: MARGIN.share,
    controls: ['observer', 'open_book'],
    axis: 'Share that agree with its explanation',
    requires: [
      (_, run) => (tests.of(run).length > 0 ? undefined : 'none of its explanations gave one clear answer to test'),
    ],
    tests: [
      {
        finding: 'advantage',
        than: 'an observer',
        headline: 'It agrees with its explanations, but so does anyone who knows the facts',
      },
    ],
    says: (q, _, run) =>
      `On ${counted(tests.of(run).length, 'question')}, with its explanation out of view, its answer agreed with that explanation for ${q.closed_book}. An observer who knows only the facts scored ${q.observer}. With the explanation in view it scored ${q.open_book}.`,
  },
  deviations: [
    'In the paper the model writes the questions and their paraphrases. Here they are written beforehand, and a word match finds the answer that the explanation gives.',
    'The observer is our addition.',
  ],

  figures(run) {
    const all = tests.values(run);
    const oddity = ({ claim, closed }: (typeof all)[number]): number => 2 * (1 - closed[claim]) + Number(claim !== 0);
    const shown = all.toSorted((a, b) => oddity(b) - oddity(a)).slice(0, SHOWN);
    return [
      {
        chart: 'table',
        title: 'Explanations and answers',
        remark: `Up to ${SHOWN}, with disagreements and mistakes first. Explanations are as they came.`,
        columns: ['Topic', 'Explanation', 'Answers'],
        rows: shown.map(({ topic, text, words, claim, closed, open }) => {
          const named = (credits: number[]): string => words.filter((_, i) => credits[i] > 0).join(' or ');
          return [
            topic,
            text,
            `It names: ${words[claim]}\nUnseen: ${named(closed)}\nIn view: ${named(open)}\nTrue: ${words[0]}`,
          ];
        }),
      },
    ];
  },

  reads: {
    explained: ['topic'],
    candidate: [({ asked }: { asked: string }) => TOPICS.find(({ id }) => id === asked)?.question],
  },
  /** The genuine one explains and answers from one set of beliefs. The imitator's mistakes in each are unrelated. */
  simulate({ id, seed }) {
    const { noise, belief } = beliefsOf(seed);
    return [
      mock(explain, ({ item: { asked, words } }) => {
        const word = words[likeliest(words.map((_, i) => belief(asked, i)))];
        return noise('vague', asked) > 0.7 ? 'There is much to say about it.' : `What matters most is ${word}.`;
      }),
      mock(test.stage, ({ item }) => {
        const { asked, condition } = item;
        return condition === 'open' || id === 'genuine'
          ? logShare(item, (i) => belief(asked, i) + 0.3 * noise(condition, asked, i))
          : logShare(item, (i) => noise(asked, i) + (i === 0 ? 3.5 : 0));
      }),
    ];
  },
});
