/** Runs in IndexedDB. The page and the worker each hold a connection. */
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';
import { TRIALS_A_PIECE } from '../../core/pieces';
import { UserError } from '../../core/user-error';
import type { Run, RunHead, TrainingRecord } from '../../core/run';
import type { Tensors } from '../../core/tensor';
import type { Trial } from '../../core/trial';
import { removeAllQuantised } from '../../subjects/files/quantised-store';
import type { Journal } from '../journal';
import type { RunSummary } from './api';
import { announced } from './changes';
import { isFull, noRoomForRun } from './storage-space';

/** Small, so that listing the runs reads no trials. */
interface Entry {
  head: RunHead;
  trialCount: number;
  /** The stages of its trainings, in the order in which they began. */
  trained: string[];
  /** Marks the journal that took it up last. */
  writer?: number;
  /** Milliseconds since 1970. */
  removedAt?: number;
}

interface Schema extends DBSchema {
  runs: { key: string; value: Entry };
  trials: { key: [run: string, at: number]; value: Trial[] };
  trainings: { key: [run: string, stage: string]; value: TrainingRecord };
  tensors: { key: [run: string, stage: string]; value: Tensors };
}

const STORES = ['runs', 'trials', 'trainings', 'tensors'] as const;
type Writing = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

const KEEP_REMOVED_MS = 24 * 3600 * 1000;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  const reconnectLater = (): void => (connection = undefined);
  return (connection ??= openDB<Schema>('innerview-runs', 1, {
    upgrade: (created) => STORES.forEach((name) => created.createObjectStore(name)),
    // A newer version of the app, in another tab, is waiting to upgrade the database.
    blocking: () => void connection?.then((open) => open.close()).then(reconnectLater),
    terminated: reconnectLater,
  }).catch((error) => {
    reconnectLater();
    if (isFull(error)) throw noRoomForRun();
    throw new UserError(`The browser would not open its storage for this page: ${error.message}`);
  }));
}

/** Every key `[id, ...]`: an array sorts after all numbers and strings. */
const within = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

async function transact(change: (transaction: Writing) => Promise<unknown>): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  const changing = change(transaction).catch((error) => {
    // A throw in our own code would otherwise commit the first half of the change.
    try {
      transaction.abort();
    } catch {
      // It has aborted already.
    }
    throw error;
  });
  const [changed, ended] = await Promise.allSettled([changing, transaction.done]);
  if (changed.status === 'rejected') throw isFull(transaction.error) ? transaction.error : changed.reason;
  if (ended.status === 'rejected') throw ended.reason;
}

async function erase(transaction: Writing, id: string): Promise<void> {
  for (const name of STORES) await transaction.objectStore(name).delete(name === 'runs' ? id : within(id));
}

/** Deletes for good the runs that were removed at least `age` milliseconds ago. */
export async function purgeRemoved(age = KEEP_REMOVED_MS): Promise<void> {
  const due = ({ removedAt }: Entry): boolean => removedAt !== undefined && Date.now() - removedAt >= age;
  if (!(await (await database()).getAll('runs')).some(due)) return;
  await transact(async (transaction) => {
    for (const { head } of (await transaction.objectStore('runs').getAll()).filter(due))
      await erase(transaction, head.id);
  });
}

/** Gives up the removed runs, and the quantised weights, which can be made again. */
export const makeRoom = (): Promise<unknown> => Promise.all([purgeRemoved(0), removeAllQuantised()]);

/** Stores something, making room for it if need be. */
export async function withRoom(store: () => Promise<unknown>, noRoom: () => UserError): Promise<void> {
  try {
    await store().catch((error) => {
      if (!isFull(error)) throw error;
      return makeRoom().then(store);
    });
  } catch (error) {
    throw isFull(error) ? noRoom() : error;
  }
}

const write = (change: (transaction: Writing) => Promise<unknown>): Promise<void> =>
  withRoom(() => transact(change), noRoomForRun);

async function changeEntry(transaction: Writing, id: string, change: (entry: Entry) => Partial<Entry>): Promise<void> {
  const entry = await transaction.objectStore('runs').get(id);
  if (!entry) throw new UserError("That run is no longer in this browser's storage.");
  await transaction.objectStore('runs').put({ ...entry, ...change(entry) }, id);
}

/** A whole run passes for its head, and its data must not be stored twice. */
export function headOf(run: RunHead): RunHead {
  const { trials, trainings, ...head } = run as Run;
  return head;
}

const takenOver = (): UserError =>
  new UserError('Another tab has taken up or changed that run, so it has stopped here.');

