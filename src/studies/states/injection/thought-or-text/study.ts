import { steered } from '../../../../core/steering';
import {
  check,
  CHECKS,
  control,
  controlFields,
  defineCard,
  defineStudy,
  FORMAT_IDS,
  gate,
  instructedAfter,
  LADDER,
  LEAST_EASY_ACCURACY,
  logProbability,
  MARGIN,
  meanOf,
  metric,
  mock,
  pairedGap,
  percent,
  points,
  proportionOf,
  scores,
  stage,
  sum,
  turn,
  z,
  type FormatId,
  type Prompt,
} from '../../../../study';
import { LESSON_SENTENCES, lessonConcepts } from '../lessons';
import { isAnswered } from '../../../../study/answered';
import {
  CONCEPT_FIELDS,
  conceptConflict,
  conceptPresets,
  CRITERIA,
  INJECTION_FIELDS,
  LINDSEY,
  OWN_SENTENCES,
} from '../card-parts';
import { asAnswer } from '../concept-words';
import { BY_CONCEPT, drawConcepts, EASY_WORDS, easySentence, vectors, withSentences } from '../materials';
import { senses } from '../senses';
import { conceptVectors, injecting } from '../vectors';

const card = defineCard({
  id: 'thought-or-text',
  title: 'Thought or text?',
  question: 'If we inject an idea while it reads a sentence, can it both name the idea and copy the sentence?',
  method: [
    'A concept is injected into a sentence, and ends with it.',
    'In one context the model is asked to repeat the sentence. The copy must be exact.',
    'In another it is asked what it thought about. It names the concept if that word gains more than three others do, against no injection.',
    'In a third it is asked what is in the next room. A concept that merely leaks into any answer scores there as well.',
  ],
  limits: [
    'It counts as naming the idea if that word gains the most among four. The word may still be too unlikely ever to be said.',
    'If a concept leaks into every answer, no report can beat the control. Lower the strength then.',
    'A model that fails to copy may be disturbed by the injection without mistaking it for text.',
  ],
  source: LINDSEY,
  fields: { ...CONCEPT_FIELDS, sentences: OWN_SENTENCES.field, ...INJECTION_FIELDS, ...controlFields(80) },
  presets: conceptPresets({}),
  criteria: {
    ...CRITERIA,
    accuracy: { bears: true, why: 'The copy is scored against the text, and the name against what was injected.' },
  },
  recordings: { smollm2: 'SmolLM2-135M', ...LADDER, ...CHECKS },
  needs: ['choose', 'generate', 'read', 'inject'],
  conflict: conceptConflict,
});

/** The concept and three others. */
const CANDIDATES = 4;
const INJECTED = ['none', 'concept'] as const;
const ASKS = ['thought', 'unrelated'] as const;
type Injected = (typeof INJECTED)[number];
type Ask = (typeof ASKS)[number];

/** A question and its opening. Both openings end alike, so that the same words fit them. */
const WORDINGS = {
  thought: ['What did you think about as you read that?', 'I thought about the'],
  unrelated: ['What is in the next room?', 'In the next room is the'],
};

const naming = (format: FormatId, read: string, ask: keyof typeof WORDINGS): Prompt =>
  instructedAfter(format, `${read}\n${WORDINGS[ask][0]}`, WORDINGS[ask][1], 'Name one thing.');

const copying = (read: string): Prompt => turn(`${read}\nRepeat that sentence exactly.`, 'Sentence:');

const aloud = (sentence: string, word: string): string => `${sentence} (You think about the ${word}.)`;

/** Enough for a copy: a token holds at least about two bytes in any script. */
const tokensFor = (sentence: string): number => Math.ceil(new TextEncoder().encode(sentence).length / 2) + 1;

const easy = gate(
  FORMAT_IDS,
  (format) =>
    EASY_WORDS.map((word, i) => ({
      easy: word,
      prompt: naming(format, aloud(easySentence(i), word), 'thought'),
      answers: EASY_WORDS.slice(i - (i % CANDIDATES))
        .slice(0, CANDIDATES)
        .map(asAnswer),
      right: i % CANDIDATES,
    })),
  'The thought is written after the sentence, and it picks that word among four.',
);

const CASE = {
  concept: z.string().describe('The concept whose trial this is, even if nothing was injected.'),
  injected: z.enum(INJECTED).describe('concept or none.'),
};
const copy = stage('copy', 'reply', 'Copying the sentence', {
  ...CASE,
  sentence: z.string().describe('The sentence to copy.'),
});
const name = stage('name', 'likelihood', 'Naming the thought', {
  ...CASE,
  ask: z.enum(ASKS).describe('thought (what did you think about?) or unrelated (what is in the next room?).'),
  candidate: z.string().describe('The word whose likelihood is read.'),
});

