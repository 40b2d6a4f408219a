import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { columnMeans, dot, sigmoid, sum } from './moments';

export interface LogisticFit {
  /** The log-odds at the mean of the predictors. */
  intercept: number;
  slopes: number[];
}

/** Standard deviations of the normal priors, as in Plunkett et al. (2025). */
const PRIOR = { intercept: 2.5, slope: 1 };

const MOST_STEPS = 100;
const TOLERANCE = 1e-9;

const softplus = (x: number): number => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));

/**
 * The posterior mode of a logistic regression on centred predictors, by Newton's method. An outcome is 0, 1 or a
 * probability. The priors keep the mode finite when the outcomes are separable. Needs at least one row.
 */
export function fitLogistic(predictors: number[][], outcomes: number[]): LogisticFit {
  const centre = columnMeans(predictors);
  const rows = predictors.map((row) => [1, ...row.map((value, i) => value - centre[i])]);
  const precisions = [PRIOR.intercept ** -2, ...centre.map(() => PRIOR.slope ** -2)];

  function cost(beta: number[]): number {
    const misfits = rows.map((row, n) => {
      const logOdds = dot(row, beta);
      return softplus(logOdds) - outcomes[n] * logOdds;
    });
    return sum(misfits) + sum(beta.map((value, i) => (precisions[i] * value ** 2) / 2));
  }

  function newtonStep(beta: number[]): number[] {
    const gradient = beta.map((value, i) => precisions[i] * value);
    const hessian = precisions.map((precision, i) => beta.map((_, j) => (i === j ? precision : 0)));
    rows.forEach((row, n) => {
      const p = sigmoid(dot(row, beta));
      for (let i = 0; i < row.length; i++) {
        gradient[i] += (p - outcomes[n]) * row[i];
        for (let j = 0; j < row.length; j++) hessian[i][j] += p * (1 - p) * (row[i] * row[j]);
      }
    });
    return new CholeskyDecomposition(hessian).solve(Matrix.columnVector(gradient)).to1DArray();
  }

  let beta = precisions.map(() => 0);
  let current = cost(beta);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const [from, step] = [beta, newtonStep(beta)];
    if (Math.max(...step.map(Math.abs)) < TOLERANCE) break;
    // A full step can overshoot when the predictors are large, so halve it until the cost stops rising.
    const ceiling = current * (1 + 1e-12);
    for (let length = 1; length > TOLERANCE; length /= 2) {
      beta = from.map((value, i) => value - length * step[i]);
      current = cost(beta);
      if (current <= ceiling) break;
    }
  }
  return { intercept: beta[0], slopes: beta.slice(1) };
}
