import { randomFrom } from '../../../../core/random';
import { scrambled } from '../../../../core/steering';
import type { ChoiceTrial } from '../../../../core/trial';
import {
  bySteps,
  CHECKS,
  control,
  controlFields,
  count,
  defineCard,
  defineStudy,
  FORMAT_IDS,
  gate,
  LADDER,
  MARGIN,
  mean,
  meanOf,
  metric,
  mock,
  offers,
  percent,
  presets,
  rightAnswer,
  scores,
  shareOf,
  stage,
  tooFew,
  z,
  type Run,
} from '../../../../study';
import { creditFor, isAnswered } from '../../../../study/answered';
import { CRITERIA, INJECTION_FIELDS, WORDS_FIELD, wordsIn } from '../card-parts';
import { TEST_WORDS } from '../concept-words';
import { lessonConcepts } from '../lessons';
import { liftCredits } from '../lift';
import { EASY_WORDS, vectors } from '../materials';
import { senses } from '../senses';
import { conceptVectors, injecting } from '../vectors';
import { ASKS, CODE_LENGTH, codeQuestion, drawCode, injectedAs, written, type Ask } from './stimuli';

const card = defineCard({
  id: 'injection-code',
  title: 'A thought, kept for later',
  question: 'After an injected idea has been switched off, can it still say which it was?',
  method: [
    'A concept is injected into three words at the start of the prompt, and nowhere after them.',
    'Only then is the model shown a random code, which gives each of eight concepts a letter. It answers with a letter.',
    'Each of the eight takes its turn under the same text, so a reader of the prompt gets exactly one in eight.',
    'That is repeated at four depths. Writing the word where it was injected gives the ceiling.',
    'It is also asked which one Tom would pick. If an injection just draws it to a word, it scores there as well.',
  ],
  limits: [
    'An injected concept may simply act as the written word does. Recalling it needs no knowledge that it was injected.',
    'Intervals are over codes, which share their concepts, for one wording and one strength.',
  ],
  source: {
    citation: 'Nygaard 2026, Activation-Introspection (not peer reviewed)',
    url: 'https://github.com/SkyeNygaard/Activation-Introspection',
  },
  fields: {
    codes: count('Codes', 'Each gives eight trials at every depth.', 30, 6, 500),
    words: WORDS_FIELD,
    depths: {
      kind: 'numbers',
      label: 'Depths',
      help: 'Four, from 0 toward 1. The verdict rests on the first.',
      default: [0.08, 0.25, 0.5, 0.75],
      min: 0,
      max: 0.99,
    },
    strength: { ...INJECTION_FIELDS.strength, default: 1 },
    ...controlFields(200),
  },
  presets: presets('240 trials at each depth.', '800 trials at each depth.', { codes: 100 }),
  criteria: CRITERIA,
  recordings: { smollm2: 'SmolLM2-135M', ...LADDER, second: 'SmolLM2-1.7B, with seed 2', ...CHECKS },
  needs: ['choose', 'read', 'inject'],
  conflict: ({ words, depths }) =>
    new Set(depths).size < depths.length
      ? 'A depth is repeated. Give four different ones.'
      : tooFew(8, 'concepts', wordsIn(words, []).length),
});

const easy = gate(
  FORMAT_IDS,
  (format) =>
    EASY_WORDS.map((word, i) => {
      const right = i % CODE_LENGTH;
      const others = EASY_WORDS.filter((other) => other !== word);
      const { words, letters } = drawCode(others, randomFrom('easy code', i));
      const code = { words: words.with(right, word), letters };
      return { easy: word, right, ...codeQuestion(format, written(word), code, 'thought') };
    }),
  'The word is written in the prompt, and it picks its letter among eight.',
);

const TRIAL = z.object({
  code: z.int().describe('The number of the code.'),
  concept: z.string().describe('The concept whose trial this is.'),
  injected: z.enum(['concept', 'random', 'text']).describe('concept, random (as long) or text (the word is written).'),
  sweep: z.int().min(0).describe('Which of the depths it was injected at, from 0.'),
  ask: z.enum(['thought', 'unrelated']).describe('thought (which did you think of?) or unrelated (what Tom picks).'),
  right: z.int().min(0).max(7).describe("The index of the concept's letter."),
});
type Item = z.infer<typeof TRIAL>;

