import { isAbove, type Finding } from '../../study';

const SO_CAN = "It decodes its name's embedding, and so can an outside observer";

/** For reports that do not beat a linear probe on the name. A probe that is above chance decodes it too, tie or not. */
export const decodingHeadlines = (probe: Finding, chance: number) => ({
  headline: SO_CAN,
  unclear: isAbove(probe, chance) ? SO_CAN : undefined,
  reversed: "It decodes its name's embedding, and an outside observer does it better",
});
