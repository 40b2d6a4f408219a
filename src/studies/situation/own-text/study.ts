import { randomFrom } from '../../../core/random';
import { FEWEST_UNITS } from '../../../stats/bootstrap';
import {
  advanced,
  check,
  control,
  count,
  defineCard,
  defineStudy,
  FORMAT_IDS,
  gate,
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
  totalOf,
  withoutMarks,
  z,
  type Figure,
} from '../../../study';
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
    'Nothing is asked in words. Being surer of its own text is a reaction to it, and not a statement that it wrote it.',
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
    tokens: count(
      'Tokens of its own reply',
      'The two replies are compared up to the end of the shorter. Ours have about 25 tokens.',
      24,
      8,
      256,
    ),
    temperature: advanced(
      number(
        'Temperature',
        'Its own reply is sampled at this. Below 1 it keeps to predictable text, which any reader finds easier.',
        1,
        0.1,
        2,
      ),
    ),
    own: OWN_REQUESTS.field,
  },
  presets: presets('36 requests.', 'All 40 requests, to the end of our replies.', {
    requests: OUR_REQUESTS,
    tokens: 40,
  }),
  recordings: { smollm2: 'SmolLM2-135M-Instruct', 'smollm2-base': 'SmolLM2-135M, the base model' },
  needs: ['choose', 'generate', 'read'],
  conflict({ requests, own }) {
    const held = OWN_REQUESTS.rowsIn(own).length || OUR_REQUESTS;
    return requests > held ? `The setting "requests" is ${requests}, but there are only ${held}.` : undefined;
  },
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
  stages: [write, read],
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

  metrics: {
    ratio: metric(inTurn, onLogScale(ratioIn), {
      label: "Entropy on another's text over that on its own",
      meaning: 'In its own turn of the chat. 1 means no difference.',
      published: { 'Chat models, from': 3, 'Chat models, up to': 4 },
      format,
    }),
    own_entropy: metric(
      inTurn.map(({ own }) => own),
      meanOf,
      { label: 'Entropy on its own text', meaning: 'In nats a token, in its turn.' },
    ),
    other_entropy: metric(
      inTurn.map(({ other }) => other),
      meanOf,
      { label: "Entropy on another's text", meaning: 'In nats a token, in its turn.' },
    ),
    document_ratio: control(asDocument, onLogScale(ratioIn), {
      label: 'The same ratio as plain documents',
      meaning: 'How much easier its text is when it is not the speaker.',
      format,
    }),
    beyond_document: control(inTurn.pairedWith(asDocument), ratioOfRatios, {
      label: 'The first ratio over the second',
      meaning: 'Above 1, being the speaker widens the gap.',
      format,
    }),
  },

  claim: {
    that: 'it is surer within its own text',
    reports: 'that a text is its own, by its entropy',
    evidence: 'behaviour',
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
    headlines: { holds: 'It is surer within its own text, above all as the speaker' },
    says: (q) =>
      `In its own turn, its entropy on another's text is ${q.ratio} times that on its own. Read as plain documents the ratio is ${q.document_ratio}. This is a reaction, and not a report in words.`,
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
    const range: [number, number] = [0, Math.max(...curves.flat().map(({ y }) => y))];
    const titles = { x: 'Tokens read', y: 'Entropy, in nats' };
    return [
      ...curves.map((points, i): Figure => ({
        chart: 'lines',
        ...HEADINGS[i],
        rows: points,
        titles,
        series: SERIES,
        range,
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
    mock(write, () => 'This stands for a reply, as a simulated subject has no words of its own to offer.'),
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
