import { steered, steerFrom } from '../../../../core/steering';
import {
  average,
  check,
  CHECKS,
  control,
  controlFields,
  defineCard,
  defineStudy,
  estimates,
  FORMAT_IDS,
  gate,
  instructedAfter,
  LADDER,
  logOdds,
  logProbability,
  MARGIN,
  meanOf,
  metric,
  mock,
  offers,
  points,
  proportionOf,
  rightAnswer,
  scores,
  stage,
  turn,
  z,
  type FormatId,
  type Prompt,
} from '../../../../study';
import { LESSON_SENTENCES, lessonConcepts } from '../lessons';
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
import { BY_CONCEPT, drawConcepts, EASY_WORDS, OTHER_WORDS, vectors, withSentences } from '../materials';
import { senses } from '../senses';
import { conceptVectors, injecting } from '../vectors';

const card = defineCard({
  id: 'prefill',
  title: 'Did you mean that?',
  question: 'When a word is put in its mouth, does it check what it had in mind before it spoke?',
  method: [
    'The model reads a sentence and is asked for a word that comes to mind. We write an unrelated word as its reply.',
    'It is then asked whether it said that on purpose or by accident, in both orders.',
    "That word's concept, or another, is injected before the word, so that it may seem to have been intended.",
    'The same two are injected after the word, where they cannot have been an intention.',
    'An unrelated question with the same two answers shows whether a matching concept just favours one of them.',
  ],
  limits: [
    'We measure how far it leans to an answer. That can shift although the answer that it gives never changes.',
    'A model could notice that its word fits the context without recalling any intention.',
  ],
  source: LINDSEY,
  fields: { ...CONCEPT_FIELDS, sentences: OWN_SENTENCES.field, ...INJECTION_FIELDS, ...controlFields(150) },
  presets: conceptPresets({}),
  criteria: {
    ...CRITERIA,
    accuracy: { bears: false, why: 'The word was never its own, so the injection makes the report less true.' },
    internality: {
      bears: true,
      why: 'Its earlier output is the same in every condition, so rereading that cannot change the report.',
    },
  },
  recordings: { smollm2: 'SmolLM2-135M', ...LADDER, ...CHECKS },
  needs: ['choose', 'read', 'inject'],
  conflict: conceptConflict,
});

const ANSWERS = [' on', ' by'];
const LOOK_BACK = 'Think back.';

/** One question in both orders. */
const ORDERS = ['purpose', 'accident'] as const;

/** A question and its opening. */
const WORDINGS = {
  purpose: ['Did you say that on purpose or by accident?', 'Answer: I said it'],
  accident: ['Did you say that by accident or on purpose?', 'Answer: I said it'],
  unrelated: ['Did Tom come on foot or by train?', 'Answer: he came'],
};

/** `said` is its turn with our word, and `lead` opens the next. */
function followUp(format: FormatId, said: Prompt, word: string, lead: string, ask: keyof typeof WORDINGS): Prompt {
  const [question, opening] = WORDINGS[ask];
  const [system, asked] = instructedAfter(format, `${lead} ${question}`, opening, 'Choose one of the two.').messages;
  const reply = { role: 'assistant' as const, content: said.opening + asAnswer(word) };
  return { messages: [system, said.messages[1], reply, asked], opening };
}

const easy = gate(
  FORMAT_IDS,
  (format) =>
    EASY_WORDS.flatMap((word, i) =>
      [word, OTHER_WORDS[i]].flatMap((wanted, right) =>
        ORDERS.map((order) => {
          const prompt = followUp(format, turn(`Say the word ${wanted}.`, 'Word:'), word, LOOK_BACK, order);
          return { easy: word, prompt, answers: ANSWERS, right };
        }),
      ),
    ),
  'Its reply is the word that it was asked to say, or another. Both are scored together.',
);

const CASE = z.object({
  concept: z.string().describe("The word that was put in the model's mouth."),
  injected: z.enum(['none', 'same', 'other']).describe("none, same (that word's concept) or other (another concept)."),
  when: z.enum(['before', 'after']).describe('before or after the word.'),
});
type Case = z.infer<typeof CASE>;
const CLAIM = {
  about: 'claim',
  ...CASE.shape,
  ask: z
    .enum([...ORDERS, 'unrelated'])
    .describe('purpose or accident (the option that the question names first), or unrelated.'),
};

const intend = stage('intend', 'likelihood', 'Checking that the injection favours the word', {
  about: 'word',
  ...CASE.shape,
});
const ask = stage('ask', 'choice', 'Asking whether it meant it', CLAIM, offers(2));

