/** Imported and kept LoRAs in IndexedDB, each under the id of the model that it makes. */
import type { DBSchema } from 'idb';
import { keyValueDatabase } from '../../core/database';
import { UserError } from '../../core/user-error';
import type { Adapter, Subject, SubjectCard } from '../../core/subject';
import { isTuned, tunedCard, withLora, type ImportedLora } from '../../subjects/tuned';
import { announced } from './changes';

/** Small, so that listing the models reads no tensors. */
export interface LoraEntry extends Omit<ImportedLora, 'adapter'> {
  base: SubjectCard;
}

interface Schema extends DBSchema {
  entries: { key: string; value: LoraEntry };
  tensors: { key: string; value: Adapter };
}

const STORES = ['entries', 'tensors'] as const;

const withDatabase = keyValueDatabase<Schema>('innerview-loras', STORES);

const change: typeof withDatabase = (use) => announced('models', withDatabase(use));

const missing = (id: string): UserError =>
  new UserError(`The LoRA of ${id} is not stored in this browser. Add it to "Fine-tunes", under Models.`);

export const loraEntries = (): Promise<LoraEntry[]> => withDatabase((database) => database.getAll('entries'));

export async function loraEntry(id: string): Promise<LoraEntry> {
  const entry = await withDatabase((database) => database.get('entries', id));
  if (!entry) throw missing(id);
  return entry;
}

export async function loraTensors(id: string): Promise<Adapter> {
  const adapter = await withDatabase((database) => database.get('tensors', id));
  if (!adapter) throw missing(id);
  return adapter;
}

export const storeLora = (base: SubjectCard, { adapter, ...entry }: ImportedLora): Promise<unknown> =>
  change((database) => {
    const { id } = tunedCard(base, entry);
    const transaction = database.transaction(STORES, 'readwrite');
    return Promise.all([
      transaction.objectStore('entries').put({ ...entry, base }, id),
      transaction.objectStore('tensors').put(adapter, id),
      transaction.done,
    ]);
  });

export const setLoraName = (id: string, name: string): Promise<unknown> =>
  change(async (database) => {
    const { store, done } = database.transaction('entries', 'readwrite');
    const entry = await store.get(id);
    if (!entry) throw missing(id);
    return Promise.all([store.put({ ...entry, name }, id), done]);
  });

export const removeLora = (id: string): Promise<unknown> =>
  withDatabase((database) => {
    const transaction = database.transaction(STORES, 'readwrite');
    return Promise.all([...STORES.map((name) => transaction.objectStore(name).delete(id)), transaction.done]);
  });

/** Opens any model. For one with an imported LoRA, `open` is given the card of its base. */
export async function openTuned(card: SubjectCard, open: (card: SubjectCard) => Promise<Subject>): Promise<Subject> {
  if (!isTuned(card.id)) return open(card);
  const { base, ...entry } = await loraEntry(card.id);
  const adapter = await loraTensors(card.id);
  return withLora(await open({ ...card, id: base.id, label: base.label }), { ...entry, adapter });
}
