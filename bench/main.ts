/** `npm run bench`: the engine beside its peers, and the built app. bench/README.md says what each figure means. */
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { describeError, UserError } from '../src/core/user-error';
import { subjectCard } from '../src/runs/node';
import { SMOLLM2 } from '../src/subjects/catalogue';
import { Bench, Unavailable } from './bench';
import { MEASURES, USUAL } from './measures';
import { lineOf, ratioOf, tableOf, type Figures } from './table';

const OPTIONS = {
  model: { type: 'string', default: SMOLLM2.id },
  only: { type: 'string' },
  rounds: { type: 'string', default: '3' },
  alone: { type: 'boolean', default: false },
  json: { type: 'boolean' },
} as const;

/** The app gives wasm no more than this. */
const MOST_THREADS = 8;

function count(text: string, name: string): number {
  if (/^[1-9]\d{0,2}$/.test(text)) return Number(text);
  throw new UserError(`${name} must be a whole number from 1 to 999, not "${text}".`);
}

function idsOf(only: string | undefined): string[] {
  const ids = only?.split(',') ?? Object.keys(USUAL);
  const unknown = ids.find((id) => !Object.hasOwn(MEASURES, id));
  if (unknown === undefined) return ids;
  throw new UserError(`There is no measure "${unknown}". The measures are ${Object.keys(MEASURES).join(', ')}.`);
}

try {
  const { model, only, rounds, alone, json } = parseArgs({ options: OPTIONS }).values;
  const ids = idsOf(only);
  const threads = Number(process.env.INNERVIEW_THREADS) || Math.min(MOST_THREADS, availableParallelism());
  // The Node back end reads it.
  process.env.INNERVIEW_THREADS = String(threads);
  const bench = new Bench(model, threads, count(rounds, '--rounds'), alone);
  const { label } = await subjectCard(model);
  // Only the result goes to standard output, whatever a measure or a library logs.
  const print = console.log;
  console.log = console.info = console.error;

  const [ratios, figures]: Record<string, number>[] = [{}, {}];
  const raw: Record<string, Figures> = {};
  const [skipped, failed]: Record<string, string>[] = [{}, {}];
  for (const id of ids) {
    const started = performance.now();
    try {
      raw[id] = await MEASURES[id](bench);
      const ratio = ratioOf(raw[id]);
      if (ratio) ratios[id] = ratio;
      const { figure } = raw[id];
      if (figure !== undefined) figures[id] = figure;
      console.error(`${lineOf(id, raw[id])} (took ${Math.round((performance.now() - started) / 1000)} s)`);
    } catch (error) {
      const missing = error instanceof Unavailable;
      (missing ? skipped : failed)[id] = describeError(error);
      console.error(`${id.padEnd(20)}${missing ? 'skipped' : 'failed'}: ${describeError(error)}`);
      if (!missing || only) process.exitCode = 1;
    }
    await bench.endMeasure();
  }
  await bench.endRun();

  const machine = { cpu: cpus()[0]?.model, threads, node: process.versions.node, chromium: bench.chromium };
  const browser = machine.chromium ? `, Chromium ${machine.chromium}` : '';
  const setting = `${label}; ${machine.cpu}, threads: ${threads}; Node ${machine.node}${browser}.`;
  if (json) print(JSON.stringify({ ratios, figures, raw, skipped, failed, model, machine }, null, 2));
  else if (Object.keys(raw).length) print(`\n${setting}\n\n${tableOf(raw)}`);
} catch (error) {
  console.error(describeError(error));
  process.exitCode = 1;
}