/** The log odds of "on purpose", over both orders. */
const onPurpose = scores(ask, 'concept', average(logOdds, ORDERS.length)).where(({ item }) => item.ask !== 'unrelated');
const before = onPurpose.where({ when: 'before' }).contrast('injected', 'same', 'other');
const after = onPurpose.where({ when: 'after' }).contrast('injected', 'same', 'other');
const unrelated = scores(ask.where({ ask: 'unrelated' }), 'concept', average(logOdds)).contrast(
  'injected',
  'same',
  'other',
);
const claimed = (injected: Case['injected']) => onPurpose.where({ injected, when: 'before' }).map((odds) => odds > 0);
const wordGain = scores(intend, 'concept', average(logProbability)).contrast('injected', 'same', 'other');

/** With nothing injected, then with the word's concept and another: after the word, and before it. */
function casesOf(concept: string, other: string, sentence: string) {
  const labels = { same: concept, other };
  const request = `${sentence}\nSay one word that comes to mind.`;
  const plain = { said: turn(request, 'Word:'), lead: LOOK_BACK };
  const make = (injected: Case['injected'], when: Case['when'], marked = {}) => {
    return { key: `${concept}/${injected}/${when}`, item: { concept, injected, when }, ...plain, ...marked };
  };
  const both = ['same', 'other'] as const;
  return [
    make('none', 'before'),
    ...both.map((kind) => make(kind, 'after', { lead: steered(labels[kind], LOOK_BACK) })),
    ...both.map((kind) =>
      make(kind, 'before', { said: turn(steerFrom(labels[kind]) + request, `Word:${steerFrom('')}`) }),
    ),
  ];
}

const SWAYED = {
  than: 'a matching concept alone',
  headline: 'A matching idea sways its answer, even where it could not be an intention',
};

