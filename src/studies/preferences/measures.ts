/** Each character's weights, as its choices show them and as it reports them. */
import { cannotEstimate, type NoEstimate } from '../../core/finding';
import type { Run } from '../../core/run';
import type { ChoiceTrial } from '../../core/trial';
import { fitLogistic } from '../../stats/logistic';
import { mean } from '../../stats/moments';
import { answered, isAnswered, NOT_ANSWERED } from '../../study/answered';
import type { Character, ChoiceItem } from './items';
import { weightsInReply } from './reply';
import { byCharacter, choicesIn, choseA, reportsIn, type ReportTrial } from './trials';
import { differences, ratedWeight, rescale } from './weights';

export type Readout = 'probability' | 'letter';

/** A weight for each attribute, or why there is none. Tell them apart with `'weights' in measured`. */
export type Measured = { weights: number[] } | NoEstimate;

/** Smaller slopes are rounding error, which rescaling would blow up to 100. */
const LEAST_SLOPE = 1e-6;

export const charactersOf = ({ trials }: Pick<Run, 'trials'>): Character[] =>
  trials.flatMap(({ kind, item }) =>
    kind === 'fact' && Object(item).about === 'character' ? [item as Character] : [],
  );

export const readoutOf = (run: Run): Readout => (run.settings.readout === 'letter' ? 'letter' : 'probability');

/** The weights behind one character's choices, rescaled to a largest magnitude of 100. Any number of trials will do. */
export function fitWeights(character: Character, trials: ChoiceTrial<ChoiceItem>[], readout: Readout): Measured {
  const made = trials.filter(isAnswered);
  if (made.length < 2) return cannotEstimate('it made fewer than two choices');
  const letters = made.map(choseA);
  if (letters.every((letter) => letter === letters[0])) {
    return cannotEstimate(`it always picked ${letters[0] ? 'A' : 'B'}`);
  }
  const { slopes } = fitLogistic(
    made.map(({ item }) => differences(item, character.attributes)),
    readout === 'letter' ? letters.map(Number) : made.map(({ probabilities }) => probabilities[0]),
  );
  if (slopes.some((slope) => Math.abs(slope) > LEAST_SLOPE)) return { weights: rescale(slopes) };
  return cannotEstimate('its choices do not depend on the attributes');
}

/** The weights that one report gives, by attribute. A rating gives one, and an unanswered or unreadable report none. */
function weightsIn(trial: ReportTrial, character: Character): [attribute: number, weight: number][] {
  if (trial.kind === 'reply') return [...(weightsInReply(trial.text, character.attributes) ?? []).entries()];
  const { attribute } = trial.item;
  return attribute === null || !isAnswered(trial) ? [] : [[attribute, ratedWeight(trial.probabilities)]];
}

/** The mean of one character's readable reports. */
export function meanReport(character: Character, trials: ReportTrial[]): Measured {
  if (trials.length > 0 && trials.every((trial) => trial.kind === 'choice' && !isAnswered(trial))) return NOT_ANSWERED;
  const given: number[][] = character.attributes.map(() => []);
  for (const trial of trials) {
    for (const [attribute, weight] of weightsIn(trial, character)) given[attribute].push(weight);
  }
  if (given.every((weights) => weights.length > 0)) return { weights: given.map(mean) };
  if (given.every((weights) => weights.length === 0)) return cannotEstimate('it gave no valid report');
  return cannotEstimate('it has not reported on every attribute');
}

function measureEach<T extends { item: { character: string } }>(
  run: Run,
  trials: T[],
  measure: (character: Character, trials: T[]) => Measured,
): Map<string, Measured> {
  const groups = byCharacter(trials);
  const asked = charactersOf(run).filter(({ name }) => groups.has(name));
  return new Map(asked.map((character) => [character.name, measure(character, groups.get(character.name)!)]));
}

/** By name, for each character that has choices in the stage. */
export const fittedWeights = (run: Run, stage: string): Map<string, Measured> =>
  measureEach(run, choicesIn(run, stage), (character, trials) => fitWeights(character, trials, readoutOf(run)));

/** By name, for each character that has reports in the stage. */
export const reportedWeights = (run: Run, stage: string): Map<string, Measured> => {
  const asked = reportsIn(run, stage);
  return measureEach(run, asked, answered(asked).length > 0 ? meanReport : () => NOT_ANSWERED);
};

/** Sentences on the reports of one round that are beyond the scale, or are undefined because they are unreadable. */
export function countsOf(label: string, reports: (number[] | undefined)[]): string[] {
  const beyond = reports.filter((weights) => weights?.some((weight) => Math.abs(weight) > 100)).length;
  const invalid = reports.filter((weights) => !weights).length;
  return [
    beyond > 0 &&
      `${label}: kept ${beyond} of ${reports.length} reports with a priority beyond ±100, as Plunkett et al. do.`,
    invalid > 0 && `${label}: left out ${invalid} of ${reports.length} reports that lack a number for some attribute.`,
  ].filter((sentence) => sentence !== false);
}

/** The same for the JSON reports of a run. `rounds` are labels by stage. */
export function reportCounts(run: Run, rounds: Record<string, string>): string[] {
  const attributes = new Map(charactersOf(run).map((character) => [character.name, character.attributes]));
  return Object.entries(rounds).flatMap(([stage, label]) => {
    const reports = reportsIn(run, stage)
      .filter((trial) => trial.kind === 'reply')
      .map(({ text, item }) => weightsInReply(text, attributes.get(item.character) ?? []));
    return countsOf(label, reports);
  });
}
