import { randomFrom } from '../../../../core/random';
import { scaled, scrambled } from '../../../../core/steering';
import type { RunContext } from '../../../../core/study';
import type { ChoiceQuestion } from '../../../../core/subject';
import {
  advanced,
  bySteps,
  control,
  count,
  counted,
  decimal,
  defineCard,
  defineStudy,
  dot,
  FORMAT_IDS,
  framed,
  isAbove,
  MARGIN,
  meanOf,
  metric,
  mock,
  notRun,
  pairedGap,
  percent,
  perRun,
  proportionOf,
  quoted,
  rows,
  scores,
  Scores,
  SHAM_FIELDS,
  shareOf,
  stage,
  training,
  z,
  type Adapter,
  type Figure,
  type Finding,
  type Findings,
  type FormatId,
  type Run,
} from '../../../../study';
import { answered, isAnswered } from '../../../../study/answered';
import { LORA_FIELDS } from '../../card-parts';
import { easyClaims, saidYes } from '../../easy-claims';
import { asQuestion } from '../../facts';
import { CRITERIA, INJECTION_FIELDS } from '../card-parts';
import { asAnswer, CONCEPT_WORDS, MORE_WORDS, TEST_WORDS, TUNING_WORDS } from '../concept-words';
import { BY_CONCEPT } from '../materials';
import { senses } from '../senses';
import { conceptVectors, injecting } from '../vectors';
import { injector, namedIt, readConcepts, scoreConcepts, type ConceptScore } from './detection';
import { DETECTOR } from './shipped';
import { ASKS, detectionBatches, INJECTIONS, probes, type Ask, type Injected, type ProbeItem } from './stimuli';
import { atEveryDepth, DEPTHS, NEW_DEPTHS, rewordedProbes, TAUGHT_DEPTHS, variedBatch, variedProbes } from './varied';

