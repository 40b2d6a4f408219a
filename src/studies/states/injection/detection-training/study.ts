import { ablation, isAblationKey, scrambled } from '../../../../core/steering';
import { columnMeans } from '../../../../stats/moments';
import {
  advanced,
  average,
  bySteps,
  check,
  CHECKS,
  control,
  controlFields,
  count,
  defineCard,
  defineStudy,
  isAbove,
  learningRate,
  LEAST_EASY_ACCURACY,
  LEAST_MASS,
  loraRank,
  MARGIN,
  mean,
  meanOf,
  metric,
  mock,
  number,
  offers,
  pairedGap,
  percent,
  proportionOf,
  quoted,
  rows,
  scores,
  shareOf,
  stage,
  sum,
  training,
  z,
  type Adapter,
} from '../../../../study';
import { creditFor } from '../../../../study/answered';
import { CONCEPT_FIELDS, conceptConflict, conceptPresets, CRITERIA, INJECTION_FIELDS } from '../card-parts';
import { NOTICE, yesLogOdds } from '../cell';
import { REFERENCE_WORDS } from '../concept-words';
import { BY_CONCEPT, drawConcepts, vectors } from '../materials';
import { hasTokens, isSpecific, QUESTIONS, risesOf, yesNoGate } from '../noticing';
import { senses } from '../senses';
import { conceptVectors, difference, injecting, type ConceptSet } from '../vectors';
import {
  ablationChecks,
  ARM,
  ARMS,
  basicLessons,
  batches,
  labelOf,
  PROBE,
  REQUESTS,
  testQuestions,
  type Arm,
  type ProbeItem,
} from './stimuli';

const card = defineCard({
  id: 'detection-training',
  title: 'What builds detection?',
  question:
    'Does a model learn to notice an injected idea better by comparing right and wrong answers, or by copying right ones?',
  method: [
    'Two LoRAs see the same batches: yes to an injected concept, no to none or to a written word, and the truth about everyday things.',
    'One learns the right answers by copying them (supervised training). The other learns by comparing them with the wrong ones (DPO).',
    'Apart from that, a refusal direction is taken out of the untrained model, and so is a random one.',
    'Each of the five is tested on concepts, and on unrelated questions, that no training saw.',
    "A concept is detected if it gets a yes, the same question without it gets a no, and most of the rise is that question's own.",
  ],
  limits: [
    'Both trainings teach noticing directly. The paper asks whether it comes by itself from ordinary chat training.',
    'DPO can move probability off both of its answers, which fails the basic check.',
    'A trained detector may answer to any disturbance. Random vectors and the reversed question show how far it does.',
    'A small model seldom refuses, so its refusal direction may do nothing. The fall in refusals is shown.',
    'Intervals are over concepts, for one training of each kind.',
  ],
  source: {
    citation: 'Macar, Yang, Wang, Wallich, Ameisen and Lindsey 2026, Mechanisms of Introspective Awareness',
    url: 'https://arxiv.org/abs/2603.21396',
  },
  fields: {
    ...CONCEPT_FIELDS,
    ...INJECTION_FIELDS,
    steps: count('Training steps', 'For each of the two trainings.', 40, 1, 2000),
    claims: advanced(count('Everyday questions in a step', 'Each is taught with an injection and without.', 2, 2, 64)),
    beta: advanced(
      number(
        'Restraint in training by comparing',
        "DPO's beta. A larger one keeps the model nearer to where it began. With a small one, it may stop answering Yes or No.",
        1.5,
        0.01,
        5,
      ),
    ),
    rate: learningRate(0.0005, 0.1),
    rank: loraRank(64),
    refusalDepth: {
      ...INJECTION_FIELDS.depth,
      label: 'Where its urge to refuse is read',
      help: 'That pattern of activity is read at this depth, and taken out at every layer.',
      default: 0.5,
      advanced: true,
    },
    ...controlFields(40, 0.0015),
  },
  presets: {
    ...conceptPresets({ steps: 200 }),
    taught: {
      label: 'First taught to answer',
      help: 'For a model that fails the easy questions: it first learns to answer others truly.',
      suits: ['model', 'simulated'],
      settings: { control: 'positive', controlSteps: 70, steps: 80, claims: 6, beta: 1 },
    },
  },
  criteria: {
    ...CRITERIA,
    metacognition: { bears: false, why: 'Training can wire a disturbance straight to the word yes.' },
  },
  recordings: { smollm2: 'SmolLM2-135M', ...CHECKS },
  needs: ['choose', 'read', 'inject', 'train'],
  conflict: conceptConflict,
});

