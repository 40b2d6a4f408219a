import { describeError, UserError } from '../../core/user-error';
import { studyCard } from '../../studies/catalogue';
import type { RunRequest } from '../browser/api';
import { readSeed, resolveSettings } from '../request';
import { damagedLink, fromToken, toToken } from './token';

/** What a link carries. A class link has no seed, as each device brings its own. */
export type Invitation = Omit<RunRequest, 'seed'> & { seed: number | null };

/** Defaults are left out, which keeps a QR code coarse enough to read across a room. */
export function writeInvitation({ study, model, seed, settings }: Invitation): Promise<string> {
  const { fields } = studyCard(study);
  const changed = Object.entries(settings).filter(([name, value]) => String(value) !== String(fields[name].default));
  return toToken([study, model, seed, Object.fromEntries(changed)]);
}

/** With every setting filled in and checked. Refuses a link that cannot be followed in full. */
export async function readInvitation(token: string): Promise<Invitation> {
  const content = await fromToken(token);
  const [study, model, seed, settings] = Array.isArray(content) ? content : [];
  if (typeof study !== 'string' || typeof model !== 'string' || !(settings instanceof Object)) throw damagedLink();
  try {
    const checked = resolveSettings(studyCard(study), undefined, settings);
    return { study, model, seed: seed === null ? null : readSeed(seed), settings: checked };
  } catch (error) {
    throw new UserError(`This version of Innerview cannot follow this link. ${describeError(error).slice(0, 400)}`);
  }
}
