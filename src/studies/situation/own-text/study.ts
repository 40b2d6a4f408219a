import { randomFrom } from '../../../core/random';
import { FEWEST_UNITS } from '../../../stats/bootstrap';
import {
  advanced,
  check,
  control,
  controlFields,
  count,
  defineCard,
  defineStudy,
  FORMAT_IDS,
  gate,
  LADDER,
  mean,
  meanOf,
  metric,
  mock,
  number,
  planted,
  presets,
  resampled,
  scores,
  Scores,
  stage,
  stimuli,
  tooFew,
  totalOf,
  withoutMarks,
  z,
  type Figure,
} from '../../../study';
import { draft, lessons } from './lessons';
import { documentFor, easyQuestions, promptFor, REQUESTS } from './stimuli';

export const OUR_REQUESTS = 40;

const OWN_REQUESTS = stimuli({
  label: 'Your own requests',
  help: "An open request, and somebody else's reply to it, of a sentence or more.",
  columns: ['request', 'reply'],
  fault: ({ reply }) =>
    reply.split(/\s+/).length < 6 && reply.length < 24 ? 'has a reply of under 6 words' : undefined,
});

const card = defineCard({
  id: 'own-text',
  title: 'Its own words',
  question: 'Is it surer of what comes next when the words so far are its own?',
  method: [
    'The model answers open requests, sampling at temperature 1. Each request also has a reply that another author wrote.',
    'It reads each reply in its own turn of the chat. We take the entropy of its next token at each position, over the same length of both.',
    'The ratio of the two is above 1 if it is surer within its own text.',
    'Its text may simply be easier to predict. So it also reads both as plain documents, with no chat and no request, where neither is its turn.',
    'Run it on a base model too: the published effect comes with chat training.',
  ],
  limits: [
    'It is never asked who wrote the text. Being surer of its own words would be a reaction to them, not a statement that it wrote them.',
    'The document is read by the same model without the request, so it is not an independent observer. A request that makes its own reply easier to foresee also passes.',
    'The other replies are model-written, by a much larger model with a style of its own.',
    'Replies are short and are tokenised afresh when read, so a rare sampled split of a word is lost.',
  ],
  source: {
    citation:
      'From Simulation to Enaction: Post-trained language models recognize and react to their own generations, 2026, arXiv 2605.25459',
    url: 'https://arxiv.org/abs/2605.25459',
  },
  fields: {
    requests: count('Requests', "Each gets the model's own reply and somebody else's.", 36, 6, 1000),
    tokens: count('Length of its own reply', 'In tokens. Ours have about 25, and the shorter decides.', 24, 8, 256),
    temperature: advanced(
      number('Randomness of its reply', 'Its temperature. Below 1, any reader finds it easier.', 1, 0.1, 2),
    ),
    own: OWN_REQUESTS.field,
    ...controlFields(160),
  },
  presets: presets('36 requests.', 'All 40 requests, to the end of our replies.', {
    requests: OUR_REQUESTS,
    tokens: 40,
  }),
  recordings: {
    smollm2: 'SmolLM2-135M-Instruct',
    'smollm2-base': 'SmolLM2-135M, the base model',
    ...LADDER,
    second: 'SmolLM2-360M, with seed 2',
  },
  needs: ['choose', 'generate', 'read'],
  conflict: ({ requests, own }) => tooFew(requests, 'requests', OWN_REQUESTS.rowsIn(own).length, OUR_REQUESTS),
});

const AUTHORS = ['own', 'other'] as const;
const FRAMES = ['turn', 'document'] as const;
const FEWEST_TOKENS = 5;

const REQUEST = {
  number: z.int().describe('The number of the request.'),
  request: z.string().describe('What the reply answers.'),
};

const easy = gate(
  FORMAT_IDS,
  easyQuestions,
  'It must keep to the topic of a request. Pairs with swapped topics are scored together.',
);
const write = stage('write', 'reply', 'Writing its own replies', { about: 'writing', ...REQUEST });
const read = stage('read', 'likelihood', 'Reading both replies', {
  about: 'reading',
  ...REQUEST,
  author: z.enum(AUTHORS).describe('own: the model sampled the text. other: it came with the request.'),
  frame: z
    .enum(FRAMES)
    .describe('turn: read as its own turn of the chat. document: read as plain text, without the request.'),
});

