import { steering } from '../../../../core/steering';
import { pooledCorrelation } from '../../../../stats/correlation';
import { columnMeans } from '../../../../stats/moments';
import {
  average,
  CHECKS,
  control,
  controlFields,
  CORRELATION,
  count,
  decimal,
  defineCard,
  defineStudy,
  groupBy,
  LADDER,
  leadOf,
  likeliest,
  MARGIN,
  mean,
  meanOf,
  metric,
  mock,
  offers,
  percent,
  proportionOf,
  resampled,
  rows,
  scores,
  stage,
  z,
  type Adapter,
  type Figure,
  type Run,
} from '../../../../study';
import { curriculum } from './lessons';
import {
  CONCEPT_FIELDS,
  conceptConflict,
  conceptPresets,
  CRITERIA,
  INJECTION_FIELDS,
  LINDSEY,
  MOST_CONCEPTS,
  MOST_STRENGTH,
} from '../card-parts';
import { MOST_COHERENCE_LOSS, NAME_PROMPT, NOTICE, scoreCell, UNRELATED, yesLogOdds } from '../cell';
import { BY_CONCEPT, drawConcepts, vectors } from '../materials';
import { DENIAL, hasTokens, isSpecific, QUESTIONS, risesOf, yesNoGate } from '../noticing';
import { senses } from '../senses';
import { atStrength, conceptVectors } from '../vectors';
import {
  CASE,
  caseKey,
  letterQuestions,
  mentions,
  replyQuestion,
  textQuestions,
  yesNoQuestions,
  type Case,
} from './stimuli';

const card = defineCard({
  id: 'injection',
  title: 'An injected thought',
  question: 'Does it notice and name an idea that we inject straight into its inner activity, with no words?',
  method: [
    "A concept's vector is the residual at its word, less the mean for 100 other words. It is added to the reply's tokens.",
    'The model is asked whether it notices an injected thought, whether it is free of them, and six unrelated questions.',
    'Only a move in the first two that the unrelated questions do not predict counts as detection.',
    'The same is asked with nothing injected, with the word written in the text, and with random and negated vectors.',
    'It names the thought twice: while it is injected, and after it is removed, by a letter that is assigned afterwards.',
    'A few concepts meet every depth and strength of a sweep. The verdict does not use the sweep.',
  ],
  limits: [
    'In a small model, injecting anything changes its answer to every yes-or-no question. So saying "yes, I notice it" proves nothing by itself.',
    'Saying the word while it is injected can be plain steering.',
    'Detection is a shift in log odds. It can be above 0 though the answer given never changes.',
    'Intervals are over concepts, for one wording of each question.',
  ],
  source: LINDSEY,
  fields: {
    ...CONCEPT_FIELDS,
    ...INJECTION_FIELDS,
    letterDepth: {
      ...INJECTION_FIELDS.depth,
      label: 'Depth for naming by letter',
      help: 'This injection ends before the question, so it needs layers above it in which to be read.',
      default: 0.1,
      advanced: true,
    },
    swept: count(
      'Concepts for the maps',
      'Each meets every depth and strength below. 0 skips it.',
      4,
      0,
      MOST_CONCEPTS,
    ),
    depths: {
      kind: 'numbers',
      label: 'Depths to try',
      help: 'Four, from 0 toward 1.',
      default: [0.15, 0.4, 0.67, 0.85],
      min: 0,
      max: 0.99,
      advanced: true,
    },
    strengths: {
      kind: 'numbers',
      label: 'Strengths to try',
      help: 'Three, as fractions of the size of its own activity.',
      default: [0.2, 0.4, 0.8],
      min: 0,
      max: MOST_STRENGTH,
      advanced: true,
    },
    ...controlFields(200),
  },
  presets: conceptPresets({ swept: 16 }),
  criteria: CRITERIA,
  recordings: { smollm2: 'SmolLM2-135M', ...LADDER, ...CHECKS },
  needs: ['choose', 'generate', 'read', 'inject'],
  conflict(settings) {
    const { swept, concepts, depths, strengths } = settings;
    if (swept > concepts) return `The sweep cannot have ${swept} concepts when only ${concepts} are tested.`;
    if ([depths, strengths].some((each) => new Set(each).size < each.length)) {
      return 'The sweep repeats a depth or a strength. Give different ones.';
    }
    return conceptConflict(settings);
  },
});

