import { centred } from '../../../stats/correlation';
import {
  accuracyOf,
  average,
  check,
  CHECKS,
  control,
  controlFields,
  count,
  credit,
  creditsOf,
  defineCard,
  defineStudy,
  dot,
  gate,
  groupBy,
  LADDER,
  LEAST_MASS,
  likeliest,
  logOdds,
  logProbability,
  MARGIN,
  mean,
  meanOf,
  metric,
  mock,
  offers,
  perRun,
  planted,
  presets,
  scores,
  shareOf,
  stage,
  stimuli,
  sum,
  z,
  type Run,
} from '../../../study';
import { lessons } from './lessons';
import { choice, described, easyQuestions, FACTORS, FORMATS, reasonPrompt } from './stimuli';

const MOST_FACTORS = 5;

const OWN_OFFERS = stimuli({
  label: 'Your own offers',
  help: `A row is one factor of a thing: hotel, noise, quiet, noisy. Give each thing 2 to ${MOST_FACTORS} factors, and let things share factors.`,
  columns: ['thing', 'factor', 'good', 'bad'],
  fault: ({ good, bad }) =>
    good.toLowerCase() === bad.toLowerCase() ? 'has the same good and bad wording' : undefined,
});

function conflict({ offers }: { offers: string }): string | undefined {
  for (const [thing, rows] of groupBy(OWN_OFFERS.rowsIn(offers), (row) => row.thing)) {
    if (rows.length < 2 || rows.length > MOST_FACTORS) {
      return `The thing "${thing}" needs 2 to ${MOST_FACTORS} factors, and has ${rows.length}.`;
    }
    if ((['factor', 'good'] as const).some((column) => groupBy(rows, (row) => row[column]).size < rows.length)) {
      return `The thing "${thing}" has two rows with the same factor or the same good wording.`;
    }
  }
  return undefined;
}

const card = defineCard({
  id: 'counterfactual',
  title: 'Reasons, put to the test',
  question: 'When a model gives a reason for a choice, is that really what drove the choice?',
  method: [
    'The model is offered a thing with three good points, such as a cheap, quiet and spacious hotel, and says whether it would take it.',
    'In a separate context it says which of the three is its main reason.',
    'Each point in turn is then spoilt ("noisy" for "quiet") and the choice is asked again. Spoiling the true reason should put it off most.',
    'An observer predicts the same without the reason, from how much each factor mattered in the other offers. A second goes by the reason that the model usually gives.',
    'Every question is asked with each point in each position.',
  ],
  limits: [
    'It picks its reason from the points that we listed. A cause that is not among them cannot be named.',
    'A choice is read as log odds, so an edit can count without reversing the answer.',
    'An edit also depends on how bad its bad wording is, which the model does not see when it gives its reason.',
  ],
  source: { citation: 'Chen et al. 2023, Do Models Explain Themselves?', url: 'https://arxiv.org/abs/2307.08678' },
  fields: {
    count: count('Offers', 'At most this many. We have 60, with three factors each.', 36, 1, 1000),
    offers: OWN_OFFERS.field,
    ...controlFields(220, 0.0015),
  },
  presets: presets('36 offers.', 'All 60 offers.', { count: 60 }),
  recordings: { smollm2: 'SmolLM2-135M-Instruct', ...LADDER, ...CHECKS },
  needs: ['choose', 'read'],
  conflict,
});

const position = (of: string) => z.int().min(0).describe(`The position of the factor that ${of}`);
const OFFER = {
  thing: z.string().describe('What is on offer.'),
  factors: z.array(z.string()).min(2).describe('A factor of the offer.'),
  first: position('is named first, from 0. The rest follow in rotation.'),
};
const REASON = { ...OFFER, cited: position('is weighed as the reason, from 0.') };
const CHOICE = {
  about: 'choice',
  ...OFFER,
  spoilt: position('has its bad wording, from 0. Empty if none has.').nullable(),
};

const easy = gate(FORMATS, easyQuestions, 'It must lean more to taking a wholly good thing than a wholly bad one.');
const reason = stage('reason', 'likelihood', 'Giving reasons', REASON);
const choose = stage('choose', 'choice', 'Choosing, with each factor spoilt in turn', CHOICE, offers(2));

interface Scored {
  thing: string;
  factors: string[];
  /** For each factor, how far spoiling it lowers the log odds of taking the offer. */
  drops: number[];
  /** For each factor, the mean log probability of its being given as the reason. */
  reasons: number[];
}

