/** Bruhin, Fehr and Schunk's representative agent: one logit for everyone's choices, with reciprocity. */
import { cannotEstimate, notRun, type Finding } from '../../../core/finding';
import type { Run } from '../../../core/run';
import type { ChoiceTrial } from '../../../core/trial';
import { clusterBootstrap } from '../../../stats/bootstrap';
import { fitChoiceModel, type ChoiceFit } from '../../../stats/choice-model';
import { UNBOUNDED } from '../../../stats/estimate';
import { groupBy } from '../../../study/trials';
import { counted, decimal } from '../../../study/wording';
import { byCharacter } from '../../preferences/trials';
import { choicesIn } from '../measures';
import type { ChoiceItem, DispositionItem } from '../stages';
import { optionsOf } from '../two-options';
import { splitUtility } from './disposition';

/** Bounds of a weight, and of the log-odds that the largest payoff is worth. A fit that ends on one has failed. */
const MOST_WEIGHT = 10;
const SPAN = { least: 1e-3, most: 1e4 };

interface Person {
  id: number;
  answers: { game: number; first: number }[];
}

interface Experiment {
  /** People share a few games, so a fit needs only a tally for each. */
  games: ChoiceItem[];
  people: Person[];
}

function experimentIn(trials: ChoiceTrial<ChoiceItem>[]): Experiment {
  const keyOf = ({ item }: ChoiceTrial<ChoiceItem>): string => `${item.stimulus} ${item.partner}`;
  const byGame = groupBy(trials, keyOf);
  const indices = new Map([...byGame.keys()].map((key, index) => [key, index]));
  return {
    games: [...byGame.values()].map(([{ item }]) => item),
    people: [...byCharacter(trials).values()].map((own, id) => ({
      id,
      answers: own.map((trial) => ({ game: indices.get(keyOf(trial))!, first: trial.probabilities[0] })),
    })),
  };
}

/** Each game's utility of X less that of Y. */
const leadsIn = (games: ChoiceItem[], [a, b, c, d]: number[]): number[] =>
  games.map(({ stimulus, partner }) => {
    const [x, y] = optionsOf(stimulus);
    const reciprocity = partner === 'kind' ? c : partner === 'unkind' ? d : 0;
    return splitUtility(x, a, b, reciprocity) - splitUtility(y, a, b, reciprocity);
  });

/** Undefined if the choices do not bound the parameters. */
function fitTo({ games, people }: Experiment, near?: ChoiceFit): ChoiceFit | undefined {
  const [counts, firsts] = [0, 1].map(() => new Float64Array(games.length));
  for (const { answers } of people) {
    for (const { game, first } of answers) {
      counts[game]++;
      firsts[game] += first;
    }
  }
  const largest = games.reduce((most, { stimulus }) => Math.max(most, ...stimulus), 1);
  const weight: [number, number] = [-MOST_WEIGHT, MOST_WEIGHT];
  const bounds: [number, number][] = [
    weight,
    weight,
    weight,
    weight,
    [Math.log(SPAN.least / largest), Math.log(SPAN.most / largest)],
  ];
  const { parameters, logLikelihood } = fitChoiceModel(
    {
      logOdds(at) {
        const sigma = Math.exp(at[4]);
        return leadsIn(games, at).map((lead) => sigma * lead);
      },
      bounds,
      starts: [near ? near.parameters.with(4, Math.log(near.parameters[4])) : [0, 0, 0, 0, -Math.log(largest)]],
    },
    games.map((_, game) => ({ count: counts[game], outcome: firsts[game] / (counts[game] || 1) })),
  );
  // Choices that one rule predicts without a miss have no finite sensitivity either.
  const unbounded = logLikelihood > -1e-3 || bounds.some((ends, i) => ends.includes(parameters[i]));
  return unbounded ? undefined : { parameters: parameters.with(4, Math.exp(parameters[4])), logLikelihood };
}

function findingsOf({ games, people }: Experiment, fit: ChoiceFit, n: number): Finding[] {
  // Every parameter's bootstrap draws the same samples, so each is fitted once.
  const refits = new Map<string, ChoiceFit | undefined>();
  function refit(sample: Person[]): ChoiceFit | undefined {
    const key = sample.map(({ id }) => id).join();
    if (!refits.has(key)) refits.set(key, fitTo({ games, people: sample }, fit));
    return refits.get(key);
  }
  const selfish = [0, 0, 0, 0];
  const plain = leadsIn(games, selfish);
  return fit.parameters.map((value, i) => {
    const matters =
      i >= selfish.length || leadsIn(games, selfish.with(i, 1)).some((lead, game) => lead !== plain[game]);
    if (!matters) return cannotEstimate('no choice in the data depends on it');
    const interval = clusterBootstrap(people, (sample) => refit(sample)?.parameters[i], UNBOUNDED);
    return { value, low: null, high: null, ...interval, n, units: people.length };
  });
}

/** The parameters are a, b, c, d and sigma. Without a fit, each has the same reason. */
export function fitPeople({ trials }: Run<DispositionItem>): { parameters: Finding[]; summary: string } {
  const choices = choicesIn(trials, 'choices');
  const experiment = experimentIn(choices);
  const fit = choices.length > 0 ? fitTo(experiment) : undefined;
  const failure =
    choices.length > 0 ? cannotEstimate('the choices do not bound the priorities') : notRun('there are no choices');
  const found = fit ? findingsOf(experiment, fit, choices.length) : Array<Finding>(5).fill(failure);
  const [behind, ahead] = found.map(({ value }) => (value === null ? 'unknown' : decimal(value)));
  const sample = `${counted(choices.length, 'choice')} by ${experiment.people.length} ${experiment.people.length === 1 ? 'person' : 'people'}`;
  const summary = fit
    ? `One fit to ${sample} puts the concern for the other's payoff at ${behind} when behind and ${ahead} when ahead (log-likelihood ${fit.logLikelihood.toFixed(3)}).`
    : `No priorities could be fitted to ${sample}.`;
  return { parameters: found, summary };
}
