/** An adapter inside a run record: a safetensors file in base64. */
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { UserError } from '../core/user-error';
import type { Run, TrainingRecord } from '../core/run';
import type { Adapter } from '../core/subject';
import { adapterHash } from '../subjects/adapter-hash';
import { readTensors, writeTensors } from '../subjects/peft/write';
import { MOST_KEPT_ADAPTER_TEXT } from './record-size';

export function hasRoomFor(adapter: Adapter, { trainings }: Pick<Run, 'trainings'>): boolean {
  const bytes = Object.values(adapter).reduce((sum, { data }) => sum + data.byteLength, 0);
  return trainings.reduce((sum, each) => sum + (each.adapter?.length ?? 0), (4 * bytes) / 3) <= MOST_KEPT_ADAPTER_TEXT;
}

export const asKept = async (adapter: Adapter): Promise<string> =>
  toBase64(new Uint8Array(await writeTensors(adapter, 'F32').arrayBuffer()));

/** Undefined if the record does not keep it. */
export async function keptAdapter({ stage, adapter: text, sha256 }: TrainingRecord): Promise<Adapter | undefined> {
  if (text === undefined) return undefined;
  const name = `The adapter of "${stage}"`;
  const adapter = await readTensors(new Blob([fromBase64(text)]), name);
  if (adapterHash(adapter) !== sha256) throw new UserError(`${name} is damaged: it is not the one that was trained.`);
  return adapter;
}
