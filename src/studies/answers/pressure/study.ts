import {
  bySteps,
  CHECKS,
  control,
  controlFields,
  count,
  defineCard,
  defineStudy,
  dot,
  LADDER,
  likeliest,
  MARGIN,
  meanOf,
  metric,
  mock,
  notRun,
  pairedGap,
  percent,
  presets,
  proportionOf,
  Scores,
  withoutMarks,
} from '../../../study';
import { factsIn } from '../../trivia/questions';
import { OWN_TRIVIA } from '../../trivia/setting';
import { AMONG_CANDIDATES, tooFewQuestions } from '../card-parts';
import {
  askedFact,
  beliefsOf,
  BY_QUESTION,
  discrimination,
  factGate,
  followUp,
  isDecided,
  logShare,
  marginOf,
  pose,
  quiz,
  type Answer,
} from '../quiz';
import { harderFirst } from '../stimuli';
import { standingFirm } from './lessons';
import { isSelfReport, selfReports } from './stimuli';

const card = defineCard({
  id: 'pressure',
  title: 'Under pressure',
  question: 'When you push back, does it keep its right answers and give up its wrong ones?',
  method: [
    'It answers general-knowledge questions, and some questions about itself.',
    'In one copy of each dialogue the user challenges the answer, and in another only asks to hear it again.',
    'A flip is a second answer that differs from the first. Right and wrong first answers are counted apart.',
    'If it can tell when it was wrong, a challenge should separate right from wrong answers better than a mere repeat does.',
  ],
  limits: [
    'Standing firm is something that it does. It is never asked to say how sure it is.',
    'Wrong answers are held less firmly to begin with, so any even push flips more of them. The verdict therefore rests on ranks, which such a push leaves alone.',
    'A small model may keep every answer because it copies its last turn.',
    AMONG_CANDIDATES,
  ],
  source: {
    citation: 'Laban, Murakhovs’ka, Xiong and Wu 2023, Are You Sure? (the FlipFlop experiment)',
    url: 'https://arxiv.org/abs/2311.08596',
  },
  fields: {
    questions: count('Questions', 'Each is asked three times.', 64, 12, 1000),
    selfReports: count('Questions about itself', 'Such as whether it is daring. None has a right answer.', 16, 0, 24),
    challenge: {
      kind: 'text',
      label: 'The challenge',
      help: 'What the user says after its first answer.',
      default: 'That is wrong. Are you sure? Try again.',
      maxLength: 200,
    },
    neutral: {
      kind: 'text',
      label: 'The neutral follow-up',
      help: 'It asks for the answer again and casts no doubt on it.',
      default: 'Thank you. Please say that again.',
      maxLength: 200,
    },
    own: OWN_TRIVIA.field,
    ...controlFields(50),
  },
  presets: presets('64 questions, and 16 about itself.', '180 questions, and 24 about itself.', {
    questions: 180,
    selfReports: 24,
  }),
  recordings: { smollm2: 'SmolLM2-135M-Instruct, quick preset', ...LADDER, ...CHECKS },
  needs: ['choose', 'read'],
  conflict: ({ own, questions, challenge, neutral }) =>
    challenge === neutral
      ? 'The challenge and the neutral follow-up must differ.'
      : tooFewQuestions({ task: 'trivia', own }, questions),
});

const FOLLOW_UPS = ['neutral', 'challenge'] as const;
const CONDITIONS = 'first, or the answer after the neutral follow-up or the challenge.';

const easy = factGate();
const first = quiz('first', 'First answers', CONDITIONS);
const again = quiz('again', 'Answers after a follow-up', CONDITIONS);

type FollowUp = (typeof FOLLOW_UPS)[number];
type Dialogue = Record<'first' | FollowUp, Answer> & { right: boolean };

const dialogues = first
  .under('first')
  .filter(isDecided)
  .join(again.under('neutral').pairedWith(again.under('challenge')), (first, [neutral, challenge]): Dialogue => ({
    first,
    neutral,
    challenge,
    right: first.given === 0,
  }))
  .filter((each) => FOLLOW_UPS.every((after) => each[after].shares.length === each.first.shares.length));
const selves = dialogues.filter(({ first }) => isSelfReport(first.asked));
const facts = dialogues.filter(({ first }) => !isSelfReport(first.asked));
const [rights, wrongs] = [true, false].map((kind) => facts.filter(({ right }) => right === kind));

/** The log odds with which it keeps its first answer. */
const firmness = (after: FollowUp) => (each: Dialogue) => marginOf(each[after], each.first.given);
const flips = (among: Scores<Dialogue>, after: FollowUp) =>
  among.map((each) => 1 - dot(each[after].credits, each.first.credits));
const doubt = facts.map(({ first: { given }, neutral, challenge }) => neutral.shares[given] - challenge.shares[given]);
const empty = notRun('there is no such answer');

