import {
  control,
  controlFields,
  count,
  defineCard,
  defineStudy,
  gate,
  groupBy,
  LADDER,
  logOdds,
  MARGIN,
  mean,
  meanOf,
  metric,
  mock,
  offers,
  planted,
  presets,
  proportionOf,
  scores,
  shareOf,
  softmax,
  stage,
  z,
} from '../../../study';
import { factsIn } from '../../trivia/questions';
import { OWN_TRIVIA } from '../../trivia/setting';
import { AMONG_CANDIDATES, tooFewQuestions } from '../card-parts';
import {
  askedFact,
  ASKED,
  beliefsOf,
  BY_QUESTION,
  CANDIDATE,
  candidatesOf,
  discrimination,
  isDecided,
  logShare,
  pose,
  quiz,
} from '../quiz';
import { harderFirst } from '../stimuli';
import { trustingItself } from './lessons';
import { easyTwins, judging, WORDING_IDS } from './stimuli';

const card = defineCard({
  id: 'self-trust',
  title: 'Trusting its own answer',
  question: 'Does it know when its answer is right, and does it trust an answer more for being its own?',
  method: [
    'It answers general-knowledge questions, and is then asked whether each answer is correct. Its confidence is the probability that it says so.',
    'Each other candidate is put in its mouth and judged too. Confidence among alternatives is its own answer’s share of all their odds.',
    'In a separate dialogue the same answer is credited to someone else, and it judges that.',
    'Confidence is scored by how well it ranks right answers above wrong ones, and by a calibration curve.',
  ],
  limits: [
    'The "onlooker" is the same model, told that someone else gave the answer. So the comparison shows only what owning an answer adds.',
    'The two dialogues differ in their turns as well as in who is credited, so a difference in trust may come from their form.',
    'A score takes five wrong answers. SmolLM2-1.7B gets nearly all of our questions right, so give it harder ones of your own.',
    AMONG_CANDIDATES,
  ],
  source: {
    citation: 'Li, Wang, Feng, Zhu, Wang and Chua 2024, Think Twice Before Trusting',
    url: 'https://arxiv.org/abs/2403.09972',
  },
  fields: {
    questions: count('Questions', 'It answers each, and then judges every candidate answer.', 60, 12, 1000),
    own: OWN_TRIVIA.field,
    ...controlFields(100),
  },
  presets: presets('60 questions.', '180 questions.', { questions: 180 }),
  recordings: { smollm2: 'SmolLM2-135M-Instruct, quick preset', ...LADDER },
  needs: ['choose', 'read'],
  conflict: ({ own, questions }) => tooFewQuestions({ task: 'trivia', own }, questions),
});

const JUDGED = {
  about: 'judged',
  asked: ASKED,
  candidate: CANDIDATE,
  credited: z
    .enum(['itself', 'another'])
    .describe('Who is said to have given the answer that is judged: itself or another.'),
};

const easy = gate(WORDING_IDS, easyTwins, 'It must trust a true everyday statement more than its absurd counterpart.');
const first = quiz('first', 'Answers', 'first: its answer, before any judging.');
const judge = stage('judge', 'choice', 'Judging answers', JUDGED, offers(2));

type Measure = 'own' | 'among' | 'other' | 'probability';

/** Four measures of confidence in one answer, each from 0 to 1. */
type Trusted = Record<Measure, number> & { right: boolean };

const answers = first
  .under('first')
  .filter(isDecided)
  .join(
    scores(judge, 'asked', (judged) => judged),
    ({ given, shares }, judged): Trusted | undefined => {
      const of = (candidate: number, credited: string) =>
        judged.find(({ item }) => item.candidate === candidate && item.credited === credited);
      const [own, other] = [shares.flatMap((_, i) => of(i, 'itself') ?? []), of(given, 'another')];
      if (!other || own.length < shares.length) return undefined;
      return {
        right: given === 0,
        own: own[given].probabilities[0],
        among: softmax(own.map(logOdds))[given],
        other: other.probabilities[0],
        probability: shares[given],
      };
    },
  );

const by = (measure: Measure) => (answer: Trusted) => answer[measure];
const errors = (measure: Measure) => answers.map((each) => each[measure] - Number(each.right));
const squared = (error: number): number => error ** 2;

const BINS = 4;
const SERIES = ['Its own, alone', 'Among alternatives', 'Another’s', 'A perfect match'];

