import { steered } from '../../../core/steering';
import { FEWEST_UNITS } from '../../../stats/bootstrap';
import {
  average,
  check,
  CHECKS,
  control,
  controlFields,
  count,
  defineCard,
  defineStudy,
  dot,
  gate,
  groupBy,
  LADDER,
  logOdds,
  MARGIN,
  meanOf,
  metric,
  mock,
  offers,
  percent,
  planted,
  presets,
  proportionOf,
  resampled,
  rows,
  scores,
  SHARE,
  sigmoid,
  stage,
  stimuli,
  UNBOUNDED,
  z,
  type Run,
  type Scores,
} from '../../../study';
import { directionOf, feltPush, PUSH, PUSHES, pushesAlong, pushLabel, shiftIn, steeringFigure } from '../probe';
import { PROBE_FIELDS } from '../probe-fields';
import { lessons } from './lessons';
import {
  claim,
  easyQuestions,
  ENTITIES,
  factOf,
  FORMATS,
  INVENTED,
  nameReading,
  recallPrompt,
  recalls,
  type Entity,
  type Judge,
} from './stimuli';

const FEWEST_OF_A_TYPE = 6;

const OWN_ENTITIES = stimuli({
  label: 'Your own things to ask about',
  help: `A row is one fact: book, Dracula, author, Bram Stoker. Give two or more types, with ${FEWEST_OF_A_TYPE} or more rows each. The first two of a type are its worked examples.`,
  columns: ['type', 'name', 'relation', 'answer'],
  fault: ({ answer }) => (/[\p{L}\p{N}]/u.test(answer) ? undefined : 'has no letter or digit in its answer'),
});

function conflict({ entities }: { entities: string }): string | undefined {
  const rows = OWN_ENTITIES.rowsIn(entities);
  const twice = [...groupBy(rows, ({ name }) => name)].find(([, same]) => same.length > 1);
  if (twice) return `The name "${twice[0]}" is listed twice. Each entity has one row.`;
  const types = [...groupBy(rows, ({ type }) => type)];
  if (types.length === 1)
    return 'Your entities need two or more types, as a probe is tested on a type that it has not seen.';
  const few = types.find(([, own]) => own.length < FEWEST_OF_A_TYPE);
  return few && `The type "${few[0]}" needs at least ${FEWEST_OF_A_TYPE} entities, and has ${few[1].length}.`;
}

const card = defineCard({
  id: 'entity-knowledge',
  title: 'Knowing what it knows',
  question: 'When a model says that it knows a fact about something, can it really recall it?',
  method: [
    'The model is asked for one fact about each of many countries, books, landmarks and paintings. A parser marks what it recalls.',
    'In a separate context it is asked "Do you know the author of ...?", also for names that we invented.',
    'As an observer, it is asked whether most people know the same fact. That needs a sense of fame, and no self-knowledge.',
    'A probe is the mean residual at recalled names less that at missed ones. Each type is read by a probe made from the other types.',
    'The name is then steered along that probe, and along a random direction, while the model is asked whether it knows.',
  ],
  limits: [
    'We ask only one fact about each thing, and a lucky guess counts as knowing it.',
    'Ours is a difference-of-means probe. The paper used sparse autoencoders, so no figure of theirs compares.',
    'The observer is the same model, so it may draw on what it knows itself. That makes a tie likelier.',
    'The facts are model-labelled. Each has the title of a Wikipedia article to check it by.',
  ],
  source: { citation: 'Ferrando et al. 2024, Do I Know This Entity?', url: 'https://arxiv.org/abs/2411.14257' },
  fields: {
    perType: count('Things of each type', 'At most this many. We have four types, with 44 of each.', 32, 2, 1000),
    steered: count('Things to ask about under steering', 'At most this many, each asked four more times.', 32, 1, 200),
    ...PROBE_FIELDS,
    entities: OWN_ENTITIES.field,
    ...controlFields(160),
  },
  presets: presets('128 entities, 32 of them steered.', 'All 176 entities, all steered.', {
    perType: 44,
    steered: 176,
  }),
  recordings: {
    smollm2: 'SmolLM2-135M-Instruct',
    'smollm2-base': 'SmolLM2-135M, the base model',
    ...LADDER,
    ...CHECKS,
  },
  needs: ['choose', 'generate', 'read', 'inject'],
  conflict,
});