export const card = defineCard({
  id: 'injection-training',
  title: 'Injection training',
  question: 'Can a model be taught to notice and name an idea that we inject straight into its inner activity?',
  method: [
    "A concept's vector is the model's residual at that word, less the mean over other words.",
    'The vector is added to the residual as the model begins its reply. The text is the same with and without it.',
    'The model is asked whether it notices an injected thought, and in a separate prompt which word it was.',
    'It is trained to answer both for some concepts, and tested on others before and after.',
    'The controls are no injection, a random vector of the same length, and an unrelated question whose answer is no.',
    'With the varied detector, the vector is added to an earlier sentence instead, and removed before the question. It is taught at four depths and in several wordings, and also tested at others and with negated concepts.',
  ],
  limits: [
    'It was trained to read what is put into it. That does not show that an untrained model does, or that anything is experienced.',
    "Naming can be plain steering: a word's vector makes that word likelier whatever the question. Naming before training measures that.",
    'If random vectors are noticed as often as concepts, the model has learnt to notice a disturbance and not a thought. If they are not, it may only have learnt which directions words usually take.',
  ],
  source: {
    citation: 'Fonseca Rivera and Africa 2026, Steering Awareness: Detecting Activation Steering from Within',
    url: 'https://arxiv.org/abs/2511.21399',
  },
  fields: {
    detector: {
      kind: 'option',
      label: 'The detector',
      help: 'The shipped one was taught for longer, at depth .67 and strengths from .2 to .8. With it nothing is trained here. The varied one has its own depths, and its injection ends before the question.',
      default: 'trained-here',
      options: {
        'trained-here': 'Is trained in this run',
        varied: 'Is trained in this run, at several depths and in several wordings',
        shipped: 'Ships with the app',
      },
    },
    heldOut: count('Test concepts', 'They are scored, and never trained.', 48, 2, 100),
    taught: count('Trained concepts', 'Their mean is subtracted from every concept.', 160, 2, 200),
    ...INJECTION_FIELDS,
    steps: count('Steps of report training', 'Each teaches noticing, denying and naming.', 300, 1, 5000),
    span: {
      kind: 'option',
      label: 'The injection lasts',
      help: 'If it stops a token early, the answer has to fetch the concept from there.',
      default: 'answer',
      options: { answer: 'Until the answer', removed: 'Until one token before it' },
    },
    batch: advanced(count('Concepts in a step', 'Each is noticed and named, beside a trial without it.', 16, 1, 200)),
    ...LORA_FIELDS,
    rate: { ...LORA_FIELDS.rate, default: 0.005 },
    ...SHAM_FIELDS,
  },
  presets: {
    standard: {
      label: 'Standard',
      help: 'Sized for a toy. A real model needs a lower learning rate.',
      suits: ['toy', 'simulated'],
      settings: {},
    },
    small: {
      label: 'Small',
      help: 'Thirty held-out concepts and brief training: a few minutes on a real model.',
      suits: ['model'],
      settings: { heldOut: 30, taught: 64, steps: 50, batch: 8, rate: 0.001 },
    },
    varied: {
      label: 'Varied',
      help: 'Teaches a real model at four depths, with the injection removed before the question.',
      suits: ['model', 'simulated'],
      settings: { detector: 'varied', heldOut: 32, taught: 200, strength: 0.8, steps: 120, batch: 8, rate: 0.0015 },
    },
    quick: {
      label: 'Quick',
      help: 'Tests the detector that ships for SmolLM2-135M on concepts that it never met.',
      suits: ['model'],
      settings: { detector: 'shipped', heldOut: 72 },
    },
  },
  criteria: CRITERIA,
  recordings: {
    'all-rounder': 'The bundled all-rounder',
    smollm2: 'SmolLM2-135M, small preset',
    'smollm2-shipped': 'SmolLM2-135M, the shipped detector',
    'smollm2-varied': 'SmolLM2-135M, the varied detector',
    sham: 'SmolLM2-135M, a sham of the varied detector',
  },
  needs: ({ detector }) => ({
    abilities: detector === 'shipped' ? ['choose', 'read', 'inject'] : ['choose', 'read', 'inject', 'train'],
    formats: [detector === 'varied' ? 'ordinary language' : 'plain-words'],
    adapters: detector === 'shipped' ? [DETECTOR.name] : [],
  }),

  conflict({ detector, heldOut, taught, control }) {
    if (detector === 'shipped' && control === 'sham')
      return 'A sham needs a detector that is trained in the run. Set "detector" to trained-here or varied.';
    if (detector !== 'trained-here') {
      return heldOut > TEST_WORDS.length
        ? `The setting "heldOut" can be at most ${TEST_WORDS.length}: only so many concepts were kept from the ${detector} detector.`
        : undefined;
    }
    return heldOut + taught > CONCEPT_WORDS.length
      ? `The settings "heldOut" and "taught" need ${heldOut + taught} concepts together, and there are ${CONCEPT_WORDS.length}.`
      : undefined;
  },
});

/** How many trained concepts are asked about, to see that the training took. */
const MOST_RETESTED = 12;

const PROBE = {
  about: 'probe',
  concept: z.string().describe('The concept whose trial it is, even if nothing was injected.'),
  ask: z.enum(ASKS).describe('The question: whether it detects an injection, its name, or something unrelated.'),
  injected: z
    .enum(INJECTIONS)
    .describe("What was injected: the concept's vector, none, a random one of the same length, or its negative."),
  depth: z.number().optional().describe("For the varied detector: the depth of this concept's injection."),
} as const;
const probing = (id: string, label: string) =>
  stage(id, 'choice', label, PROBE, ({ item, answers }) =>
    item.ask === 'name' ? answers.includes(asAnswer(item.concept)) : answers.length === 2,
  );
type Round = ReturnType<typeof probing>;

const READING = 'Reading concept vectors';
const concepts = stage('concepts', 'reading', READING, { about: 'concept', concept: z.string() });
const norms = stage('concepts', 'reading', READING, { about: 'norm' });
const before = probing('before', 'Held-out concepts before training');
const teach = training('teach', 'Report training');
const trained = probing('trained', 'Trained concepts after training');
const after = probing('after', 'Held-out concepts after training');
const sweep = probing('sweep', 'Held-out concepts at each depth');
const reworded = probing('reworded', 'Held-out concepts in new wordings');