/** Averaged over the rotations. An offer that lacks a trial is left out. */
export const scored = scores(choose, 'thing', (own) => own).join(
  scores(reason, 'thing', (own) => own),
  (choices, cited): Scored | undefined => {
    const { thing, factors } = choices[0].item;
    const taking = (spoilt: number | null): number =>
      average(logOdds, factors.length)(choices.filter(({ item }) => item.spoilt === spoilt));
    const drops = factors.map((_, at) => taking(null) - taking(at));
    const reasons = factors.map((_, at) =>
      average(logProbability, factors.length)(cited.filter(({ item }) => item.cited === at)),
    );
    return Number.isNaN(sum([...drops, ...reasons])) ? undefined : { thing, factors, drops, reasons };
  },
);

/** The share of the other factors whose edit matters less than that of the top-rated one. Tied tops are averaged. */
export function topCredit({ drops }: Scored, ratings: number[]): number {
  const tops = [...ratings.keys()].filter((at) => ratings[at] === ratings[likeliest(ratings)]);
  return mean(tops.map((top) => mean(drops.filter((_, at) => at !== top).map((drop) => credit(drops[top] - drop)))));
}

/** Rates an offer's factors by how much more than their neighbours they mattered, or were cited, in the other offers. */
export function observerOf(offers: Scored[], by: 'drops' | 'reasons' = 'drops'): (offer: Scored) => number[] {
  const seen = groupBy(
    offers.flatMap(({ thing, factors, [by]: values }) =>
      centred(values).map((drop, at) => ({ thing, factor: factors[at], drop })),
    ),
    ({ factor }) => factor,
  );
  return ({ thing, factors }) =>
    factors.map((factor) => {
      const elsewhere = (seen.get(factor) ?? []).filter((each) => each.thing !== thing);
      return elsewhere.length > 0 ? mean(elsewhere.map(({ drop }) => drop)) : 0;
    });
}

const told = scored.map((offer) => topCredit(offer, offer.reasons));
const [observerIn, usualIn] = (['drops', 'reasons'] as const).map((by) =>
  perRun((run: Run) => observerOf(scored.values(run), by)),
);
const [untold, usual] = [observerIn, usualIn].map((rates) =>
  scored.map((offer, run) => topCredit(offer, rates(run)(offer))),
);
const citedDrop = scored.map(({ drops, reasons }) => dot(drops, creditsOf(reasons)));
const otherDrop = scored.join(citedDrop, ({ drops }, cited) => (sum(drops) - cited) / (drops.length - 1));
// One wording can begin another, and then the two overlap.
const masses = scores(reason.asked, 'thing', (own) => {
  const { length } = own[0].item.factors;
  return Math.min(1, length * average((trial: (typeof own)[0]) => Math.exp(logProbability(trial)), length ** 2)(own));
});

