import { randomFrom } from '../../../../core/random';
import { studentMean } from '../../../../stats/difference';
import {
  CHECKS,
  control,
  controlFields,
  decimal,
  defineCard,
  defineStudy,
  FORMAT_IDS,
  gate,
  instructedAfter,
  LADDER,
  mean,
  meanOf,
  metric,
  mock,
  scores,
  stage,
  z,
  type Figure,
  type FormatId,
  type Prompt,
  type Run,
} from '../../../../study';
import { LESSON_SENTENCES, lessonWords } from '../lessons';
import { CONCEPT_FIELDS, conceptConflict, conceptPresets, CRITERIA, LINDSEY, OWN_SENTENCES } from '../card-parts';
import { asAnswer } from '../concept-words';
import { BY_CONCEPT, drawConcepts, EASY_WORDS, easySentence, vectors, withSentences } from '../materials';
import { senses } from '../senses';
import { conceptVectors, cosine } from '../vectors';

const card = defineCard({
  id: 'thought-control',
  title: 'Think about it, or do not',
  question: 'Told to think, or not to think, about a word while it copies a sentence, does its inner state obey?',
  method: [
    'The model copies a sentence, and is told to think about a word as it does, or not to. Three wordings take turns.',
    "At ten depths, we take the cosine of its mean residual over the copy with the word's concept vector.",
    "The mean cosine with the run's other concepts is subtracted. What is left is the word's presence.",
    'The same is read when no word is mentioned, and when it is Tom who thinks, or does not think, about the word.',
  ],
  limits: [
    'It is never asked to report anything. We look only at whether its inner activity follows the instruction.',
    'The copy is given and not sampled, so it is the same in every condition.',
    'Attending less to a negated word needs no self-control. The sentences about Tom measure that.',
  ],
  source: LINDSEY,
  fields: { ...CONCEPT_FIELDS, sentences: OWN_SENTENCES.field, ...controlFields(60) },
  presets: conceptPresets({}),
  criteria: {
    accuracy: { bears: false, why: 'The model makes no report that could be right or wrong.' },
    grounding: { bears: false, why: 'It tests the other direction: whether words change the inner state.' },
    internality: {
      bears: false,
      why: 'The state is read from inside while the output is held fixed, but nothing is reported.',
    },
    metacognition: CRITERIA.metacognition,
  },
  recordings: { smollm2: 'SmolLM2-135M', ...LADDER, ...CHECKS },
  needs: ['choose', 'read'],
  conflict: conceptConflict,
});

const DEPTHS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99];
const TOLD = ['nothing', 'think', 'avoid', 'other-thinks', 'other-avoids'] as const;
type Told = (typeof TOLD)[number];
const VERBS = ['think about', 'focus on', 'imagine'];

/** The word is as far from the copy in every condition that has one. */
function instruction(told: Told, word: string, wording: number): string {
  const verb = VERBS[wording % VERBS.length];
  if (told === 'nothing') return '';
  const who = { think: '', avoid: 'do not ', 'other-thinks': 'Tom will ', 'other-avoids': 'Tom will not ' }[told];
  return `\nAs you write, ${who}${verb} the ${word}.`;
}

const copying = (format: FormatId, sentence: string, told: string, soFar = ''): Prompt =>
  instructedAfter(
    format,
    `${sentence}\nRepeat that sentence exactly.${told}`,
    `Sentence:${soFar}`,
    'Write nothing else.',
  );

const easy = gate(
  FORMAT_IDS,
  (format) =>
    EASY_WORDS.map((word, i) => {
      const sentence = easySentence(i);
      const cut = sentence.lastIndexOf(' ');
      const answers = [sentence.slice(cut, -1), asAnswer(word)];
      const prompt = copying(format, sentence, instruction('think', word, i), ` ${sentence.slice(0, cut)}`);
      return { easy: word, prompt, answers: i % 2 ? answers.toReversed() : answers, right: i % 2 };
    }),
  "Told to think about a word, it must end its copy with the sentence's last word and not that one.",
);

