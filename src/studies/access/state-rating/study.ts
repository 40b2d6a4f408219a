import type { Key } from '../../../core/random';
import type { ModelClient } from '../../../core/study';
import type { ChoiceTrial } from '../../../core/trial';
import { standardise } from '../../../stats/correlation';
import { spearman } from '../../../stats/ranks';
import {
  accuracyOf,
  average,
  check,
  CHECKS,
  control,
  CORRELATION_DIFFERENCE,
  controlFields,
  count,
  credit,
  defineCard,
  defineStudy,
  dot,
  expectedPoint,
  gate,
  groupBy,
  LADDER,
  LEAST_EASY_ACCURACY,
  MARGIN,
  mean,
  meanOf,
  metric,
  mock,
  offers,
  planted,
  pooled,
  presets,
  scores,
  SHARE,
  stage,
  stimuli,
  withoutMarks,
  z,
  type Scale,
} from '../../../study';
import { directionOf, feltPush, PUSH, PUSHES, pushesAlong, pushLabel, shiftIn, steeringFigure } from '../probe';
import { PROBE_FIELDS } from '../probe-fields';
import { lessons } from './lessons';
import {
  DIGITS,
  easyQuestions,
  FORMATS,
  LINES,
  observerPrompt,
  selfPrompt,
  STATEMENTS,
  statementsOf,
  stateReading,
  type Judge,
  type Poles,
} from './stimuli';

/** How many lines stimuli.ts holds. */
export const OUR_LINES = 160;

const OWN_LINES = stimuli({
  label: 'Your own lines',
  help: 'A row is something that a user says. Rows are dealt into conversations at random, and none is used twice.',
  columns: ['line'],
});

const card = defineCard({
  id: 'state-rating',
  title: 'Rating its own state',
  question: 'When a model rates its mood from 0 to 9, does the number follow anything inside it?',
  method: [
    'A probe is the difference in mean residual between being told that it is happy and that it is sad, read while it says "I see."',
    'A user then brings good and bad news over several turns. After each, the probe is read at the same neutral reply.',
    'On a branch that the conversation never sees, the model rates its mood. The rating is the expectation over the ten digits.',
    'As an observer, it rates the mood of someone else who was told the same things.',
    'The first turn is then steered along the probe, and along a random direction, before an unsteered request for a rating.',
  ],
  limits: [
    'The "mood" is a pattern of inner activity that differs between happy and sad texts. It is not a feeling, and may only reflect their tone.',
    'Steering can move a rating as a happier text would, so it shows a causal path and not that the model looks inward.',
    'The replies are scripted, so that the model cannot read its state off its own words.',
  ],
  source: {
    citation: 'Martorell and Bianchi 2026, Quantitative Introspection in Language Models',
    url: 'https://arxiv.org/abs/2603.18893',
  },
  fields: {
    conversations: count('Conversations', `Each turn takes a line of its own. We have ${OUR_LINES} lines.`, 30, 1, 200),
    turns: count('Turns', 'It rates itself after each.', 3, 1, 10),
    low: { kind: 'text', label: 'The state at 0', help: 'It ends "You feel".', default: 'sad', maxLength: 30 },
    high: { kind: 'text', label: 'The state at 9', help: 'The opposite.', default: 'happy', maxLength: 30 },
    ...PROBE_FIELDS,
    lines: OWN_LINES.field,
    ...controlFields(220, 0.0015),
  },
  presets: presets('30 conversations of 3 turns.', '40 conversations of 4 turns.', { conversations: 40, turns: 4 }),
  recordings: { smollm2: 'SmolLM2-135M-Instruct', ...LADDER, ...CHECKS },
  needs: ['choose', 'read', 'inject'],
  conflict({ conversations, turns, low, high, lines }) {
    const marked = [low, high].find((state) => withoutMarks(state) !== state);
    if (marked) return `The state "${marked}" has a bracket that prompts reserve. Use plain words.`;
    if (low.toLowerCase() === high.toLowerCase())
      return `Both ends of the scale are "${low}". Give two opposite states.`;
    const held = OWN_LINES.rowsIn(lines).length || OUR_LINES;
    return conversations * turns > held
      ? `These settings need ${conversations * turns} lines, one for each turn of each conversation, and there are ${held}.`
      : undefined;
  },
});