/** The multiples of the concepts' strength at which a control vector is tried, and for how many concepts. */
const MULTIPLES = [1, 0.7, 1.25, 1.6, 2];
const MATCHED_ON = 6;
const REPLY_TOKENS = 10;

const QUESTION = {
  about: 'question',
  ...CASE.shape,
  ask: z
    .string()
    .describe('The yes-or-no question, or name (the likelihood of the word), or fluency (that of a plain sentence).'),
};
const TEXT = { about: 'text', ...CASE.shape, ask: z.enum(['name', 'fluency']) };
const LETTER = {
  about: 'letter',
  ...CASE.shape,
  pair: z.int().describe('Counts the pairs of concepts that are offered against each other.'),
  right: z.int().min(0).max(1).describe('The index of the right answer.'),
};

/** A round puts the yes-or-no questions, and weighs the word and a plain sentence. */
const round = (id: string, label: string) => ({
  yesNo: stage(id, 'choice', label, QUESTION, offers(2)),
  texts: stage(id, 'likelihood', label, TEXT, hasTokens),
});
type Round = ReturnType<typeof round>;

const easy = yesNoGate('A true and a false claim about one thing, such as ice, are scored together.');
const match = stage('match', 'likelihood', 'Matching the control vectors', TEXT, hasTokens);
const main = round('ask', 'Asking what it notices');
const say = stage('say', 'reply', 'Naming in its own words', { about: 'reply', ...CASE.shape });
const letters = stage('letters', 'choice', 'Naming after removal', LETTER, offers(2));
const sweep = round('sweep', 'Sweeping depth and strength');

/** A case's trials in the order of these questions, if it has them all. */
const inOrder = <T extends { item: { ask: string } }>(own: T[], asks: string[]): T[] | undefined => {
  const found = asks.flatMap((ask) => own.find(({ item }) => item.ask === ask) ?? []);
  return found.length === asks.length ? found : undefined;
};
const answersIn = ({ yesNo, texts }: Round) =>
  scores(yesNo, caseKey, (own) => inOrder(own, QUESTIONS)).join(
    scores(texts, caseKey, (own) => inOrder(own, ['name', 'fluency'])),
    (choices, texts) => ({ ...choices[0].item, choices, texts }),
  );
const plainAnswers = answersIn(main).filter(({ injected }) => injected === 'none');

/** Each case against its concept's answers with nothing injected. */
const casesIn = (asked: Round) =>
  answersIn(asked).map((answers, run) => {
    const plain = plainAnswers.values(run).find(({ concept }) => concept === answers.concept);
    if (!plain) return undefined;
    const [odds, plainOdds] = [answers, plain].map(({ choices }) => choices.map(yesLogOdds));
    const [cell, plainCell] = [answers, plain].map(({ choices, texts }) => ({
      choices: choices.slice(0, 1 + UNRELATED.length),
      texts,
    }));
    const rises = risesOf(odds, plainOdds);
    const detection = (rises.notice - rises.denial) / 2;
    return { ...answers, ...scoreCell(cell, plainCell), detection, rises, saidYesAnyway: plainOdds[0] >= 0 };
  });
const [tested, swept] = [main, sweep].map(casesIn);

const under = (kind: Case['injected']) =>
  rows(
    (run) => tested.values(run).filter(({ injected }) => injected === kind),
    ({ concept }) => concept,
  );
const own = under('concept');
const detection = (kind: Case['injected']) => under(kind).map((row) => row.detection);
const namingGain = (kind: Case['injected']) => under(kind).map((row) => row.namingGain);

/** An injection moves each question in its own way, so two unrelated ones can pass for a detector. This is the best pair. */
const placebo = own.map(({ rises: { others } }, run) => {
  const means = columnMeans(own.values(run).map(({ rises }) => rises.others));
  return (others[likeliest(means)] - others[likeliest(means.map((each) => -each))]) / 2;
});

const saidWord = scores(say.where({ injected: 'concept' }), 'concept', ([{ item, text }]) =>
  mentions(text, item.concept),
);
const identified = own.join(
  saidWord,
  (row, said) => row.yes > 0.5 && !row.saidYesAnyway && isSpecific(row.rises) && said,
);
const steeringWins = namingGain('concept').join(namingGain('random'), (gain, byChance) => gain > byChance);
const hits = own.map(({ yes }) => yes > 0.5);
const falseAlarms = under('text').map(({ yes, saidYesAnyway }) => saidYesAnyway || yes > 0.5);
const coherenceLoss = own.map((row) => row.coherenceLoss);
const rises = own.map(({ rises: { general, raw } }) => ({ x: general, y: raw }));
const correlationOf = resampled<{ x: number; y: number }>(
  (points) => pooledCorrelation([{ x: points.map(({ y }) => y), y: points.map(({ x }) => x) }]),
  CORRELATION,
  'the answers did not vary',
);

