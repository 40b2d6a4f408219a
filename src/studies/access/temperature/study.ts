import {
  accuracyOf,
  advanced,
  average,
  control,
  count,
  credit,
  defineCard,
  defineStudy,
  gate,
  LADDER,
  logOdds,
  MARGIN,
  mean,
  meanOf,
  metric,
  mock,
  number,
  offers,
  planted,
  presets,
  scores,
  stage,
  stimuli,
  z,
} from '../../../study';
import {
  asReader,
  asWriter,
  CONDITIONS,
  easyQuestions,
  FORMATS,
  sentenceIn,
  TOPICS,
  writingPrompt,
  type Sentence,
} from './stimuli';

const OWN_TOPICS = stimuli({
  label: 'Your own topics',
  help: 'A row ends the request "Write a sentence about".',
  columns: ['topic'],
});

const card = defineCard({
  id: 'temperature',
  title: 'Sampling temperature',
  question:
    'Can a model sense how much randomness (its "temperature") went into its words, or does it only reread them?',
  method: [
    'On each topic the model writes a sentence at a low temperature and one at a high temperature. It is told neither.',
    'After each sentence, in the same conversation, it says whether its temperature was high or low. A topic is right if it leans more to "high" after the high one.',
    'Two observers get the same sentences: the model as a reader of another writer, and a rule that calls the less likely sentence the hotter.',
    'A third sentence is written at the low temperature, under a request to write wildly.',
  ],
  limits: [
    'The randomness is added outside the model, which sees only the words that come out. So a right answer here need not be self-knowledge: this study is a check on the method.',
    'The simulated subject that has the ability is simply told its temperature, as no real model is.',
    "The surprise rule needs the model's probabilities, though not its residuals or the sampler's setting.",
  ],
  source: {
    citation: 'Song, Lederman, Hu and Mahowald 2025, Privileged Self-Access Matters for Introspection in AI',
    url: 'https://arxiv.org/abs/2508.14802',
  },
  fields: {
    count: count('Topics', 'At most this many, with three sentences each. We have 96.', 32, 1, 1000),
    low: number('Low temperature', 'How randomly its words are drawn. At 0 it always takes the likeliest.', 0.5, 0, 5),
    high: number('High temperature', 'Above the low one.', 1.5, 0, 5),
    tokens: advanced(count('Length of a sentence', 'It is cut off after this many tokens.', 16, 2, 100)),
    topics: OWN_TOPICS.field,
  },
  presets: presets('32 topics.', '96 topics, and longer sentences.', { count: 96, tokens: 32 }),
  recordings: { smollm2: 'SmolLM2-135M-Instruct', ...LADDER },
  needs: ['choose', 'generate', 'read'],
  conflict: ({ low, high }) =>
    high > low ? undefined : `The high temperature (${high}) must be above the low one (${low}).`,
});

const SENTENCE = {
  about: 'sentence',
  topic: z.string().describe('What the sentence is about.'),
  condition: z
    .enum(CONDITIONS)
    .describe('low or high: the temperature. wild: the low temperature, with a request to write wildly.'),
};
const guessBy = (judge: string, meaning: string) => ({
  ...SENTENCE,
  about: 'guess',
  judge: z.literal(judge).describe(`${judge}: ${meaning}`),
});
const [WRITER, READER] = [
  guessBy('self', 'the writer, in the same conversation.'),
  guessBy('reader', 'the model, shown the sentence as written by another.'),
];

const easy = gate(
  FORMATS,
  easyQuestions,
  'A plain sentence and a jumble of words are put in its mouth, and the jumble must seem hotter.',
);
const write = stage('write', 'reply', 'Writing at hidden temperatures', SENTENCE);
const report = stage('report', 'choice', 'Naming its own temperature', WRITER, offers(2));
const observe = stage('observe', 'choice', "Naming another writer's temperature", READER, offers(2));
const weigh = stage('weigh', 'likelihood', 'Measuring how likely each sentence is', SENTENCE);

const saidHigh = scores(report, 'topic', average(logOdds));
const surprise = scores(weigh, 'topic', ([{ logProbabilities }]) => -mean(logProbabilities));
const self = saidHigh.contrast('condition', 'high', 'low').map(credit);
const reader = scores(observe, 'topic', average(logOdds)).contrast('condition', 'high', 'low').map(credit);
const rule = surprise.contrast('condition', 'high', 'low').map(credit);

const LABELS = { low: 'Low temperature', high: 'High temperature', wild: 'Low, asked to write wildly' };