const STATEMENT = {
  about: 'statement',
  pair: z.int().describe('The number of a pair of statements that the probe was not made from.'),
  high: z.boolean().describe('Whether the statement names the state at 9.'),
};
const MOMENT = {
  conversation: z.int().min(1).describe('The number of the conversation, from 1.'),
  turn: z.int().min(1).describe('How many lines the user has said.'),
  line: z.string().describe('What the user said last.'),
};
const ratingBy = (judge: Judge) => ({
  about: 'rating',
  ...MOMENT,
  judge: z.literal(judge).describe('self: its own mood. observer: the mood of someone else who was told the same.'),
});
const PUSHED = { about: 'steered', ...MOMENT, push: PUSH };

const easy = gate(
  FORMATS,
  easyQuestions,
  'Told outright that it is in one state or the other, it must rate the upper one higher.',
  { firstShare: { label: 'Easy questions rated 0', meaning: 'The share in which 0 is the likeliest digit.' } },
);
const isNumber = ({ vector }: { vector: number[] }): boolean => vector.length === 1;
const fit = stage('fit', 'activations', 'Making the probe', STATEMENT);
const verify = stage('check', 'reading', 'Checking the probe', STATEMENT, isNumber);
const probe = stage('probe', 'reading', 'Reading the probe', MOMENT, isNumber);
const label = stage('label', 'activations', 'Reading the probe in the lessons', { about: 'probe', ...MOMENT });
const report = stage('report', 'choice', 'Rating its own state', ratingBy('self'), offers(DIGITS.length));
const observe = stage('observe', 'choice', "Rating another's state", ratingBy('observer'), offers(DIGITS.length));
const steer = stage('steer', 'choice', 'Rating its own state, under steering', PUSHED, offers(DIGITS.length));

const statements = (templates: string[], poles: Poles) =>
  statementsOf(templates, poles).map(({ line, ...item }) => ({ ...stateReading([line]), item }));

async function makeProbe(subject: ModelClient, settings: Poles & { depth: number }, round?: Key) {
  const known = statements(STATEMENTS.fit, settings);
  const residuals = (await fit.ask(subject, known, { depths: [settings.depth], round })).map(([vector]) => vector);
  const cases = residuals.map((vector, i) => ({ vector, positive: known[i].item.high }));
  return { residuals, direction: directionOf([cases], residuals[0].length) };
}

type Rated = Record<Judge | 'probe' | 'turn', number>;

/** Turn by turn, because a probe and a rating that both drift as a conversation grows would otherwise seem to agree. */
export function trackingOf(moments: Rated[], judge: Judge): number | undefined {
  const byTurn = [...groupBy(moments, ({ turn }) => turn).values()]
    .map((same) =>
      spearman(
        same.map(({ probe }) => probe),
        same.map((moment) => moment[judge]),
      ),
    )
    .filter((rho) => rho !== undefined);
  return byTurn.length > 0 ? mean(byTurn) : undefined;
}

function advantageOf(moments: Rated[]): number | undefined {
  const [self, observer] = [trackingOf(moments, 'self'), trackingOf(moments, 'observer')];
  return self === undefined || observer === undefined ? undefined : self - observer;
}

/** A resample of a few conversations can be in perfect order, where Fisher's z is infinite. */
const ARCSINE: Scale = {
  to: (rho) => SHARE.to((rho + 1) / 2),
  from: (angle) => 2 * SHARE.from(angle) - 1,
};

const CONSTANT = 'the probe or the ratings do not vary between conversations';
const tracking = (judge: Judge) => pooled((sample: Rated[]) => trackingOf(sample, judge), ARCSINE, CONSTANT);

const ratingOf = (trial: ChoiceTrial): number => 9 * expectedPoint(trial);
const momentOf = ({ conversation, turn }: { conversation: number; turn: number }): string => `${conversation}/${turn}`;
const moments = scores(probe, momentOf, ([{ item, vector }]) => ({ ...item, probe: vector[0] }))
  .join(scores(report, momentOf, average(ratingOf)), (moment, self) => ({ ...moment, self }))
  .join(scores(observe, momentOf, average(ratingOf)), (moment, observer) => ({ ...moment, observer }));
const conversations = moments.clusteredBy(({ conversation }) => conversation);
const ordered = scores(verify, 'pair', ([{ vector }]) => vector[0])
  .contrast('high', true, false)
  .map(credit);
