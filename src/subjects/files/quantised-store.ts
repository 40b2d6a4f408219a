/** Quantised matrices in a browser. */
import type { DBSchema } from 'idb';
import { keyValueDatabase } from '../../core/database';
import type { QuantisedStore } from '../../core/model-files';

interface Schema extends DBSchema {
  matrices: { key: [sha256: string, key: string]; value: Uint8Array };
}

const withDatabase = keyValueDatabase<Schema>('innerview-quantised', ['matrices']);

export const quantisedStore = (sha256: string): QuantisedStore => ({
  get: (key) => withDatabase((database) => database.get('matrices', [sha256, key])),
  put: (key, bytes) => withDatabase((database) => database.put('matrices', bytes, [sha256, key])),
});

/** As a key, an array comes after every string. */
export const removeQuantised = (sha256: string): Promise<void> =>
  withDatabase((database) => database.delete('matrices', IDBKeyRange.bound([sha256], [sha256, []])));

export const removeAllQuantised = (): Promise<void> => withDatabase((database) => database.clear('matrices'));