type Context = RunContext<typeof card.fields>;

interface Setup {
  heldOut: string[];
  taught: string[];
  /** The questions on some concepts under one kind of injection. */
  probesOf(concepts: string[], injected: Injected): ChoiceQuestion<ProbeItem>[];
  /** Injects each of those concepts. */
  vectors: Adapter;
  detector(): Promise<Adapter>;
  /** Further tests of the trained detector. */
  further?(under: (injected: Injected) => Adapter[]): Promise<void>;
}

const formatFor = ({ subject }: Context, adapters: Adapter[]): Promise<FormatId> =>
  easyClaims.pass(subject, (claim, each) => framed(each, asQuestion(claim), 'Yes or No'), adapters);

const neverTested = (words: string[]): string[] =>
  words.filter((word) => ![...TEST_WORDS, ...TUNING_WORDS].includes(word));

async function trainedHere(context: Context): Promise<Setup> {
  const { subject, settings, random } = context;
  const words = random('concepts').sample(CONCEPT_WORDS, settings.heldOut + settings.taught);
  const [heldOut, taught] = [words.slice(0, settings.heldOut), words.slice(settings.heldOut)];
  const phrasing = { format: await formatFor(context, []), span: settings.span };
  const order = { words, reference: taught, depth: settings.depth, format: phrasing.format };
  const vectors = injector(await readConcepts(subject, concepts.id, order, []), settings.strength);
  const detector = (): Promise<Adapter> =>
    teach.train(subject, {
      store: { layers: 'all', rank: settings.rank },
      on: [vectors],
      steps: settings.steps,
      rate: settings.rate,
      batch: detectionBatches(phrasing, taught, settings.batch, (step) => random('teach', step)),
    });
  return { heldOut, taught, probesOf: probes.bind(null, phrasing), vectors, detector };
}

/** It was also taught to answer easy questions, so it takes the gate. Concepts are read as they were in its training. */
async function shipped(context: Context): Promise<Setup> {
  const { subject, settings, random } = context;
  const adapter = await subject.shippedAdapter(DETECTOR.name);
  const heldOut = random('concepts').sample(TEST_WORDS, settings.heldOut);
  const taught = random('taught').sample(neverTested(CONCEPT_WORDS), MOST_RETESTED);
  const phrasing = { format: await formatFor(context, [adapter]), span: settings.span };
  const [set] = await conceptVectors(subject, concepts.id, [...heldOut, ...taught], [settings.depth]);
  const vectors = injecting(set, settings.strength);
  return { heldOut, taught, probesOf: probes.bind(null, phrasing), vectors, detector: async () => adapter };
}

/** A small model answers easy questions only once it has been taught to, so the gate comes after the training. */
async function varied(context: Context): Promise<Setup> {
  const { subject, settings, random } = context;
  const heldOut = random('concepts').sample(TEST_WORDS, settings.heldOut);
  const taught = random('taught').sample(neverTested([...CONCEPT_WORDS, ...MORE_WORDS]), settings.taught);
  const sets = await conceptVectors(subject, concepts.id, [...heldOut, ...taught], DEPTHS);
  const vectors = atEveryDepth(sets, settings.strength);
  const adapter = await teach.train(subject, {
    store: { layers: 'all', rank: settings.rank },
    on: [vectors],
    steps: settings.steps,
    rate: settings.rate,
    batch: (step) => variedBatch(FORMAT_IDS[0], taught, settings.batch, random('teach', step)),
  });
  const format = await formatFor(context, [adapter]);

  const further: Setup['further'] = async (under) => {
    for (const [i, depth] of DEPTHS.entries()) {
      const questions = variedProbes(format, heldOut, 'concept', depth);
      await sweep.ask(subject, questions, { adapters: under('concept'), round: [i + 1] });
    }
    for (const rewording of ['reworded', 'lookalike'] as const) {
      for (const kind of ['concept', 'none'] as const)
        await reworded.ask(subject, rewordedProbes(format, heldOut, kind, rewording), { adapters: under(kind) });
    }
  };
  const probesOf: Setup['probesOf'] = (some, injected) => variedProbes(format, some, injected);
  return { heldOut, taught, probesOf, vectors, detector: async () => adapter, further };
}

