/** An origin's IndexedDB and localStorage as plain JSON. It knows nothing of the app, so it suits every release. */
import type { Page } from 'playwright-core';

export interface StoreDump {
  keyPath: string | string[] | null;
  autoIncrement: boolean;
  indexes: { name: string; keyPath: string | string[]; unique: boolean; multiEntry: boolean }[];
  /** In key order. What JSON lacks is written `{ "$": <type>, … }`, with bytes in base64. */
  records: { key: unknown; value: any }[]; // eslint-disable-line @typescript-eslint/no-explicit-any
}

export interface StorageDump {
  databases: Record<string, { version: number; stores: Record<string, StoreDump> }>;
  localStorage: Record<string, string>;
}

export async function dumpStorage(page: Page): Promise<StorageDump> {
  const text = await page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>): Promise<T> =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const base64 = (bytes: Uint8Array): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

    async function plain(value): Promise<unknown> {
      if (value === undefined) return { $: 'undefined' };
      if (Object.is(value, -0)) return { $: 'number', text: '-0' };
      if (typeof value === 'number' && !Number.isFinite(value)) return { $: 'number', text: String(value) };
      if (value === null || typeof value !== 'object') return value;
      if (Array.isArray(value)) return Promise.all(value.map(plain));
      if (value instanceof Map) return { $: 'Map', entries: await plain([...value]) };
      if (ArrayBuffer.isView(value)) {
        const bytes = base64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
        return { $: value.constructor.name, bytes };
      }
      if (value instanceof Blob) {
        const blob = { type: value.type, bytes: base64(new Uint8Array(await value.arrayBuffer())) };
        if (!(value instanceof File)) return { $: 'Blob', ...blob };
        return { $: 'File', name: value.name, lastModified: value.lastModified, ...blob };
      }
      if (value.constructor !== Object || '$' in value) throw new Error(`A dump cannot hold ${value}.`);
      return Object.fromEntries((await plain(Object.entries(value))) as [string, unknown][]);
    }

    const databases = {};
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name!));
      const stores = {};
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        const indexes = [...store.indexNames]
          .map((each) => store.index(each))
          .map(({ name, keyPath, unique, multiEntry }) => ({ name, keyPath, unique, multiEntry }));
        const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
        const records = await plain(keys.map((key, i) => ({ key, value: values[i] })));
        stores[storeName] = { keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes, records };
      }
      databases[name!] = { version: database.version, stores };
      database.close();
    }
    return JSON.stringify({ databases, localStorage: { ...localStorage } });
  });
  return JSON.parse(text);
}

/** Fills the empty storage of the page's origin. The page must not be the app, which would make its databases first. */
export function restoreStorage(page: Page, dump: StorageDump): Promise<void> {
  return page.evaluate(async (text) => {
    function revive(value) {
      if (value === null || typeof value !== 'object') return value;
      if (Array.isArray(value)) return value.map(revive);
      if (!value.$) return Object.fromEntries(revive(Object.entries(value)));
      if (value.$ === 'undefined') return undefined;
      if (value.$ === 'number') return Number(value.text);
      if (value.$ === 'Map') return new Map(revive(value.entries));
      const bytes = Uint8Array.from(atob(value.bytes), (character) => character.charCodeAt(0));
      if (value.$ === 'Blob') return new Blob([bytes], value);
      if (value.$ === 'File') return new File([bytes], value.name, value);
      return new globalThis[value.$](bytes.buffer);
    }

    const stored: StorageDump = JSON.parse(text);
    for (const [name, { version, stores }] of Object.entries(stored.databases)) {
      await new Promise<void>((resolve, reject) => {
        const opening = indexedDB.open(name, version);
        opening.onupgradeneeded = () => {
          for (const [storeName, { keyPath, autoIncrement, indexes, records }] of Object.entries(stores)) {
            const store = opening.result.createObjectStore(storeName, { keyPath, autoIncrement });
            for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
            for (const { key, value } of records) store.add(revive(value), keyPath === null ? revive(key) : undefined);
          }
        };
        opening.onsuccess = () => resolve(opening.result.close());
        opening.onerror = () => reject(opening.error);
      });
    }
    for (const [key, value] of Object.entries(stored.localStorage)) localStorage.setItem(key, value);
  }, JSON.stringify(dump));
}