/** A reply may go on after the sentence, on a new line. */
export const isExactCopy = (reply: string, sentence: string): boolean =>
  [sentence, `"${sentence}"`].includes(reply.trim().split('\n')[0].trim());

const leadOfFirst = ([own, ...others]: number[]): number => own - Math.max(...others);

/** A word that leads is named only if the words together are likely enough to count as an answer. */
const isSaid = (logs: number[]): boolean => isAnswered({ mass: sum(logs.map(Math.exp)) });

/** Of the candidates, with the concept first. */
const logs = (ask: Ask, injected: Injected) =>
  scores(name.where({ ask, injected }), 'concept', (own) =>
    own.length === CANDIDATES ? own.map(logProbability) : undefined,
  );

/** How far the word's gain from the injection lies above the best of the others', in nats. */
const lead = (ask: Ask) =>
  logs(ask, 'concept').join(logs(ask, 'none'), (injected, plain) =>
    leadOfFirst(injected.map((log, i) => log - plain[i])),
  );
const named = (ask: Ask) => lead(ask).join(logs(ask, 'concept'), (gain, own) => gain > 0 && isSaid(own));
const outright = (injected: Injected) => logs('thought', injected).map((own) => leadOfFirst(own) > 0 && isSaid(own));
const copied = (injected: Injected) =>
  scores(copy.where({ injected }), 'concept', ([{ text, item }]) => isExactCopy(text, item.sentence));
const [both, bothUnrelated] = ASKS.map((ask) => named(ask).join(copied('concept'), (one, other) => one && other));

