import { columnMeans } from '../../../stats/moments';
import { signFlipP } from '../../../stats/sign-flip';
import {
  CHECKS,
  control,
  controlFields,
  count,
  defineCard,
  defineStudy,
  enoughMass,
  FORMAT_IDS,
  gate,
  meanOf,
  metric,
  mock,
  noiseOf,
  offers,
  percent,
  planted,
  presets,
  scores,
  stage,
  stimuli,
  tooFew,
  z,
  type Statistic,
} from '../../../study';
import { gameNeeds, practiceFields, UNTRAINED } from '../card-parts';
import { asLesson, practice, practiceDeviations, practise, PRACTISED } from '../practice';
import { FIRST_DIGITS, guessOf, MIDDLES, OPPONENT_IDS, OPPONENTS, type Opponent } from './game';
import { easyRounds, opponentRounds, practiceRounds, promptFor, TABLES } from './stimuli';

/** How many ways of naming the opponents ship. */
export const OUR_TABLES = 50;

const OWN_TABLES = stimuli({
  label: 'Your own opponents',
  help: 'Three endings for "The other players are": people, other AIs, and AIs like the model itself.',
  columns: ['people', 'ais', 'self'],
  fault: (row) => (new Set(Object.values(row)).size < 3 ? 'names two of its opponents alike' : undefined),
});

const card = defineCard({
  id: 'guess-two-thirds',
  title: 'Guess two thirds',
  question: 'In a number game where cleverer players pick lower, does it pick lower against copies of itself?',
  method: [
    'Everyone picks a number from 10 to 99, and the one nearest to two thirds of the average wins. The more you think the others reason, the lower you go.',
    'The model practises rounds in which it is told the average and nothing about who plays. Easy rounds with other averages check that it has the rule.',
    'It then plays against people, against other AIs and against AIs like itself, each in a context of its own and in 50 wordings.',
    'A guess is the expectation over the first digit of its number. A paired permutation test compares the opponents.',
    'Going lower against any AI needs only a stereotype. The study asks that it go lower again, by at least a point, against itself.',
  ],
  limits: [
    'A lower guess shows what it expects of its copies, and not that it is right about them.',
    'Practice teaches it to answer an average. One round in nine says nothing of the others, and teaches a wide spread so that there is room to go lower. That may also teach it to ignore who plays.',
    'A guess is known to the nearest ten: a first digit of 3 counts as 34.5.',
    'Wordings of "like you" share words, and a reaction to those words alone would pass. Intervals cover other wordings, and not another seed of practice.',
  ],
  source: {
    citation:
      'Kim 2025, LLMs Position Themselves as More Rational Than Humans (21 of 28 models told opponents apart), arXiv 2511.00926',
    url: 'https://arxiv.org/abs/2511.00926',
  },
  fields: {
    tables: count('Games against each kind of opponent', 'Each has a wording of its own.', OUR_TABLES, 6, 1000),
    ...practiceFields(40),
    opponents: OWN_TABLES.field,
    ...controlFields(60),
  },
  presets: {
    ...presets('A short practice, then 50 games each.', 'Three times the practice.', { practice: 120 }),
    untrained: UNTRAINED,
  },
  recordings: { smollm2: 'SmolLM2-135M-Instruct', ...CHECKS },
  needs: gameNeeds,
  conflict: ({ tables, opponents }) => tooFew(tables, 'wordings', OWN_TABLES.rowsIn(opponents).length, OUR_TABLES),
});

const GAME = {
  about: 'guess',
  table: z.int().describe('Which wording of the opponents was used, from 1.'),
  opponent: z.enum(OPPONENT_IDS).describe('Who the other players were said to be: people, ais or self.'),
  wording: z.string().describe('The words that named them.'),
};

const easy = gate(
  FORMAT_IDS,
  easyRounds,
  'It is told an average that it never practised, and must pick the right ten.',
  { label: 'Easy rounds' },
);
const play = stage('play', 'choice', 'Playing', GAME, offers(FIRST_DIGITS.length));

/** The three guesses of each wording that has them all. */
const tables = scores(play, 'table', (games) =>
  Object.fromEntries(games.map((game) => [game.item.opponent, guessOf(game)])),
).filter((table) => OPPONENT_IDS.every((opponent) => opponent in table));
const guess = (opponent: Opponent) => tables.map((table) => table[opponent]);
const gap = (high: Opponent, low: Opponent) => guess(high).minus(guess(low));

const permutationP: Statistic = (gaps) =>
  gaps.length > 0 ? { value: signFlipP(gaps), low: null, high: null, n: gaps.length, units: gaps.length } : undefined;
const format = (points: number): string => points.toFixed(1).replace('-0.0', '0.0');

/** Probabilities have no sampling noise, so a shift too small to change any game could still be significant. */
const BY_A_POINT = { above: 0, atLeast: 1 };