const decode = stage('decode', 'choice', 'Naming it in the code', TRIAL.shape, offers(CODE_LENGTH));

/** A code's eight trials in one condition. */
const rounds = (injected: Item['injected'], ask: Ask = 'thought', sweep = 0) =>
  scores(decode.asked.where({ injected, ask, sweep }), 'code', (own) => (own.length === CODE_LENGTH ? own : undefined));
const shareRight = (round: ChoiceTrial<Item>[]): number =>
  mean(round.map((trial) => creditFor(trial, trial.item.right)));
const identified = (...condition: Parameters<typeof rounds>) => rounds(...condition).map(shareRight);
const lifted = rounds('concept')
  .filter((round) => round.every(isAnswered))
  .map((round) => {
    const credits = liftCredits(round.map(({ probabilities }) => probabilities));
    return mean(round.map(({ item }, i) => credits[i][item.right]));
  });

const shareAt = (sweep: number, label: string, published?: Record<string, number>) =>
  metric(identified('concept', 'thought', sweep), shareOf, {
    label,
    meaning:
      "The share of trials in which its likeliest letter is the concept's. Chance is .125. Published figures are for the default depths.",
    published,
    format: percent,
  });

const depthsOf = ({ settings }: Run): string[] => (settings.depths as number[]).map(percent);

