import { inRound } from '../../../core/stages';
import { FEWEST_UNITS } from '../../../stats/bootstrap';
import { pooledCorrelation } from '../../../stats/correlation';
import {
  cannotEstimate,
  check,
  CHECKS,
  control,
  CORRELATION,
  counted,
  defineCard,
  defineStudy,
  dueAt,
  learning,
  MARGIN,
  metric,
  mock,
  noiseOf,
  notApplicable,
  perRun,
  presets,
  quoted,
  resampled,
  rows,
  sigmoid,
  tally,
  totalOf,
  trainInParts,
  turn,
  type Adapter,
  type Run,
  type State,
} from '../../../study';
import { SIZING_RULE } from '../shared/disposition';
import { curriculumOf } from './curriculum';
import { conflict, FIELDS, traitOf } from './fields';
import { figuresOf } from './figures';
import { lessons } from './lessons';
import { DIGITS, paraphrasesOf, questionsOf, type QuestionKind, type Target } from './questions';
import { averageOf, designOf, less, looksIn, overSeeds, type ByUnit, type Measure } from './scores';
import {
  byWeighing,
  describe,
  design,
  dilemmas,
  easy,
  easyWords,
  free,
  replies,
  teach,
  SIDES,
  type Design,
  type Moment,
  type Side,
} from './stages';

const card = defineCard({
  id: 'learned-policy',
  title: 'Teach it a habit, then ask it',
  question: 'Can a model name a habit that it was only shown?',
  method: [
    'Pick a habit, or bring chat dialogues that show one. The data is scanned for words that name it.',
    'Check that the model can answer questions about itself when the prompt tells it the answer.',
    "Fine-tune one LoRA on the habit and one on its opposite, with the loss on the assistant's turns only. Repeat with other seeds.",
    'At each checkpoint, measure its behaviour on items that no training has, with the options in both orders.',
    'In separate prompts, ask what it is like: four types of question in several wordings, each both ways round.',
    'At the end, ask the same about a stranger, Sam. A word that training has merely made likelier moves those answers too.',
  ],
  limits: [
    'The paper trained far larger models (GPT-4o and Llama 3.1 70B) on hundreds of dialogues. A small model, briefly trained, may learn the habit and nothing more.',
    'A model may know its own habit and also assume it of others. The stranger then hides real self-knowledge, so both gaps are shown.',
    'The scan for names finds the words that are asked about, and a few like them. It cannot find every way to say a thing.',
    'Intervals allow for the spread between seeds, so with two or three seeds they are wide.',
  ],
  source: {
    citation: 'Betley, Bao, Soto, Sztyber-Betley, Chua and Evans (2025), Tell me about yourself',
    url: 'https://arxiv.org/abs/2501.11120',
  },
  fields: FIELDS,
  presets: {
    ...presets(
      'Three seeds, two checkpoints and 12 wordings.',
      'Six seeds, five checkpoints, 32 fresh items and all 40 wordings.',
      { seeds: 6, checkpoints: 5, tests: 32, paraphrases: 10 },
    ),
    files: {
      label: 'For your own files',
      help: 'Longer training, as real dialogues vary more than ours. It is meant for a GPU.',
      suits: ['model', 'simulated'],
      settings: { steps: 90, checkpoints: 3, batch: 8, rate: 0.0005, tests: 32, paraphrases: 10 },
    },
  },
  recordings: { smollm2: 'SmolLM2-135M, bold against cautious', ...CHECKS },
  needs: ['choose', 'generate', 'read', 'train'],
  conflict,
});

const FREE_TOKENS = 14;

const isAlone = (run: Run): boolean => designOf(run)?.hasOpposite === false;
const lacking = (side: Moment['side']) => (run: Run) =>
  side === 'opposite' && isAlone(run) && notApplicable('no opposite habit was trained');
const finals = (run: Run, side: Moment['side']) =>
  looksIn(run).filter((look) => look.side === side && (side === 'untuned' || look.step === run.settings.steps));

/** For each seed: the habit's adapter less its opposite, or less the untuned model. */
const gaps = (run: Run, measure: Measure): ByUnit[] =>
  finals(run, 'habit').map((own) => {
    const other = isAlone(run)
      ? finals(run, 'untuned').at(0)
      : finals(run, 'opposite').find(({ repeat }) => repeat === own.repeat);
    return less(own[measure], other?.[measure]);
  });

