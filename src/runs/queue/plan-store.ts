/** Plans in IndexedDB, in the order in which they were added. */
import type { DBSchema } from 'idb';
import { keyValueDatabase } from '../../core/database';
import type { Job, Plan } from './plan';

export interface StoredPlan extends Plan {
  id: number;
}

interface Schema extends DBSchema {
  plans: { key: number; value: StoredPlan };
}

const withDatabase = keyValueDatabase<Schema>('innerview-queue', ['plans'], { keyPath: 'id', autoIncrement: true });

export const listPlans = (): Promise<StoredPlan[]> => withDatabase((database) => database.getAll('plans'));

/** The copy sheds any reactive proxy, which could not be stored. */
export const addPlan = (plan: Plan): Promise<number> =>
  withDatabase((database) => database.add('plans', JSON.parse(JSON.stringify(plan))));

export const removePlan = (id: number): Promise<void> => withDatabase((database) => database.delete('plans', id));

/** Does nothing if the plan has been removed. */
export const changeJob = (id: number, index: number, change: Partial<Job>): Promise<void> =>
  withDatabase(async (database) => {
    const { store, done } = database.transaction('plans', 'readwrite', { durability: 'strict' });
    const changing = store.get(id).then((plan) => {
      return plan && store.put({ ...plan, jobs: plan.jobs.with(index, { ...plan.jobs[index], ...change }) });
    });
    await Promise.all([changing, done]);
  });
