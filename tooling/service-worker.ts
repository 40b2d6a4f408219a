import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { build } from 'vite';
import type { Release, ReleaseFile } from '../src/runs/browser/offline/app-cache';
import { policyOf } from '../src/cli/static-host.ts';

const SOURCE = fileURLToPath(new URL('../src/runs/browser/offline/service-worker.ts', import.meta.url));
const OUTPUT = 'sw.js';

const sha256 = (data: Buffer | string): string => createHash('sha256').update(data).digest('hex');

/** The app never asks for the others, and some hosts leave out hidden files or render Markdown. */
const isServed = (path: string): boolean => path !== OUTPUT && !path.endsWith('.md') && !/(^|\/)\./.test(path);

async function releaseIn(folder: string): Promise<Release> {
  const paths = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, '/'));
  const files: ReleaseFile[] = [];
  for (const path of paths.filter(isServed).sort()) {
    const bytes = await readFile(join(folder, path));
    const forms = path.endsWith('.gz') ? [bytes, gunzipSync(bytes)] : [bytes];
    files.push({ path, size: bytes.length, hashes: forms.map(sha256) });
  }
  return { version: sha256(JSON.stringify(files)).slice(0, 8), files, policy: policyOf(folder) };
}

/** Adds the service worker to a finished build. It lists every file, so any change to one is a new release. */
export async function writeServiceWorker(folder: string): Promise<void> {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: {
      outDir: folder,
      emptyOutDir: false,
      target: 'es2023',
      lib: { entry: SOURCE, formats: ['iife'], name: 'innerview', fileName: () => OUTPUT },
      rolldownOptions: { output: { postBanner: `const RELEASE = ${JSON.stringify(await releaseIn(folder))};` } },
    },
  });
}
