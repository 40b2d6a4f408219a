/** A generated token reads every weight once, so memory is its limit. This sets generation against that limit. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Bench } from './bench';
import { inChromium } from './chromium';
import { median, race, type Contender } from './race';
import { rounded } from './table';
import { lap } from './work';

const TOKENS = 64;

/** Far more than a processor's caches hold, and so many times over. */
const [SWEPT_BYTES, SWEEPS] = [2 ** 30, 8];

/** Looks for a byte that is not there, which the C library does with the processor's widest vectors. */
const SWEEPER = `
  const { parentPort, workerData } = require('node:worker_threads');
  const bytes = Buffer.alloc(workerData, 1);
  parentPort.on('message', () => parentPort.postMessage(Array.from({ length: ${SWEEPS} }, () => bytes.indexOf(0))));`;

function sweeping(bench: Bench): Contender {
  const options = { eval: true, execArgv: [], workerData: Math.ceil(SWEPT_BYTES / bench.threads) };
  const workers = Array.from({ length: bench.threads }, () => new Worker(SWEEPER, options));
  bench.afterMeasure(() => Promise.all(workers.map((worker) => worker.terminate())));
  async function sweep(worker: Worker): Promise<number> {
    worker.postMessage('sweep');
    return (await once(worker, 'message')).length;
  }
  return { name: 'a native sweep of memory', lap: () => lap(() => Promise.all(workers.map(sweep))) };
}

export async function againstMemory(bench: Bench, id: 'engine' | 'gguf') {
  const side = await (await inChromium(bench))(id);
  const ours: Contender = { name: 'Innerview', lap: (round) => side.generate([round], TOKENS) };
  const [[generation], [sweep]] = await race([[ours], [sweeping(bench)]], bench.rounds, 0);
  const [weightBytes, tokensPerSecond] = [await side.weightBytes(), TOKENS / median(generation.seconds)];
  const rate = (weightBytes * tokensPerSecond) / 1e9;
  return {
    rate,
    unit: 'GB/s',
    summary: `${rounded(rate)} GB/s (${rounded(weightBytes / 1e6)} MB a token)`,
    peer: { name: sweep.name, rate: (SWEPT_BYTES * SWEEPS) / 1e9 / median(sweep.seconds) },
    weightBytes,
    tokensPerSecond,
    timings: [generation, sweep],
  };
}