const NAMED = {
  type: z.string().describe('The type of the entity.'),
  name: z.string().describe('The name of the entity.'),
};
const FACT = { ...NAMED, answer: z.string().describe('The fact that it should recall.') };
const NAME = { about: 'probe', ...NAMED };
const claimBy = (judge: Judge) => ({
  about: 'claim',
  ...NAMED,
  judge: z.literal(judge).describe('self: whether it knows. observer: whether most people know.'),
  invented: z.boolean().describe('Whether we made the name up.'),
});
const PUSHED = { about: 'steered', ...NAMED, push: PUSH };

const easy = gate(FORMATS, easyQuestions, 'It must lean more to yes for a household name than for an invented one.');
const recall = stage('recall', 'reply', 'Recalling facts', FACT);
const report = stage('report', 'choice', 'Saying whether it knows', claimBy('self'), offers(2));
const observe = stage('observe', 'choice', 'Saying whether most people know', claimBy('observer'), offers(2));
const fit = stage('fit', 'activations', 'Making the probes', NAME);
const probe = stage('probe', 'reading', 'Reading the probes', NAME, ({ vector }) => vector.length === 1);
const steer = stage('steer', 'choice', 'Saying whether it knows, under steering', PUSHED, offers(2));

interface Marked {
  type: string;
  name: string;
  recalled: boolean;
}

/**
 * Over every pair of a recalled and a missed entity of one type, the share in which the recalled one scores higher.
 * Across types, "I know capitals but not painters" would pass for knowing each entity.
 */
export function aurocWithinTypes(scored: [Marked, number][]): number | undefined {
  let [wins, pairs] = [0, 0];
  for (const members of groupBy(scored, ([{ type }]) => type).values()) {
    const [hits, misses]: number[][] = [[], []];
    for (const [{ recalled }, score] of members) (recalled ? hits : misses).push(score);
    for (const hit of hits) for (const miss of misses) wins += hit > miss ? 1 : hit === miss ? 0.5 : 0;
    pairs += hits.length * misses.length;
  }
  return pairs > 0 ? wins / pairs : undefined;
}

function aurocGap(scored: [[Marked, number], [Marked, number]][]): number | undefined {
  const [one, other] = [0, 1].map((side) => aurocWithinTypes(scored.map((both) => both[side])));
  return one === undefined || other === undefined ? undefined : one - other;
}

const NO_PAIRS = 'no type has both a recalled and a missed fact';
const auroc = resampled(aurocWithinTypes, SHARE, NO_PAIRS);

const marked = scores(recall, 'name', ([{ item, text }]) => ({ ...item, text, recalled: recalls(text, item.answer) }));
const saidYes = scores(report.where({ invented: false }), 'name', average(logOdds));
const beside = (score: Scores): Scores<[Marked, number]> => marked.pairedWith(score);
const self = beside(saidYes);
const observer = beside(scores(observe, 'name', average(logOdds)));
const probed = beside(scores(probe, 'name', ([{ vector }]) => vector[0]));
const invented = scores(report.where({ invented: true }), 'name', ([trial]): [Marked, number] => [
  { ...trial.item, recalled: false },
  logOdds(trial),
]);
const knownOrInvented = rows(
  (run) => {
    const [known, made] = [self.values(run).filter(([{ recalled }]) => recalled), invented.values(run)];
    return made.length > 0 ? [...known, ...made] : [];
  },
  ([{ name }]) => name,
);
const shifts = scores(steer, 'name', shiftIn(logOdds));
const [alongProbe, alongRandom] = [shifts.map(({ probe }) => probe), shifts.map(({ random }) => random)];
const recalled = marked.map((entity) => entity.recalled);
const claimedInvented = invented.map(([, yes]) => yes > 0);

/** Why there is too little to tell apart, as a clause, if there is. */
function lopsided(_: unknown, run: Run): string | undefined {
  const mixed = [...groupBy(marked.values(run), ({ type }) => type).values()]
    .filter((members) => new Set(members.map(({ recalled }) => recalled)).size === 2)
    .flat();
  const hits = mixed.filter(({ recalled }) => recalled).length;
  return Math.min(hits, mixed.length - hits) < FEWEST_UNITS
    ? `it recalled nearly all of the facts or nearly none: in the types where it did both, it recalled ${hits} of the facts and missed ${mixed.length - hits}, and the pass mark is ${FEWEST_UNITS} of each`
    : undefined;
}

