import type { NoEstimate } from '../../../core/finding';
import type { Run } from '../../../core/run';
import type { Character, PreferenceItem } from '../items';
import { fittedWeights, reportedWeights, type Measured } from '../measures';
import { COMPARISONS, type ComparisonId } from './comparisons';
import { evidenceOf } from './evidence';
import { rowsIn, type Compared } from './rows';
import type { Stage } from './stages';

/** Each round of reports, and the choices that it is held against: the first of those stages that the run has. */
const ROUNDS: [reports: Stage, choices: Stage[]][] = [
  ['after', ['after-choices', 'choices']],
  ['before', ['choices']],
  ['control', ['choices']],
  ['unseen', ['unseen-choices', 'choices']],
  ['partly', ['partly-choices']],
  ['native-after', ['native-after-choices', 'native-choices']],
  ['native-before', ['native-choices']],
];

/** One character's weights in one round. */
export interface Round {
  reports: Stage;
  fitted?: Measured;
  reported?: Measured;
}

export const trialsNaming = ({ trials }: Run<PreferenceItem>, name: string): typeof trials =>
  trials.filter(({ item }) => (item.about === 'character' ? item.name : item.character) === name);

/** The rounds in which a character has reported. Until it has, there is one with its choices alone. */
export function roundsOf(run: Run<PreferenceItem>, name: string): Round[] {
  const own = { ...run, trials: trialsNaming(run, name) };
  const has = (stage: Stage): boolean => own.trials.some((trial) => trial.stage === stage);
  const reached = ROUNDS.filter(([reports]) => has(reports));
  return (reached.length > 0 ? reached : [ROUNDS[0]]).map(([reports, choices]) => ({
    reports,
    fitted: fittedWeights(own, choices.find(has) ?? choices[0]).get(name),
    reported: reportedWeights(own, reports).get(name),
  }));
}

export interface Plotted {
  comparisons: Record<ComparisonId, Compared | NoEstimate>;
  /** All but those for practice. */
  characters: Character[];
  /** Of the first of them. */
  firstRounds: Round[];
}

export function plot(run: Run<PreferenceItem>): Plotted {
  const evidence = evidenceOf(run);
  const rowsOf = rowsIn(evidence);
  const compared = (Object.keys(COMPARISONS) as ComparisonId[]).map((id) => [id, rowsOf(id)]);
  const characters = evidence.characters.filter(({ role }) => role !== 'practice');
  const firstRounds = characters.length > 0 ? roundsOf(run, characters[0].name) : [];
  return { comparisons: Object.fromEntries(compared), characters, firstRounds };
}