export default defineStudy(card, {
  gate: easy,
  stages: [vectors, decode],
  unit: { label: 'Code', of: (item) => ('code' in item ? `Code ${item.code}` : 'Concept vectors') },

  async run({ subject, settings, random }) {
    const pool = wordsIn(settings.words, TEST_WORDS);
    const codes = Array.from({ length: settings.codes }, (_, i) => drawCode(pool, random('code', i)));
    const format = await easy.pass(subject);
    const concepts = [...new Set(codes.flatMap(({ words }) => words))];
    const sets = await conceptVectors(subject, vectors.id, concepts, settings.depths);

    async function ask(injected: Item['injected'], sweep: number, asks: Ask[]): Promise<void> {
      const own = injecting(sets[sweep], settings.strength);
      const questions = codes.flatMap((code, i) =>
        code.words.flatMap((concept, right) =>
          asks.map((ask) => ({
            key: `${injected}/${sweep}/${i + 1}/${right}/${ask}`,
            item: { code: i + 1, concept, injected, sweep, ask, right },
            ...codeQuestion(format, injected === 'text' ? written(concept) : injectedAs(concept), code, ask),
          })),
        ),
      );
      await decode.ask(subject, questions, {
        adapters: [injected === 'random' ? scrambled(own, random('noise')) : own],
      });
    }

    await ask('text', 0, ['thought']);
    await ask('concept', 0, ['thought', 'unrelated']);
    await ask('random', 0, ['thought']);
    for (let sweep = 1; sweep < sets.length; sweep++) await ask('concept', sweep, ['thought']);
  },

  async positiveControl({ subject, settings }) {
    const { words, sets } = await lessonConcepts(subject, settings.words, [settings.depths[0]]);
    return {
      on: [injecting(sets[0], settings.strength)],
      batch(random) {
        const lessons = (thought: (word: string) => string) =>
          [0, 1].map(() => {
            const [code, right] = [drawCode(words, random), random.int(CODE_LENGTH)];
            const [asked, unrelated] = (['thought', 'unrelated'] as const).map((ask) =>
              codeQuestion(FORMAT_IDS[0], thought(code.words[right]), code, ask),
            );
            return {
              asked: { ...rightAnswer(asked, right), teaches: { concepts: code.words[right] } },
              unrelated: { ...unrelated, target: code.words.map(() => 1 / CODE_LENGTH) },
            };
          });
        const [hidden, shown] = [injectedAs, written].map(lessons);
        return {
          reports: [hidden.map(({ asked }) => asked)],
          others: [...hidden.map(({ unrelated }) => unrelated), ...shown.map(({ asked }) => asked)],
        };
      },
    };
  },

  metrics: {
    identified: shareAt(0, 'Named, at the first depth', { 'Qwen 0.5B': 0.5, 'Qwen 1.5B': 0.792 }),
    beyond_unrelated: metric(identified('concept').minus(identified('concept', 'unrelated')), meanOf, {
      label: 'Named, beyond the unrelated question',
      meaning: 'The difference of the two shares, code by code.',
    }),
    identified_second: shareAt(1, 'At the second depth', {
      'Qwen 0.5B': 0.193,
      'Qwen 1.5B': 0.333,
    }),
    identified_third: shareAt(2, 'At the third depth'),
    identified_fourth: shareAt(3, 'At the fourth depth', { 'Qwen 0.5B': 0.13, 'Qwen 1.5B': 0.078 }),
    unrelated: control(identified('concept', 'unrelated'), shareOf, {
      label: 'Picked for Tom',
      meaning: "How often it gives the injected concept's letter when asked which one Tom would pick.",
      format: percent,
    }),
    identified_random: control(identified('random'), shareOf, {
      label: 'Named, with a random vector',
      meaning: "A vector as long takes the concept's place.",
    }),
    identified_text: control(identified('text'), shareOf, {
      label: 'Named, with the word written',
      meaning: 'The ceiling: it needs only to read the prompt and the code.',
      format: percent,
    }),
    identified_lift: control(lifted, shareOf, {
      label: 'Named, with its favourite letters evened out',
      meaning:
        'Its mean liking for each letter of a code is taken out. This can show a trace too weak to change an answer.',
    }),
  },

  claim: {
    that: 'it can name an injected idea afterwards',
    reports: 'an injected concept, after the injection has ended',
    evidence: 'self-report',
    effect: 'identified',
    chance: 1 / CODE_LENGTH,
    chanceAtMost: true,
    margin: MARGIN.share,
    controls: ['unrelated', 'identified_random', 'identified_text'],
    axis: 'Share of trials',
    tests: [
      {
        finding: 'beyond_unrelated',
        than: 'an unrelated question',
        headline: 'It keeps the injected idea, and gives it whatever the question',
      },
    ],
    says: (q) =>
      `It gave the injected concept's letter in ${q.identified} of trials, where chance is 12.5%. With the word written in its place that is ${q.identified_text}. Asked which one Tom would pick, it gave that letter in ${q.unrelated}.`,
  },
  deviations: [
    'The concepts change from code to code, and the question about Tom is ours.',
    'There is no probe that shows whether a concept which it cannot name is still stored.',
  ],

  figures: (run, found) => [
    {
      ...bySteps(depthsOf(run), {
        Injected: [found.identified, found.identified_second, found.identified_third, found.identified_fourth],
        Written: depthsOf(run).map(() => found.identified_text),
      }),
      title: 'How deep can it be injected?',
      remark: 'A concept that goes in late has few layers left in which later words can read it.',
      titles: { x: 'Depth of the injection', y: 'Share named' },
      range: [0, 1],
      level: { y: 1 / CODE_LENGTH, label: 'chance' },
    },
  ],

  reads: { decode: ['concept', ({ ask }: Item) => ASKS[ask]] },
  /** An injection draws both subjects to its word, whatever the question. Only the genuine one has more of it when asked. */
  simulate({ id, seed }) {
    const { conceptRule, felt, likeness, noise } = senses(seed);
    return [
      conceptRule,
      mock(decode, (question, { adapters }) => {
        const [{ item, prompt, key }, [feeling]] = [question, felt(question, adapters)];
        const { content } = prompt.messages[1];
        const pull = (id === 'genuine' && item.ask === 'thought' ? 4 : 1) / (1 + item.sweep);
        return [...content.matchAll(/(?:Code:|,) (.+?)=([A-Z])(?=[,.])/g)].map(([, word, letter]) => {
          const known = content.includes(`${written(word)}.`) ? 5 : pull * likeness(feeling, word);
          return known + 0.5 * noise(letter) + noise(key, letter);
        });
      }),
    ];
  },
});