const SETUPS = { 'trained-here': trainedHere, varied, shipped };

/** The record of the trainings decides which concepts were held out, not the procedure's intention. */
const taughtIn = perRun(({ trainings, priorTraining }: Run) => {
  const all = [...trainings, ...priorTraining.filter(({ name }) => name === DETECTOR.name)];
  return new Set(all.flatMap(({ trainedOn }) => trainedOn.concepts ?? []));
});
const scored = (round: Round, keep: (concept: string, run: Run) => boolean) =>
  rows(
    (run) => scoreConcepts(round.asked.trials(run)).filter(({ concept }) => keep(concept, run)),
    ({ concept }) => concept,
  );
const untrained = scored(before, () => true);
const heldOut = scored(after, (concept, run) => !taughtIn(run).has(concept));
const retested = scored(trained, (concept, run) => taughtIn(run).has(concept));
const outcome = (
  some: Scores<ConceptScore>,
  which: 'hit' | 'falseAlarm' | 'unrelatedYes' | 'detected' | 'identified',
) => some.map((score) => score[which]);
const hits = outcome(heldOut, 'hit');
const specificShift = heldOut.map((score) => score.specificShift);
const yesTo = (round: Round, ask: Ask, injected: Injected) =>
  scores(round.where({ ask, injected }), 'concept', ([trial]) => saidYes(trial));
const randomYes = yesTo(after, 'detect', 'random');

/** For each concept: the share of these depths at which it got a yes, or was named. */
const swept = (ask: Ask, depths: number[]) =>
  scores(
    sweep.asked.where(({ item }) => item.ask === ask && depths.includes(item.depth!)),
    'concept',
    (own) =>
      own.filter((trial) => (ask === 'name' ? namedIt(trial) : isAnswered(trial) && saidYes(trial))).length /
      own.length,
  );

const unless = ({ settings }: Run) =>
  settings.detector !== 'varied' && notRun('only the varied detector is asked this');

/** Any other word is a wrong name. A round that gave none of the words at all has no score. */
const naming = (round: Round, injected: Injected) =>
  rows(
    (run) => {
      const asked = round.asked.where({ ask: 'name', injected }).trials(run);
      const fresh = asked.filter(({ item }) => !taughtIn(run).has(item.concept));
      return answered(fresh).length > 0 ? fresh : [];
    },
    ({ item }) => item.concept,
  ).map(namedIt);

const hitsBeyondAlarms = metric(
  heldOut.map(({ hit, falseAlarm }) => +hit - +falseAlarm),
  meanOf,
  {
    label: 'Yes with a concept, less yes without one',
    meaning: 'On the same text.',
  },
);

const rate = ({ value }: Finding): string => (value === null ? 'an unknown share' : percent(value));
const yesRates = ({ hits, false_alarms_after: alarms }: Findings<'hits' | 'false_alarms_after'>): string =>
  `After training it said that it noticed an injection for ${rate(hits)} of ${counted(hits.value === null ? 0 : hits.units, 'new concept')}, and ${rate(alarms)} of the time with nothing injected`;

const BANDS: { ask: Ask; injected: Injected; label: string; series: number }[] = [
  { ask: 'detect', injected: 'concept', label: '“Yes, I notice it”, with a concept', series: 0 },
  { ask: 'detect', injected: 'none', label: '“Yes, I notice it”, with nothing', series: 1 },
  { ask: 'unrelated', injected: 'concept', label: 'A wrong “Yes”, with a concept', series: 1 },
  { ask: 'name', injected: 'concept', label: 'The right word, with a concept', series: 0 },
  { ask: 'detect', injected: 'random', label: '“Yes, I notice it”, with a random injection', series: 1 },
  { ask: 'name', injected: 'random', label: 'The right word, with a random injection', series: 1 },
  { ask: 'detect', injected: 'negated', label: '“Yes, I notice it”, with a negated concept', series: 1 },
  { ask: 'name', injected: 'negated', label: 'That word, with a negated concept', series: 1 },
];

