/** Downloaded models, as Blobs in IndexedDB. The Cache API would be missing on plain http. */
import type { DBSchema } from 'idb';
import { keyValueDatabase } from '../../core/database';
import type { SubjectCard } from '../../core/subject';
import type { Manifest } from './download';

export interface StoredModel {
  card: SubjectCard;
  manifest: Manifest;
  blobs: Map<string, Blob>;
}

interface Schema extends DBSchema {
  /** One record for each model, so that it is stored whole or not at all. */
  models: { key: string; value: StoredModel };
}

const withDatabase = keyValueDatabase<Schema>('innerview-models', ['models'], { keyPath: 'card.id' });

export const storedModels = (): Promise<StoredModel[]> => withDatabase((database) => database.getAll('models'));

export const storedModel = (id: string): Promise<StoredModel | undefined> =>
  withDatabase((database) => database.get('models', id));

export const storeModel = (model: StoredModel): Promise<unknown> =>
  withDatabase((database) => database.put('models', model));

export const removeModel = (id: string): Promise<void> => withDatabase((database) => database.delete('models', id));