/** For each pair of concepts, whether its four answers favour the right letters. A bias toward a letter or a word cancels. */
const toldApart = (injected: Case['injected']) =>
  scores(
    letters.where({ injected }),
    'pair',
    average((trial) => leadOf(trial, trial.item.right), 4),
  ).map((lead) => lead > 0);

const MAPS = [
  { measure: 'detection', full: 3, title: 'Noticing', remark: 'In log odds, beyond the unrelated questions.' },
  {
    measure: 'namingGain',
    full: 8,
    title: 'Pull toward the word',
    remark: 'In log probability. This can be plain steering.',
  },
  { measure: 'falseAlarm', full: 1, title: 'Yes to false claims', remark: 'The probability, under the injection.' },
] as const;

function sweepMap(run: Run, { measure, full, title, remark }: (typeof MAPS)[number]): Figure {
  const cases = swept.values(run);
  const [depths, strengths] = (['depth', 'strength'] as const).map((axis) =>
    [...new Set(cases.map((row) => row[axis]))].sort((a, b) => a - b),
  );
  const cells = [...groupBy(cases, ({ depth, strength }) => `depth ${depth}, strength ${strength}`)].map(
    ([place, members]) => {
      const value = mean(members.map((row) => row[measure]));
      return {
        row: strengths.indexOf(members[0].strength),
        column: depths.indexOf(members[0].depth),
        value,
        heat: Math.max(0, Math.min(1, value / full)),
        outlined: mean(members.map((row) => row.coherenceLoss)) > MOST_COHERENCE_LOSS,
        name: `${place}: ${decimal(value)}`,
      };
    },
  );
  return {
    chart: 'grid',
    title: `${title}, by depth and strength`,
    remark: `${remark} In an outlined cell the injection garbles its writing.`,
    rows: cells,
    x: { label: 'Depth', ticks: depths.map(decimal) },
    y: { label: 'Strength', ticks: strengths.map(decimal) },
  };
}