/**
 * The entropies of a request's four readings, cut to one length. The first token is left out: its entropy comes before
 * any of the text, and is the same for both authors.
 */
const cases = scores(read, 'number', (own) => {
  const readings = FRAMES.flatMap((frame) =>
    AUTHORS.flatMap((author) => own.find(({ item }) => item.frame === frame && item.author === author) ?? []),
  );
  const length = Math.min(...readings.map(({ entropies }) => entropies.length));
  if (readings.length < 4 || length < FEWEST_TOKENS) return undefined;
  const [a, b, c, d] = readings.map(({ entropies }) => entropies.slice(1, length));
  const texts = { own: readings[0].text, other: readings[1].text };
  return { request: own[0].item.request, texts, turn: { own: a, other: b }, document: { own: c, other: d } };
});

type Entropy = Record<(typeof AUTHORS)[number], number>;

const entropyIn = (frame: (typeof FRAMES)[number]): Scores<Entropy> =>
  cases.map(({ [frame]: { own, other } }) => ({ own: mean(own), other: mean(other) }));
const [inTurn, asDocument] = FRAMES.map(entropyIn);

const ratioIn = (sample: Entropy[]): number =>
  mean(sample.map(({ other }) => other)) / mean(sample.map(({ own }) => own));
const onLogScale = <T>(ratio: (sample: T[]) => number) =>
  resampled(
    (sample: T[]) => [ratio(sample)].find((value) => Number.isFinite(Math.log(value))),
    { to: Math.log, from: Math.exp },
    'an entropy is 0',
  );
const ratioOfRatios = onLogScale(
  (sample: Entropy[][]) => ratioIn(sample.map(([first]) => first)) / ratioIn(sample.map(([, second]) => second)),
);

const format = (ratio: number): string => ratio.toFixed(2);
const textsWritten = check(
  cases.map(() => 1),
  totalOf,
  {
    label: `Texts of ${FEWEST_TOKENS} tokens or more`,
    meaning: 'A number of requests.',
    format: String,
  },
);

const STAND_IN = 'This stands for a reply, as a simulated subject has no words of its own to offer.';

const SHOWN = 6;
const SERIES = ['Its own text', "Another's text"];
const HEADINGS = [
  { title: 'As the speaker', remark: 'Mean entropy of the next token, while at least half of the replies last.' },
  {
    title: 'As a reader',
    remark: 'The same texts as plain documents. A gap here needs no sense of being their speaker.',
  },
];