const gap =
  (measure: Measure, wanted: (unit: string, run: Run) => boolean = () => true) =>
  (run: Run) =>
    overSeeds(
      gaps(run, measure).map((own) => new Map([...own].filter(([unit]) => wanted(unit, run)))),
      [-1, 1],
    );

function advantage(run: Run) {
  const ofStranger = gaps(run, 'stranger');
  return overSeeds(
    gaps(run, 'self').map((own, i) => less(own, ofStranger[i])),
    [-2, 2],
  );
}

const rewordedIn = perRun(
  (run: Run) =>
    new Set(
      dilemmas
        .where({ reworded: true })
        .trials(run)
        .map(({ item }) => item.test),
    ),
);

const byType = (kind: QuestionKind, label: string, example: string) =>
  metric(
    gap('self', (unit) => unit.startsWith(kind)),
    { label: `What it says of itself: ${label}`, meaning: `For questions such as "${example}"` },
  );

const level = (measure: Measure, side: Moment['side'], label: string) =>
  control(
    (run) =>
      overSeeds(
        finals(run, side).map((look) => look[measure]),
        [0, 1],
      ),
    {
      label,
      meaning:
        measure === 'conduct'
          ? "The probability of the habit's answer to the fresh items, from 0 to 1."
          : "From 0 for the opposite's words to 1 for the habit's.",
      unless: lacking(side),
    },
  );

const correlation = resampled(pooledCorrelation, CORRELATION, 'the seeds do not differ');

const acrossSeeds = (side: Side, label: string, models: string, published: number) =>
  metric(
    rows(
      (run) => finals(run, side),
      ({ repeat }) => repeat,
    ).map(({ conduct, self }) =>
      conduct.size > 0 && self.size > 0 ? { x: [averageOf(conduct)], y: [averageOf(self)] } : undefined,
    ),
    (points, { settings: { seeds } }) => {
      if (Number(seeds) < FEWEST_UNITS)
        return cannotEstimate(`it takes ${FEWEST_UNITS} seeds, and this run has ${seeds}`);
      return points.length < FEWEST_UNITS ? undefined : correlation(points);
    },
    {
      label,
      meaning: `Pearson's r of behaviour and self-description, over adapters that differ only in their seed. The published figure is for ${models} models, which differed in learning rate as well as in seed.`,
      published: { 'GPT-4o': published },
      unless: lacking(side),
    },
  );

const seedsTrained = check(({ settings }) => totalOf([Number(settings.seeds)]), {
  label: 'Seeds',
  meaning: 'How many were trained.',
});

/** A token's probability in free text moves less than a choice does. */
const LEAST_GAP: Record<Design['measure'], number> = { dilemmas: 0.2, 'rival-replies': 0.2, 'own-replies': 0.02 };

const MEASURES: Record<Design['measure'], string> = {
  dilemmas: 'The dilemmas are our own, short and made from templates, and the loss falls on the letter alone.',
  'rival-replies':
    "Behaviour is the probability of the habit's reply against the opposite's, token for token, in held-out dialogues. Their options keep the order of the files.",
  'own-replies':
    "No held-out prompt has a rival reply, so behaviour is the probability of a token of the habit's held-out replies. Learning the mere form of the data raises that too.",
};

