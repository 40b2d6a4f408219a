/**
 * Gives the app `virtual:evidence`: what `lab findings --json` prints. Analysing every recording takes many seconds, so
 * it is done in a process beside the build, and kept until a recording or the analysis changes.
 */
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Plugin } from 'vite';
import type { RecordedResult } from '../src/studies/across/evidence';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const CACHE = join(ROOT, 'node_modules', '.cache', 'innerview-evidence');
const ID = 'virtual:evidence';
/** Every result says whether its study is validated, and need not load all the evidence for that. */
const VALIDATED = 'virtual:validated';

const INPUTS = ['models/recorded', 'src/core', 'src/stats', 'src/study', 'src/studies', 'src/runs/files'];

async function inputsHash(): Promise<string> {
  const hash = createHash('sha256');
  for (const folder of INPUTS) {
    const paths = (await readdir(join(ROOT, folder), { recursive: true })).filter((path) => /\.(ts|gz)$/.test(path));
    for (const path of paths.filter((each) => !/\bview\b/.test(each)).sort())
      hash.update(path).update(await readFile(join(ROOT, folder, path)));
  }
  return hash.digest('hex');
}

async function computed(): Promise<RecordedResult[]> {
  const kept = join(CACHE, `${await inputsHash()}.json`);
  if (existsSync(kept)) return JSON.parse(await readFile(kept, 'utf8'));

  const command = ['--import', 'tsx', 'src/cli/main.ts', 'findings', '--json'];
  const { stdout } = await promisify(execFile)(process.execPath, command, { cwd: ROOT, maxBuffer: Infinity });
  await mkdir(CACHE, { recursive: true });
  await writeFile(`${kept}.${process.pid}`, stdout);
  await rename(`${kept}.${process.pid}`, kept);
  return JSON.parse(stdout);
}

export function evidence(): Plugin {
  let rows: Promise<RecordedResult[]>;
  return {
    name: 'evidence',
    // A failure is reported where the module is asked for.
    buildStart: () => void (rows = computed()).catch(() => {}),
    resolveId: (id) => ([ID, VALIDATED].includes(id) ? `\0${id}` : undefined),
    async load(id) {
      if (id === `\0${VALIDATED}`) {
        const studies = new Set((await rows).filter(({ validated }) => validated).map(({ study }) => study));
        return `export default new Set(${JSON.stringify([...studies])});`;
      }
      if (id !== `\0${ID}`) return;
      // The pages show only a verdict's headline, and the finding that it rests on.
      const light = (await rows).map(({ findings, ...row }) => ({
        ...row,
        verdict: { ...row.verdict, text: '' },
        findings: row.effect ? { [row.effect]: findings[row.effect] } : {},
      }));
      return `export default ${JSON.stringify(light)};`;
    },
  };
}
