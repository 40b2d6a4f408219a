#!/usr/bin/env node
// The installed command. A clone runs its source, so that it never runs a stale build.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const at = (path) => new URL(`../${path}`, import.meta.url);

if (existsSync(at('src/cli/main.ts'))) {
  const { register } = await import('tsx/esm/api');
  register({ tsconfig: fileURLToPath(at('tsconfig.json')) });
  await import(at('src/cli/main.ts'));
} else if (existsSync(at('lib/main.js'))) {
  await import(at('lib/main.js'));
} else {
  console.error('Innerview was packed with scripts turned off, so it was not built. Install it with them allowed.');
  process.exitCode = 1;
}