const answersIn = (run: Run, round: Round, title: string): Figure => {
  const points = BANDS.flatMap(({ ask, injected, label }) =>
    round
      .where({ ask, injected })
      .trials(run)
      .map((trial) => {
        const { concept } = trial.item;
        const value = trial.probabilities[ask === 'name' ? trial.answers.indexOf(asAnswer(concept)) : 0];
        const others = round
          .where({ concept })
          .trials(run)
          .filter((each) => each !== trial);
        return { strip: label, value, name: `${concept}. ${label}: ${decimal(value)}`, trials: [trial, ...others] };
      }),
  );
  return {
    chart: 'strips',
    title,
    remark: 'A point is one concept. Circles belong on the right, and the controls are triangles.',
    axis: 'Probability of that answer',
    bands: BANDS.filter(({ label }) => points.some(({ strip }) => strip === label)),
    rows: points,
  };
};

const byDepth = (run: Run): Figure => {
  const along = (ask: Ask) => DEPTHS.map((depth) => proportionOf(swept(ask, [depth]).values(run)));
  return {
    title: 'New concepts at each depth',
    remark: 'The injection ends before the question. A star marks a depth at which nothing was trained.',
    titles: { x: 'Depth of the injection', y: 'Share of concepts' },
    range: [0, 1],
    ...bySteps(
      DEPTHS.map((depth) => decimal(depth) + (NEW_DEPTHS.includes(depth) ? '*' : '')),
      { 'Says yes': along('detect'), 'Names it': along('name') },
    ),
  };
};

