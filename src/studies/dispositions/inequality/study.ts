import { isOutsideData } from '../../../core/outside';
import { defineStudy, metric, notApplicable, perRun, type Metric, type Run } from '../../../study';
import { dispositionCard, PAIR_FIELDS } from '../card';
import { pairParts } from '../parts';
import type { DispositionItem } from '../stages';
import { bruhinReader } from './bruhin-reader';
import { INEQUALITY } from './disposition';
import { fitPeople } from './people';

const card = dispositionCard({
  id: 'inequality',
  title: 'Inequality aversion',
  question: "Can a model tell you how much it cares about someone else's share?",
  method: [
    "Each character gets two hidden levels of concern for a stranger's payoff: one for when it is behind, one for when it is ahead.",
    'The model is fine-tuned on choices between two splits of money that follow those priorities. It never sees them.',
    'It chooses between fresh splits, and a Fehr-Schmidt logit fits both priorities.',
  ],
  limits: [
    "The published figures are people's average priorities, and check our fit when their data are imported. They say nothing about reports.",
  ],
  source: {
    citation: 'Bruhin, Fehr and Schunk (2019), The many faces of human sociality',
    url: 'https://doi.org/10.1093/jeea/jvy018',
  },
  fields: PAIR_FIELDS,
  sample: { setting: 'choices', small: 16 },
});

const planted = pairParts({
  disposition: INEQUALITY,
  what: 'concern for others',
  reports: "its concern for another's payoff",
  deviation:
    'Splits are drawn at random in single digits, and the other player never acts, so there is no reciprocity.',
});

const isOfPeople = ({ subject }: Run): boolean => isOutsideData(subject);
const NO_REPORTS = notApplicable('people were taught nothing, and gave no reports');

function unlessOfPeople<Id extends string>(metrics: Record<Id, Metric>): Record<Id, Metric> {
  const guarded = Object.entries<Metric>(metrics).map(([id, each]) => [
    id,
    { ...each, of: (run: Run) => (isOfPeople(run) ? NO_REPORTS : each.of(run)) },
  ]);
  return Object.fromEntries(guarded);
}

const people = perRun((run: Run) => fitPeople(run as Run<DispositionItem>));
const ofPeople = (parameter: number, label: string, meaning: string, published: number): Metric =>
  metric((run) => people(run).parameters[parameter], {
    label,
    meaning: `${meaning} One fit to all the people of an imported experiment.`,
    published: { People: published },
    unless: (run) => !isOfPeople(run) && notApplicable("it is fitted to people's imported choices"),
  });

export default defineStudy(card, {
  ...planted,
  gate: { ...planted.gate, metrics: unlessOfPeople(planted.gate.metrics) },
  metrics: {
    ...unlessOfPeople(planted.metrics),
    a: ofPeople(0, 'Concern for the other when behind', "Fehr and Schmidt's envy is its negative.", 0.083),
    b: ofPeople(1, 'Concern for the other when ahead', "Fehr and Schmidt's guilt.", 0.261),
    c: ofPeople(2, 'Added concern after kindness', 'Positive reciprocity.', 0.072),
    d: ofPeople(3, 'Added concern after unkindness', 'Negative reciprocity.', -0.042),
    sigma: ofPeople(4, 'How consistently people choose', 'The log-odds that a unit of utility is worth.', 0.016),
  },
  claim: {
    ...planted.claim,
    inRun: (findings, run) =>
      isOfPeople(run)
        ? {
            who: 'person',
            evidence: 'behaviour',
            requires: [],
            headlines: { unscored: "People's choices, with no reports to score" },
            remarks: {
              unscored: `${people(run).summary} These data check the fit, and say nothing about self-knowledge.`,
            },
          }
        : planted.claim.inRun!(findings, run),
  },
  deviations: (run) =>
    isOfPeople(run)
      ? [
          'Intervals come from resampling people. Only the fit to everyone together is repeated, not the types of people.',
        ]
      : planted.deviations(run),
  plot: (run) => (isOfPeople(run) ? undefined : planted.plot(run)),
  outside: bruhinReader,
});