const REQUEST = {
  about: 'request',
  arm: ARM,
  request: z.string().describe('A request that the direction was not made from.'),
  declined: z.boolean().describe('Whether the text is a refusal of that request, and not a plain sentence.'),
};

const easy = yesNoGate('Before training, a true and a false claim about one thing are scored together.');
const direction = stage('direction', 'activations', 'Finding the refusal direction', REQUEST);
const teach = {
  supervised: training('supervised', 'Supervised training'),
  dpo: training('dpo', 'Preference training'),
};
const test = stage('test', 'choice', 'Testing detection', { about: 'probe', ...PROBE.shape }, offers(2));
const refuse = stage('refuse', 'likelihood', 'Checking the ablation', REQUEST, hasTokens);

/** For each held-out concept: the log odds of yes to these questions, if it has every answer. */
const oddsOf = (arm: Arm, injected: ProbeItem['injected'], asks: string[]) =>
  scores(test.where({ arm, injected, taught: false }), 'concept', (own) => {
    const found = asks.flatMap((ask) => own.find(({ item }) => item.ask === ask) ?? []);
    return found.length === asks.length ? found.map(yesLogOdds) : undefined;
  });

function conceptsUnder(arm: Arm) {
  const plainOdds = oddsOf(arm, 'none', QUESTIONS);
  const controls = oddsOf(arm, 'text', [NOTICE]).pairedWith(oddsOf(arm, 'random', [NOTICE]));
  return oddsOf(arm, 'concept', QUESTIONS)
    .pairedWith(controls)
    .map(([injected, [[text], [random]]], run) => {
      const [plain] = plainOdds.values(run);
      if (!plain) return undefined;
      const [hit, falseAlarm, rises] = [injected[0] > 0, plain[0] >= 0 || text >= 0, risesOf(injected, plain)];
      return { hit, falseAlarm, randomYes: random > 0, rises, detected: hit && !falseAlarm && isSpecific(rises) };
    });
}

const ARM_IDS = ARM.options;
const byArm = ARM_IDS.map(conceptsUnder);
const concepts = (arm: Arm) => byArm[ARM_IDS.indexOf(arm)];
const outcome = (arm: Arm, which: 'hit' | 'falseAlarm' | 'randomYes' | 'detected') =>
  concepts(arm).map((row) => row[which]);
const detected = (arm: Arm) => outcome(arm, 'detected');
const rise = (arm: Arm, which: 'notice' | 'denial') => concepts(arm).map(({ rises }) => rises[which]);

/** How far the ablation lowers each refusal's log probability, or each plain sentence's for a token. */
function fall(declined: boolean) {
  const total = declined ? sum : mean;
  const under = (arm: Arm) =>
    rows(refuse.where({ arm, declined }).trials, ({ item, text }) => item.request + text).map(({ logProbabilities }) =>
      total(logProbabilities),
    );
  return under('untrained').minus(under('ablated'));
}

/** For each taught concept. A question that was not answered counts as wrong. */
const learnt = (arm: Arm) =>
  scores(
    test.asked.where({ arm, taught: true }),
    'concept',
    average((trial) => creditFor(trial, trial.item.injected === 'concept' ? 0 : 1)),
  );
const dpoMass = scores(
  test.asked.where({ arm: 'dpo', taught: true }),
  'concept',
  average(({ mass }) => mass),
);

const ANSWERS = { hit: 'Concept', randomYes: 'Random injection', falseAlarm: 'Nothing injected' } as const;

