/** Downloaded models, as Blobs in IndexedDB. The Cache API would be missing on plain http. */
import type { DBSchema } from 'idb';
import { keyValueDatabase } from '../../core/database';
import type { SubjectCard } from '../../core/subject';
import type { Manifest } from './download';
import { removeQuantised } from './quantised-store';

export interface StoredModel {
  card: SubjectCard;
  manifest: Manifest;
  blobs: Map<string, Blob>;
}

/** WebKit's private windows store no Blob, so there a file is kept as its bytes. */
type Kept = Omit<StoredModel, 'blobs'> & { blobs: Map<string, Blob | ArrayBuffer> };

interface Schema extends DBSchema {
  /** One record for each model, so that it is stored whole or not at all. */
  models: { key: string; value: Kept };
}

const withDatabase = keyValueDatabase<Schema>('innerview-models', ['models'], { keyPath: 'card.id' });

const opened = ({ blobs, ...rest }: Kept): StoredModel => ({
  ...rest,
  blobs: new Map([...blobs].map(([file, kept]) => [file, kept instanceof ArrayBuffer ? new Blob([kept]) : kept])),
});

export const storedModels = async (): Promise<StoredModel[]> =>
  (await withDatabase((database) => database.getAll('models'))).map(opened);

export async function storedModel(id: string): Promise<StoredModel | undefined> {
  const kept = await withDatabase((database) => database.get('models', id));
  return kept && opened(kept);
}

export async function storeModel(model: StoredModel): Promise<void> {
  const put = (kept: Kept): Promise<string> => withDatabase((database) => database.put('models', kept));
  await put(model).catch(async (error) => {
    if (error?.name !== 'UnknownError' || !/Blob/.test(error.message)) throw error;
    const blobs: Kept['blobs'] = new Map();
    for (const [file, blob] of model.blobs) blobs.set(file, await blob.arrayBuffer());
    await put({ ...model, blobs });
  });
}

export async function removeModel(id: string): Promise<void> {
  const model = await storedModel(id);
  if (model) await removeQuantised(model.manifest.sha256);
  await withDatabase((database) => database.delete('models', id));
}
