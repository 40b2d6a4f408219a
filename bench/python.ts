/** PyTorch with PEFT, in a process of its own. */
import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { Lesson } from '../src/engine/loss';
import { writePeft } from '../src/subjects/peft/write';
import { KEPT, Unavailable, type Bench } from './bench';
import { firstLora, LEARNING_RATE, type Lap } from './work';

const SCRIPT = fileURLToPath(new URL('sides/pytorch.py', import.meta.url));
const PACKAGES = ['torch', 'transformers', 'peft'];
const ADVICE = `Set INNERVIEW_PYTHON to a Python that has ${PACKAGES.join(', ')}.`;

const succeeds = (command: string, ...args: string[]): boolean =>
  spawnSync(command, args, { stdio: ['ignore', 2, 2] }).status === 0;

async function install(): Promise<string> {
  const folder = join(KEPT, 'python');
  const python = join(folder, ...(process.platform === 'win32' ? ['Scripts', 'python.exe'] : ['bin', 'python']));
  const done = join(folder, 'installed');
  if (existsSync(done) && existsSync(python)) return python;
  console.error(`Installing PyTorch into ${folder}. It is done once, and takes some minutes and gigabytes.`);
  await rm(folder, { recursive: true, force: true });
  if (!['python3', 'python'].some((each) => succeeds(each, '-m', 'venv', folder))) {
    throw new Unavailable(`No python3 with venv was found. ${ADVICE}`);
  }
  if (!succeeds(python, '-m', 'pip', 'install', '--no-compile', '--no-cache-dir', ...PACKAGES)) {
    throw new Unavailable(`pip could not install PyTorch. ${ADVICE}`);
  }
  await writeFile(done, '');
  return python;
}

async function findPython(): Promise<string> {
  if (process.env.INNERVIEW_PYTHON) return process.env.INNERVIEW_PYTHON;
  const probe = `import importlib.util as u; exit(not all(map(u.find_spec, ${JSON.stringify(PACKAGES)})))`;
  return succeeds('python3', '-c', probe) ? 'python3' : install();
}

export async function pytorchSide(bench: Bench) {
  const model = await bench.model();
  const python = await bench.once('python', findPython);
  const lora = await bench.scratch();
  const files = writePeft([firstLora(model.config)], { model: model.folder, revision: null, contents: 'nothing yet' });
  for (const [name, blob] of Object.entries(files))
    await writeFile(join(lora, name), Buffer.from(await blob.arrayBuffer()));

  const threads = String(bench.threads);
  const child = spawn(python, [SCRIPT, model.folder, lora, String(LEARNING_RATE), threads], {
    env: {
      ...process.env,
      HF_HUB_OFFLINE: '1',
      OMP_NUM_THREADS: threads,
      // glibc then keeps freed activations for the next step, as the allocators that PyTorch recommends do.
      MALLOC_MMAP_MAX_: '0',
      MALLOC_TRIM_THRESHOLD_: String(2 ** 34),
    },
  });
  let complaints = '';
  child.stderr.on('data', (text) => (complaints += text));
  child.on('error', ({ message }) => (complaints += message));
  child.stdin.on('error', () => {});
  const closed = new Promise((resolve) => child.on('close', resolve));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  bench.afterMeasure(() => (child.kill(), closed));

  async function hear<T>(failure: (cause: string) => Error): Promise<T> {
    const line = await Promise.race([lines.next(), closed.then(() => undefined)]);
    if (line && !line.done) return JSON.parse(line.value);
    await closed;
    throw failure(complaints.trim().split('\n').at(-1) || `it ended with ${child.signalCode ?? child.exitCode}`);
  }

  const { name } = await hear<{ name: string }>(
    (cause) => new Unavailable(`PyTorch did not start (${cause}). ${ADVICE}`),
  );
  return {
    name,
    step(lessons: Lesson[], fresh: boolean): Promise<Lap> {
      child.stdin.write(`${JSON.stringify([lessons, fresh])}\n`);
      return hear((cause) => new Error(`PyTorch failed: ${cause}`));
    },
  };
}
