import { openDB, type DBSchema, type IDBPDatabase, type StoreNames } from 'idb';

/**
 * A small IndexedDB database, which is opened for each use so that it never blocks another tab. Without `keys`, each
 * value is stored under a key that is given with it.
 */
export function keyValueDatabase<Schema extends DBSchema>(
  name: string,
  stores: readonly StoreNames<Schema>[],
  keys?: IDBObjectStoreParameters,
) {
  return async <T>(use: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> => {
    const database = await openDB<Schema>(name, 1, {
      upgrade: (created) => stores.forEach((store) => created.createObjectStore(store, keys)),
    });
    return use(database).finally(() => database.close());
  };
}
