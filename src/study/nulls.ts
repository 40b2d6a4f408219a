/** What a finding that fell short still tells. Nothing is called absent unless its whole interval is inside a stated margin. */
import type { Estimate, Finding } from '../core/finding';
import type { Outcome } from '../core/verdict';
import { basisOf } from '../stats/basis';
import type { Metric } from './metric';
import { isAbove, isBelow } from './verdict';
import { decimal } from './wording';

/** The least effects that matter. They go by the scale, so that no study picks one to suit its result. */
export const MARGIN = {
  /** Of a share or an AUROC, or a difference of two. */
  share: 0.1,
  /** Of a correlation, a concordance or a slope. */
  correlation: 0.2,
  /** Of log odds or a log probability. It moves an even chance to 55%. */
  logOdds: 0.2,
};

export interface Reading<Among extends Outcome = Outcome> {
  outcome: Among;
  /** Gives the margin. */
  sentence?: string;
}

export type Measured = Pick<Metric, 'card' | 'format'> & { finding: Finding };

const onMargin = (isInside: boolean, { card }: Measured, where: string): Reading<'absent' | 'cannot-tell'> =>
  isInside
    ? { outcome: 'absent', sentence: `That counts as no effect: the whole interval of “${card.label}” is ${where}.` }
    : {
        outcome: 'cannot-tell',
        sentence: `To count as no effect, the whole interval of “${card.label}” would have to be ${where}.`,
      };

const hasInterval = (finding: Finding): finding is Estimate & { high: number } =>
  finding.value !== null && finding.high !== null;

/** Where chance is only the most that luck can earn, any score from 0 up to it is no effect. */
export function readEffect(
  effect: Measured,
  { chance, margin, chanceAtMost }: { chance: number; margin?: number; chanceAtMost?: boolean },
): Reading<'absent' | 'reversed' | 'cannot-tell'> {
  const { finding, format = decimal } = effect;
  const reversed = isBelow(finding, chanceAtMost ? 0 : chance) && {
    outcome: 'reversed' as const,
    sentence: `The whole interval of “${effect.card.label}” is on the wrong side of ${format(chanceAtMost ? 0 : chance)}.`,
  };
  if (margin === undefined || !hasInterval(finding)) return reversed || { outcome: 'cannot-tell' };
  const [least, most] = [chanceAtMost ? -chance - margin : chance - margin, chance + margin];
  const isInside = isAbove(finding, least) && isBelow(finding, most);
  const where =
    chanceAtMost && isAbove(finding, least) ? `below ${format(most)}` : `between ${format(least)} and ${format(most)}`;
  return (!isInside && reversed) || onMargin(isInside, effect, where);
}

/** For a further test of an effect, which asks only whether a finding exceeds `level`. */
export const readTest = (test: Measured, level: number, margin?: number): Reading<'absent' | 'cannot-tell'> =>
  margin === undefined || !hasInterval(test.finding)
    ? { outcome: 'cannot-tell' }
    : onMargin(isBelow(test.finding, level + margin), test, `below ${(test.format ?? decimal)(level + margin)}`);

/**
 * For a lead over an observer. `effect` is given if the lead is a difference on its scale. An observer within the
 * margin of that scale's top would pass for as good as any subject.
 */
export function readLead(
  { finding: lead, format = decimal }: Measured,
  { than, level, margin, effect }: { than: string; level: number; margin?: number; effect?: Estimate },
): Reading<'observer-as-good' | 'observer-not-ruled-out'> {
  if (isBelow(lead, level)) return { outcome: 'observer-as-good', sentence: `It does clearly worse than ${than}.` };
  if (margin === undefined || !hasInterval(lead)) return { outcome: 'observer-not-ruled-out' };
  const [least, most] = [format(margin), format(lead.high - level)];
  if (effect && effect.value - lead.value + margin > (basisOf(effect)?.range[1] ?? Infinity)) {
    const sentence = `A lead of ${least} could not show, because ${than} already scores near the top of the scale.`;
    return { outcome: 'observer-not-ruled-out', sentence };
  }
  return isBelow(lead, level + margin)
    ? {
        outcome: 'observer-as-good',
        sentence: `It leads ${than} by at most ${most}, and under ${least} counts as a tie.`,
      }
    : {
        outcome: 'observer-not-ruled-out',
        sentence: `It may lead ${than} by as much as ${most}, and only under ${least} would count as a tie.`,
      };
}
