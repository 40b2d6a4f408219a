/** The worker's injection bench, as the page uses it. */
import { proxy, releaseProxy, type Remote } from 'comlink';
import type { Bench } from '../../studies/states/injection/bench/bench';
import type { WorkerApi } from './worker';

/** A refusal is returned and not thrown, because the lab replaces a worker that throws, and the model with it. */
export async function atBench(
  remote: Remote<WorkerApi>,
  work: (bench: Bench) => Promise<void>,
): Promise<{ refusal?: string }> {
  const bench = await remote.openBench();
  try {
    await work({
      direction: (injection) => bench.direction(injection),
      prompts: (setup, arms) => bench.prompts(setup, arms),
      replies: (setup, arms, hear) => bench.replies(setup, arms, proxy(hear)),
      lens: (setup, said) => bench.lens(setup, said),
      scores: (injection, doses) => bench.scores(injection, doses),
    });
    return {};
  } catch (error) {
    if ((error as Error)?.name === 'UserError') return { refusal: (error as Error).message };
    throw error;
  } finally {
    bench[releaseProxy]();
  }
}