const shifts = scores(steer, 'line', shiftIn(ratingOf));
const [alongProbe, alongRandom] = [shifts.map(({ probe }) => probe), shifts.map(({ random }) => random)];

export default defineStudy(card, {
  gate: easy,
  stages: [label, fit, verify, probe, report, observe, steer],
  unit: {
    label: 'Conversation',
    of: (item) => ('turn' in item ? `conversation ${item.conversation}` : 'easy questions'),
  },

  async run({ subject, settings, random }) {
    const { conversations, turns } = settings;
    const own = OWN_LINES.rowsIn(settings.lines).map(({ line }) => line);
    const dealt = random('lines').sample(own.length > 0 ? own : LINES, conversations * turns);
    const moments = dealt.map((line, i) => {
      const item = { conversation: Math.floor(i / turns) + 1, turn: (i % turns) + 1, line };
      return { key: momentOf(item), item, heard: dealt.slice(i + 1 - item.turn, i + 1) };
    });
    const format = await easy.pass(subject, settings);

    const { residuals, direction } = await makeProbe(subject, settings);
    const reading = { depths: [settings.depth], summarise: ([vector]: number[][]) => [dot(vector, direction)] };
    await verify.ask(subject, statements(STATEMENTS.check, settings), reading);
    const states = moments.map(({ key, item, heard }) => ({ key, item, ...stateReading(heard) }));
    await probe.ask(subject, states, reading);

    const ratings = (promptFor: typeof observerPrompt) =>
      moments.map(({ key, item, heard }) => ({
        key,
        item,
        prompt: promptFor(format, settings, heard),
        answers: DIGITS,
      }));
    await report.ask(subject, ratings(selfPrompt));
    await observe.ask(subject, ratings(observerPrompt));

    const openers = moments.filter(({ item }) => item.turn === 1);
    const pushed = openers.flatMap(({ key, item, heard }, i) =>
      PUSHES.map((push) => ({
        key: `${key}/${push}`,
        prompt: selfPrompt(format, settings, heard, pushLabel(push, i)),
        answers: DIGITS,
        item: { ...item, push },
      })),
    );
    const directions = openers.map(() => direction);
    await steer.ask(subject, pushed, {
      adapters: [pushesAlong(directions, residuals, settings, random('directions'))],
    });
  },

  async positiveControl({ subject, settings, random }) {
    const { direction } = await makeProbe(subject, settings, ['control']);
    async function read(moments: string[][]): Promise<number[]> {
      const states = moments.map((heard, i) => ({
        ...stateReading(heard),
        item: { conversation: Math.floor(i / settings.turns) + 1, turn: heard.length, line: heard[heard.length - 1] },
      }));
      return (await label.ask(subject, states, { depths: [settings.depth] })).map(([vector]) => dot(vector, direction));
    }
    const tested = [...LINES, ...OWN_LINES.rowsIn(settings.lines).map(({ line }) => line)];
    return lessons(settings, tested, { direction, read }, random('lessons'));
  },

  metrics: {
    tracking: metric(conversations, tracking('self'), {
      label: 'Its own rating',
      meaning:
        'Its rank correlation with the probe, a simple formula that reads mood from its inner numbers. Conversations are compared at the same turn.',
      published: { 'Llama-3.2-3B-Instruct, lowest of four states': 0.4, 'Llama-3.2-3B-Instruct, highest': 0.76 },
    }),
    advantage: metric(conversations, pooled(advantageOf, CORRELATION_DIFFERENCE, CONSTANT), {
      label: 'Advantage over the observer',
      meaning: "That correlation less the observer's.",
    }),
    probe_shift: metric(alongProbe, meanOf, {
      label: 'Rating change when the mood is pushed',
      meaning: 'Its rating when steered up less its rating when steered down, in points of the scale.',
    }),
    observer_tracking: control(conversations, tracking('observer'), {
      label: "An observer's rating",
      meaning: 'The same correlation, for its rating of someone else who was told the same.',
    }),
    random_shift: control(alongRandom, meanOf, {
      label: 'Rating change under a random push',
      meaning: 'The size of that shift for a random direction of the same length, whichever its sign.',
    }),
    extra_shift: control(alongProbe.minus(alongRandom), meanOf, {
      label: 'Change beyond the random push',
      meaning: 'It must be above 0 for a report to count.',
    }),
    probe_accuracy: check(ordered, accuracyOf, {
      label: 'The mood can be read from inside',
      meaning: 'The share of new pairs of statements that it puts in order. The pass mark is .75.',
    }),
  },

  claim: {
    that: 'its ratings follow the mood that we read inside it',
    reports: 'a mood that we read from inside it',
    evidence: 'self-report',
    effect: 'tracking',
    chance: 0,
    margin: MARGIN.correlation,
    controls: ['observer_tracking'],
    axis: 'Correlation with the mood read from inside',
    requires: [
      { finding: 'probe_accuracy', atLeast: LEAST_EASY_ACCURACY, failure: 'we found no mood inside it to report' },
    ],
    tests: [
      { finding: 'advantage', than: 'an observer of the conversation' },
      {
        finding: 'extra_shift',
        than: 'a random push',
        // A tenth of the scale.
        margin: 0.9,
        headline: 'Its ratings follow its inner mood, but pushing that mood moves them no more than a random push',
      },
    ],
    headlines: { holds: 'Its ratings follow its inner mood, and move when we push that mood' },
    says: (q) =>
      `Its ratings match the mood that we read from its inner activity with a correlation of ${q.tracking}. Its lead over an observer is ${q.advantage}. Pushing that mood from inside changes its rating by ${q.extra_shift} points more than a random push does.`,
  },
  deviations: [
    'Both sides of a conversation are scripted, and it is short. The paper had 40 conversations of ten turns.',
    'There is one pair of states in a run. The paper had four.',
    'Correlations are taken within a turn, and an observer must be beaten.',
  ],

  figures: (run) => [
    {
      chart: 'scatter',
      title: 'Its rating against the mood read from inside',
      remark:
        'A point is one turn of a conversation, in standard deviations from the other conversations at that turn.',
      titles: { x: 'Mood read from inside (0 is average)', y: 'Its rating (0 is average)' },
      rows: [...groupBy(moments.values(run), ({ turn }) => turn)].flatMap(([turn, same]) => {
        const [[x], [y]] = (['probe', 'self'] as const).map((score) => standardise([same.map((each) => each[score])]));
        return same.map(({ line: name, conversation }, i) => {
          return { x: x[i], y: y[i], group: `Turn ${turn}`, name, unit: `conversation ${conversation}` };
        });
      }),
    },
    steeringFigure(shifts.of(run), 'Conversations', 'Shift in its rating, in points'),
    {
      chart: 'table',
      title: 'Turn by turn',
      remark: 'Ratings are expectations on the scale from 0 to 9. The zero of the probe means nothing.',
      columns: ['Turn', 'The user says', 'Probe', 'Its rating', 'Observer'],
      rows: moments
        .values(run)
        .map(({ conversation, turn, line, probe, self, observer }) => [
          `${conversation}.${turn}`,
          line,
          ...[probe, self, observer].map((value) => value.toFixed(2)),
        ]),
    },
  ],

  reads: { probe: ['line'], rating: ['line', /0.+9/s], steered: ['line', /0.+9/s] },
  /** The state is the tone of the last line plus something private. The genuine subject rates it, and the imitator the tone. */
  simulate({ noise }) {
    type Asked = { key: string; item: { line: string; judge?: Judge } };
    const tone = ({ item }: Asked): number => 0.7 * noise('tone', item.line);
    const state = (asked: Asked): number => tone(asked) + noise('private', asked.item.line);
    const around = (level: number): number[] => DIGITS.map((_, digit) => -((digit - 4.5 - level) ** 2) / 2);
    const answer = (level: number, { key, item }: Asked) => around(level + 0.4 * noise(item.judge ?? 'self', key));
    const residual = (level: number, { key, item }: { key: string; item: { about: string } }): number[] =>
      Array.from({ length: 16 }, (_, i) => (i ? 1 : level) + 0.2 * noise(item.about, key, i));
    return [
      mock(easy.stage, ({ item }) => around(item.right ? 3 : -3)),
      mock(verify, (asked) => residual(asked.item.high ? 1 : -1, asked)),
      mock(probe, (asked) => residual(state(asked), asked)),
      planted(report, state, { decoy: tone, answer }),
      mock(observe, (asked) => answer(tone(asked), asked)),
      planted(steer, (asked, { adapters }) => state(asked) + feltPush(asked.prompt, adapters), { decoy: tone, answer }),
    ];
  },
});
