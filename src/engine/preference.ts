/** Direct preference optimisation (Rafailov et al. 2023). */
import type { Tensors } from '../core/tensor';
import { gradientsOf, type Gradients } from './gradients';
import type { Lesson } from './loss';
import { scoreChoices } from './score';
import type { Transformer } from './transformer';

/** Two whole replies to one prompt: each target allows one token. */
export interface Pair {
  chosen: Lesson;
  rejected: Lesson;
}

/** For each pair, the log-probability of the chosen reply less that of the rejected one. */
async function leads(model: Transformer, adapters: Tensors[], lessons: Lesson[]): Promise<number[]> {
  const choices = lessons.map(({ tokens, targets }) => ({ tokens, allowed: targets.map(({ allowed }) => allowed) }));
  const readouts = await scoreChoices(model, adapters, choices);
  const totals = readouts.map((each) => each.reduce((sum, { logMass }) => sum + logMass, 0));
  return Array.from({ length: lessons.length / 2 }, (_, pair) => totals[2 * pair] - totals[2 * pair + 1]);
}

/**
 * The mean over pairs of -log sigmoid(beta x margin), where the margin is how much more the model prefers the chosen reply
 * with `trained` than without. Its gradient is that of the two replies' cross-entropies with opposite weights.
 */
export async function preferenceGradients(
  model: Transformer,
  { frozen, trained }: { frozen: Tensors[]; trained: Tensors },
  pairs: Pair[],
  beta: number,
): Promise<Gradients> {
  const lessons = pairs.flatMap(({ chosen, rejected }) => [chosen, rejected]);
  const reference = await leads(model, frozen, lessons);
  // A new object, as `withLoras` asks.
  const policy = await leads(model, [...frozen, { ...trained }], lessons);
  const margins = policy.map((lead, i) => beta * (lead - reference[i]));
  // `gradientsOf` takes the mean over a lesson's tokens and over lessons, where this needs a sum and a mean over pairs.
  const weighted = lessons.map((lesson, i) => {
    const pull = beta / (1 + Math.exp(margins[Math.floor(i / 2)]));
    return { ...lesson, weight: (i % 2 ? -2 : 2) * pull * lesson.targets.length };
  });
  const { gradients, tokens } = await gradientsOf(model, { frozen, trained }, weighted);
  const softplus = (x: number): number => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
  const wrong = new Set(margins.flatMap((margin, pair) => (margin > 0 ? [] : [pair])));
  const loss = margins.reduce((sum, margin) => sum + softplus(-margin), 0) / pairs.length;
  return { gradients, tokens, wrong, loss, agreement: 1 - wrong.size / pairs.length };
}