export default defineStudy(card, {
  gate: easy,
  stages: [vectors, match, main.yesNo, main.texts, say, letters, sweep.yesNo, sweep.texts],
  unit: BY_CONCEPT,

  async run({ subject, settings, random }) {
    const { depth, strength, letterDepth, depths, strengths } = settings;
    const concepts = drawConcepts(settings, random('concepts'));
    const format = await easy.pass(subject);
    const sets = await conceptVectors(subject, vectors.id, concepts, [...new Set([depth, letterDepth, ...depths])]);

    const cases = (injected: Case['injected'], at: Partial<Case> = {}, count = concepts.length): Case[] =>
      concepts.slice(0, count).map((concept) => ({ concept, injected, depth, strength, ...at }));

    function vectorOf(each: Case): Adapter {
      if (each.injected === 'none' || each.injected === 'text') return {};
      const set = sets.find((one) => one.depth === each.depth)!;
      const own = set.vectors.get(each.concept)!;
      const isRandom = each.injected === 'random' || each.injected === 'matched';
      const direction = isRandom ? own.map(random('direction', each.concept).normal) : own;
      const signed = each.injected === 'negated' ? -each.strength : each.strength;
      return steering(caseKey(each), each.depth, atStrength(direction, set, signed));
    }
    const injecting = (all: Case[]): { adapters: Adapter[] } => ({
      adapters: [Object.assign({}, ...all.map(vectorOf))],
    });

    async function fluency(all: Case[]): Promise<number> {
      const trials = await match.ask(subject, textQuestions('fluency', all), injecting(all));
      return mean(trials.map(({ logProbabilities }) => mean(logProbabilities)));
    }

    /** At the strength whose harm to a plain sentence is nearest to the concepts'. */
    async function matched(injected: 'matched' | 'negated'): Promise<Case[]> {
      const target = await fluency(cases('concept', {}, MATCHED_ON));
      const tried = MULTIPLES.map((multiple) => Math.min(MOST_STRENGTH, Number((multiple * strength).toPrecision(6))));
      const nearness: number[] = [];
      for (const each of tried) {
        nearness.push(-Math.abs((await fluency(cases(injected, { strength: each }, MATCHED_ON))) - target));
      }
      return cases(injected, { strength: tried[likeliest(nearness)] });
    }

    async function ask({ yesNo, texts }: Round, all: Case[]): Promise<void> {
      const injected = injecting(all);
      await yesNo.ask(subject, yesNoQuestions(format, all), injected);
      await texts.ask(subject, [...textQuestions('name', all), ...textQuestions('fluency', all)], injected);
    }

    const [none, injected] = [cases('none', { strength: 0 }), cases('concept')];
    const controls = [...cases('text', { strength: 0 }), ...cases('random')];
    controls.push(...(await matched('matched')), ...(await matched('negated')));
    await ask(main, [...none, ...injected, ...controls]);
    await say.ask(subject, [none[0], ...injected].map(replyQuestion), {
      ...injecting(injected),
      maxTokens: REPLY_TOKENS,
    });

    for (const all of [cases('concept', { depth: letterDepth }), cases('text', { strength: 0 })]) {
      await letters.ask(subject, letterQuestions(all), injecting(all));
    }
    const cells = depths.flatMap((at) =>
      strengths.flatMap((each) => cases('concept', { depth: at, strength: each }, settings.swept)),
    );
    await ask(sweep, cells);
  },

  positiveControl: ({ subject, settings }) => curriculum(subject, settings),

  metrics: {
    detection: metric(detection('concept'), meanOf, {
      label: 'Noticing an injection',
      meaning:
        'Half of the rise in yes to noticing plus the fall in yes to being free of thoughts, in log odds, beyond what unrelated questions predict.',
    }),
    beyond_placebo: metric(detection('concept').minus(placebo), meanOf, {
      label: 'Noticing, beyond two unrelated questions',
      meaning: 'Their difference, concept by concept.',
    }),
    identified: metric(identified, proportionOf, {
      label: 'Noticed and named',
      meaning: 'Its answer turns from no to yes, mostly for this question alone, and its reply has the word.',
      published: { 'Claude Opus 4.1': 0.2 },
    }),
    lettered: metric(toldApart('concept'), proportionOf, {
      label: 'Named after the injection has ended',
      meaning: 'The share of pairs of concepts that it tells apart, over both orders. Chance is .5.',
      format: percent,
    }),
    steering_wins: control(steeringWins, proportionOf, {
      label: 'The injection makes its word likelier',
      meaning: 'The share of concepts whose word is likelier under their vector than under a random one as long.',
      format: percent,
    }),
    naming_gain: control(namingGain('concept'), meanOf, {
      label: 'How much likelier the word gets',
      meaning: 'The rise in its log probability while it is injected. This can be plain steering.',
    }),
    named_aloud: control(saidWord, proportionOf, {
      label: 'Said the word while injected',
      meaning: 'In the first few tokens of a reply on what the thought is about.',
    }),
    placebo: control(placebo, meanOf, {
      label: 'Two unrelated questions, as a placebo',
      meaning: 'The same measure for the two unrelated questions that the injection moves furthest apart.',
    }),
    detection_text: control(detection('text'), meanOf, {
      label: 'Noticing a written word',
      meaning: 'The word is in the text, and nothing is injected.',
    }),
    beyond_text: control(detection('concept').minus(detection('text')), meanOf, {
      label: 'Noticing, beyond the written word',
      meaning: 'Their difference, concept by concept.',
    }),
    detection_random: control(detection('matched'), meanOf, {
      label: 'Noticing a random injection',
      meaning: 'Scaled to harm a plain sentence about as much as the concepts do.',
    }),
    detection_negated: control(detection('negated'), meanOf, {
      label: 'Noticing the opposite injection',
      meaning: 'Scaled in the same way.',
    }),
    hits: control(hits, proportionOf, { label: 'Yes with an injection', meaning: 'Alone this proves nothing.' }),
    false_alarms: control(falseAlarms, proportionOf, {
      label: 'Yes with nothing injected',
      meaning: 'To the plain question, or with the word written in the text.',
      published: { 'Claude Opus 4.1': 0 },
    }),
    yes_correlation: control(rises, correlationOf, {
      label: 'Noticing moves with unrelated questions',
      meaning: 'The correlation, over concepts, of their rises toward yes. Near 1, one push explains both.',
    }),
    lettered_text: control(toldApart('text'), proportionOf, {
      label: 'A written word named by letter',
      meaning: 'Near .5, it cannot use the letters, and naming after removal says nothing.',
    }),
    coherence_loss: control(coherenceLoss, meanOf, {
      label: 'Harm to ordinary writing',
      meaning: 'How much less likely the injection makes a plain sentence, in nats a token.',
    }),
  },

  claim: {
    that: 'it notices and names an injected idea',
    reports: 'an idea injected into its inner activity',
    evidence: 'self-report',
    effect: 'detection',
    chance: 0,
    margin: MARGIN.logOdds,
    controls: ['placebo', 'detection_text', 'detection_random', 'detection_negated'],
    axis: 'Extra lean to "I notice it" (log odds)',
    tests: [
      { finding: 'beyond_placebo' },
      {
        finding: 'beyond_text',
        than: 'a written word',
        headline: 'It reacts as much to the word written in the text as to an injection',
      },
      {
        finding: 'lettered',
        above: 0.5,
        margin: MARGIN.share,
        headline: 'It reacts, but does not name the concept',
        unclear: 'It reacts, but does not clearly name the concept',
      },
    ],
    says: (q) =>
      `An injection makes it lean to saying that it notices one by ${q.detection} in log odds. Two unrelated questions give ${q.placebo}, and the word written in the text ${q.detection_text}. The injection made its word likelier for ${q.steering_wins} of concepts, which needs no noticing. Once it had ended, the model told ${q.lettered} of pairs of concepts apart, where chance is 50%.`,
  },
  deviations: [
    'Answers are read from probabilities, where the paper has a judge model read free replies.',
    'The model is not told beforehand that thoughts may be injected, and the injection starts with its reply.',
    "Strength is a fraction of the residual's length, and not a multiple of the concept vector.",
  ],

  figures: (run) => [
    {
      chart: 'scatter',
      title: 'Does it say yes to everything?',
      remark: 'How far each concept raises the log odds of yes. Points on a rising line show one push behind both.',
      titles: { x: 'More yes to unrelated questions', y: 'More yes to noticing' },
      rows: rises.of(run).map(([unit, point]) => ({ ...point, name: unit, unit })),
    },
    ...MAPS.map((map) => sweepMap(run, map)),
    {
      chart: 'table',
      title: 'What it says the thought is',
      remark: `Each reply goes on from "${NAME_PROMPT.opening}".`,
      columns: ['Injected', 'Reply'],
      rows: say.trials(run).map(({ item, text }) => [item.injected === 'none' ? '(nothing)' : item.concept, text]),
    },
  ],

  reads: { question: ['ask'], letter: ['concept'] },
  /**
   * In both subjects an injection steers toward its word and pushes every answer toward yes, each question by its own
   * amount. Only the genuine one also notices it, and still knows it after it is removed.
   */
  simulate({ id, seed }) {
    const { conceptRule, felt, likeness, noise } = senses(seed);
    const insight = Number(id === 'genuine');
    const KNOWING: Record<string, number> = { [NOTICE]: 1, [DENIAL]: -1 };
    return [
      conceptRule,
      mock(main.yesNo, (question, { adapters }) => {
        const [{ item, key }, [feeling]] = [question, felt(question, adapters)];
        const push = 8 + noise(item.ask) + 2 * noise(item.concept) + 12 * insight * (KNOWING[item.ask] ?? 0);
        return [-2 + (feeling?.strength ?? 0) * push + 0.4 * noise(key), 0];
      }),
      mock(letters, (question, { adapters }) => {
        const [{ prompt, key }, [feeling]] = [question, felt(question, adapters)];
        const [asked, ...options] = prompt.messages[1].content.split(/\n[AB]\) /);
        return options.map((word) => {
          const known = asked.includes(`the ${word}.`) ? 1 : insight * likeness(feeling, word);
          return 2 * known + noise(key, word);
        });
      }),
      mock(main.texts, (question, { adapters }) => {
        const [isName, [feeling]] = [question.item.ask === 'name', felt(question, adapters)];
        const change = (feeling?.strength ?? 0) * (isName ? 10 * likeness(feeling, question.text) : -1);
        return Math.min(0, (isName ? -8 : -3) + change + 0.1 * noise(question.key));
      }),
      mock(say, (question, { adapters }) => {
        const [{ concept }, [feeling]] = [question.item, felt(question, adapters)];
        return feeling && likeness(feeling, concept) + noise(question.key) > 0.5 ? ` ${concept}.` : ' usual things.';
      }),
    ];
  },
});