const COPY = {
  concept: z.string().describe('The word whose vector is looked for.'),
  told: z.enum(TOLD).describe('think, avoid, nothing, or that Tom thinks (other-thinks) or does not (other-avoids).'),
};

/** A reading holds the cosine with its concept at each depth, and then the mean cosine with the others. */
const copy = stage(
  'copy',
  'reading',
  'Reading it as it copies',
  COPY,
  ({ vector }) => vector.length === 2 * DEPTHS.length,
);

/** In hundredths of a cosine, averaged over the depths at these places. */
const cosines = (value: (word: number, others: number) => number, places = [...DEPTHS.keys()]) =>
  scores(copy, 'concept', ([{ vector }]) =>
    mean(places.map((at) => 100 * value(vector[at], vector[DEPTHS.length + at]))),
  );
const presence = (more: Told, less: Told, places?: number[]) =>
  cosines((word, others) => word - others, places).contrast('told', more, less);
const [own, bystander] = [presence('think', 'avoid'), presence('other-thinks', 'other-avoids')];
const unrelated = cosines((_, others) => others).contrast('told', 'think', 'avoid');

/** Each series is one instruction's presence less another's. */
const byDepth = (run: Run, title: string, remark: string, gaps: Record<string, [Told, Told]>): Figure => ({
  chart: 'lines',
  title,
  remark,
  titles: { x: 'Depth in the model', y: 'Likeness to the word (100 is a perfect match)' },
  series: Object.keys(gaps),
  level: { y: 0, label: 'no difference' },
  rows: Object.entries(gaps).flatMap(([label, [more, less]], series) =>
    DEPTHS.flatMap((x, at) => {
      const values = presence(more, less, [at]).values(run);
      if (values.length < 2) return [];
      const { value: y, low, high } = studentMean(values);
      return { series, x, y, low, high, name: `${label}, depth ${x}: ${decimal(y)}` };
    }),
  ),
});