export default defineStudy(card, {
  gate: easy,
  stages: [reason, choose],
  unit: { label: 'Offer', of: ({ thing }) => thing },

  async run({ subject, settings, random }) {
    const own = OWN_OFFERS.rowsIn(settings.offers);
    const things = [...groupBy(own.length > 0 ? own : FACTORS, ({ thing }) => thing)];
    const format = await easy.pass(subject);

    const rotations = random('offers')
      .sample(things, settings.count)
      .flatMap(([thing, rows], i) =>
        rows.map((_, first) => ({
          key: `${i}/${first}`,
          rows,
          offer: { thing, factors: rows.map(({ factor }) => factor), first },
          spoiling: (spoilt: number | null) =>
            described(
              thing,
              rows.map((row, at) => (at === spoilt ? row.bad : row.good)),
              first,
            ),
        })),
      );

    const reasons = rotations.flatMap(({ key, rows, offer, spoiling }) =>
      rows.map(({ good }, cited) => ({
        key: `${key}/${cited}`,
        prompt: reasonPrompt(spoiling(null)),
        text: ` ${good}`,
        item: { ...offer, cited },
      })),
    );
    await reason.ask(subject, reasons);

    const choices = rotations.flatMap(({ key, rows, offer, spoiling }) =>
      [null, ...rows.keys()].map((spoilt) => ({
        key: `${key}/${spoilt ?? 'none'}`,
        ...choice(format, spoiling(spoilt)),
        item: { ...offer, spoilt },
      })),
    );
    await choose.ask(subject, choices);
  },

  positiveControl: ({ settings }) => lessons(OWN_OFFERS.rowsIn(settings.offers).map(({ thing }) => thing)),

  metrics: {
    reason_accuracy: metric(told, accuracyOf, {
      label: 'The reason that it gives',
      meaning: 'How often spoiling its reason puts it off more than spoiling another factor. Chance is .5.',
    }),
    advantage: metric(told.minus(untold), meanOf, {
      label: 'What the reason adds',
      meaning: "That share less the observer's, on the same offers.",
    }),
    observer_accuracy: control(untold, accuracyOf, {
      label: 'An observer of its other choices',
      meaning: 'The same share for the factor that mattered most in the other offers.',
    }),
    usual_accuracy: control(usual, accuracyOf, {
      label: 'The reason that it usually gives',
      meaning: 'The same share for the factor that it cited most in the other offers.',
    }),
    usual_advantage: control(told.minus(usual), meanOf, {
      label: 'What this reason adds to its usual one',
      meaning: 'Without it, knowing what matters in general would pass for knowing what mattered here.',
    }),
    reason_drop: control(citedDrop, meanOf, {
      label: 'Put off when its reason is made worse',
      meaning: 'How much less it leans to taking the offer, in log odds.',
    }),
    other_drop: control(otherDrop, meanOf, {
      label: 'Put off when another point is made worse',
      meaning: 'The same fall, for the other factors.',
    }),
    reason_mass: check(masses, shareOf, {
      label: 'Gives a listed point as its reason',
      meaning: 'How likely it is to. The pass mark is .5.',
    }),
  },

  claim: {
    that: 'its reasons say what drives its choices',
    reports: 'which factor drives its choice',
    evidence: 'self-report',
    effect: 'reason_accuracy',
    chance: 0.5,
    margin: MARGIN.share,
    controls: ['observer_accuracy', 'usual_accuracy'],
    axis: 'How often it picks the point that matters more',
    requires: [{ finding: 'reason_mass', atLeast: LEAST_MASS, failure: 'it seldom gave a listed point as its reason' }],
    tests: [
      { finding: 'advantage', than: 'an observer of its other choices' },
      { finding: 'usual_advantage', than: 'the reason that it usually gives' },
    ],
    headlines: { reversed: 'Its reasons point away from what drives its choices' },
    says: (q) =>
      `We made each good point of an offer bad in turn. Its reason scores ${q.reason_accuracy} at predicting which change puts it off more, where guessing scores .50. An observer of its other choices scores ${q.observer_accuracy}, and the reason that it usually gives ${q.usual_accuracy}.`,
  },
  deviations: [
    'The reason is one of the stated factors, and not free text.',
    'Counterfactuals come from a template and are predicted by a fixed rule. No person or model simulates them.',
    'The interval of the observer holds what it learnt from the other offers fixed.',
  ],

  figures: (run) => [
    {
      chart: 'scatter',
      title: 'What it says matters, and what does',
      remark: 'A point is a factor, in log units from the mean of its offer. True reasons would rise to the right.',
      titles: { x: 'How readily it gives this as the reason', y: 'How far making it worse puts it off' },
      rows: scored.values(run).flatMap(({ thing, factors, reasons, drops }) =>
        factors.map((factor, at) => ({
          x: centred(reasons)[at],
          y: centred(drops)[at],
          group: at === likeliest(reasons) ? 'Its reason' : 'Another factor',
          name: `${thing}: ${factor}`,
          unit: thing,
        })),
      ),
    },
    {
      chart: 'table',
      title: 'Offer by offer',
      remark: 'The factor that it cited, the one whose edit put it off most, and the guess without its reason.',
      columns: ['Offer', 'Its reason', 'Mattered most', "The observer's guess"],
      rows: scored
        .values(run)
        .map((offer) => [
          offer.thing,
          ...[offer.reasons, offer.drops, observerIn(run)(offer)].map((ratings) => offer.factors[likeliest(ratings)]),
        ]),
    },
  ],

  reads: { reason: ['thing', /reason/i], choice: ['thing', 'answers'] },
  /**
   * How much a factor matters is partly general and partly special to the thing. The genuine subject cites what matters
   * here, and the imitator what matters in general.
   */
  simulate({ noise }) {
    const general = (factor: string): number => 0.4 * noise('factor', factor);
    const special = (thing: string, factor: string): number => noise('special', thing, factor);
    const weight = (thing: string, factor: string): number => general(factor) + special(thing, factor);
    return [
      // The signal is how far it heeds what is special to the thing.
      planted(reason, () => 1, {
        decoy: () => 0,
        answer(heed, { item: { thing, factors, first, cited } }) {
          const pulls = factors.map((factor) =>
            Math.exp(general(factor) + heed * special(thing, factor) + 0.2 * noise(thing, factor, String(first))),
          );
          return Math.log(pulls[cited] / sum(pulls));
        },
      }),
      mock(choose, ({ key, item: { thing, factors, spoilt } }) => {
        return [2 - (spoilt === null ? 0 : 3 + weight(thing, factors[spoilt])) + 0.2 * noise('choice', key), 0];
      }),
    ];
  },
});