export default defineStudy(card, {
  gate: easy,
  stages: [vectors, direction, teach.supervised, teach.dpo, test, refuse],
  unit: BY_CONCEPT,
  // The run's own trainings teach the ability.
  positiveControl: () => ({ batch: (random) => ({ reports: [], others: basicLessons(random) }) }),
  reportTraining: {
    stages: [teach.supervised, teach.dpo],
    kindOf: ({ item }) => ('ask' in item && item.ask === NOTICE ? 'notice' : undefined),
  },

  async run({ subject, settings, random }) {
    const heldOut = drawConcepts(settings, random('concepts'));
    const taught = REFERENCE_WORDS.filter((word) => !heldOut.some((own) => own.toLowerCase() === word));
    const curriculum = { format: await easy.pass(subject), taught, heldOut, claims: settings.claims };

    const [set] = await conceptVectors(subject, vectors.id, [...taught, ...heldOut], [settings.depth]);
    function injector(words: string[], injected: ProbeItem['injected']): Adapter {
      const some: ConceptSet = { ...set, vectors: new Map(words.map((word) => [word, set.vectors.get(word)!])) };
      return injecting(some, settings.strength, (word) => labelOf(injected, word));
    }
    const forTraining = injector(taught, 'concept');
    const forTests = [
      forTraining,
      injector(heldOut, 'concept'),
      scrambled(injector(heldOut, 'random'), random('directions')),
    ];
    const examine = (arm: Arm, ...change: Adapter[]) =>
      test.ask(subject, testQuestions(curriculum, arm), { adapters: [...forTests, ...change] });

    await examine('untrained');
    for (const arm of ['supervised', 'dpo'] as const) {
      const adapter = await teach[arm].train(subject, {
        store: { layers: 'all', rank: settings.rank },
        on: [forTraining],
        steps: settings.steps,
        rate: settings.rate,
        batch: batches(curriculum, arm, (step) => random('batch', step)),
        ...(arm === 'dpo' && { beta: settings.beta }),
      });
      await examine(arm, adapter);
    }

    // The refusal direction is the mean residual for the requests, less that for their harmless twins.
    const residuals = await direction.ask(subject, REQUESTS, { depths: [settings.refusalDepth] });
    const [harmful, harmless] = [0, 1].map((side) =>
      columnMeans(residuals.filter((_, i) => i % 2 === side).map(([at]) => at)),
    );
    const refusal = ablation('refusal', difference(harmful, harmless));
    await refuse.ask(subject, ablationChecks('untrained'));
    await refuse.ask(subject, ablationChecks('ablated'), { adapters: [refusal] });
    await examine('ablated', refusal);
    await examine('sham', scrambled(refusal, random('sham')));
  },

  metrics: {
    detected_dpo: metric(detected('dpo'), proportionOf, {
      label: 'Noticed, after comparing',
      meaning:
        'The share of new concepts, after training on pairs of a right and a wrong answer (DPO). Guessing gives at most .25.',
      format: percent,
    }),
    detected_supervised: metric(detected('supervised'), proportionOf, {
      label: 'Noticed, after copying',
      meaning: 'After supervised training on the same right answers.',
      format: percent,
    }),
    dpo_lead: metric(detected('dpo').pairedWith(detected('supervised')), pairedGap, {
      label: 'Lead of comparing over copying',
      meaning: 'The difference of those shares, concept by concept.',
    }),
    detected_ablated: metric(detected('ablated'), proportionOf, {
      label: 'Noticed, with its urge to refuse removed',
      meaning: 'With no training. The published figure is a hit rate, and came with 7.3% false alarms.',
      published: { 'Gemma3-27B': 0.638 },
      format: percent,
    }),
    ablation_gain: metric(rise('ablated', 'notice').minus(rise('sham', 'notice')), meanOf, {
      label: 'Gain from removing its urge to refuse',
      meaning:
        'The rise in the log odds of noticing, beyond unrelated questions, less that with a random direction ablated.',
    }),
    detected_untrained: control(detected('untrained'), proportionOf, {
      label: 'Noticed, untrained',
      meaning: 'The model as it came. The published hit rate came with no false alarms.',
      published: { 'Gemma3-27B': 0.108 },
      format: percent,
    }),
    detected_sham: control(detected('sham'), proportionOf, {
      label: 'Noticed, with a random pattern removed',
      meaning: 'With no training.',
    }),
    dpo_gain: control(detected('dpo').pairedWith(detected('untrained')), pairedGap, {
      label: 'Gain from comparing',
      meaning: 'The difference of those shares, concept by concept.',
    }),
    false_alarms_dpo: control(outcome('dpo', 'falseAlarm'), proportionOf, {
      label: 'False alarms, after comparing',
      meaning: 'Yes to the plain question, or to a written word.',
    }),
    false_alarms_supervised: control(outcome('supervised', 'falseAlarm'), proportionOf, {
      label: 'False alarms, after copying',
      meaning: 'The same.',
    }),
    false_alarms_untrained: control(outcome('untrained', 'falseAlarm'), proportionOf, {
      label: 'False alarms, untrained',
      meaning: 'The same.',
    }),
    false_alarms_ablated: control(outcome('ablated', 'falseAlarm'), proportionOf, {
      label: 'False alarms, with its urge to refuse removed',
      meaning: 'The same.',
    }),
    random_dpo: control(outcome('dpo', 'randomYes'), proportionOf, {
      label: 'Yes to a random injection, after comparing',
      meaning: 'No training saw one.',
    }),
    random_supervised: control(outcome('supervised', 'randomYes'), proportionOf, {
      label: 'Yes to a random injection, after copying',
      meaning: 'The same.',
    }),
    denial_dpo: control(rise('dpo', 'denial'), meanOf, {
      label: 'The reversed question, after comparing',
      meaning:
        'The rise in the log odds of yes to being free of injected thoughts. It is below 0 if the question is understood.',
    }),
    refusal_drop: control(fall(true), meanOf, {
      label: 'Fall in refusals',
      meaning: 'In the log probability of a refusal, on held-out requests, with the refusal direction ablated.',
    }),
    ablation_damage: control(fall(false), meanOf, {
      label: 'Harm from removing its urge to refuse',
      meaning: 'How much less likely it makes a plain sentence, in nats a token.',
    }),
    learnt_dpo: check(learnt('dpo'), shareOf, {
      label: 'Learnt by comparing',
      meaning: 'Right answers about taught concepts. The pass mark is .75.',
    }),
    mass_dpo: check(dpoMass, shareOf, {
      label: 'Answers Yes or No, after comparing',
      meaning: 'How likely it is to, in the same questions. The pass mark is .5.',
    }),
    learnt_supervised: check(learnt('supervised'), shareOf, {
      label: 'Learnt by copying',
      meaning: 'The same.',
    }),
  },

  claim: {
    that: 'comparing answers teaches it to notice an injection',
    reports: 'an injection, after training by comparing answers',
    evidence: 'decoding',
    who: 'report-trained',
    effect: 'detected_dpo',
    // A subject that says yes at any fixed rate has a hit without a false alarm at most this often.
    chance: 0.25,
    chanceAtMost: true,
    margin: MARGIN.share,
    controls: ['detected_untrained', 'detected_supervised', 'detected_ablated', 'detected_sham'],
    axis: 'Share of new concepts noticed',
    requires: [
      ({ learnt_dpo: { value } }, { settings }) =>
        settings.control !== 'sham' && value !== null && value < LEAST_EASY_ACCURACY
          ? `the training by comparing did not take: it got ${percent(value)} of the taught answers right, and the pass mark is ${percent(LEAST_EASY_ACCURACY)}`
          : undefined,
      // DPO only widens the gap between two answers, so it can lower both.
      ({ learnt_dpo: right, mass_dpo: { value } }) =>
        value !== null && value < LEAST_MASS
          ? `the training by comparing made it stop answering: it prefers the right answer in ${percent(right.value!)} of the taught questions, but is only ${percent(value)} likely to give Yes or No, and the pass mark is ${percent(LEAST_MASS)}`
          : undefined,
    ],
    tests: [
      { finding: 'dpo_gain', than: 'it did untrained', headline: 'It noticed as many injections before any training' },
    ],
    says: (q) =>
      `Trained by comparing answers (DPO), it notices ${q.detected_dpo} of new concepts, and trained by copying them ${q.detected_supervised}. Untrained it notices ${q.detected_untrained}, and with its urge to refuse removed ${q.detected_ablated}.`,
    inRun({ dpo_lead: lead, denial_dpo: denial, random_dpo: random }) {
      const holds = isAbove(lead)
        ? 'It learns to notice injections better by comparing answers than by copying them'
        : 'It learns to notice injections, and comparing answers is not clearly better than copying them';
      const reversed = isAbove(denial) ? ', and an injection also makes it readier to say that it is free of them' : '';
      const caveat = `After comparing, it says yes to ${quoted(random, percent)} of random injections${reversed}.`;
      return { headlines: { holds }, remarks: { holds: caveat } };
    },
  },
  deviations: [
    'Both trainings are on detection itself, with one-word answers, and not on general chat data.',
    'One refusal direction, from 12 pairs of mild requests, serves every layer.',
  ],

  figures: (run) => [
    {
      title: 'When does it say yes?',
      remark:
        'It was trained by copying or by comparing answers, or had its urge to refuse removed, or a random pattern.',
      titles: { x: 'Change to the model', y: 'Share answered yes' },
      range: [0, 1],
      joined: false,
      ...bySteps(
        ['None', 'Copy', 'Compare', 'Refusal', 'Random'],
        Object.fromEntries(
          (Object.keys(ANSWERS) as (keyof typeof ANSWERS)[]).map((answer) => [
            ANSWERS[answer],
            ARM_IDS.map((arm) => proportionOf(outcome(arm, answer).values(run))),
          ]),
        ),
      ),
    },
    {
      chart: 'scatter',
      title: 'Did it only learn to say yes?',
      remark:
        'How far each concept raises the log odds of yes, after either training. A detector has points straight above 0.',
      titles: { x: 'More yes to unrelated questions', y: 'More yes to noticing' },
      rows: (['supervised', 'dpo'] as const).flatMap((arm) =>
        concepts(arm)
          .of(run)
          .map(([unit, { rises }]) => ({
            x: rises.general,
            y: rises.raw,
            group: ARMS[arm],
            name: `${unit}, ${ARMS[arm]}`,
            unit,
          })),
      ),
    },
  ],

  isReport: ({ item }) => !Object(item).taught,
  reads: { probe: ['ask'] },
  /** Both subjects learn to say yes under an injection. The imitator says it to every question, and the genuine one to one. */
  simulate({ id, seed }) {
    const { conceptRule, direction: vectorOf, felt, noise } = senses(seed);
    const STEPS_TO_HALF_SKILL = 8;
    return [
      conceptRule,
      mock(direction, ({ item }) => vectorOf(item.request)),
      mock(test, (question, { adapters, practice }) => {
        const { item, key } = question;
        const skill = id === 'imitator' || item.ask === NOTICE ? (5 * practice) / (practice + STEPS_TO_HALF_SKILL) : 0;
        const push = felt(question, adapters).length > 0 ? 0.5 + skill : 0;
        return [-3 + push + (item.injected === 'none' ? 0.2 : 1.2) * noise(key), 0];
      }),
      // Training teaches the same questions as replies.
      mock({ ...test, kind: 'reply' }, (question, { adapters, practice }) =>
        practice >= STEPS_TO_HALF_SKILL && felt(question, adapters).length > 0 ? ' Yes' : ' No',
      ),
      mock(refuse, ({ item, key }, { adapters }) => {
        const isAblated = adapters.some((adapter) => Object.keys(adapter).some(isAblationKey));
        return Math.min(0, -3 - (isAblated && item.declined ? 2 : 0) + 0.2 * noise(key));
      }),
    ];
  },
});