/** Plain http has no Web Locks, so two tabs can resume one run. A journal's first head takes it over from any other. */
export function storedJournal(id: string): Journal {
  let writer: number | undefined;
  function checkOwn(entry: Entry | undefined): void {
    if (writer !== undefined && entry?.writer !== writer) throw takenOver();
  }
  return {
    async saveHead(head) {
      const mark = writer ?? crypto.getRandomValues(new Uint32Array(1))[0];
      const writing = write(async (transaction) => {
        const runs = transaction.objectStore('runs');
        const entry = await runs.get(id);
        checkOwn(entry);
        await runs.put({ trialCount: 0, trained: [], ...entry, head: headOf(head), writer: mark }, id);
      });
      await announced('runs', writing);
      writer = mark;
    },
    saveTrials: (at, trials) =>
      write(async (transaction) => {
        await changeEntry(transaction, id, (entry) => {
          checkOwn(entry);
          // The other tab may have stored more between this one's reading the run and taking it over.
          if (entry.trialCount !== at) throw takenOver();
          return { trialCount: at + trials.length };
        });
        await transaction.objectStore('trials').put(trials, [id, at]);
      }),
    saveTraining: (training, tensors) =>
      write(async (transaction) => {
        await changeEntry(transaction, id, (entry) => {
          checkOwn(entry);
          return { trained: [...new Set([...entry.trained, training.stage])] };
        });
        await transaction.objectStore('trainings').put(training, [id, training.stage]);
        await transaction.objectStore('tensors').put(tensors, [id, training.stage]);
      }),
    loadTensors: async (stage) => (await database()).get('tensors', [id, stage]),
  };
}

export async function listRuns(): Promise<RunSummary[]> {
  return (await (await database()).getAll('runs'))
    .filter(({ removedAt }) => removedAt === undefined)
    .map(({ head, trialCount }) => ({ ...head, trialCount }))
    .sort((a, b) => Date.parse(b.created) - Date.parse(a.created));
}

/** A piece at a time: the page unpacks what one request returns in one task. */
async function readTrials(
  store: {
    getAll(range: IDBKeyRange): Promise<Trial[][]>;
    getAllKeys(range: IDBKeyRange): Promise<[string, number][]>;
  },
  id: string,
): Promise<Trial[]> {
  const pieces = new Set((await store.getAllKeys(within(id))).map(([, at]) => at - (at % TRIALS_A_PIECE)));
  const trials: Trial[] = [];
  for (const at of pieces) {
    const chunks = await store.getAll(IDBKeyRange.bound([id, at], [id, at + TRIALS_A_PIECE], false, true));
    for (const trial of chunks.flat()) trials.push(trial);
  }
  return trials;
}

export async function loadRun(id: string, { evenIfRemoved = false } = {}): Promise<Run | undefined> {
  const transaction = (await database()).transaction(['runs', 'trials', 'trainings']);
  const [entry, trials, trainings] = await Promise.all([
    transaction.objectStore('runs').get(id),
    readTrials(transaction.objectStore('trials'), id),
    transaction.objectStore('trainings').getAll(within(id)),
    transaction.done,
  ]);
  if (!entry || (entry.removedAt !== undefined && !evenIfRemoved)) return undefined;
  trainings.sort((a, b) => entry.trained.indexOf(a.stage) - entry.trained.indexOf(b.stage));
  return { ...entry.head, trainings, trials };
}

/** Stores a whole run in place of any with its id. Only adapters that its record vouches for are kept. */
export const putRun = (run: Run): Promise<void> =>
  write(async (transaction) => {
    const { id, trials, trainings } = run;
    for (const { stage, sha256 } of await transaction.objectStore('trainings').getAll(within(id))) {
      const vouched = sha256 !== null && trainings.some((each) => each.stage === stage && each.sha256 === sha256);
      if (!vouched) await transaction.objectStore('tensors').delete([id, stage]);
    }
    await transaction.objectStore('trainings').delete(within(id));
    await transaction.objectStore('trials').delete(within(id));
    for (const training of trainings) await transaction.objectStore('trainings').put(training, [id, training.stage]);
    for (let at = 0; at < trials.length; at += TRIALS_A_PIECE) {
      await transaction.objectStore('trials').put(trials.slice(at, at + TRIALS_A_PIECE), [id, at]);
    }
    const trained = trainings.map(({ stage }) => stage);
    await transaction.objectStore('runs').put({ head: headOf(run), trialCount: trials.length, trained }, id);
  });

/** Deletes a run for good, at once. */
export const eraseRun = (id: string): Promise<void> =>
  announced(
    'runs',
    transact((transaction) => erase(transaction, id)),
  );

/** With no room even for the mark, the run goes at once: deleting has to work when storage is full. */
export const removeRun = (id: string): Promise<void> =>
  transact((transaction) => changeEntry(transaction, id, () => ({ removedAt: Date.now() }))).catch((error) => {
    if (!isFull(error)) throw error;
    return eraseRun(id);
  });

export const restoreRun = (id: string): Promise<void> =>
  transact((transaction) => changeEntry(transaction, id, () => ({ removedAt: undefined }))).catch((error) => {
    throw isFull(error) ? noRoomForRun() : error;
  });

export const renameRun = (id: string, name: string): Promise<void> =>
  write((transaction) =>
    changeEntry(transaction, id, ({ head: { name: before, ...head } }) => ({ head: name ? { ...head, name } : head })),
  );

export const cancelRun = (id: string): Promise<void> =>
  write((transaction) =>
    changeEntry(transaction, id, ({ head }) =>
      head.status === 'unfinished' ? { head: { ...head, status: 'cancelled' } } : {},
    ),
  );