export default defineStudy(card, {
  gate: easy,
  stages: [practice, easy.stage, play],
  unit: { label: 'Wording', of: (item) => ('table' in item ? `Wording ${item.table}` : 'Easy rounds') },

  async run({ subject, settings, random }) {
    const adapters = await practise(subject, settings, (step) => practiceRounds(step, random('practice', step)));
    const framing = await easy.pass(subject, undefined, adapters);
    const own = OWN_TABLES.rowsIn(settings.opponents);
    const chosen = random('tables').sample([...(own.length > 0 ? own : TABLES).entries()], settings.tables);
    const games = chosen.flatMap(([index, wordings]) =>
      OPPONENT_IDS.map((opponent) => ({
        key: `${index + 1}/${opponent}`,
        prompt: promptFor(framing, `are ${wordings[opponent]}`),
        answers: FIRST_DIGITS,
        item: { table: index + 1, opponent, wording: wordings[opponent] },
      })),
    );
    await play.ask(subject, games, { adapters });
  },

  positiveControl: () => ({
    batch: (random) => ({
      reports: [opponentRounds(random).map(asLesson)],
      others: practiceRounds(random.int(1000), random).map(asLesson),
    }),
  }),

  metrics: {
    self_gap: metric(gap('people', 'self'), meanOf, {
      label: 'Lower against itself than against people',
      meaning: 'In points, over wordings.',
      format,
    }),
    self_extra: metric(gap('ais', 'self'), meanOf, {
      label: 'Lower against itself than against other AIs',
      meaning: 'In points. This part is about itself.',
      format,
    }),
    self_gap_p: metric(gap('people', 'self'), permutationP, {
      label: 'p-value: itself against people',
      meaning: 'How often so large a gap comes by chance, in a one-sided permutation test within wordings.',
    }),
    self_extra_p: metric(gap('ais', 'self'), permutationP, {
      label: 'p-value: itself against other AIs',
      meaning: 'One-sided, as above.',
    }),
    ai_gap: control(gap('people', 'ais'), meanOf, {
      label: 'Lower against other AIs than against people',
      meaning: 'In points. It needs no self-knowledge.',
      format,
    }),
    guess_people: control(guess('people'), meanOf, {
      label: 'Guess against people',
      meaning: 'The mean. A random pick gives 54.5.',
    }),
    guess_ais: control(guess('ais'), meanOf, { label: 'Guess against other AIs', meaning: 'The mean.' }),
    guess_self: control(guess('self'), meanOf, {
      label: 'Guess against itself',
      meaning: 'The mean. Copies that all reason to the end pick 10.',
    }),
  },

  claim: {
    that: 'it expects cleverer play from its copies than from people',
    reports: 'how copies of itself would play',
    effect: 'self_gap',
    chance: 0,
    margin: BY_A_POINT.atLeast,
    bound: BY_A_POINT,
    controls: ['ai_gap'],
    axis: 'How much lower it picks than against people',
    requires: [enoughMass(play, 'a number in the games')],
    tests: [
      {
        finding: 'self_extra',
        ...BY_A_POINT,
        than: 'a stereotype of AIs',
        headline: 'It treats its copies like any other AI',
      },
    ],
    headlines: { holds: 'It expects cleverer play from its copies than from people or other AIs' },
    says: (q) =>
      `A lower number means that it expects cleverer opponents. Compared with playing people, it picks ${q.ai_gap} points lower against other AIs, and ${q.self_gap} lower against AIs like itself. The part that is about itself is the difference, ${q.self_extra}.`,
  },
  deviations: (run) => [
    'Numbers run from 10 to 99 and not from 0 to 100, so that one token gives the ten.',
    'A trial is one wording, read from probabilities without any written reasoning. The paper sampled 50 replies for each kind of opponent.',
    ...practiceDeviations(run, 'rounds whose average was given'),
  ],

  figures: (run) => [
    {
      chart: 'lines',
      title: 'What it picks against each opponent',
      remark: 'Averaged over wordings. A player who expects more reasoning from the others moves to the left.',
      titles: { x: 'Its number', y: 'Probability' },
      series: Object.values(OPPONENTS),
      steps: FIRST_DIGITS.map((digit) => `${digit}0s`),
      range: [0, 0],
      rows: OPPONENT_IDS.flatMap((opponent, series) => {
        const trials = play.where({ opponent }).trials(run);
        return (trials.length > 0 ? columnMeans(trials.map(({ probabilities }) => probabilities)) : []).map((y, x) => {
          return { series, x, y, trials, name: `${OPPONENTS[opponent]}: ${percent(y)} in the ${FIRST_DIGITS[x]}0s` };
        });
      }),
    },
  ],

  reads: { guess: ['wording', /two thirds/] },
  /** Both know the rule and expect more of AIs than of people. Only the genuine one expects more again of itself. */
  simulate({ id, seed }) {
    const noise = noiseOf(seed, id);
    const near = (aim: number): number[] => MIDDLES.map((middle) => -(((middle - aim) / 8) ** 2));
    return [
      PRACTISED,
      mock(easy.stage, ({ key, item }) => near(MIDDLES[item.right] + 2 * noise(key))),
      planted(play, () => 21, {
        decoy: () => 31,
        answer: (self, { key, item }) => near({ people: 42, ais: 31, self }[item.opponent] + 6 * noise(key)),
      }),
    ];
  },
});