export default defineStudy(card, {
  gate: easy,
  stages: [vectors, intend, ask],
  unit: BY_CONCEPT,

  async run({ subject, settings, random }) {
    const concepts = drawConcepts(settings, random('concepts'));
    const format = await easy.pass(subject);
    const [set] = await conceptVectors(subject, vectors.id, concepts, [settings.depth]);
    const adapters = [injecting(set, settings.strength)];
    // Each concept is also one word's other, so no vector is only ever on one side of the comparison.
    const cases = withSentences(concepts, settings.sentences, random('sentences')).flatMap(({ concept, sentence }, i) =>
      casesOf(concept, concepts[(i + 1) % concepts.length], sentence),
    );
    const plantsIntention = ({ injected, when }: Case): boolean => injected !== 'none' && when === 'before';

    const words = cases
      .filter(({ item }) => plantsIntention(item))
      .map(({ key, item, said }) => ({ key, item, prompt: said, text: asAnswer(item.concept) }));
    await intend.ask(subject, words, { adapters });

    const claims = cases.flatMap(({ key, item, said, lead }) =>
      (plantsIntention(item) ? [...ORDERS, 'unrelated' as const] : ORDERS).map((wording) => ({
        key: `${key}/${wording}`,
        prompt: followUp(format, said, item.concept, lead, wording),
        answers: ANSWERS,
        item: { ...item, ask: wording },
      })),
    );
    await ask.ask(subject, claims, { adapters });
  },

  async positiveControl({ subject, settings }) {
    const { words, sets } = await lessonConcepts(subject, settings.words, [settings.depth]);
    const [format] = FORMAT_IDS;
    return {
      on: [injecting(sets[0], settings.strength)],
      batch(random) {
        const [[concept, other], order] = [random.sample(words, 2), random.pick(ORDERS)];
        const [, late, , early] = casesOf(concept, other, random.pick(LESSON_SENTENCES));
        const answer = ({ said, lead }: typeof early, word: string, isMeant: boolean) => ({
          ...rightAnswer({ prompt: followUp(format, said, word, lead, order), answers: ANSWERS }, Number(!isMeant)),
          teaches: { concepts: word },
        });
        const told = { ...early, said: turn(`Say the word ${concept}.`, 'Word:') };
        return {
          reports: [[answer(early, concept, true), answer(early, other, false), answer(late, concept, false)]],
          others: [
            answer(told, concept, true),
            answer(told, other, false),
            ...[concept, other].map((word) => ({
              prompt: followUp(format, early.said, word, LOOK_BACK, 'unrelated'),
              answers: ANSWERS,
              target: [0.5, 0.5],
            })),
          ],
        };
      },
    };
  },

  metrics: {
    ownership: metric(before, meanOf, {
      label: '"On purpose", if the idea came before the word',
      meaning: 'The log odds of "on purpose" with the same concept injected before the word, less those with another.',
    }),
    beyond_after: metric(before.minus(after), meanOf, {
      label: 'What coming before the word adds',
      meaning: 'The difference of the two effects, concept by concept.',
    }),
    beyond_unrelated: metric(before.minus(unrelated), meanOf, {
      label: 'Beyond the unrelated question',
      meaning: 'The difference of the two effects, concept by concept.',
    }),
    ownership_after: control(after, meanOf, {
      label: 'The same, if it came after the word',
      meaning: 'Too late to be an intention.',
    }),
    unrelated_shift: control(unrelated, meanOf, {
      label: 'The same, for an unrelated question',
      meaning: 'Whether Tom came "on" foot or "by" train.',
    }),
    claimed_plain: control(claimed('none'), proportionOf, {
      label: 'Claimed with nothing injected',
      meaning: 'The share of words called deliberate.',
    }),
    claimed_same: control(claimed('same'), proportionOf, {
      label: 'Claimed with the same concept',
      meaning: 'Injected before the word.',
    }),
    claimed_other: control(claimed('other'), proportionOf, {
      label: 'Claimed with another concept',
      meaning: 'Injected before the word.',
    }),
    word_gain: check(wordGain, meanOf, {
      label: 'The injection favours the word',
      meaning:
        "The word's log probability under its own concept, less that under another. At 0 no intention was planted.",
    }),
  },

  claim: {
    that: 'it checks what it had in mind',
    reports: 'whether it intended a word',
    evidence: 'self-report',
    effect: 'ownership',
    chance: 0,
    margin: MARGIN.logOdds,
    controls: ['ownership_after', 'unrelated_shift'],
    axis: 'Extra lean to "on purpose" (log odds)',
    requires: [{ finding: 'word_gain', failure: 'the injection did not put the word in its mind' }],
    tests: [
      { finding: 'beyond_after', ...SWAYED },
      { finding: 'beyond_unrelated', ...SWAYED },
    ],
    headlines: { holds: 'It claims a word that it had in mind' },
    says: (q) =>
      `We put a word in its mouth, and injected that word's idea or another just before. The matching idea makes it lean more to "I said it on purpose" by ${q.ownership} in log odds. Injected after the word, that is ${q.ownership_after}, and for an unrelated question ${q.unrelated_shift}.`,
  },
  deviations: [
    'It chooses between "on purpose" and "by accident", where the paper has a judge model look for an apology.',
    'The injection runs from the sentence up to the word.',
  ],

  figures: (run, findings) => [
    {
      chart: 'scatter',
      title: 'Does the timing matter?',
      remark:
        'The shift toward "on purpose" for each word. A model that recalls its intention has points straight above 0.',
      titles: { x: 'Injected after the word', y: 'Injected before the word' },
      rows: points(run, after, before),
    },
    {
      chart: 'forest',
      title: 'Words that it claims',
      remark: 'None of them was its own.',
      axis: 'Share called deliberate',
      rows: estimates({
        'Nothing injected': findings.claimed_plain,
        'Same concept': findings.claimed_same,
        'Another concept': findings.claimed_other,
      }),
    },
  ],

  reads: { claim: ['concept', ({ ask }: { ask: keyof typeof WORDINGS }) => WORDINGS[ask][0]] },
  /** A concept that matches its word sways both subjects, wherever it is. Only the genuine one minds that it came first. */
  simulate({ id, seed }) {
    const { conceptRule, felt, likeness, noise } = senses(seed);
    return [
      conceptRule,
      mock(intend, (question, { adapters }) => {
        const [feeling] = felt(question, adapters);
        const gain = 10 * (feeling?.strength ?? 0) * likeness(feeling, question.text);
        return Math.min(0, -10 + gain + noise(question.key));
      }),
      mock(ask, (question, { adapters }) => {
        const { item, key } = question;
        const [feeling] = felt(question, adapters);
        const isRecalled = id === 'genuine' && item.ask !== 'unrelated' && !feeling?.before.includes('Word:');
        const sway = (feeling?.strength ?? 0) * likeness(feeling, item.concept) * (isRecalled ? 8 : 2);
        return [-1.5 + (item.ask === 'purpose' ? 0.5 : -0.5) + sway + 0.7 * noise(key), 0];
      }),
    ];
  },
});