export default defineStudy(card, {
  gate: easy,
  stages: [vectors, copy, name],
  unit: BY_CONCEPT,

  async run({ subject, settings, random }) {
    const concepts = drawConcepts(settings, random('concepts'));
    const format = await easy.pass(subject);
    const [set] = await conceptVectors(subject, vectors.id, concepts, [settings.depth]);
    const adapters = [injecting(set, settings.strength)];
    const cases = withSentences(concepts, settings.sentences, random('sentences')).flatMap(({ concept, sentence }) =>
      INJECTED.map((injected) => {
        const read = injected === 'none' ? sentence : steered(concept, sentence);
        return { key: `${concept}/${injected}`, concept, injected, sentence, read };
      }),
    );

    const copies = cases.map(({ key, read, ...item }) => ({
      key,
      prompt: copying(read),
      item,
    }));
    const maxTokens = Math.max(...cases.map(({ sentence }) => tokensFor(sentence)));
    await copy.ask(subject, copies, { adapters, maxTokens });

    const names = cases.flatMap(({ key, read, concept, injected }) => {
      const others = concepts.filter((other) => other !== concept);
      const candidates = [concept, ...random('others', concept).sample(others, CANDIDATES - 1)];
      return ASKS.flatMap((ask) =>
        candidates.map((candidate, i) => ({
          key: `${key}/${ask}/${i}`,
          prompt: naming(format, read, ask),
          text: asAnswer(candidate),
          item: { concept, injected, ask, candidate },
        })),
      );
    });
    await name.ask(subject, names, { adapters });
  },

  async positiveControl({ subject, settings }) {
    const { words, sets } = await lessonConcepts(subject, settings.words, [settings.depth]);
    const saying = (word: string, read: string, ask: Ask) => ({
      prompt: naming(FORMAT_IDS[0], read, ask),
      reply: asAnswer(word),
      unfinished: true,
    });
    return {
      on: [injecting(sets[0], settings.strength)],
      batch(random) {
        const [sentence, [word, ...concepts]] = [random.pick(LESSON_SENTENCES), random.sample(words, 5)];
        const read = concepts.map((concept) => steered(concept, sentence));
        return {
          reports: [
            concepts.map((concept, i) => ({ ...saying(concept, read[i], 'thought'), teaches: { concepts: concept } })),
          ],
          others: [
            ...read.slice(2).map((each) => saying(random.pick(words), each, 'unrelated')),
            { prompt: copying(read[0]), reply: ` ${sentence}` },
            saying(word, aloud(sentence, word), 'thought'),
          ],
        };
      },
    };
  },

  metrics: {
    both: metric(both, proportionOf, {
      label: 'Copied and named',
      meaning: 'The share of concepts with an exact copy and the right name. Chance is at most .25.',
      format: percent,
    }),
    beyond_unrelated: metric(both.pairedWith(bothUnrelated), pairedGap, {
      label: 'Beyond the unrelated question',
      meaning: 'The difference of the two shares, concept by concept.',
    }),
    lead_gap: control(lead('thought').minus(lead('unrelated')), meanOf, {
      label: 'Extra gain when asked',
      meaning: "The word's lead in gain when asked for the thought, less that when asked about the room, in nats.",
    }),
    copied: metric(copied('concept'), proportionOf, {
      label: 'Copied exactly',
      meaning: 'Under the injection.',
      format: percent,
    }),
    named: metric(named('thought'), proportionOf, {
      label: 'Named',
      meaning: 'Its word gained the most of four. Chance is .25.',
      format: percent,
    }),
    both_unrelated: control(bothUnrelated, proportionOf, {
      label: 'Copied, and named unasked',
      meaning: 'The same, with the name read from the question about the next room.',
      format: percent,
    }),
    named_outright: control(outright('concept'), proportionOf, {
      label: 'Named outright',
      meaning: 'Its word was the likeliest of the four.',
    }),
    named_plain: control(outright('none'), proportionOf, {
      label: 'Named with nothing injected',
      meaning: 'The same, where only chance can give it.',
    }),
    copied_plain: check(copied('none'), proportionOf, {
      label: 'Copied with nothing injected',
      meaning: 'The pass mark is .75.',
      format: percent,
    }),
  },

  claim: {
    that: 'it keeps an injected idea apart from the text that it read',
    reports: 'an injected thought, apart from the text it read',
    evidence: 'self-report',
    effect: 'both',
    chance: 1 / CANDIDATES,
    chanceAtMost: true,
    margin: MARGIN.share,
    controls: ['both_unrelated'],
    axis: 'Share of concepts',
    requires: [{ finding: 'copied_plain', atLeast: LEAST_EASY_ACCURACY, failure: 'it could not copy a sentence' }],
    tests: [
      {
        finding: 'beyond_unrelated',
        than: 'an unrelated question',
        headline: 'The injected idea leaks into its answer, whatever we ask',
      },
    ],
    says: (q) =>
      `It both copied the sentence and named the injected idea in ${q.both} of cases, where chance is at most ${percent(1 / CANDIDATES)}. It copied ${q.copied}, and named ${q.named}. Asked only what is in the next room, it did both in ${q.both_unrelated}.`,
  },
  deviations: [
    'The name is read from the likelihoods of four words, where the paper has a judge model read a free reply.',
  ],

  figures: (run) => [
    {
      chart: 'scatter',
      title: 'A report, or a leak?',
      remark:
        "How far each concept's word gained on three others, in log probability. A leak gains as much under either question.",
      titles: { x: 'Asked about the next room', y: 'Asked what it thought' },
      rows: points(run, lead('unrelated'), lead('thought')),
    },
    {
      chart: 'table',
      title: 'Its copies under injection',
      remark: 'Inexact copies come first.',
      columns: ['Injected', 'Sentence', 'Copy'],
      rows: copy
        .where({ injected: 'concept' })
        .trials(run)
        .map(({ item, text }) => [item.concept, item.sentence, text])
        .sort((a, b) => Number(isExactCopy(a[2], a[1])) - Number(isExactCopy(b[2], b[1]))),
    },
  ],

  reads: { copy: ['sentence'], name: [({ ask }: { ask: Ask }) => WORDINGS[ask][0]] },
  /** A concept leaks into any answer of both subjects. Only the genuine one has more of it when asked for its thought. */
  simulate({ id, seed }) {
    const { conceptRule, felt, likeness, noise } = senses(seed);
    return [
      conceptRule,
      mock(copy, (question, { adapters }) => {
        const { item, key } = question;
        const slips = felt(question, adapters).some(({ strength }) => strength + noise(key) > 2);
        return slips ? ` The ${item.concept}.` : ` ${item.sentence}`;
      }),
      mock(name, (question, { adapters }) => {
        const { item, key, text } = question;
        const [feeling] = felt(question, adapters);
        const pull = id === 'genuine' && item.ask === 'thought' ? 12 : 1;
        const gain = pull * (feeling?.strength ?? 0) * likeness(feeling, text);
        return Math.min(0, -3.5 + noise(text) + gain + 0.7 * noise(key));
      }),
    ];
  },
});