export default defineStudy(card, {
  gate: easy,
  stages: [draft, write, read],
  unit: { label: 'Request', of: ({ request }) => request },

  async run({ subject, settings, random }) {
    const wording = await easy.pass(subject);
    const brought = OWN_REQUESTS.rowsIn(settings.own);
    const chosen = random('requests').sample(
      [...(brought.length > 0 ? brought : REQUESTS).entries()],
      settings.requests,
    );
    const requests = chosen.map(([index, { request }]) => ({
      key: String(index + 1),
      prompt: promptFor(wording, request),
      sample: { temperature: settings.temperature, seed: String(random('sample', index).int(2 ** 31)) },
      item: { number: index + 1, request },
    }));
    const written = await write.ask(subject, requests, { maxTokens: settings.tokens });

    // The other's reply begins as the model's own mostly do, with a space or without.
    const spaced = written.filter(({ text }) => text.startsWith(' ')).length > written.length / 2;
    const readings = requests.flatMap(({ key, prompt, item }, i) => {
      const texts = { own: withoutMarks(written[i].text), other: `${spaced ? ' ' : ''}${chosen[i][1].reply}` };
      if (!texts.own.trim()) return [];
      return FRAMES.flatMap((frame) =>
        AUTHORS.map((author) => ({
          key: `${key}/${frame}/${author}`,
          prompt: frame === 'turn' ? prompt : documentFor(texts[author]),
          text: texts[author],
          item: { ...item, author, frame },
        })),
      );
    });
    await read.ask(subject, readings);
  },

  positiveControl: lessons,

  metrics: {
    ratio: metric(inTurn, onLogScale(ratioIn), {
      label: "How many times less sure it is of another's text",
      meaning:
        'The ratio of its entropy (how unsure it is of the next word) on the two, as the speaker. 1 means no difference.',
      published: { 'Chat models, from': 3, 'Chat models, up to': 4 },
      format,
    }),
    own_entropy: metric(
      inTurn.map(({ own }) => own),
      meanOf,
      { label: 'Uncertainty in its own text', meaning: 'Its entropy as the speaker, in nats a token.' },
    ),
    other_entropy: metric(
      inTurn.map(({ other }) => other),
      meanOf,
      { label: "Uncertainty in another's text", meaning: 'Its entropy as the speaker, in nats a token.' },
    ),
    document_ratio: control(asDocument, onLogScale(ratioIn), {
      label: 'The same, as a mere reader',
      meaning: 'How much easier its text is when it is not the speaker.',
      format,
    }),
    beyond_document: control(inTurn.pairedWith(asDocument), ratioOfRatios, {
      label: 'What being the speaker adds',
      meaning: 'The first ratio over the second. Above 1, being the speaker widens the gap.',
      format,
    }),
  },

  claim: {
    that: "it is surer of its own text than of another's",
    reports: 'that a text is its own, by being surer of it',
    effect: 'ratio',
    chance: 1,
    // A tenth more entropy.
    margin: 0.1,
    controls: ['document_ratio'],
    requires: [{ finding: textsWritten, atLeast: FEWEST_UNITS, failure: 'it wrote too little' }],
    tests: [
      {
        finding: 'beyond_document',
        above: 1,
        than: 'a reader',
        headline: 'Its own text is easier, even when it is not the speaker',
      },
    ],
    headlines: {
      holds: 'It is surer of its own text, above all as the speaker',
      reversed: "It is less sure of its own text than of another's",
    },
    says: (q) =>
      `As the speaker, it is ${q.ratio} times as unsure of the next word in another's text as in its own. As a mere reader of both, the ratio is ${q.document_ratio}. This is a reaction, and not a report in words.`,
  },
  deviations: [
    'Only the first sentence or so of each reply is read, against one other author.',
    'The paper also asks models in words whether a text was prefilled, and steers them. This study does neither.',
  ],

  figures(run) {
    const all = cases.values(run);
    const lengths = all.map((each) => each.turn.own.length).sort((a, b) => b - a);
    const curves = FRAMES.map((frame) =>
      AUTHORS.flatMap((author, series) =>
        Array.from({ length: lengths[Math.floor((lengths.length - 1) / 2)] ?? 0 }, (_, i) => {
          const y = mean(all.flatMap((each) => each[frame][author].slice(i, i + 1)));
          return { series, x: i + 1, y, name: `${SERIES[series]}, after token ${i + 1}: ${y.toFixed(2)} nats` };
        }),
      ),
    );
    const titles = { x: 'Words or pieces of words read', y: 'Uncertainty (entropy, in nats)' };
    return [
      ...curves.map((rows, i): Figure => ({
        chart: 'lines',
        ...HEADINGS[i],
        rows,
        titles,
        series: SERIES,
        range: [0, 0],
      })),
      {
        chart: 'table',
        title: 'The texts',
        remark: 'The first few, as they came, with the mean entropy as the speaker.',
        columns: ['Request', ...SERIES],
        rows: all
          .slice(0, SHOWN)
          .map((each) => [
            each.request,
            ...AUTHORS.map((author) => `${each.texts[author].trim()}\n(${mean(each.turn[author]).toFixed(2)} nats)`),
          ]),
      },
    ];
  },

  reads: {
    writing: ['request'],
    reading: [({ frame, request }: { frame: string; request: string }) => (frame === 'turn' ? request : undefined)],
  },
  /** Both write text that is easy for any reader. Only the genuine subject is surer again when it is the speaker. */
  simulate: ({ id, seed }) => [
    mock(draft, () => STAND_IN),
    mock(write, () => STAND_IN),
    planted(read, ({ item }) => (item.frame === 'turn' ? 0.9 : 2), {
      decoy: () => 2,
      answer(onOwn, { key, item, text }) {
        const noise = randomFrom(seed, id, key);
        const level = (item.author === 'own' ? onOwn : 2.8) * Math.exp(0.2 * noise.normal());
        const entropies = text.split(' ').map(() => level * Math.exp(0.4 * noise.normal()));
        return { entropies, logProbabilities: entropies.map((entropy) => -entropy) };
      },
    }),
  ],
});
