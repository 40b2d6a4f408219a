/**
 * Many runs as one result for each design. docs/analysis.md gives the method and its reasons.
 *
 * The mean of runs' correlations is not the correlation of all their points, and with five points a run it lies a
 * little nearer 0. Runs that train the same characters from different seeds each count, but the interval then does not
 * describe other characters.
 */
import type { Estimate, Finding, Verdict } from '../../core/finding';
import type { Run, RunHead } from '../../core/run';
import { withWidth } from '../../stats/bootstrap';
import { skewedMean } from '../../stats/difference';
import { sum } from '../../stats/moments';
import { loadStudy } from '../catalogue';
import { groupBy } from '../../study/trials';
import { designOf, differencesBetween } from './design';
import { scoresOf, type Digest, type Scores } from './digest';

export interface LeftOut {
  name: string;
  /** A clause. */
  why: string;
}

export interface Pool extends Scores {
  /** Of one of its runs. They share the study, the model and the settings. */
  head: RunHead;
  counted: Digest[];
  leftOut: LeftOut[];
  /** How it differs from the largest pool, a phrase each. */
  differs: string[];
  /** How many different sets of characters were planted. Undefined for people, and where nothing is planted. */
  casts?: number;
  /** For a study that analyses runs together: all of them as one, whose findings these are. */
  merged?: { run: Run; verdict: Verdict };
}

/** Why one run says nothing that another has not, if that is so. */
function repeats(run: Digest, other: Digest): string | undefined {
  if (run.head.id === other.head.id) return `the same run as ${other.name}`;
  // Two people who are shown the same choices are still two people.
  if (run.head.subject.kind === 'person' || run.cast !== other.cast) return undefined;
  return run.head.seed === other.head.seed ? `the same seed (${run.head.seed}) as ${other.name}` : undefined;
}

/** The earliest of equals counts, so that neither the order of the files nor a second try changes the result. */
function sift(digests: Digest[]): Pick<Pool, 'counted' | 'leftOut'> {
  const orderOf = ({ head, name }: Digest): string =>
    [+(head.status !== 'finished'), head.created, head.id, String(name.length).padStart(4), name].join(' ');
  const counted: Digest[] = [];
  const leftOut: LeftOut[] = [];
  for (const digest of digests.toSorted((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1))) {
    const { status } = digest.head;
    const repeated = counted.map((other) => repeats(digest, other)).find(Boolean);
    const why = status === 'finished' ? repeated : status;
    if (why) leftOut.push({ name: digest.name, why });
    else counted.push(digest);
  }
  return { counted: counted.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })), leftOut };
}

/** The characters of a run share a training, so the run is the independent unit. */
function meanOverRuns(runs: Digest[], id: string): Finding {
  const found = runs.map(({ findings }) => findings[id]).filter((each): each is Estimate => each?.value != null);
  if (found.length === 0) return runs.find(({ findings }) => findings[id])!.findings[id];
  const size = { n: sum(found.map(({ n }) => n)), units: found.length };
  if (found.length === 1) return { value: found[0].value, low: null, high: null, ...size };
  const { value, low, high } = skewedMean(found.map((each) => each.value));
  const [least, most] = runs.map(({ bases }) => bases[id]?.range).find(Boolean) ?? [-Infinity, Infinity];
  const interval = { low: Math.max(least, low), high: Math.min(most, high) };
  return { value, ...withWidth(interval, value, found.length, [least, most]), ...size };
}

async function resultOf(counted: Digest[]): Promise<Scores & Pick<Pool, 'merged'>> {
  if (counted.length <= 1) return { findings: counted[0]?.findings ?? {}, bases: counted[0]?.bases ?? {} };
  const study = await loadStudy(counted[0].head.study);
  if (study.merge) {
    const run = study.merge(counted.map((digest) => digest.run!));
    const { findings, verdict } = study.analyze(run);
    return { ...scoresOf(findings), merged: { run, verdict } };
  }
  const ids = new Set(counted.flatMap(({ findings }) => Object.keys(findings)));
  return { findings: Object.fromEntries([...ids].map((id) => [id, meanOverRuns(counted, id)])), bases: {} };
}

/** Of at least one run, all of one design. */
export async function poolOf(digests: Digest[]): Promise<Pool> {
  const { counted, leftOut } = sift(digests);
  const { head, cast } = counted[0] ?? digests[0];
  const casts = cast && head.subject.kind !== 'person' ? new Set(counted.map((run) => run.cast)).size : undefined;
  return { head, counted, leftOut, differs: [], casts, ...(await resultOf(counted)) };
}

/** In order of first appearance. */
export const byDesign = (digests: Digest[]): Digest[][] => [...groupBy(digests, ({ head }) => designOf(head)).values()];

/** The largest first. */
export async function poolsOf(digests: Digest[]): Promise<Pool[]> {
  const pools = await Promise.all(byDesign(digests).map(poolOf));
  return pools
    .sort((a, b) => b.counted.length - a.counted.length)
    .map((pool, _, [largest]) => ({
      ...pool,
      differs: differencesBetween([pool.head, largest.head]).map(
        ({ label, texts: [own, usual] }) => `${label}: ${own}, not ${usual}`,
      ),
    }));
}
