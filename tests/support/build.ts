import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { TestProject } from 'vitest/node';
import { listen } from './listen';

declare module 'vitest' {
  interface ProvidedContext {
    /** The folder of the built app. */
    build: string;
    /** Where that build looks for the hub. */
    hubPort: number;
  }
}

/** Builds the app once for all browser tests, with the stand-in hub's address in place of the real one. */
export default async function buildApp(project: TestProject): Promise<() => Promise<void>> {
  const hub = await listen(() => {});
  await hub.close();
  await mkdir('.cache', { recursive: true });
  const folder = await mkdtemp(resolve('.cache', 'build-'));
  const removeBuild = () => rm(folder, { recursive: true, force: true });
  // A process of its own, because NODE_ENV=test in this one would give a development build.
  const command = [join('node_modules', 'vite', 'bin', 'vite.js'), 'build', '--outDir', folder];
  const env = { ...process.env, NODE_ENV: 'production', VITE_HUB_URL: hub.origin, VITE_HUB_REDIRECTS: '' };
  await promisify(execFile)(process.execPath, command, { env }).catch(async (error) => {
    await removeBuild();
    throw error;
  });
  project.provide('build', folder);
  project.provide('hubPort', hub.port);
  return removeBuild;
}
