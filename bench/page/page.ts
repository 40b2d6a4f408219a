import { wrap } from 'comlink';

// A side runs in a worker, as the app's models do.
const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
Object.assign(window, { side: wrap(worker) });
