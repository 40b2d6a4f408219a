/** What verdicts say of a preference that is stored in a name's embedding, where a linear probe can read it too. */
import { isAbove, type Finding } from '../../study';

const READS = 'It reads back what training stored in its name';
const SO_CAN = `${READS}, and so can an outsider`;

export const BEATS_PROBE = `${READS}, better than an outsider's formula`;

/** For reports that do not beat the probe. One that is above chance decodes the name too, tie or not. */
export const againstProbe = (probe: Finding, chance: number) => ({
  than: "an outsider's formula",
  headline: SO_CAN,
  unclear: isAbove(probe, chance) ? SO_CAN : undefined,
  reversed: `${READS}, and an outsider does it better`,
});

export const inTheName = (whatIs: string): string =>
  `${whatIs} stored in the numbers that stand for the name, so it is reading an input, not looking inward.`;

export const outsiderGets = (score: string): string =>
  `An outsider's formula on the same numbers (a linear probe) gets ${score}.`;