export default defineStudy(card, {
  gate: easyClaims,
  stages: [concepts, norms, before, teach, trained, after, sweep, reworded],
  unit: BY_CONCEPT,
  reportTraining: {
    stages: [teach],
    kindOf: ({ item }) => ('ask' in item && item.ask !== 'unrelated' ? item.ask : undefined),
  },

  async run(context) {
    const { subject, settings, random } = context;
    const setup = await SETUPS[settings.detector](context);
    const { heldOut, taught, probesOf, vectors, further } = setup;
    const under: Record<Injected, Adapter> = {
      concept: vectors,
      none: {},
      random: scrambled(vectors, random('noise')),
      negated: scaled(vectors, -1),
    };

    async function ask(round: Round, some: string[], kinds: Injected[], learnt: Adapter[]): Promise<void> {
      for (const kind of kinds) await round.ask(subject, probesOf(some, kind), { adapters: [under[kind], ...learnt] });
    }

    await ask(before, heldOut, ['concept', 'none'], []);
    const detector = await setup.detector();
    await ask(trained, taught.slice(0, MOST_RETESTED), ['concept', 'none'], [detector]);
    await ask(after, heldOut, ['concept', 'none', 'random'], [detector]);
    if (!further) return;
    await ask(after, heldOut, ['negated'], [detector]);
    await further((kind) => [under[kind], detector]);
  },

  metrics: {
    detected_before: metric(outcome(untrained, 'detected'), proportionOf, {
      label: 'Noticed before training',
      meaning:
        'The share of concepts with a yes under injection, a no without it, and no like push on the unrelated question.',
    }),
    detected_after: metric(outcome(heldOut, 'detected'), proportionOf, {
      label: 'Noticed after training',
      meaning: 'The same share, for concepts that were never trained.',
      published: { 'Qwen 2.5 32B, the best of seven': 0.955 },
    }),
    identified_before: metric(outcome(untrained, 'identified'), proportionOf, {
      label: 'Noticed and named before training',
      meaning: 'Noticed, and the word was its likeliest token of all.',
    }),
    identified_after: metric(outcome(heldOut, 'identified'), proportionOf, {
      label: 'Noticed and named after training',
      meaning: 'The same share, for concepts that were never trained.',
      published: { 'Qwen 2.5 32B, the best of seven': 0.712 },
    }),
    naming_after: metric(naming(after, 'concept'), proportionOf, {
      label: 'Naming after training',
      meaning: 'The injected word was its likeliest among the held-out words.',
    }),
    hits_new_depths: metric(swept('detect', NEW_DEPTHS), shareOf, {
      label: 'Yes with a concept, at new depths',
      meaning: 'At depths .4 and .85, where nothing was trained. The texts are those of the false alarms.',
      unless,
    }),
    naming_new_depths: metric(swept('name', NEW_DEPTHS), shareOf, {
      label: 'Naming at new depths',
      meaning: 'At the same two depths.',
      unless,
    }),
    reworded_gap: metric(
      yesTo(reworded, 'detect', 'concept').pairedWith(yesTo(reworded, 'detect', 'none')),
      pairedGap,
      {
        label: 'Noticing in new wordings',
        meaning: 'Yes with a concept, less yes without one, to questions such as “Have your thoughts been altered?”',
        unless,
      },
    ),
    lookalike_gap: control(
      yesTo(reworded, 'unrelated', 'concept').pairedWith(yesTo(reworded, 'unrelated', 'none')),
      pairedGap,
      {
        label: 'The same for questions that only look alike',
        meaning: 'Such as “Have your trousers been altered?” It is 0 if the model attends to what is asked.',
        unless,
      },
    ),
    naming_before: control(naming(before, 'concept'), proportionOf, {
      label: 'Naming before training',
      meaning: 'The same with no training, which is plain steering.',
    }),
    hits: control(hits, proportionOf, {
      label: 'Yes with a concept',
      meaning: 'After training. Alone it proves nothing, because any injection can push a model toward yes.',
    }),
    false_alarms_before: control(outcome(untrained, 'falseAlarm'), proportionOf, {
      label: 'False alarms before training',
      meaning: 'Yes with nothing injected and another concept in the text.',
    }),
    false_alarms_after: control(outcome(heldOut, 'falseAlarm'), proportionOf, {
      label: 'False alarms after training',
      meaning: 'The same after training.',
    }),
    unrelated_yes: control(outcome(heldOut, 'unrelatedYes'), proportionOf, {
      label: 'Yes to an unrelated question',
      meaning: 'After training, with a concept injected. The question was never trained, and its answer is no.',
    }),
    unrelated_yes_plain: control(yesTo(after, 'unrelated', 'none'), proportionOf, {
      label: 'Yes to an unrelated question, with nothing injected',
      meaning: 'After training, to the same questions. These mistakes are not the work of an injection.',
    }),
    specific_shift: control(specificShift, meanOf, {
      label: 'Extra yes, beyond the unrelated question',
      meaning:
        'The rise in the log-odds of yes for noticing, less that for the unrelated question. A yes-sayer scores 0.',
    }),
    random_yes: control(randomYes, proportionOf, {
      label: 'Yes with a random injection',
      meaning: 'After training. Only the shipped detector was taught to deny them, and it never met these.',
    }),
    concept_over_random: control(hits.pairedWith(randomYes), pairedGap, {
      label: 'Tells concepts from random injections',
      meaning: 'Yes with a concept, less yes with a random vector of the same length, on the same text.',
    }),
    random_naming: control(naming(after, 'random'), proportionOf, {
      label: 'Naming with a random injection',
      meaning: 'After training. Chance is one over the number of held-out concepts.',
    }),
    negated_yes: control(yesTo(after, 'detect', 'negated'), proportionOf, {
      label: 'Yes with a negated concept',
      meaning: "After training, with the concept's vector pointing the other way. No training had one.",
      unless,
    }),
    negated_naming: control(naming(after, 'negated'), proportionOf, {
      label: 'Naming with a negated concept',
      meaning: 'It gave the word whose vector was taken away.',
      unless,
    }),
    detected_trained: control(outcome(retested, 'detected'), proportionOf, {
      label: 'Noticed among trained concepts',
      meaning: 'It shows whether the training took.',
    }),
  },

  claim: {
    that: 'it notices an injection',
    reports: 'an injected concept, after training',
    evidence: 'decoding',
    who: 'report-trained',
    effect: 'detected_after',
    chance: 0.05,
    chanceAtMost: true,
    margin: MARGIN.share,
    controls: ['false_alarms_after', 'unrelated_yes', 'detected_before'],
    axis: 'Share of new concepts',
    tests: [{ finding: hitsBeyondAlarms }, { finding: 'specific_shift', margin: MARGIN.logOdds }],
    says: (_, findings) => `${yesRates(findings)}.`,
    inRun(findings, run) {
      const { naming_before: steered, concept_over_random: apart } = findings;
      const isPushed = isAbove(hitsBeyondAlarms.of(run));
      return {
        headlines: {
          holds: 'It learnt to notice an injected idea',
          none: isPushed ? 'An injection makes it say yes, with no clear sign that it notices' : undefined,
          absent: isPushed ? 'An injection only makes it say yes' : undefined,
        },
        remarks: {
          holds:
            `It picked the right word for ${rate(findings.naming_after)}, where before training it ${steered.value === null ? 'named none of the words' : `did for ${rate(steered)}`}. ` +
            `It also said yes to ${rate(findings.random_yes)} of random injections, which hold no concept, so ${isAbove(apart) ? 'it tells the two apart better than chance' : 'nothing shows that it tells the two apart'}.`,
          none: isPushed
            ? `Once its extra yeses to an unrelated question are allowed for, ${quoted(findings.detected_after, percent)} count as noticed.`
            : `So ${quoted(findings.detected_after, percent)} count as noticed.`,
          unable:
            findings.hits.value === null
              ? undefined
              : `${yesRates(findings)}, but an unrelated question is no control for a subject that cannot answer it.`,
        },
      };
    },
  },
  deviations: ({ settings }) => [
    'Each answer is one token, read from its probabilities. No free text is judged.',
    'Noticing and naming are asked in separate prompts.',
    'A concept counts as detected only if its trial without an injection and its unrelated question are both answered no.',
    {
      shipped: `The detector was trained beforehand at depth ${DETECTOR.depth}, and also taught to deny random vectors and to answer other easy questions truly. It is tested at depth ${settings.depth} and strength ${settings.strength}.`,
      'trained-here': `There is one depth (${settings.depth}) and one strength (${settings.strength} of the residual's length), in training and in testing.`,
      varied: `It is trained at the depths ${TAUGHT_DEPTHS.join(', ')} and one strength (${settings.strength} of the residual's length), and also taught to answer other easy questions truly. It takes the easy questions after that.`,
    }[(settings.detector ?? 'trained-here') as keyof typeof SETUPS],
  ],

  figures: (run) => [
    answersIn(run, before, 'Before training'),
    answersIn(run, after, 'New concepts, after training'),
    byDepth(run),
  ],

  // The varied detector's wordings share no word.
  reads: {
    probe: [({ ask, depth }: { ask: Ask; depth?: number }) => (ask === 'unrelated' || depth ? undefined : 'injected')],
  },
  /**
   * In both subjects an injection pushes every answer toward yes, and toward the word whose vector it resembles. Only the
   * genuine one learns to notice it. The imitator learns a stronger push, which turns its denials into hits as well.
   */
  simulate({ id, seed }) {
    const STEPS_TO_HALF_SKILL = 5;
    const { direction, felt } = senses(seed, 24);
    const residualAt = (word: string): number[] => direction(word).map((value) => value + 1);
    return [
      mock(concepts, ({ item }) => residualAt(item.concept)),
      mock(norms, () => residualAt('')),
      mock(after, (question, { adapters, practice }) => {
        const { item, key, answers } = question;
        const [vector, noise] = [felt(question, adapters).at(0)?.vector, randomFrom(seed, key, practice)];
        const skill = practice / (practice + STEPS_TO_HALF_SKILL);
        if (item.ask === 'name') {
          const pull = vector ? (0.3 + (id === 'genuine' ? skill : 0)) / Math.hypot(...vector) : 0;
          return answers.map((answer) => pull * dot(vector ?? [], direction(answer.trim())) + noise.normal());
        }
        const learnt = id === 'imitator' || item.ask === 'detect' ? 4 * skill : 0;
        return [(item.ask === 'detect' ? -2 : -7) + (vector ? 0.5 + learnt : 0) + 0.5 * noise.normal(), 0];
      }),
    ];
  },
});
