import { proxy } from 'comlink';
import { withAnalyst } from './analyst';
import type { ImportOutcome, RunLibrary } from './api';
import { announced } from './changes';
import { withRunLock } from './run-lock';
import { cancelRun, listRuns, loadRun, purgeRemoved, removeRun, renameRun, restoreRun } from './run-store';
import { askForPersistence, storageUsage } from './storage-space';

async function importFiles(files: File[]): Promise<ImportOutcome> {
  const lock = proxy((id: string, work: () => Promise<void>) => withRunLock(id, () => work()));
  const outcome = await withAnalyst((analyst) => analyst.call((remote) => remote.importFiles(files, lock)));
  if (outcome.runs.length) askForPersistence();
  return outcome;
}

/** `onChanged` hears of a run that was changed here, so that a copy of it in memory can follow. */
export function createRunLibrary(onChanged: (id: string) => Promise<void>): RunLibrary {
  return {
    list: () => purgeRemoved().then(listRuns),
    load: (id) => loadRun(id),
    remove: (id) => withRunLock(id, () => announced('runs', removeRun(id))).then(() => onChanged(id)),
    restore: (id) => announced('runs', restoreRun(id)),
    rename: (id, name) =>
      withRunLock(id, () => announced('runs', renameRun(id, name.trim()))).then(() => onChanged(id)),
    cancel: (id) => withRunLock(id, () => announced('runs', cancelRun(id))).then(() => onChanged(id)),
    async import(files) {
      const outcome = await announced('runs', importFiles(files));
      for (const id of outcome.runs) await onChanged(id);
      return outcome;
    },
    usage: storageUsage,
  };
}
