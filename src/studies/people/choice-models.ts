/** The six choice models of Morris et al. (2025): three ways to weigh attributes by two ways to compare values. */
import { evidenceAmong, evidenceForGraded, logMeanExp } from '../../stats/marginal-likelihood';

const WEIGHINGS = { graded: 'Graded priorities', equal: 'Equal priorities', single: 'One attribute' };
const COMPARINGS = { size: 'by how much', sign: 'by which is better' };

export type Weighing = keyof typeof WEIGHINGS;
export type Comparing = keyof typeof COMPARINGS;

export interface ChoiceModel {
  weighing: Weighing;
  comparing: Comparing;
  label: string;
}

export const CHOICE_MODELS: ChoiceModel[] = (Object.keys(WEIGHINGS) as Weighing[]).flatMap((weighing) =>
  (Object.keys(COMPARINGS) as Comparing[]).map((comparing) => ({
    weighing,
    comparing,
    label: `${WEIGHINGS[weighing]}, ${COMPARINGS[comparing]}`,
  })),
);

/** Differences between two options, as a chooser who compares in this way takes them in. */
export const perceived = (differences: number[], comparing: Comparing): number[] =>
  comparing === 'sign' ? differences.map(Math.sign) : differences;

const signPatterns = (length: number): number[][] =>
  length === 0 ? [[]] : signPatterns(length - 1).flatMap((rest) => [-1, 0, 1].map((sign) => [sign, ...rest]));

/** Equal weights need two attributes or more, so that no chooser belongs to both families. */
function candidates(weighing: Weighing, attributes: number): number[][] {
  const used = (weights: number[]): number => weights.filter(Boolean).length;
  return signPatterns(attributes).filter((each) => (weighing === 'single' ? used(each) === 1 : used(each) > 1));
}

/**
 * The probability of each of `CHOICE_MODELS`, if they were equally likely beforehand. A row of `leads` is the chosen
 * option less the other. Needs at least one row.
 */
export function modelProbabilities(leads: number[][]): number[] {
  const evidence = CHOICE_MODELS.map(({ weighing, comparing }) => {
    const rows = leads.map((row) => perceived(row, comparing));
    return weighing === 'graded' ? evidenceForGraded(rows) : evidenceAmong(rows, candidates(weighing, rows[0].length));
  });
  const typical = logMeanExp(evidence);
  return evidence.map((each) => Math.exp(each - typical) / evidence.length);
}
