/**
 * The difference that a setting, a model or a seed makes to each finding. docs/analysis.md gives the method.
 *
 * By MOVER, if one side reaches a below its estimate and the other b above, the difference reaches sqrt(a² + b² − 2ρab)
 * below. Unpaired, ρ is 0, and for two proportions that is Newcombe's interval.
 */
import type { Finding } from '../../core/finding';
import { difference, drawCorrelation, studentMean, type Bounded } from '../../stats/difference';
import type { Digest } from './digest';
import { byDesign, poolOf, type LeftOut, type Pool } from './pool';

export type Method = 'paired-seeds' | 'paired-units' | 'unpaired';

export interface Gap {
  value: number;
  /** Null if either side has no interval. */
  low: number | null;
  high: number | null;
  method: Method;
}

const bounded = (finding: Finding): Bounded | undefined =>
  finding.value === null || finding.low === null || finding.high === null
    ? undefined
    : { value: finding.value, low: finding.low, high: finding.high };

/** A seed gives a model the same draws again. It does not give the same person. */
const followsSeed = ({ head, merged }: Pool): boolean => head.subject.kind !== 'person' && !merged;

/** The difference at each seed, if both sides have this finding at just the same seeds. */
function bySeed(side: Pool, baseline: Pool, id: string): number[] | undefined {
  const [own, other] = [side, baseline].map(({ counted }) =>
    counted
      .flatMap(({ head: { seed }, findings }) => (findings[id]?.value == null ? [] : [{ seed, ...findings[id] }]))
      .sort((a, b) => a.seed - b.seed),
  );
  const matched =
    own.length > 1 &&
    own.length === other.length &&
    own.every(({ seed }, i) => seed === other[i].seed && seed !== own[i - 1]?.seed);
  return matched ? own.map(({ value }, i) => value! - other[i].value!) : undefined;
}

/** Undefined unless both sides are of one study and have the finding. */
export function gapBetween(side: Pool, baseline: Pool, id: string): Gap | undefined {
  const [own, other] = [side.findings[id], baseline.findings[id]];
  if (side.head.study !== baseline.head.study || own?.value == null || other?.value == null) return undefined;
  const mayPair = followsSeed(side) && followsSeed(baseline);
  const gaps = mayPair && bySeed(side, baseline, id);
  if (gaps) return { ...studentMean(gaps), method: 'paired-seeds' };

  const [a, b] = [bounded(own), bounded(other)];
  if (!a || !b) return { value: own.value - other.value, low: null, high: null, method: 'unpaired' };
  // Only a single run has draws.
  const [first, second] = [side.bases[id]?.draws, baseline.bases[id]?.draws];
  return mayPair && first && second && side.head.seed === baseline.head.seed && own.units === other.units
    ? { ...difference(a, b, drawCorrelation(first, second)), method: 'paired-units' }
    : { ...difference(a, b), method: 'unpaired' };
}

export interface Sides {
  /** Each has a run that counts. */
  sides: Pool[];
  leftOut: LeftOut[];
  /** Whether any runs share a design. */
  canPool: boolean;
}

/** Runs of one design make one side if `pooled`, and otherwise each run is a side. */
export async function sidesOf(digests: Digest[], pooled: boolean): Promise<Sides> {
  const designs = byDesign(digests);
  const canPool = designs.length < digests.length;
  const pools = await Promise.all((pooled ? designs : digests.map((digest) => [digest])).map(poolOf));
  return {
    sides: pools.filter(({ counted }) => counted.length > 0),
    leftOut: pools.flatMap(({ leftOut }) => leftOut),
    canPool,
  };
}
