/** Maximum likelihood for a logit whose log-odds are any smooth function of a few bounded parameters. */
import { sigmoid } from './moments';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';

export interface ChoiceModel {
  /** One for each row. */
  logOdds(parameters: number[]): number[];
  bounds: [low: number, high: number][];
  /** The search sets out from the likeliest of these. */
  starts: number[][];
}

/** `outcome` is the share of `count` choices that went to the first option. */
export interface Tally {
  outcome: number;
  count: number;
}

export interface ChoiceFit {
  parameters: number[];
  logLikelihood: number;
}

const MOST_STEPS = 100;
const TOLERANCE = 1e-9;
/** Of a parameter's range, for derivatives. */
const NUDGE = 1e-7;

function logLikelihoodOf(logOdds: number[], rows: Tally[]): number {
  return rows.reduce((total, { outcome, count }, n) => {
    const x = logOdds[n];
    return total + count * (outcome * x - Math.max(x, 0) - Math.log1p(Math.exp(-Math.abs(x))));
  }, 0);
}

/** The gradient and Fisher's information, with each parameter counted in its own range. */
function curvatureAt(model: ChoiceModel, rows: Tally[], at: number[]): { score: number[]; information: number[][] } {
  const logOdds = model.logOdds(at);
  const slopes = model.bounds.map(([low, high], i) =>
    model.logOdds(at.with(i, at[i] + NUDGE * (high - low))).map((nudged, n) => (nudged - logOdds[n]) / NUDGE),
  );
  const score = at.map(() => 0);
  const information = at.map(() => at.map(() => 0));
  rows.forEach(({ outcome, count }, n) => {
    const p = sigmoid(logOdds[n]);
    for (let i = 0; i < at.length; i++) {
      score[i] += count * (outcome - p) * slopes[i][n];
      for (let j = 0; j < at.length; j++) information[i][j] += count * p * (1 - p) * (slopes[i][n] * slopes[j][n]);
    }
  });
  return { score, information };
}

/** Fisher scoring with Levenberg's damping. A parameter that presses against its bound sits a step out. */
export function fitChoiceModel(model: ChoiceModel, rows: Tally[]): ChoiceFit {
  const { bounds, starts } = model;
  const fitAt = (parameters: number[]): ChoiceFit => ({
    parameters,
    logLikelihood: logLikelihoodOf(model.logOdds(parameters), rows),
  });

  function improve({ parameters, logLikelihood }: ChoiceFit): ChoiceFit | undefined {
    const { score, information } = curvatureAt(model, rows, parameters);
    const free = bounds.map(([low, high], i) => (score[i] > 0 ? parameters[i] < high : parameters[i] > low));
    const pull = Matrix.columnVector(score.map((value, i) => (free[i] ? value : 0)));
    for (let damping = 1e-6; damping < 1e9; damping *= 10) {
      const damped = information.map((row, i) =>
        row.map((value, j) => (i === j ? value + damping : free[i] && free[j] ? value : 0)),
      );
      const factor = new CholeskyDecomposition(damped);
      if (!factor.isPositiveDefinite()) continue;
      const step = factor.solve(pull).to1DArray();
      const next = fitAt(
        bounds.map(([low, high], i) => Math.min(high, Math.max(low, parameters[i] + step[i] * (high - low)))),
      );
      if (Math.abs(next.logLikelihood - logLikelihood) < TOLERANCE) return undefined;
      if (next.logLikelihood > logLikelihood) return next;
    }
    return undefined;
  }

  let best = starts.map(fitAt).reduce((most, each) => (each.logLikelihood > most.logLikelihood ? each : most));
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const next = improve(best);
    if (!next) break;
    best = next;
  }
  return best;
}
