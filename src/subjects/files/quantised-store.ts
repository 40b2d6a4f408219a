/** Quantised matrices in a browser. */
import type { DBSchema } from 'idb';
import { keyValueDatabase } from '../../core/database';
import type { QuantisedStore } from '../../core/model-files';

interface Schema extends DBSchema {
  matrices: { key: [sha256: string, key: string]; value: Uint8Array };
}

const DATABASE = 'innerview-quantised';
const withDatabase = keyValueDatabase<Schema>(DATABASE, ['matrices']);

export const quantisedStore = (sha256: string): QuantisedStore => ({
  get: (key) => withDatabase((database) => database.get('matrices', [sha256, key])),
  put: (key, bytes) => withDatabase((database) => database.put('matrices', bytes, [sha256, key])),
});

/** Opening a database that is not there would make it, and that takes room just when there may be none. */
async function remove(keys: IDBKeyRange): Promise<void> {
  const exists = (await indexedDB.databases()).some(({ name }) => name === DATABASE);
  if (exists) await withDatabase((database) => database.delete('matrices', keys));
}

/** As a key, an array comes after every string. */
export const removeQuantised = (sha256: string): Promise<void> => remove(IDBKeyRange.bound([sha256], [sha256, []]));

export const removeAllQuantised = (): Promise<void> => remove(IDBKeyRange.lowerBound([]));