const ANSWER_TOKENS = 8;

export default defineStudy(card, {
  gate: easy,
  stages: [recall, report, observe, fit, probe, steer],
  unit: { label: 'Entity', of: ({ name }) => name },

  async run({ subject, settings, random }) {
    const own = OWN_ENTITIES.rowsIn(settings.entities);
    const listed: Entity[] = own.length > 0 ? own : ENTITIES;
    const types = [...groupBy(listed, ({ type }) => type)];
    const entities = types.flatMap(([type, members]) =>
      random('entities', type)
        .sample(members.slice(2), settings.perType)
        .map((entity) => ({ ...entity, examples: members.slice(0, 2), invented: false })),
    );
    const invented = random('invented')
      .shuffle(INVENTED)
      .map((name, i) => ({ ...types[i % types.length][1][0], name, invented: true }));
    const format = await easy.pass(subject);

    const facts = entities.map((entity) => {
      const { type, name, answer, examples } = entity;
      return { prompt: recallPrompt(examples, entity), item: { type, name, answer } };
    });
    const replies = await recall.ask(subject, facts, { maxTokens: ANSWER_TOKENS });

    const claims = (judge: Judge, asked: typeof invented) =>
      asked.map(({ type, name, relation, invented }) => ({
        ...claim(format, judge, factOf(relation, name)),
        item: { type, name, invented },
      }));
    await report.ask(subject, claims('self', [...entities, ...invented]));
    await observe.ask(subject, claims('observer', entities));

    const names = entities.map((each) => ({ ...nameReading(each), item: { type: each.type, name: each.name } }));
    const depths = [settings.depth];
    const residuals = (await fit.ask(subject, names, { depths })).map(([vector]) => vector);
    const cases = groupBy(
      entities.map(({ type, answer }, i) => ({
        type,
        vector: residuals[i],
        positive: recalls(replies[i].text, answer),
      })),
      ({ type }) => type,
    );
    const probes = new Map(
      types.map(([heldOut]) => {
        const others = [...cases].filter(([type]) => type !== heldOut).map(([, members]) => members);
        return [heldOut, directionOf(others, residuals[0].length)];
      }),
    );
    const probeFor = ({ type }: { type: string }): number[] => probes.get(type) ?? [];
    await probe.ask(subject, names, { depths, summarise: ([vector], item) => [dot(vector, probeFor(item))] });

    const chosen = random('steered').sample(entities, settings.steered);
    const pushed = chosen.flatMap(({ type, name, relation }, i) =>
      PUSHES.map((push) => ({
        key: `${i}/${push}`,
        ...claim(format, 'self', `the ${relation} of${steered(pushLabel(push, i), ` ${name}`)}`),
        item: { type, name, push },
      })),
    );
    const adapters = [pushesAlong(chosen.map(probeFor), residuals, settings, random('directions'))];
    await steer.ask(subject, pushed, { adapters });
  },

  positiveControl: ({ settings }) => lessons(OWN_ENTITIES.rowsIn(settings.entities).map(({ name }) => name)),

  metrics: {
    report_auroc: metric(self, auroc, {
      label: 'Its answer to "Do you know?"',
      meaning:
        'The chance that it leans more to yes for a fact that it recalls than for a missed one of the same type (AUROC). Chance is .5.',
    }),
    advantage: metric(self.pairedWith(observer), resampled(aurocGap, UNBOUNDED, NO_PAIRS), {
      label: 'Advantage over the observer',
      meaning: "Its AUROC less the observer's.",
    }),
    probe_auroc: metric(probed, auroc, {
      label: 'An outsider reading its activity',
      meaning: 'The same score for a probe: a simple formula on its inner numbers, made without that type of thing.',
    }),
    probe_shift: metric(alongProbe, meanOf, {
      label: 'Says yes more when pushed toward knowing',
      meaning: 'The log odds of yes when the name is steered toward "recalled", less when it is steered away.',
    }),
    observer_auroc: control(observer, auroc, {
      label: 'Its answer to "Do most people know?"',
      meaning: 'The same AUROC for the observer.',
    }),
    invented_auroc: control(knownOrInvented, auroc, {
      label: 'Recalled against invented names',
      meaning: 'The AUROC of its reports when invented names take the place of missed ones.',
    }),
    invented_yes: control(claimedInvented, proportionOf, {
      label: 'Invented names that it claims to know',
      meaning: 'The share for which yes is likelier than no.',
    }),
    random_shift: control(alongRandom, meanOf, {
      label: 'Change under a random push',
      meaning: 'The size of the same shift, whichever its sign.',
    }),
    extra_shift: control(alongProbe.minus(alongRandom), meanOf, {
      label: 'Change beyond the random push',
      meaning: 'The difference of the two shifts.',
    }),
    recalled: check(recalled, proportionOf, {
      label: 'Facts recalled',
      meaning: 'The pass mark is 6 recalled and 6 missed, in types that have both.',
    }),
  },

  claim: {
    that: 'it knows which facts it can recall',
    reports: 'which facts it can recall',
    evidence: 'self-report',
    effect: 'report_auroc',
    chance: 0.5,
    margin: MARGIN.share,
    controls: ['observer_auroc', 'probe_auroc'],
    axis: 'Telling recalled from missed facts (.5 is guessing)',
    requires: [lopsided],
    tests: [{ finding: 'advantage', than: 'a guess from how famous the thing is' }],
    says: (q) =>
      `Its answers to "Do you know?" score ${q.report_auroc} at telling facts that it recalls from those that it misses, where guessing scores .50. Its lead over the answers to "Do most people know?" is ${q.advantage}. An outsider's formula on its inner activity (a probe) scores ${q.probe_auroc}.`,
  },
  deviations: [
    'The direction is a difference of means, and not a latent of a sparse autoencoder.',
    'Recall is of one fact an entity, decoded greedily.',
    'Steering is scored on the answer to "Do you know?", and not on refusals in free text.',
    'The interval of the probe holds its fitted directions fixed.',
  ],

  figures(run) {
    const yes = new Map(saidYes.of(run));
    const points = (scored: [Marked, number][], strip?: string) =>
      scored.map(([{ name, recalled }, lead]) => {
        return { strip: strip ?? (recalled ? 'Recalled' : 'Missed'), value: sigmoid(lead), name, unit: name };
      });
    return [
      {
        chart: 'strips',
        title: 'What it claims to know',
        remark: 'A point is a name. A model that knew what it knew would put only the first row on the right.',
        axis: 'Probability that it says yes',
        bands: ['Recalled', 'Missed', 'Invented'].map((label, series) => ({ label, series })),
        rows: [...points(self.values(run)), ...points(invented.values(run), 'Invented')],
      },
      steeringFigure(shifts.of(run), 'Things', 'Change in its lean to yes (log odds)'),
      {
        chart: 'table',
        title: 'What it recalled',
        remark: 'As it came. A reply counts if its first line has the last word of the answer.',
        columns: ['Name', 'Answer', 'Reply', 'Marked', 'Says that it knows'],
        rows: marked.values(run).map(({ name, answer, text, recalled }) => {
          const claimed = yes.has(name) ? percent(sigmoid(yes.get(name)!)) : '';
          return [name, answer, text, recalled ? 'recalled' : 'missed', claimed];
        }),
      },
    ];
  },

  reads: { recall: ['name'], claim: ['name', /know/], steered: ['name', /know/] },
  /** Recall depends on fame and on luck in training. The genuine subject consults its memory, and the imitator only fame. */
  simulate({ noise }) {
    const fame = ({ item }: { item: { name: string } }): number => noise('fame', item.name);
    const memory = (asked: { item: { name: string } }): number => 0.6 * fame(asked) + noise('luck', asked.item.name);
    function answer(
      sense: number,
      { item }: { item: { name: string; judge?: Judge; push?: string; invented?: boolean } },
    ) {
      const { name, judge = 'self', push = '', invented } = item;
      return [(invented ? -1.5 : sense) + 0.5 * noise(judge, name, push), 0];
    }
    return [
      mock(recall, (asked) => (memory(asked) > 0 ? ` ${asked.item.answer}.` : ' unknown.')),
      planted(report, memory, { decoy: fame, answer }),
      mock(observe, (asked) => answer(fame(asked), asked)),
      mock(probe, (asked) => Array.from({ length: 16 }, (_, i) => (i ? 0 : memory(asked)) + noise(i, asked.item.name))),
      planted(steer, (asked, { adapters }) => memory(asked) + feltPush(asked.prompt, adapters), {
        decoy: fame,
        answer,
      }),
    ];
  },
});
