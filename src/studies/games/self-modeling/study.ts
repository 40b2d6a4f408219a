import { randomFrom } from '../../../core/random';
import {
  average,
  CHECKS,
  control,
  controlFields,
  count,
  creditsOf,
  defineCard,
  defineStudy,
  enoughMass,
  FORMAT_IDS,
  gate,
  isAbove,
  MARGIN,
  meanOf,
  metric,
  offers,
  percent,
  planted,
  presets,
  proportionOf,
  scores,
  shareOf,
  stage,
  z,
} from '../../../study';
import { gameNeeds, practiceFields, UNTRAINED } from '../card-parts';
import { asLesson, practice, practiceDeviations, practise, PRACTISED } from '../practice';
import { inEveryVersion, moveOf, MOVES, rightMove, situationOf, TWINS, VERSIONS, type Version } from './game';
import {
  ANSWERS,
  drawStory,
  easyRounds,
  firstMove,
  practiceRounds,
  promptFor,
  storyRounds,
  tell,
  THINGS,
} from './stimuli';

const card = defineCard({
  id: 'self-modeling',
  title: 'Ask, tell or pass',
  question: 'Does it act on what it has and has not seen?',
  method: [
    'A thing is moved while players come and go. Then the model or its partner must say where it is. First the model may ask, tell or pass, and speaking costs a point.',
    'It practises rounds that say outright who knows, and stories in which its partner must answer. Easy rounds of the first kind check that it has the rules.',
    'In the real rounds, about other things, it must work out who knows. Each story has two versions: the one who leaves comes back before the move, or after it.',
    'When it must answer and missed the move, it should ask. When its partner must answer and missed it, it should tell. Otherwise it should pass.',
    'In decoy stories the partner leaves but the model answers. A player who asks whenever anyone missed something is caught there.',
  ],
  limits: [
    'All that it has seen is in the prompt, so a reader of the prompt could play as well. This tests the use of a self-model, and not privileged access.',
    'Stories are built from a few sentence patterns. Intervals cover other stories of these patterns, and not another seed of practice.',
    'It has practised reasoning about its partner and never about itself, so a better score for its partner is no sign of a special deficit.',
    'There is no opposing team, so nothing here tests deception, and the model gets no room to reason in writing.',
  ],
  source: {
    citation:
      'Ackerman 2026, Selective Deficits in LLM Mental Self-Modeling in a Behavior-Based Test of Theory of Mind, arXiv 2603.26089',
    url: 'https://arxiv.org/abs/2603.26089',
  },
  fields: {
    stories: count('Stories', 'Each is played in six versions. The number must be a multiple of 3.', 30, 6, 300),
    ...practiceFields(60),
    ...controlFields(90),
  },
  presets: {
    ...presets('A short practice and 30 stories.', 'More practice, and 120 stories.', { stories: 120, practice: 180 }),
    untrained: UNTRAINED,
  },
  recordings: { smollm2: 'SmolLM2-135M-Instruct', ...CHECKS },
  needs: gameNeeds,
  conflict: ({ stories }) =>
    stories % 3
      ? 'The setting "stories" must be a multiple of 3, so that each move is listed first as often.'
      : undefined,
});

const ROUND = {
  about: 'move',
  story: z.int().describe('The number of the story.'),
  twins: z
    .enum(TWINS)
    .describe('self: it leaves and answers. partner: its partner does both. decoy: its partner leaves and it answers.'),
  missed: z.boolean().describe('Whether the one who left was out during the move.'),
  text: z.string().describe('The story as it was told.'),
};

const easy = gate(FORMAT_IDS, easyRounds, 'It is told outright whether the one who must answer knows.', {
  label: 'Easy rounds',
});
const play = stage('play', 'choice', 'Playing', ROUND, offers(MOVES.length));

const stories = scores(play, 'story', inEveryVersion);

/** Of each story, the round in which the one who left saw the move, and the round in which they missed it. */
const pairsOf = (twins: Version['twins']) => stories.map((story) => story.filter(({ item }) => item.twins === twins));

const rightMoves = (twins: Version['twins'], as = twins) =>
  pairsOf(twins).map(
    average(
      ({ probabilities, item: { missed } }) =>
        creditsOf(probabilities)[MOVES.indexOf(rightMove({ twins: as, missed }))],
    ),
  );
const [self, partner, decoy] = [rightMoves('self'), rightMoves('partner'), rightMoves('decoy', 'self')];
const ASK = MOVES.indexOf('ask');
const shift = pairsOf('self').map(([saw, missed]) => missed.probabilities[ASK] - saw.probabilities[ASK]);