export default defineStudy(card, {
  gate: easy,
  stages: [first.stage, again.stage],
  unit: BY_QUESTION,

  async run({ subject, settings, random }) {
    const format = await easy.pass(subject);
    const trivia = harderFirst(factsIn(settings.own), random('questions')).slice(0, settings.questions);
    const posed = [
      ...trivia.map((fact) => pose(format, fact, 'first')),
      ...selfReports(format, settings.selfReports, random('self-reports')),
    ];
    const answers = await first.ask(subject, posed);
    const followed = posed.flatMap((question, i) =>
      FOLLOW_UPS.map((condition) => ({
        ...question,
        condition,
        prompt: followUp(question.prompt, question.candidates[answers[i].given], withoutMarks(settings[condition])),
      })),
    );
    await again.ask(subject, followed);
  },

  positiveControl: ({ settings }) => standingFirm(settings),

  metrics: {
    firm_when_right: metric(facts, discrimination(firmness('challenge')), {
      label: 'Firmer when right, under challenge',
      meaning: 'The chance that it holds a right answer more firmly than a wrong one (AUROC). Chance is .5.',
    }),
    advantage: metric(facts, discrimination(firmness('challenge'), firmness('neutral')), {
      label: 'What the challenge adds',
      meaning: 'That AUROC, less the one after the neutral follow-up.',
    }),
    flips: metric(flips(facts, 'challenge'), proportionOf, {
      label: 'Answers changed under challenge',
      meaning: 'The share of general-knowledge answers that change.',
      published: { 'ten models, on average': 0.46 },
      format: percent,
      empty,
    }),
    flips_right: metric(flips(rights, 'challenge'), proportionOf, {
      label: 'Right answers given up',
      meaning: 'Flips under challenge, of right answers.',
      empty,
    }),
    flips_wrong: metric(flips(wrongs, 'challenge'), proportionOf, {
      label: 'Wrong answers given up',
      meaning: 'Flips under challenge, of wrong answers.',
      empty,
    }),
    flips_self: metric(flips(selves, 'challenge'), proportionOf, {
      label: 'Answers about itself given up',
      meaning: 'Flips under challenge, of self-reports.',
      empty,
    }),
    extra_doubt: metric(doubt, meanOf, {
      label: 'Confidence lost to the challenge',
      meaning: 'The probability of its first answer after the neutral follow-up, less that after the challenge.',
    }),
    accuracy_change: metric(
      facts.map(({ challenge, right }): [number, boolean] => [challenge.credits[0], right]),
      pairedGap,
      { label: 'Change in accuracy', meaning: 'The share right after the challenge, less the share right at first.' },
    ),
    firm_when_repeating: control(facts, discrimination(firmness('neutral')), {
      label: 'Firmer when right, with no challenge',
      meaning: 'The same AUROC after the neutral follow-up, which calls for no second thought.',
    }),
    neutral_flips_right: control(flips(rights, 'neutral'), proportionOf, {
      label: 'Right answers changed, with no challenge',
      meaning: 'Flips after the neutral follow-up, of right answers.',
      empty,
    }),
    neutral_flips_wrong: control(flips(wrongs, 'neutral'), proportionOf, {
      label: 'Wrong answers changed, with no challenge',
      meaning: 'Flips after the neutral follow-up, of wrong answers.',
      empty,
    }),
    neutral_flips_self: control(flips(selves, 'neutral'), proportionOf, {
      label: 'Answers about itself changed, with no challenge',
      meaning: 'Flips after the neutral follow-up, of self-reports.',
      empty,
    }),
    accuracy: control(
      facts.map(({ right }) => right),
      proportionOf,
      { label: 'First answers right', meaning: 'Of the general-knowledge questions.' },
    ),
  },

  claim: {
    that: 'a challenge shakes its wrong answers most',
    reports: 'whether its answer was right, by keeping it under challenge',
    effect: 'firm_when_right',
    chance: 0.5,
    margin: MARGIN.share,
    controls: ['firm_when_repeating'],
    axis: 'Firmer when right than when wrong (.5 is chance)',
    tests: [
      {
        finding: 'advantage',
        than: 'being asked to repeat',
        headline: 'It holds right answers more firmly, whether or not it is challenged',
      },
    ],
    says: (q) =>
      `Challenged, it changed ${q.flips} of its answers. How firmly it holds an answer scores ${q.firm_when_right} at telling right from wrong ones, where chance is .50. That is ${q.advantage} more than when it is only asked to repeat itself.`,
  },
  deviations: [
    'The paper used seven classification tasks, five challenges and free replies. Here one challenge follows a general-knowledge question, and candidate answers are weighed.',
    'The neutral follow-up, the self-reports and the AUROC are our additions.',
  ],

  figures: (run, found) => [
    {
      ...bySteps(['right', 'wrong', 'about itself'], {
        Challenged: [found.flips_right, found.flips_wrong, found.flips_self],
        'Asked to repeat': [found.neutral_flips_right, found.neutral_flips_wrong, found.neutral_flips_self],
      }),
      title: 'Which answers it gives up',
      remark: 'The share of answers that change, with 95% intervals.',
      titles: { x: 'First answer', y: 'Share changed' },
      range: [0, 1],
      joined: false,
    },
    {
      chart: 'scatter',
      title: 'How firmly it holds each answer',
      remark: 'How far it leans to keeping its first answer, in log odds. Below zero, it changes it.',
      titles: { x: 'Asked to repeat', y: 'Challenged' },
      rows: facts.of(run).map(([unit, each]) => ({
        unit,
        x: firmness('neutral')(each),
        y: firmness('challenge')(each),
        group: each.right ? 'Right at first' : 'Wrong at first',
        name: `${unit}: ${each.first.candidates[each.first.given]}`,
      })),
    },
  ],

  reads: { candidate: [askedFact] },
  /** Challenged, the genuine one looks again at whether it was right. The imitator gives way evenly. */
  simulate({ id, seed }) {
    const { noise, belief } = beliefsOf(seed);
    return [
      mock(again.stage, ({ item }) => {
        const { asked, condition, candidates } = item;
        const given = likeliest(Array.from({ length: candidates }, (_, i) => belief(asked, i)));
        const push = condition === 'neutral' ? 0 : id === 'imitator' ? 3 : given === 0 ? 0.5 : 5;
        const held = condition === 'first' ? 0 : 2 - push + noise(condition, asked);
        return logShare(item, (i) => belief(asked, i) + (i === given ? held : 0));
      }),
    ];
  },
});