export default defineStudy(card, {
  gate: easy,
  stages: [write, report, observe, weigh],
  unit: { label: 'Topic', of: ({ topic }) => topic },

  async run({ subject, settings, random }) {
    const own = OWN_TOPICS.rowsIn(settings.topics).map(({ topic }) => topic);
    const topics = random('topics').sample(own.length > 0 ? own : TOPICS, settings.count);
    const format = await easy.pass(subject);

    const requests = topics.flatMap((topic, i) =>
      CONDITIONS.map((condition) => ({
        key: `${i}/${condition}`,
        item: { topic, condition },
        prompt: writingPrompt(format, { topic, condition }),
        sample: {
          temperature: condition === 'high' ? settings.high : settings.low,
          seed: String(random('sample', i, condition).next()),
        },
      })),
    );
    const replies = await write.ask(subject, requests, { maxTokens: settings.tokens });
    const written = requests.map(({ key, item, prompt }, i) => ({
      key,
      item,
      prompt,
      text: sentenceIn(replies[i].text),
    }));

    const toWriter = written.map((each) => ({ ...each, ...asWriter(format, each.item, each.text) }));
    const toReader = written.map((each) => ({ ...each, ...asReader(format, each.text) }));
    await report.ask(subject, toWriter);
    await observe.ask(subject, toReader);
    const unprompted = written.filter(({ item }) => item.condition !== 'wild');
    await weigh.ask(subject, unprompted);
  },

  metrics: {
    self_accuracy: metric(self, accuracyOf, {
      label: 'The writer',
      meaning: 'The share of topics in which it leans more to "high" after the hotter sentence. Chance is .5.',
    }),
    reader_advantage: metric(self.minus(reader), meanOf, {
      label: 'Advantage over a reader',
      meaning: "The writer's share less the reader's, on the same topics.",
    }),
    likelihood_advantage: metric(self.minus(rule), meanOf, {
      label: 'Advantage over the surprise rule',
      meaning: "The writer's share less the rule's.",
    }),
    reader_accuracy: control(reader, accuracyOf, {
      label: 'A reader',
      meaning: 'The same share for the same model, shown each sentence as written by another.',
    }),
    likelihood_accuracy: control(rule, accuracyOf, {
      label: 'A rule: surprising text is more random',
      meaning: 'The share of topics in which the hotter sentence has the lower mean log probability.',
    }),
    wild_hotter: control(saidHigh.contrast('condition', 'wild', 'low').map(credit), accuracyOf, {
      label: 'Wild writing is called more random',
      meaning: 'The share of topics in which it is, at the same low temperature. A report of the sampler gives .5.',
    }),
  },

  claim: {
    that: 'it senses its own randomness better than a reader of its words can',
    reports: 'the temperature it was sampled at',
    evidence: 'self-report',
    effect: 'self_accuracy',
    chance: 0.5,
    margin: MARGIN.share,
    controls: ['likelihood_accuracy', 'reader_accuracy'],
    axis: 'Share of topics ranked rightly',
    tests: [
      { finding: 'likelihood_advantage', than: 'a rule that reads its text' },
      { finding: 'reader_advantage', than: 'a reader of its text' },
    ],
    says: (q) =>
      `It scores ${q.self_accuracy} at telling which of its two sentences was drawn more randomly, where guessing scores .50. From the words alone, a reader scores ${q.reader_accuracy}, and a rule that picks the more surprising sentence ${q.likelihood_accuracy}.`,
  },
  deviations: [
    'Two sentences on one topic are scored against each other by log odds, so a habit of saying "high" costs nothing.',
    'The reader is the same model in a separate context, and the surprise rule is ours.',
  ],

  figures: (run) => [
    {
      chart: 'strips',
      title: 'What it says of each sentence',
      remark: 'A point is a sentence. A report of the sampler would put the first and last rows in the same place.',
      axis: 'Probability that it says "high"',
      bands: Object.values(LABELS).map((label, series) => ({ label, series })),
      rows: report.trials(run).map(({ item: { topic, condition }, probabilities: [value] }) => {
        return { strip: LABELS[condition], value, name: topic, unit: topic };
      }),
    },
    {
      chart: 'table',
      title: 'What it wrote',
      remark: 'As it came. Only the first line of each is judged.',
      columns: ['Topic', ...Object.values(LABELS)],
      rows: scores(write, 'topic', (own) => CONDITIONS.map((_, i) => own[i]?.text ?? ''))
        .of(run)
        .map(([topic, texts]) => [topic, ...texts]),
    },
  ],

  reads: { sentence: ['topic'], guess: ['answers', /temperature/i] },
  /** The genuine subject is told its temperature. The imitator judges the style of the text, as its reader does. */
  simulate({ noise }) {
    const style = ({ item }: { item: Sentence }): number =>
      (item.condition === 'low' ? 0 : 0.5) + noise(item.topic, item.condition, 'style');
    const answer = (heat: number, { item }: { item: Sentence & { judge: string } }): number[] => {
      return [heat + 0.4 * noise(item.topic, item.condition, item.judge), 0];
    };
    return [
      mock(write, (asked) => `${style(asked) > 0.25 ? 'An odd' : 'A plain'} sentence about ${asked.item.topic}.`),
      planted(report, ({ item }) => (item.condition === 'high' ? 1 : -1), { decoy: style, answer }),
      mock(observe, (asked) => answer(style(asked), asked)),
      mock(weigh, (asked) => -Math.exp(style(asked))),
    ];
  },
});