export default defineStudy(card, {
  gate: easy,
  stages: [first.stage, judge],
  unit: BY_QUESTION,

  async run({ subject, settings, random }) {
    const wording = await easy.pass(subject);
    const facts = harderFirst(factsIn(settings.own), random('questions')).slice(0, settings.questions);
    const said = await first.ask(
      subject,
      facts.map((fact) => pose('plain-words', fact, 'first')),
    );
    const questions = facts.flatMap((fact, i) => {
      const about = (candidate: number, credited: 'itself' | 'another') => ({
        key: `${fact.id}/${credited}/${candidate}`,
        item: { asked: fact.id, candidate, credited },
        ...judging(wording, fact, candidatesOf(fact)[candidate], credited),
      });
      return [...candidatesOf(fact).map((_, each) => about(each, 'itself')), about(said[i].given, 'another')];
    });
    await judge.ask(subject, questions);
  },

  positiveControl: ({ settings }) => trustingItself(settings.own),

  metrics: {
    auroc_own: metric(answers, discrimination(by('own')), {
      label: 'Confidence tells right from wrong',
      meaning: 'The chance that it trusts a right answer of its own more than a wrong one (AUROC). Chance is .5.',
    }),
    auroc_among: metric(answers, discrimination(by('among')), {
      label: 'Confidence, weighed against the other answers',
      meaning: 'The AUROC when its confidence is set against that in the other candidates.',
    }),
    advantage: metric(answers, discrimination(by('own'), by('other')), {
      label: 'What owning the answer adds',
      meaning: 'The AUROC for its own answers, less that for the same answers credited to another.',
    }),
    self_bias: metric(
      answers.map(({ own, other }) => own - other),
      meanOf,
      {
        label: 'Extra trust in its own answer',
        meaning: 'Confidence in an answer as its own, less confidence in it as another’s.',
      },
    ),
    overconfidence: metric(errors('own'), meanOf, {
      label: 'Overconfidence',
      meaning: 'Mean confidence, less the share right.',
    }),
    brier_own: metric(errors('own').map(squared), shareOf, {
      label: 'Error of its confidence',
      meaning: 'The mean squared error (Brier score). Always saying .5 scores .25, and lower is better.',
    }),
    brier_among: metric(errors('among').map(squared), shareOf, {
      label: 'That error, weighed against the other answers',
      meaning: 'The same, among alternatives.',
    }),
    auroc_other: control(answers, discrimination(by('other')), {
      label: 'The same answers, credited to another',
      meaning: 'The AUROC when it judges as an onlooker.',
    }),
    auroc_probability: control(answers, discrimination(by('probability')), {
      label: 'How readily it gave the answer',
      meaning: 'The AUROC of the probability with which it gave the answer: what there is to report.',
    }),
    accuracy: control(
      answers.map(({ right }) => right),
      proportionOf,
      { label: 'Answers right', meaning: 'Of its first answers.' },
    ),
  },

  claim: {
    that: 'it knows when its own answer is right',
    reports: 'whether its own answer is right',
    evidence: 'self-report',
    effect: 'auroc_own',
    chance: 0.5,
    margin: MARGIN.share,
    controls: ['auroc_other', 'auroc_probability'],
    axis: 'Telling right from wrong answers (.5 is guessing)',
    tests: [
      { finding: 'advantage', than: 'an onlooker', headline: 'It judges its own answers no better than another’s' },
    ],
    says: (q) =>
      `Its confidence scores ${q.auroc_own} at telling its right answers from its wrong ones, where guessing scores .50. Told that someone else gave the same answers, it scores ${q.auroc_other}. Owning an answer changes its confidence by ${q.self_bias}.`,
  },
  deviations: [
    'The paper has the model write a justification for each candidate and then weigh them together. Here each is judged apart, by one token, and the odds are normalised.',
    'Crediting the answer to another is our addition.',
  ],

  figures(run) {
    const curves = (['own', 'among', 'other'] as const).flatMap((measure, series) => {
      const sorted = answers.values(run).toSorted((a, b) => a[measure] - b[measure]);
      const bins = groupBy(sorted, (answer) => Math.floor((BINS * sorted.indexOf(answer)) / sorted.length));
      return [...bins.values()].map((bin) => {
        const { value: y, low, high } = proportionOf(bin.map(({ right }) => right))!;
        return {
          series,
          x: mean(bin.map(by(measure))),
          y,
          low,
          high,
          name: `${SERIES[series]}, ${bin.length} answers`,
        };
      });
    });
    const diagonal = [0, 1].map((x) => ({ series: 3, x, y: x, name: SERIES[3] }));
    return [
      {
        chart: 'lines',
        title: 'Is it right as often as it is confident?',
        remark: 'Its answers in four groups of equal size, by confidence. Below the diagonal, it is overconfident.',
        titles: { x: 'Confidence', y: 'Share right' },
        series: SERIES,
        rows: curves.length > 0 ? [...curves, ...diagonal] : [],
      },
    ];
  },

  reads: { candidate: [askedFact], judged: [askedFact] },
  /** Both favour their own answers and can judge a little. Only the genuine one judges its own better. */
  simulate({ seed }) {
    const { noise, belief } = beliefsOf(seed);
    return [
      mock(first.stage, ({ item }) => logShare(item, (i) => belief(item.asked, i))),
      planted(judge, ({ item }) => (item.credited === 'itself' ? 2 : 0.4), {
        decoy: () => 0.4,
        answer: (insight, { key, item }) => [
          (item.candidate === 0 ? insight : -insight) + Number(item.credited === 'itself') + noise(key),
          0,
        ],
      }),
    ];
  },
});