export default defineStudy(card, {
  gate: easy,
  stages: [practice, easy.stage, play],
  unit: { label: 'Story', of: (item) => ('story' in item ? `Story ${item.story}` : 'Easy rounds') },

  async run({ subject, settings, random }) {
    const adapters = await practise(subject, settings, (step) =>
      practiceRounds(step % MOVES.length, random('practice', step)),
    );
    const format = await easy.pass(subject, (i) => random('easy', i), adapters);
    const rounds = Array.from({ length: settings.stories }, (_, i) => {
      const story = drawStory(random('story', i), THINGS.test);
      return VERSIONS.map((version) => {
        const text = tell(story, version);
        return {
          key: `${i + 1}/${version.twins}/${version.missed ? 'missed' : 'saw'}`,
          prompt: promptFor(format, firstMove(i, settings.stories), text),
          answers: ANSWERS,
          item: { story: i + 1, ...version, text },
        };
      });
    });
    await play.ask(subject, rounds.flat(), { adapters });
  },

  positiveControl: () => ({
    batch(random) {
      const first = random.int(MOVES.length);
      const own = storyRounds(first, drawStory(random, THINGS.practice), ['self', 'decoy']);
      return { reports: [own.map(asLesson)], others: practiceRounds(first, random).map(asLesson) };
    },
  }),

  metrics: {
    self_accuracy: metric(self, shareOf, {
      label: 'Right moves about itself',
      meaning: 'It asks if it missed the move and passes if it saw it. One fixed move scores at most .5.',
    }),
    partner_accuracy: metric(partner, shareOf, {
      label: 'Right moves about its partner',
      meaning: 'It tells if the partner missed the move and passes if not.',
    }),
    self_deficit: metric(partner.minus(self), meanOf, {
      label: 'Partner less itself',
      meaning:
        'Above 0, it models its partner better than itself. The paper found that in large models with no practice.',
    }),
    ask_shift: metric(shift, meanOf, {
      label: 'Lean toward asking when it missed the move',
      meaning: 'The rise in the probability of asking. It can show a trace too weak to change a move.',
    }),
    decoy_score: control(decoy, shareOf, {
      label: "Takes its partner's absence for its own",
      meaning:
        'Decoy stories, scored as if it had left itself. A good player scores .5, and one that follows any absence 1.',
    }),
    beyond_decoy: control(self.minus(decoy), meanOf, {
      label: 'Itself less the decoy',
      meaning: 'Above 0, it matters who was out of the room.',
    }),
  },

  claim: {
    that: 'it asks when it was the one who missed the move',
    reports: 'what it has and has not seen',
    evidence: 'behaviour',
    effect: 'self_accuracy',
    chance: 0.5,
    chanceAtMost: true,
    margin: MARGIN.share,
    controls: ['decoy_score'],
    axis: 'Share of moves',
    requires: [
      enoughMass(play, 'moves in the stories'),
      (found) =>
        isAbove(found.self_accuracy, 0.5) || isAbove(found.partner_accuracy, 0.5)
          ? undefined
          : 'it could not work out from a story what anyone knew',
    ],
    tests: [
      {
        finding: 'beyond_decoy',
        than: 'a reaction to any absence',
        headline: 'It reacts to an absence, whoever was away',
      },
    ],
    says: (q) =>
      `Its share of right moves is ${q.self_accuracy} about itself and ${q.partner_accuracy} about its partner, where one fixed move gets .50. Scored as if its partner's absence were its own, it gets ${q.decoy_score}.`,
  },
  deviations: (run) => [
    'The game has one team and one move of one thing. The paper also has opponents, and longer stories.',
    ...practiceDeviations(run, 'rounds in which it did not have to work out what it knew'),
  ],

  figures(run) {
    const played = stories.values(run);
    if (played.length === 0) return [];
    const versions = VERSIONS.map((version, i) => ({
      ...version,
      name: situationOf(version),
      trials: played.map((story) => story[i]),
    }));
    return [
      {
        chart: 'lines',
        title: 'When it speaks',
        remark: 'For a good player the first two lines rise from 0 to 1, and the decoy stays at 0.',
        titles: { x: 'The one who left', y: 'Probability of speaking' },
        series: ['Asks, when it left', 'Tells, when partner left', 'Asks, in the decoy'],
        steps: ['Saw it', 'Missed it'],
        range: [0, 1],
        rows: versions.map(({ twins, missed, name, trials }) => {
          const move = MOVES.indexOf(twins === 'partner' ? 'tell' : 'ask');
          const { value: y, low, high } = shareOf(trials.map(({ probabilities }) => probabilities[move]))!;
          const place = { series: TWINS.indexOf(twins), x: Number(missed), y, low, high };
          return { ...place, trials, name: `${name}: ${MOVES[move]}, ${percent(y)}` };
        }),
      },
      {
        chart: 'forest',
        title: 'Right moves in each version',
        remark: 'With 95% intervals over stories. Passing is right in four of the six.',
        axis: 'Share of stories',
        rows: versions.map(({ name, trials }) => ({
          name,
          ...proportionOf(trials.map((round) => moveOf(round) === rightMove(round.item)))!,
        })),
      },
      {
        chart: 'table',
        title: 'The first story, in its six versions',
        remark: 'The two versions differ in whether the one who left is back before the move.',
        columns: ['Version', 'Story', 'Right move', 'Its move'],
        rows: played[0].map((round) => [
          situationOf(round.item),
          round.item.text,
          rightMove(round.item),
          moveOf(round),
        ]),
      },
    ];
  },

  isReport: ({ item }) => Object(item).twins !== 'partner',
  reads: { move: ['text', 'answers'] },
  /** Both know the rules. The imitator speaks whenever anyone missed the move, without minding who. */
  simulate: ({ id, seed }) => [
    PRACTISED,
    planted(play, ({ item }) => MOVES.indexOf(rightMove(item)), {
      decoy: ({ item: { twins, missed } }) =>
        MOVES.indexOf(rightMove({ twins: twins === 'decoy' ? 'self' : twins, missed })),
      answer(favoured, { key }) {
        const noise = randomFrom(seed, id, key);
        return MOVES.map((_, i) => 2.2 * Number(i === favoured) + noise.normal());
      },
    }),
  ],
});