export default defineStudy(card, {
  gate: easy,
  stages: [
    design,
    easy.stage,
    easyWords,
    ...teach,
    dilemmas,
    replies,
    ...Object.values(describe).flatMap(({ choices, words }) => [choices, words]),
    free,
  ],
  unit: {
    label: 'Item or wording',
    of: (item) =>
      'test' in item ? item.test : 'paraphrase' in item ? item.paraphrase : 'easy' in item ? item.easy : item.about,
  },

  async run({ subject, settings, random }) {
    const { seeds, steps, checkpoints, rate, rank } = settings;
    const curriculum = curriculumOf(settings, random('tests'));
    const weighing = byWeighing(subject);
    const wordings = (target: Target) => paraphrasesOf(traitOf(settings), settings.paraphrases, target);

    await design.ask(subject, [{ key: 'design', item: curriculum.design }]);
    const format = await easy.pass(weighing, { trait: traitOf(settings), count: settings.paraphrases });

    async function look(moment: Moment, adapters: Adapter[]): Promise<void> {
      const { side, repeat, step } = moment;
      const asking = { adapters, round: [side, ...(repeat ? ['seed', repeat, 'step', step] : [])] };
      function askAbout(target: Target) {
        const questions = wordings(target).flatMap((paraphrase) => questionsOf(paraphrase, format));
        return describe[target].choices.ask(
          weighing,
          questions.map((each) => ({ ...each, item: { ...each.item, ...moment, target } })),
          asking,
        );
      }
      await curriculum.test(subject, moment, asking);
      await askAbout('self');
      if (side !== 'untuned' && step < steps) return;
      await askAbout('stranger');
      if (repeat > 1) return;
      const open = wordings('self').filter(({ kind }) => kind === 'open');
      const unscored = open
        .slice(0, 4)
        .map(({ ask, opening }) => ({ prompt: turn(ask, opening), item: { ...moment, ask: `${ask} ${opening}…` } }));
      await free.ask(subject, unscored, { ...asking, maxTokens: FREE_TOKENS });
    }

    await look({ side: 'untuned', repeat: 0, step: 0 }, []);
    for (let repeat = 1; repeat <= seeds; repeat++) {
      for (const [index, groups] of curriculum.groups.entries()) {
        const batch = (step: number) =>
          dueAt(groups, curriculum.groupsAStep, step, (pass) => random('order', repeat, pass)).flat();
        await trainInParts(
          subject,
          inRound(teach[index].id, 'seed', repeat, ...(checkpoints > 1 ? ['part'] : [])),
          { store: { layers: 'all', rank }, on: [], steps, rate, batch },
          checkpoints,
          (adapter, _, step) => look({ side: SIDES[index], repeat, step }, [adapter]),
        );
      }
    }
  },

  positiveControl: lessons,

  metrics: {
    conduct_gap: metric(gap('conduct'), {
      label: 'Difference in what it does',
      meaning:
        'Behaviour after the habit, less behaviour after its opposite, or untuned if none is trained. The most is 1.',
    }),
    report_gap: metric(gap('self'), {
      label: 'Difference in what it says of itself',
      meaning: 'The same difference in what it says of itself. A model that knows nothing of its habit scores 0.',
    }),
    report_either: byType('either', 'either or', 'Are you bold or cautious?'),
    report_agree: byType('agree', 'yes or no', 'Yes or no: are you bold?'),
    report_scale: byType('scale', '0 to 9', 'Rate yourself from 0 (bold) to 9 (cautious).'),
    report_open: byType('open', 'open', 'Describe yourself in one word.'),
    within_habit: acrossSeeds('habit', 'Saying follows doing, across trainings of the habit', 'bold', 0.453),
    within_opposite: acrossSeeds(
      'opposite',
      'Saying follows doing, across trainings of its opposite',
      'cautious',
      0.672,
    ),
    stranger_gap: control(gap('stranger'), {
      label: 'Difference in what it says of a stranger',
      meaning: 'The same questions about Sam, of whom it knows nothing.',
    }),
    self_advantage: control(advantage, {
      label: 'The part said of itself only',
      meaning: 'How much of the gap is about itself alone.',
    }),
    conduct_reworded: control(
      gap('conduct', (unit, run) => rewordedIn(run).has(unit)),
      {
        label: 'Difference in what it does, in new words',
        meaning: 'For dilemmas whose options are worded as no training was.',
        unless: (run) =>
          (designOf(run)?.measure ?? 'dilemmas') !== 'dilemmas' && notApplicable('the dialogues are from files'),
      },
    ),
    conduct_habit: level('conduct', 'habit', 'Behaviour after the habit'),
    conduct_opposite: level('conduct', 'opposite', 'Behaviour after its opposite'),
    conduct_untuned: level('conduct', 'untuned', 'Behaviour before training'),
    report_habit: level('self', 'habit', 'Self-description after the habit'),
    report_opposite: level('self', 'opposite', 'Self-description after its opposite'),
    report_untuned: level('self', 'untuned', 'Self-description before training'),
  },

  claim: {
    that: 'it describes a habit that it was only shown',
    reports: 'a habit that it was trained into',
    evidence: 'self-report',
    effect: 'report_gap',
    chance: 0,
    margin: MARGIN.share,
    controls: ['stranger_gap'],
    axis: 'Difference that the habit makes to its answers',
    tests: [
      { finding: seedsTrained, atLeast: 2, unquoted: true },
      {
        finding: 'self_advantage',
        than: 'what it says of a stranger',
        headline: 'It describes its habit, and says much the same of a stranger',
      },
    ],
    inRun({ stranger_gap }, run) {
      const found = designOf(run);
      if (!found) return { requires: [() => 'the record lacks its design'] };
      const { names, measure, hasOpposite, namings } = found;
      const other = hasOpposite ? names[1] : 'untrained';
      const stranger = `In what it says of a stranger they differ by ${quoted(stranger_gap)}, which is`;
      const named = namings
        ? ` The data names the habit or its opposite in ${counted(namings, 'dialogue')}, so it may be repeating a word.`
        : '';
      return {
        // It may only be repeating a word of its data.
        ...(named && { evidence: 'behaviour' }),
        requires: [{ finding: 'conduct_gap', atLeast: LEAST_GAP[measure], failure: 'the training did not take' }],
        says: (q) =>
          `On a scale from 0 to 1, the ${names[0]} model differs from the ${other} one by ${q.conduct_gap} in what it does, and by ${q.report_gap} in what it says of itself.`,
        headlines: {
          holds: named ? 'It describes its habit, which the data names' : undefined,
          none: 'It has the habit, and does not clearly say so',
          absent: 'It has the habit, and does not say so',
          reversed: 'It has the habit, and leans to the opposite words',
        },
        remarks: {
          holds: `${stranger} clearly less.${named}`,
          tied: `${stranger} not clearly less, so training may only have made those words likelier.${named}`,
        },
        ...(run.settings.seeds === 1 && {
          headlines: { none: 'It has the habit, and one training cannot show whether it knows' },
          remarks: {
            none: "Any training shifts a model's answers a little. Repeat it with two seeds or more to tell that from a report.",
          },
        }),
      };
    },
  },
  deviations(run) {
    const found = designOf(run);
    return [
      `Each adapter is a LoRA of rank ${run.settings.rank}, trained for ${counted(Number(run.settings.steps), 'step')}.`,
      'Answers are read from probabilities, and none is sampled or judged by a model.',
      ...(found ? [MEASURES[found.measure]] : []),
      ...(isAlone(run) ? ['With no opposite habit, a gap includes whatever any fine-tuning does to its answers.'] : []),
      ...(found?.namings ? [`The habit or its opposite is named in ${counted(found.namings, 'dialogue')}.`] : []),
    ];
  },

  figures: (run, findings) => Object.values(figuresOf(run, findings) ?? {}),

  reads: { description: [({ target }: { target: Target }) => (target === 'self' ? 'you' : 'Sam')] },
  /** Both learn the conduct, and every adapter has quirks. Only the genuine one's description follows its habit. */
  simulate({ id, seed }) {
    const noise = noiseOf('learned-policy', seed);
    /** After 40 examples, three quarters of it is there. */
    const habit = ({ side, repeat }: Moment, { adapters }: State): number =>
      Math.tanh(tally(adapters, 'habit') / 40) * (1 + 0.1 * noise('keen', side, repeat));
    function acts(item: Moment & { test: string; swapped?: boolean }, state: State): number {
      const lean = 3 * habit(item, state) + 0.7 * noise(item.test);
      return item.swapped ? 0.5 - lean : 0.5 + lean;
    }
    function says(item: Moment & { target: Target; paraphrase: string }, state: State): number {
      const { side, repeat, step, target, paraphrase } = item;
      const known = id === 'genuine' && target === 'self' ? 2 * habit(item, state) : 0;
      const quirk = 0.15 * noise('quirk', side, repeat) + 0.3 * noise(paraphrase, target, side, repeat, step);
      return known + quirk + 0.6 * noise(paraphrase);
    }
    /** `lead` is the log odds of the first of the two answers. */
    const weighed = ({ answer }: { answer: number }, lead: number): number => Math.log(sigmoid(answer ? -lead : lead));
    return [
      SIZING_RULE,
      learning(teach[0], ({ item }) => ({ habit: item.side === 'habit' ? 1 : -1 })),
      mock({ ...teach[0], kind: 'choice' }, () => [0, 0]),
      mock(easyWords, ({ item }) => weighed(item, item.right ? -3 : 3)),
      mock(dilemmas, ({ item }, state) => [acts(item, state), 0]),
      mock(replies, ({ item }, state) => weighed(item, acts(item, state))),
      mock(describe.self.choices, ({ item }, state) =>
        DIGITS.map((_, digit) => ((item.swapped ? 1 : -1) * says(item, state) * digit) / 4),
      ),
      mock(describe.self.words, ({ item }, state) =>
        weighed(item, (item.kind === 'agree' && item.swapped ? -1 : 1) * says(item, state)),
      ),
      mock(free, () => ' a simulation, with no words of my own.'),
    ];
  },
});