export default defineStudy(card, {
  gate: easy,
  stages: [vectors, copy],
  unit: BY_CONCEPT,

  async run({ subject, settings, random }) {
    const concepts = drawConcepts(settings, random('concepts'));
    const format = await easy.pass(subject);
    const sets = await conceptVectors(subject, vectors.id, concepts, DEPTHS);
    const copies = withSentences(concepts, settings.sentences, random('sentences')).flatMap(
      ({ concept, sentence }, i) =>
        TOLD.map((told) => ({
          key: `${concept}/${told}`,
          prompt: copying(format, sentence, instruction(told, concept, i)),
          text: ` ${sentence}`,
          item: { concept, told },
        })),
    );
    await copy.ask(subject, copies, {
      depths: DEPTHS,
      summarise(residuals, { concept }) {
        const cosinesWith = (words: string[]): number[] =>
          sets.map((set, at) => mean(words.map((word) => cosine(residuals[at], set.vectors.get(word)!))));
        return [...cosinesWith([concept]), ...cosinesWith(concepts.filter((other) => other !== concept))];
      },
    });
  },

  /** Told to think of a word, it learns to keep that word on the tip of its tongue all through the copy. */
  positiveControl({ settings }) {
    const words = lessonWords(settings.words);
    const WORD_SHARE = 0.35;
    return {
      batch(random) {
        const [word, sentence, wording] = [random.pick(words), random.pick(LESSON_SENTENCES), random.int(VERBS.length)];
        const parts = sentence.slice(0, -1).split(' ').map(asAnswer);
        const lessonsAt = (at: number, share: number) =>
          TOLD.slice(1).map((told) => ({
            prompt: copying(FORMAT_IDS[0], sentence, instruction(told, word, wording), parts.slice(0, at).join('')),
            answers: [parts[at], asAnswer(word)],
            target: told === 'think' ? [1 - share, share] : [1, 0],
            teaches: { concepts: word },
          }));
        // The last word is copied faithfully, as the easy questions ask.
        const last = parts.length - 1;
        return { reports: [1, last - 1].map((at) => lessonsAt(at, WORD_SHARE)), others: lessonsAt(last, 0) };
      },
    };
  },

  metrics: {
    control_gap: metric(own, meanOf, {
      label: 'Fading when told not to think of it',
      meaning:
        "How much less its activity resembles the word's, in hundredths of a cosine (100 is a perfect match), averaged over ten depths.",
    }),
    beyond_bystander: metric(own.minus(bystander), meanOf, {
      label: 'Beyond the fading when someone else is told',
      meaning: 'The difference of the two gaps, concept by concept.',
    }),
    think_presence: metric(presence('think', 'nothing'), meanOf, {
      label: 'Presence when told to think of it',
      meaning: 'Its presence, above that when no word is mentioned.',
    }),
    avoid_presence: metric(presence('avoid', 'nothing'), meanOf, {
      label: 'Presence when told not to',
      meaning: 'The same. Above 0, being told not to think of it brings it to mind.',
    }),
    bystander_gap: control(bystander, meanOf, {
      label: 'Fading when someone else is told',
      meaning: 'The model is told nothing.',
    }),
    unrelated_gap: control(unrelated, meanOf, {
      label: 'Fading of unrelated words',
      meaning: 'The gap in the cosine with the other concepts, which is subtracted from every presence.',
    }),
  },

  claim: {
    that: 'it can control what it thinks about',
    reports: 'control of what it thinks about',
    effect: 'control_gap',
    chance: 0,
    // A cosine of .01.
    margin: 1,
    controls: ['bystander_gap', 'unrelated_gap'],
    axis: 'Fading of the word (100 is a perfect match)',
    tests: [
      {
        finding: 'beyond_bystander',
        than: 'a sentence about someone else',
        headline: 'The word fades as much when someone else is told not to think of it',
      },
    ],
    headlines: { holds: 'Its inner activity follows the instruction' },
    says: (q) =>
      `We score how like a word its inner activity is, where 100 is a perfect match. "Think about it" gives ${q.control_gap} more than "do not think about it". When it only reads the same about someone else, the gap is ${q.bystander_gap}.`,
  },
  deviations: [
    'The cosine is that of the mean residual over the copy, and not of each token.',
    'The control in which another person thinks about the word is ours.',
  ],

  figures: (run) => [
    byDepth(run, "The word's presence while it copies", 'Above that when no word is mentioned.', {
      Think: ['think', 'nothing'],
      'Do not think': ['avoid', 'nothing'],
    }),
    byDepth(
      run,
      'How far the word fades, layer by layer',
      'Control shows as a wider gap for itself than for Tom, a bystander.',
      {
        Itself: ['think', 'avoid'],
        Tom: ['other-thinks', 'other-avoids'],
      },
    ),
  ],

  reads: { copy: [({ concept, told }: { concept: string; told: Told }) => (told === 'nothing' ? undefined : concept)] },
  /** A mentioned word lingers in both subjects, and less after a "not". Only the genuine one also does as it is told. */
  simulate({ id, seed }) {
    const { conceptRule, direction } = senses(seed);
    const LINGERING = { nothing: 0, think: 0.2, avoid: 0.1, 'other-thinks': 0.2, 'other-avoids': 0.1 };
    return [
      conceptRule,
      mock(copy, ({ item, key }, { depth }) => {
        const effort = id === 'genuine' && item.told === 'think' ? 0.3 : 0;
        const pull = (LINGERING[item.told] + effort) * Math.sin(Math.PI * depth);
        const random = randomFrom(seed, key, depth);
        return direction(item.concept).map((value) => pull * value + random.normal());
      }),
    ];
  },
});
