import { runtimeBackend, type Backend } from '../backend';
import { nativeRuntime } from './native';

/** `INNERVIEW_THREADS` limits the threads; by default the runtime takes one a core. */
export async function nodeBackend(): Promise<Backend> {
  const runtime = await nativeRuntime();
  return runtimeBackend('node', runtime, {
    intraOpNumThreads: Number(process.env.INNERVIEW_THREADS) || 0,
    // Each session has its own threads, and one that spins after its run takes a core from the next.
    extra: { session: { force_spinning_stop: '1' } },
  });
}
