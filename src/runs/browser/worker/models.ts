/** Getting models into the browser's storage. */
import type { ModelFiles } from '../../../core/model-files';
import type { Transfer } from '../../../core/progress';
import { UserError } from '../../../core/user-error';
import type { SubjectCard } from '../../../core/subject';
import { formatOf, modelCard, parametersFor } from '../../../subjects/catalogue';
import {
  filesOf,
  folderOffer,
  hubOffer,
  shippedFiles,
  type ChosenFile,
  type Offer,
} from '../../../subjects/files/browser';
import { storedModel, storeModel, type StoredModel } from '../../../subjects/files/model-store';
import { removeAbandonedDownloads, removeDownloadsBut } from '../../../subjects/files/partial-store';
import { fittingPrecision, tabMemory } from '../../../subjects/fit';
import type { ModelListing } from '../api';
import { listingOf } from '../model-listing';
import { makeRoom, withRoom } from '../run-store';
import { noRoomForModel, storageUsage } from '../storage-space';

type OnProgress = (transfer: Transfer) => void;

async function fits(size: number): Promise<boolean> {
  const usage = await storageUsage();
  return !usage || usage.used + size <= usage.quota;
}

async function keep({ name, plan, partial, take }: Offer, onProgress: OnProgress): Promise<StoredModel> {
  const noRoom = (): UserError => noRoomForModel(name, plan.size);
  // The estimate can spare a long download, but browsers blur it: the write below has the last word.
  const needed = plan.size - ((await partial?.size()) ?? 0);
  if (!(await fits(needed))) await Promise.all([makeRoom(), removeDownloadsBut(partial)]);
  if (!(await fits(needed))) throw noRoom();
  const model = await take(onProgress).catch((error) => {
    // Chrome says this both when it had nowhere to put a Blob's bytes and when a chosen file has changed since.
    if (error?.name !== 'NotReadableError') throw error;
    throw new UserError(
      `The browser could not hold the files of ${name}: it is short of disk space or in a private window, or a file changed while it was read.`,
    );
  });
  await withRoom(() => storeModel(model), noRoom);
  // Read back, so that the Blobs are those on disk and the ones in memory can go.
  return (await storedModel(model.card.id)) ?? model;
}

async function obtain(id: string, onProgress: OnProgress): Promise<StoredModel> {
  const stored = await storedModel(id);
  if (stored) return stored;
  const offer = await hubOffer(id, onProgress);
  if (formatOf(id) !== 'onnx') fittingPrecision(offer.name, parametersFor(offer.plan.memory), tabMemory());
  return keep(offer, onProgress);
}

export async function inspect(id: string): Promise<ModelListing> {
  return listingOf(modelCard(id), (await hubOffer(id)).plan, 'remote');
}

export async function download(id: string, onProgress: OnProgress): Promise<void> {
  await obtain(id, onProgress);
}

export async function addFolder(chosen: ChosenFile[], onProgress: OnProgress): Promise<ModelListing> {
  const { card, manifest } = await keep(await folderOffer(chosen), onProgress);
  return listingOf(card, manifest, 'stored');
}

/** A model that is stored already stays as it is, because runs may depend on it. */
export async function openPack(file: File, onProgress: OnProgress): Promise<ModelListing> {
  const { packOffer } = await import('../../../subjects/files/pack-reader');
  const offer = await packOffer(file);
  const stored = await storedModel(offer.id);
  if (stored && stored.manifest.sha256 !== offer.sha256) {
    throw new UserError(`This browser holds ${offer.name} with other weights than the pack's. Delete it first.`);
  }
  const { card, manifest } = stored ?? (await keep(offer, onProgress));
  return listingOf(card, manifest, 'stored');
}

/** `modelsUrl` is the address of the app's own `models/`. */
export async function modelFiles(card: SubjectCard, modelsUrl: string, onProgress: OnProgress): Promise<ModelFiles> {
  await removeAbandonedDownloads();
  if (card.kind === 'toy') return shippedFiles(card.label, `${modelsUrl}${card.id}/`, onProgress);
  return filesOf(await obtain(card.id, onProgress));
}
